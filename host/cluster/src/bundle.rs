//! A build's folder as one string of bytes.
//!
//! A build is named by the hash of what was dropped, and its folder holds what was compiled from
//! that. So a bundle travels under its own digest, and the same folder always gives the same one.

use std::{
    fs,
    io::{
        Write, {self},
    },
    path::{Component, Path, PathBuf},
};

use hotbout_builds::source;
use hotbout_os::{
    Rights,
    files::{
        path_from_bytes, {self},
    },
};
use hotbout_referee::BuildId;
use hotbout_rules::text::Cause;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::wire::{
    Digest, {self},
};

/// The limits are a source's, with room for what is compiled from it.
pub const MAX_BYTES: u64 = 2 * source::MAX_BYTES;
const MAX_ENTRIES: usize = 4 * source::MAX_FILES;
const MAX_DEPTH: usize = 2 * source::MAX_DEPTH;

#[derive(Serialize, Deserialize)]
pub struct Bundle {
    build: BuildId,
    /// By path, with each folder before what it holds.
    entries: Vec<(ByteBuf, Entry)>,
}

#[derive(Serialize, Deserialize)]
enum Entry {
    Folder,
    File {
        runnable: bool,
        content: ByteBuf,
    },
    /// A compiler's script can leave links, and one may lead to the owner's files: it is never
    /// followed here, and the sandbox bounds it there.
    Link(ByteBuf),
}

pub fn digest(bytes: &[u8]) -> Digest {
    blake3::hash(bytes).into()
}

fn as_bytes(path: &Path) -> ByteBuf {
    ByteBuf::from(path.as_os_str().as_encoded_bytes())
}

impl Bundle {
    pub fn read(build: BuildId, folder: &Path) -> io::Result<Bundle> {
        let mut entries = Vec::new();
        let mut size = 0;
        let mut pending = vec![PathBuf::new()];
        while let Some(inner) = pending.pop() {
            let mut found = fs::read_dir(folder.join(&inner))?.collect::<io::Result<Vec<_>>>()?;
            found.sort_by_key(fs::DirEntry::file_name);
            for one in found {
                let name = inner.join(one.file_name());
                let facts = one.metadata()?;
                size += if facts.is_file() { facts.len() } else { 0 };
                if size > MAX_BYTES
                    || entries.len() >= MAX_ENTRIES
                    || name.iter().count() > MAX_DEPTH
                {
                    return Err(io::Error::other("it is too large to send"));
                }
                let entry = if facts.is_dir() {
                    pending.push(name.clone());
                    Entry::Folder
                } else if facts.is_symlink() {
                    Entry::Link(as_bytes(&fs::read_link(one.path())?))
                } else if facts.is_file() {
                    let runnable = files::is_runnable(&facts);
                    Entry::File { runnable, content: fs::read(one.path())?.into() }
                } else {
                    continue;
                };
                entries.push((as_bytes(&name), entry));
            }
        }
        Ok(Bundle { build, entries })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        wire::encode(self)
    }

    /// Checks bytes that have travelled against the digest that they should have.
    pub fn from_bytes(bytes: &[u8], wanted: Digest) -> Result<Bundle, Cause> {
        if digest(bytes) != wanted {
            return Err("its bundle does not match its hash".into());
        }
        wire::decode(bytes)
            .map_err(|error| format!("its bundle is unreadable: {error}"))
            .map_err(Cause::from)
    }

    /// The paths of the files that are compiled code for this machine, if the bundle is in `folder`.
    pub fn native_files(&self, folder: &Path) -> Vec<ByteBuf> {
        let files = self.entries.iter().filter(|(_, entry)| matches!(entry, Entry::File { .. }));
        let is_native = |name: &ByteBuf| {
            hotbout_players::is_native(&folder.join(path_from_bytes(name))) == Ok(true)
        };
        files.map(|(name, _)| name.clone()).filter(is_native).collect()
    }

    /// Writes it into an empty folder, and nowhere else.
    pub fn unpack(&self, folder: &Path) -> io::Result<()> {
        if self.entries.len() > MAX_ENTRIES {
            return Err(io::Error::other("its bundle has too many files"));
        }
        let mut folders = std::collections::HashSet::from([Path::new("")]);
        for (name, entry) in &self.entries {
            let name = path_from_bytes(name);
            // Its parent is a folder that was made here, so no link is on the way to it.
            let inside = name.components().all(|part| matches!(part, Component::Normal(_)))
                && name.parent().is_some_and(|parent| folders.contains(parent));
            let path = folder.join(name);
            let depth = name.iter().count();
            match entry {
                _ if !inside || depth > MAX_DEPTH => return Err(stray(name)),
                // The host itself opens what is at the top, outside any sandbox.
                Entry::Link(_) if depth == 1 => return Err(stray(name)),
                Entry::Link(target) => files::link(path_from_bytes(target), &path)?,
                Entry::Folder => {
                    fs::create_dir(path)?;
                    folders.insert(name);
                }
                Entry::File { runnable, content } => {
                    let rights = if *runnable { Rights::OwnerRuns } else { Rights::OwnerReads };
                    files::create_new(&path, rights)?.write_all(content)?;
                }
            }
        }
        Ok(())
    }
}

/// Checks that this machine can run each of the files that are compiled code on the issuer's.
pub fn check_native(folder: &Path, files: &[ByteBuf]) -> Result<(), Cause> {
    files
        .iter()
        .map(|name| path_from_bytes(name))
        .try_for_each(|name| {
            let path = folder.join(name);
            let shown = name.strip_prefix("files").unwrap_or(name);
            let inside = path.canonicalize().ok().zip(folder.canonicalize().ok());
            if !inside.is_some_and(|(path, folder)| path.starts_with(folder)) {
                return Err(stray(name).to_string());
            }
            hotbout_players::is_native(&path)
                .map(drop)
                .map_err(|why| format!("{}: {why}", shown.display()))
        })
        .map_err(Cause::from)
}

fn stray(name: &Path) -> io::Error {
    io::Error::other(format!("its bundle has a path out of place: {}", name.display()))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const BUILD: BuildId = BuildId([7; 32]);

    #[test]
    fn a_folder_arrives_the_same_and_a_changed_byte_is_caught() {
        let [from, to] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        fs::create_dir_all(from.path().join("files/empty")).unwrap();
        fs::write(from.path().join("files/run é"), "echo").unwrap();
        fs::write(from.path().join("recipe.json"), "{}").unwrap();
        files::link(Path::new("run é"), &from.path().join("files/link")).unwrap();
        let mut bytes = Bundle::read(BUILD, from.path()).unwrap().to_bytes();
        let hash = digest(&bytes);
        Bundle::from_bytes(&bytes, hash).unwrap().unpack(to.path()).unwrap();
        assert_eq!(Bundle::read(BUILD, to.path()).unwrap().to_bytes(), bytes);
        assert!(to.path().join("files/link").is_symlink());
        *bytes.last_mut().unwrap() ^= 1;
        assert!(Bundle::from_bytes(&bytes, hash).is_err());
    }

    #[test]
    fn code_for_another_processor_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let mut program = fs::read("/bin/sh").unwrap();
        fs::write(folder.path().join("agent"), &program).unwrap();
        let native = Bundle::read(BUILD, folder.path()).unwrap().native_files(folder.path());
        assert_eq!(check_native(folder.path(), &native), Ok(()));
        // This is e_machine, and 22 is IBM Z.
        program[18] = 22;
        fs::write(folder.path().join("agent"), &program).unwrap();
        assert!(
            check_native(folder.path(), &native)
                .unwrap_err()
                .to_string()
                .contains("another processor")
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn nothing_is_ever_written_outside_the_folder(
            entries in prop::collection::vec(("(a|b|\\.\\.|\\.)(/(a|b|\\.\\.)){0,2}", 0..3), 0..6),
        ) {
            let outer = tempfile::tempdir().unwrap();
            let inner = outer.path().join("1/2/3/4");
            fs::create_dir_all(&inner).unwrap();
            let entry = |kind| match kind {
                0 => Entry::Folder,
                1 => Entry::Link(as_bytes(outer.path())),
                _ => Entry::File { runnable: false, content: ByteBuf::new() },
            };
            let entries = [("a".into(), 0)].into_iter().chain(entries);
            let entries = entries.map(|(name, kind): (String, _)| (ByteBuf::from(name), entry(kind))).collect();
            let _ = Bundle { build: BUILD, entries }.unpack(&inner);
            for around in inner.ancestors().skip(1).take(4) {
                prop_assert_eq!(fs::read_dir(around).unwrap().count(), 1);
            }
        }
    }
}
