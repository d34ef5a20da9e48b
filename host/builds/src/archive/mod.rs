//! Unpacking zip and tar files that anyone may have made.
//!
//! Only plain files and folders are written, into a new folder, so no entry can lead out of it.

mod entries;
mod selection;

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use hotbout_os::{Rights, files::create_new};

use self::{
    entries::{Entry, EntryKind, Format},
    selection::Selection,
};
use crate::source::{MAX_BYTES, MAX_FILES, SourceError};

/// The most entries in an archive, with those that are left out.
const MAX_ENTRIES: usize = 200_000;

/// What an archive is taken to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contents {
    /// One agent. What is no part of a build is left out, and the rest has a build's limits.
    Build,
    /// The work of a whole class.
    Class,
}

impl Contents {
    fn max_bytes(self) -> u64 {
        match self {
            Contents::Build => MAX_BYTES,
            Contents::Class => 16 << 30,
        }
    }

    fn max_files(self) -> usize {
        match self {
            Contents::Build => MAX_FILES,
            Contents::Class => MAX_ENTRIES,
        }
    }
}

/// An archive's name without its ending, as `ana` for `ana.tar.gz`; none for any other file.
pub fn stem(name: &str) -> Option<&str> {
    Format::of(name).map(|(stem, _)| stem)
}

/// Unpacks an archive into an empty folder. Gives the Python environments that were left out.
pub fn unpack(
    archive: &Path,
    into: &Path,
    contents: Contents,
) -> Result<Vec<PathBuf>, SourceError> {
    let mut paths = Vec::new();
    entries::visit(archive, contents, &mut |entry| {
        if paths.len() == MAX_ENTRIES {
            return Err(refused(format!("it has more than {MAX_ENTRIES} entries")));
        }
        paths.push(entry.path);
        Ok(())
    })?;
    let selection = Selection::new(&paths, contents);
    let mut writer = TreeWriter { into, contents, files: 0, bytes: 0 };
    entries::visit(archive, contents, &mut |entry| {
        if selection.takes(&entry.path) { writer.write(entry) } else { Ok(()) }
    })?;
    Ok(selection.environments())
}

/// Writes entries until a limit is reached. It counts what comes out, whatever size was declared.
struct TreeWriter<'a> {
    into: &'a Path,
    contents: Contents,
    files: usize,
    bytes: u64,
}

impl TreeWriter<'_> {
    fn write(&mut self, entry: Entry) -> Result<(), SourceError> {
        let shown = entry.path.display();
        match entry.kind {
            EntryKind::File => {}
            EntryKind::Folder => return Ok(()),
            EntryKind::Link => {
                return Err(refused(format!("{shown} is a link: pack the file itself")));
            }
            EntryKind::Special => {
                return Err(refused(format!("{shown} is a pipe or a device, not a regular file")));
            }
        }
        selection::check_depth(&entry.path)?;
        self.files += 1;
        if self.files > self.contents.max_files() {
            return Err(refused(format!("it holds more than {} files", self.contents.max_files())));
        }
        let path = self.into.join(&entry.path);
        let mut file = fs::create_dir_all(path.parent().expect("it is inside a folder"))
            .and_then(|()| create_new(&path, Rights::OwnerOnly))
            .map_err(|error| unwritable(&entry.path, error))?;
        let mut chunk = vec![0; 64 << 10];
        loop {
            let count = entry.content.read(&mut chunk).map_err(entries::damaged)?;
            if count == 0 {
                return Ok(());
            }
            self.bytes += count as u64;
            if self.bytes > self.contents.max_bytes() {
                let most = self.contents.max_bytes() >> 20;
                return Err(refused(format!("it unpacks to more than {most} MiB")));
            }
            file.write_all(&chunk[..count]).map_err(SourceError::Machine)?;
        }
    }
}

fn unwritable(path: &Path, error: io::Error) -> SourceError {
    let shown = path.display();
    match error.kind() {
        io::ErrorKind::AlreadyExists | io::ErrorKind::NotADirectory => {
            refused(format!("it holds {shown} twice"))
        }
        io::ErrorKind::InvalidFilename | io::ErrorKind::InvalidInput => {
            refused(format!("{shown} cannot be the name of a file"))
        }
        _ => SourceError::Machine(error),
    }
}

fn refused(cause: String) -> SourceError {
    SourceError::Refused(cause)
}

#[cfg(test)]
mod tests;
