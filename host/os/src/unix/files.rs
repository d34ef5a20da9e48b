//! Files' rights, links and sizes.

use std::{
    ffi::OsStr,
    fs::{
        DirBuilder, File, Metadata, OpenOptions, Permissions, {self},
    },
    io,
    os::unix::{
        ffi::OsStrExt,
        fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, PermissionsExt},
    },
    path::Path,
};

use tempfile::NamedTempFile;

use crate::Rights;

fn mode(rights: Rights) -> u32 {
    match rights {
        Rights::OwnerReads => 0o400,
        Rights::OwnerRuns => 0o500,
        Rights::OwnerOnly => 0o700,
        Rights::OwnerAndTeam => 0o770,
        Rights::Usual => 0o666,
    }
}

/// Makes a folder that only its owner can enter, and any that are missing above it.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(mode(Rights::OwnerOnly)).create(path)
}

/// Makes a file to write. It fails if the name is taken, even by a link.
pub fn create_new(path: &Path, rights: Rights) -> io::Result<File> {
    OpenOptions::new().write(true).create_new(true).mode(mode(rights)).open(path)
}

/// Makes a hidden file in a folder, which is removed unless it is given a name.
pub fn create_draft(folder: &Path, rights: Rights) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().permissions(Permissions::from_mode(mode(rights))).tempfile_in(folder)
}

/// Changes the rights to a file or folder.
pub fn set_rights(path: &Path, rights: Rights) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(mode(rights)))
}

/// Makes `path` a symbolic link to `target`.
pub fn link(target: &Path, path: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, path)
}

/// Whether this is a file that is marked as a program.
pub fn is_runnable(file: &Metadata) -> bool {
    file.is_file() && file.mode() & 0o111 != 0
}

/// Whether every user may read a file.
pub fn is_public(file: &Metadata) -> bool {
    file.mode() & 0o004 != 0
}

/// What tells a file from any other, under whichever name or mount it is reached.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileId(u64, u64);

impl FileId {
    /// The identity of the file at a path, if there is one.
    pub fn of(path: &Path) -> Option<FileId> {
        path.metadata().ok().map(|file| FileId(file.dev(), file.ino()))
    }
}

/// The path that [`OsStr::as_encoded_bytes`] gave these bytes for.
pub fn path_from_bytes(bytes: &[u8]) -> &Path {
    Path::new(OsStr::from_bytes(bytes))
}

/// Whether a failure is this machine's, which is short of descriptors or memory.
pub fn is_shortage(error: &io::Error) -> bool {
    matches!(error.raw_os_error(), Some(libc::EMFILE | libc::ENFILE | libc::ENOMEM))
}

/// Whether the disk that holds a path has no room left.
pub fn is_disk_full(path: &Path) -> bool {
    rustix::fs::statvfs(path).is_ok_and(|disk| disk.f_blocks > 0 && disk.f_bavail == 0)
}

/// The bytes of disk below a folder; none if it has over `max_files`, or some that are hidden from us.
pub fn disk_use(top: &Path, max_files: usize) -> Option<u64> {
    use io::ErrorKind::{InvalidFilename, PermissionDenied};
    let mut waiting = vec![top.to_owned()];
    let mut files = 0;
    let mut bytes = 0;
    while let Some(folder) = waiting.pop() {
        let entries = match fs::read_dir(folder) {
            Ok(entries) => entries,
            Err(error) if matches!(error.kind(), PermissionDenied | InvalidFilename) => {
                return None;
            }
            Err(_) => continue,
        };
        for entry in entries.flatten() {
            let Ok(found) = entry.metadata() else { continue };
            files += 1;
            bytes += found.blocks() * 512;
            let is_locked = found.is_dir() && found.mode() & 0o500 != 0o500;
            if files > max_files || is_locked {
                return None;
            }
            if found.is_dir() {
                waiting.push(entry.path());
            }
        }
    }
    Some(bytes)
}
