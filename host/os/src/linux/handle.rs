//! A hold on one file or folder, which stays on it whatever happens to its name.

use std::{
    ffi::{OsStr, OsString},
    fs::File,
    io,
    os::{
        fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd},
        unix::ffi::OsStrExt,
    },
    path::{Path, PathBuf},
};

use rustix::{
    fs::{AtFlags, CWD, Dir, FileType, Mode, OFlags, Stat, fstat, openat, readlinkat, statat},
    process::geteuid,
};

use super::fcntl::is_lease_refused;
pub use crate::types::FileKind;

/// Whether the system tells a watcher when a file that was written to is closed.
pub const TELLS_OF_CLOSES: bool = true;

/// A file that has been found, and not opened: opening a pipe or a device could block or act.
#[derive(Debug)]
pub struct FileHandle {
    descriptor: OwnedFd,
    stat: Stat,
}

impl FileHandle {
    /// Finds a path, following every link.
    pub fn find(path: &Path) -> io::Result<FileHandle> {
        FileHandle::locate(CWD, path.as_os_str(), OFlags::empty())
    }

    pub(super) fn of(descriptor: OwnedFd) -> io::Result<FileHandle> {
        let stat = fstat(&descriptor)?;
        Ok(FileHandle { descriptor, stat })
    }

    fn locate(folder: BorrowedFd, name: &OsStr, flags: OFlags) -> io::Result<FileHandle> {
        FileHandle::of(openat(folder, name, flags | OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?)
    }

    /// Finds an entry of this folder. A link is found itself.
    pub fn entry(&self, name: &OsStr) -> io::Result<FileHandle> {
        FileHandle::locate(self.descriptor.as_fd(), name, OFlags::NOFOLLOW)
    }

    /// Finds a folder within this one, and fails for anything else.
    pub fn subfolder(&self, name: &OsStr) -> io::Result<FileHandle> {
        FileHandle::locate(self.descriptor.as_fd(), name, OFlags::NOFOLLOW | OFlags::DIRECTORY)
    }

    /// Finds what a link in this folder leads to.
    pub fn follow(&self, link: &FileHandle) -> io::Result<FileHandle> {
        let text = readlinkat(&link.descriptor, "", Vec::new())?;
        let target = OsStr::from_bytes(text.as_bytes());
        FileHandle::locate(self.descriptor.as_fd(), target, OFlags::empty())
    }

    /// Whether this is a folder with an entry of this name.
    pub fn holds(&self, name: &str) -> bool {
        statat(&self.descriptor, name, AtFlags::SYMLINK_NOFOLLOW).is_ok()
    }

    /// The names in this folder, with `.` and `..`.
    pub fn names(&self) -> io::Result<impl Iterator<Item = io::Result<OsString>> + use<>> {
        let flags = OFlags::RDONLY | OFlags::DIRECTORY | OFlags::CLOEXEC;
        let entries = Dir::new(openat(&self.descriptor, ".", flags, Mode::empty())?)?;
        Ok(entries.map(|entry| Ok(OsStr::from_bytes(entry?.file_name().to_bytes()).to_owned())))
    }

    /// A path that leads to this very file, for as long as the handle lasts.
    pub fn path(&self) -> PathBuf {
        format!("/proc/self/fd/{}", self.descriptor.as_raw_fd()).into()
    }

    /// What it is.
    pub fn kind(&self) -> FileKind {
        match FileType::from_raw_mode(self.stat.st_mode) {
            FileType::RegularFile => FileKind::File,
            FileType::Directory => FileKind::Folder,
            FileType::Symlink => FileKind::Link,
            _ => FileKind::Special,
        }
    }

    /// The id of its owner.
    pub fn owner(&self) -> u32 {
        self.stat.st_uid
    }

    /// Whether it belongs to the user that we run as.
    pub fn is_ours(&self) -> bool {
        self.owner() == geteuid().as_raw()
    }

    /// Its bytes when it was found.
    pub fn size(&self) -> u64 {
        self.stat.st_size as u64
    }

    /// When the kernel last changed it, in milliseconds since 1970. No user can set that back.
    pub fn changed_ms(&self) -> i64 {
        self.stat.st_ctime * 1000 + self.stat.st_ctime_nsec as i64 / 1_000_000
    }

    /// A text that stays the same while the file that was found under `name` does. Arenas store a
    /// hash of it, to tell whether a drop is new.
    pub fn version(&self, name: &Path) -> String {
        let stat = &self.stat;
        let times = (stat.st_mtime, stat.st_mtime_nsec, stat.st_ctime, stat.st_ctime_nsec);
        format!("{:?}", (name, stat.st_ino, stat.st_size, times))
    }
}

/// Whether some process has this file open for writing, as far as the kernel will tell: it refuses
/// a read lease on such a file.
pub fn is_being_written(path: &Path) -> bool {
    path.is_file() && File::open(path).is_ok_and(|file| is_lease_refused(&file, libc::F_RDLCK))
}
