//! The entries of a zip or tar file, in one form.

use std::{
    fmt::Display,
    fs::File,
    io::{BufReader, Read},
    path::{Path, PathBuf},
};

use encoding_rs::WINDOWS_1252;
use flate2::read::MultiGzDecoder;
use zip::{ZipArchive, result::ZipError};

use super::{Contents, refused};
use crate::source::SourceError;

/// A tar file has no index, so even what is left out must be read. This much of that is allowed.
const MAX_PASSED_OVER: u64 = 768 << 20;
/// The most bytes in an entry's path.
const MAX_PATH: usize = 4096;

#[derive(Clone, Copy)]
pub enum Format {
    Zip,
    Tar,
    GzippedTar,
    /// One that people use, and that is refused by name.
    Other,
}

const ENDINGS: [(&str, Format); 8] = [
    (".zip", Format::Zip),
    (".tar", Format::Tar),
    (".tar.gz", Format::GzippedTar),
    (".tgz", Format::GzippedTar),
    (".rar", Format::Other),
    (".7z", Format::Other),
    (".tar.xz", Format::Other),
    (".tar.bz2", Format::Other),
];

impl Format {
    /// The stem and the format of an archive of this name.
    pub fn of(name: &str) -> Option<(&str, Format)> {
        let lower = name.to_ascii_lowercase();
        let (ending, format) = ENDINGS.into_iter().find(|(ending, _)| lower.ends_with(ending))?;
        Some((&name[..name.len() - ending.len()], format))
    }
}

pub enum EntryKind {
    File,
    Folder,
    Link,
    Special,
}

pub struct Entry<'a> {
    /// It stays inside the folder that it is unpacked in.
    pub path: PathBuf,
    pub kind: EntryKind,
    pub content: &'a mut dyn Read,
}

type Visitor<'a> = dyn FnMut(Entry) -> Result<(), SourceError> + 'a;

/// Visits each entry, in the archive's order.
pub fn visit(archive: &Path, contents: Contents, visit: &mut Visitor) -> Result<(), SourceError> {
    let name = archive.file_name().unwrap_or_default().to_string_lossy();
    let file = BufReader::new(File::open(archive).map_err(SourceError::Machine)?);
    let most = contents.max_bytes() + MAX_PASSED_OVER;
    match Format::of(&name).map(|(_, format)| format) {
        Some(Format::Zip) => visit_zip(file, visit),
        Some(Format::Tar) => visit_tar(file, most, visit),
        Some(Format::GzippedTar) => visit_tar(MultiGzDecoder::new(file), most, visit),
        Some(Format::Other) | None => {
            Err(refused("hotbout cannot unpack its format: pack it as .zip or .tar.gz".into()))
        }
    }
}

fn visit_zip(file: BufReader<File>, visit: &mut Visitor) -> Result<(), SourceError> {
    let mut archive = ZipArchive::new(file).map_err(unreadable_zip)?;
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index).map_err(unreadable_zip)?;
        // macOS writes UTF-8 and does not say so. Any other unmarked name is read as code page 437.
        let name = str::from_utf8(entry.name_raw()).unwrap_or(entry.name());
        let kind = if entry.is_symlink() {
            EntryKind::Link
        } else if entry.is_dir() {
            EntryKind::Folder
        } else {
            EntryKind::File
        };
        visit(Entry { path: path_inside(name)?, kind, content: &mut entry })?;
    }
    Ok(())
}

fn unreadable_zip(error: ZipError) -> SourceError {
    match error {
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => {
            refused("it needs a password: pack it without one".into())
        }
        error => damaged(error),
    }
}

fn visit_tar(stream: impl Read, most: u64, visit: &mut Visitor) -> Result<(), SourceError> {
    let mut archive = tar::Archive::new(stream.take(most));
    let visited = visit_tar_entries(&mut archive, visit);
    let mut rest = archive.into_inner();
    // gzip's checksum comes after the last entry.
    let drained =
        visited.and_then(|()| std::io::copy(&mut rest, &mut std::io::sink()).map_err(damaged));
    if rest.limit() == 0 {
        return Err(refused(format!("it unpacks to more than {} MiB", most >> 20)));
    }
    drained.map(drop)
}

fn visit_tar_entries(
    archive: &mut tar::Archive<impl Read>,
    visit: &mut Visitor,
) -> Result<(), SourceError> {
    for entry in archive.entries().map_err(damaged)? {
        let mut entry = entry.map_err(damaged)?;
        let kind = match entry.header().entry_type() {
            tar::EntryType::Regular | tar::EntryType::GNUSparse => EntryKind::File,
            tar::EntryType::Directory => EntryKind::Folder,
            tar::EntryType::Link | tar::EntryType::Symlink => EntryKind::Link,
            // `git archive` puts the commit's hash in one.
            tar::EntryType::XGlobalHeader => continue,
            _ => EntryKind::Special,
        };
        let bytes = entry.path_bytes();
        let path = match str::from_utf8(&bytes) {
            Ok(name) => path_inside(name)?,
            Err(_) => path_inside(&WINDOWS_1252.decode_without_bom_handling(&bytes).0)?,
        };
        visit(Entry { path, kind, content: &mut entry })?;
    }
    Ok(())
}

/// An entry's name as a path below a folder. Windows parts it with backslashes.
pub fn path_inside(name: &str) -> Result<PathBuf, SourceError> {
    if name.len() > MAX_PATH {
        return Err(refused(format!("it holds a path of more than {MAX_PATH} bytes")));
    }
    let parts: Vec<&str> = name.split(['/', '\\']).collect();
    let is_from_root = parts[0].is_empty() && parts.iter().any(|part| !part.is_empty());
    let is_from_drive = parts[0].len() == 2 && parts[0].ends_with(':');
    if is_from_root || is_from_drive || parts.contains(&"..") {
        return Err(refused(format!("the path {name} leads out of its folder")));
    }
    Ok(parts.into_iter().filter(|part| !["", "."].contains(part)).collect())
}

pub fn damaged(error: impl Display) -> SourceError {
    refused(format!("it cannot be unpacked ({error}): pack it again, as a plain .zip or .tar.gz"))
}
