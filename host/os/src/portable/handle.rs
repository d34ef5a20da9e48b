//! A file or folder that has been found. It is held by its path alone, as no other user is about.

use std::{
    ffi::{OsStr, OsString},
    fs::{self, Metadata},
    io,
    path::{Path, PathBuf},
    time::UNIX_EPOCH,
};

pub use crate::types::FileKind;

/// Whether the system tells a watcher when a file that was written to is closed.
pub const TELLS_OF_CLOSES: bool = false;

/// A file that has been found, and not opened.
#[derive(Debug)]
pub struct FileHandle {
    path: PathBuf,
    facts: Metadata,
}

impl FileHandle {
    /// Finds a path, following every link.
    pub fn find(path: &Path) -> io::Result<FileHandle> {
        Ok(FileHandle { facts: path.metadata()?, path: path.into() })
    }

    /// Finds an entry of this folder. A link is found itself.
    pub fn entry(&self, name: &OsStr) -> io::Result<FileHandle> {
        let path = self.path.join(name);
        Ok(FileHandle { facts: path.symlink_metadata()?, path })
    }

    /// Finds a folder within this one, and fails for anything else.
    pub fn subfolder(&self, name: &OsStr) -> io::Result<FileHandle> {
        let entry = self.entry(name)?;
        if entry.facts.is_dir() { Ok(entry) } else { Err(io::ErrorKind::NotADirectory.into()) }
    }

    /// Finds what a link in this folder leads to.
    pub fn follow(&self, link: &FileHandle) -> io::Result<FileHandle> {
        FileHandle::find(&link.path)
    }

    /// Whether this is a folder with an entry of this name.
    pub fn holds(&self, name: &str) -> bool {
        self.entry(name.as_ref()).is_ok()
    }

    /// The names in this folder.
    pub fn names(&self) -> io::Result<impl Iterator<Item = io::Result<OsString>> + use<>> {
        Ok(fs::read_dir(&self.path)?.map(|entry| Ok(entry?.file_name())))
    }

    /// A path that leads to it.
    pub fn path(&self) -> PathBuf {
        self.path.clone()
    }

    /// What it is.
    pub fn kind(&self) -> FileKind {
        match self.facts.file_type() {
            kind if kind.is_file() => FileKind::File,
            kind if kind.is_dir() => FileKind::Folder,
            kind if kind.is_symlink() => FileKind::Link,
            _ => FileKind::Special,
        }
    }

    /// The id of its owner, which is the same for all files.
    pub fn owner(&self) -> u32 {
        0
    }

    /// Whether it belongs to the user that we run as.
    pub fn is_ours(&self) -> bool {
        true
    }

    /// Its bytes when it was found.
    pub fn size(&self) -> u64 {
        self.facts.len()
    }

    /// When it was last written or made, in milliseconds since 1970.
    pub fn changed_ms(&self) -> i64 {
        let latest = self.facts.modified().ok().max(self.facts.created().ok());
        let since = latest.and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        since.unwrap_or_default().as_millis() as i64
    }

    /// A text that stays the same while the file that was found under `name` does.
    pub fn version(&self, name: &Path) -> String {
        format!("{:?}", (name, self.size(), self.facts.modified().ok(), self.facts.created().ok()))
    }
}

/// Whether some process is known to have this file open for writing, which is never.
pub fn is_being_written(_path: &Path) -> bool {
    false
}
