use std::{
    fs,
    io::{Cursor, Write},
    path::{Component, Path},
};

use flate2::{Compression, write::GzEncoder};
use proptest::{prelude::*, test_runner::RngSeed};
use tar::EntryType;
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::{
    Snapshots, Staged,
    source::{MAX_BYTES, Source},
};

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        writer.start_file(*name, SimpleFileOptions::default()).unwrap();
        writer.write_all(content).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn header(name: &[u8], kind: EntryType, size: u64) -> tar::Header {
    let mut header = tar::Header::new_gnu();
    header.as_old_mut().name[..name.len()].copy_from_slice(name);
    header.set_entry_type(kind);
    header.set_size(size);
    header.set_cksum();
    header
}

/// Each regular file holds an `x`.
fn tar_gz(entries: &[(&[u8], EntryType)]) -> Vec<u8> {
    let mut builder = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::fast()));
    for &(name, kind) in entries {
        let content: &[u8] = if kind == EntryType::Regular { b"x" } else { b"" };
        builder.append(&header(name, kind, content.len() as u64), content).unwrap();
    }
    builder.into_inner().unwrap().finish().unwrap()
}

fn stage_path(path: &Path) -> Result<Staged, String> {
    let snapshots = Snapshots::new(&path.with_file_name("builds"));
    snapshots.stage(&Source::named(path), "").map_err(|error| error.to_string())
}

/// The names at the top of the build that an archive gives.
fn stage(name: &str, content: &[u8]) -> Result<Vec<String>, String> {
    let place = tempfile::tempdir().unwrap();
    fs::write(place.path().join(name), content).unwrap();
    let staged = stage_path(&place.path().join(name))?;
    let entries = fs::read_dir(staged.folder().join("files")).unwrap();
    let mut names: Vec<String> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    Ok(names)
}

#[test]
fn an_archive_is_the_same_build_as_its_folder() {
    let place = tempfile::tempdir().unwrap();
    fs::create_dir_all(place.path().join("plain/src")).unwrap();
    fs::write(place.path().join("plain/main.py"), "x").unwrap();
    fs::write(place.path().join("plain/src/a.py"), "x").unwrap();
    let zipped = zip(&[
        ("top\\main.py", b"x"),
        ("top\\src\\a.py", b"x"),
        ("__MACOSX/top/._main.py", b""),
        ("report.pdf", b""),
    ]);
    fs::write(place.path().join("a.ZIP"), &zipped).unwrap();
    fs::write(place.path().join("b.zip"), zip(&[("code.zip", &zipped), ("notes.txt", b"")]))
        .unwrap();
    let tarred = tar_gz(&[
        (b"./main.py", EntryType::Regular),
        (b"./src/a.py", EntryType::Regular),
        (b"./venv/bin/python", EntryType::Symlink),
        (b"./venv/pyvenv.cfg", EntryType::Regular),
    ]);
    fs::write(place.path().join("c.tar.gz"), tarred).unwrap();
    let staged = |name| stage_path(&place.path().join(name)).unwrap();
    for name in ["a.ZIP", "b.zip", "c.tar.gz"] {
        assert_eq!(staged(name).id, staged("plain").id, "{name}");
    }
    assert_eq!(staged("c.tar.gz").left_out, [Path::new("venv")]);
}

#[test]
fn an_archive_beside_a_program_is_its_data() {
    let weights = zip(&[("w", b"1")]);
    let archive = zip(&[("main.py", b"x"), ("weights.zip", &weights)]);
    assert_eq!(stage("a.zip", &archive).unwrap(), ["main.py", "weights.zip"]);
}

#[test]
fn names_in_old_encodings_become_unicode() {
    let mut dos = zip(&[("cafQ.py", b"x")]);
    while let Some(at) = dos.windows(4).position(|it| it == b"cafQ") {
        dos[at + 3] = 0x82;
    }
    assert_eq!(stage("a.zip", &dos).unwrap(), ["café.py"]);
    assert_eq!(
        stage("a.tgz", &tar_gz(&[(b"caf\xe9.py", EntryType::Regular)])).unwrap(),
        ["café.py"]
    );
}

#[test]
fn each_bad_archive_is_refused_with_its_cause() {
    let mut linked = ZipWriter::new(Cursor::new(Vec::new()));
    linked.add_symlink("a.py", "b.py", SimpleFileOptions::default()).unwrap();
    let whole = tar_gz(&[(b"a", EntryType::Regular)]);
    let nested = (0..4).fold(zip(&[("a.py", b"x")]), |inner, _| zip(&[("a.zip", &inner)]));
    for (name, content, cause) in [
        ("a.zip", zip(&[("../a.py", b"x")]), "../a.py leads out of its folder"),
        ("a.zip", zip(&[("C:\\a.py", b"x")]), "leads out of its folder"),
        ("a.tgz", tar_gz(&[(b"/a", EntryType::Regular)]), "leads out of its folder"),
        ("a.zip", linked.finish().unwrap().into_inner(), "a.py is a link"),
        ("a.tgz", tar_gz(&[(b"a", EntryType::Link)]), "a is a link"),
        ("a.tgz", tar_gz(&[(b"a", EntryType::Fifo)]), "a is a pipe"),
        ("a.tgz", tar_gz(&[(b"a", EntryType::Regular), (b"a", EntryType::Regular)]), "a twice"),
        ("a.tgz", whole[..whole.len() - 4].into(), "cannot be unpacked"),
        ("a.zip", b"print(1)".into(), "cannot be unpacked"),
        ("a.zip", zip(&[(&format!("{}x", "d/".repeat(40)), b"x")]), "folders deep"),
        ("a.zip", nested, "archives within archives"),
        ("a.rar", b"Rar!".into(), "pack it as .zip or .tar.gz"),
    ] {
        let error = stage(name, &content).unwrap_err();
        assert!(error.contains(cause), "{cause}: {error}");
    }
}

#[test]
fn content_past_the_limit_is_refused() {
    let place = tempfile::tempdir().unwrap();
    let path = place.path().join("a.tar");
    let mut file = fs::File::create(&path).unwrap();
    file.write_all(header(b"a", EntryType::Regular, MAX_BYTES + 1).as_bytes()).unwrap();
    file.set_len(MAX_BYTES + 4096).unwrap();
    let error = super::unpack(&path, place.path(), super::Contents::Build).unwrap_err();
    assert_eq!(error.to_string(), "it unpacks to more than 256 MiB");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn no_name_gives_a_path_that_leaves_the_folder(name in r"[a./\\:C]{0,12}") {
        let path = super::entries::path_inside(&name).unwrap_or_default();
        prop_assert!(path.components().all(|part| matches!(part, Component::Normal(_))));
    }

    #[test]
    fn a_damaged_zip_is_a_build_or_a_refusal(at in 0..200usize, byte: u8) {
        let mut content = zip(&[("top/main.py", b"print(1)"), ("top/b.py", b"x")]);
        content[at] = byte;
        let place = tempfile::tempdir().unwrap();
        fs::write(place.path().join("a.zip"), content).unwrap();
        let snapshots = Snapshots::new(&place.path().join("builds"));
        let staged = snapshots.stage(&Source::named(&place.path().join("a.zip")), "");
        prop_assert!(!matches!(staged, Err(crate::source::SourceError::Machine(_))));
    }
}
