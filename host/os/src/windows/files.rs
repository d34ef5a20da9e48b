//! Files' links and sizes. A new file has the rights of its folder, whichever are asked for.

use std::{
    fs::{self, File, Metadata},
    io,
    path::{Path, PathBuf},
    time::SystemTime,
};

use tempfile::NamedTempFile;
use walkdir::WalkDir;

use crate::Rights;

/// Makes a folder, and any that are missing above it.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

/// Makes a file to write. It fails if the name is taken.
pub fn create_new(path: &Path, _rights: Rights) -> io::Result<File> {
    File::create_new(path)
}

/// Makes a hidden file in a folder, which is removed unless it is given a name.
pub fn create_draft(folder: &Path, _rights: Rights) -> io::Result<NamedTempFile> {
    NamedTempFile::new_in(folder)
}

/// Does nothing.
pub fn set_rights(_path: &Path, _rights: Rights) -> io::Result<()> {
    Ok(())
}

/// Makes `path` a copy of `target`, since a symbolic link needs a privilege.
pub fn link(target: &Path, path: &Path) -> io::Result<()> {
    let target = path.with_file_name("").join(target);
    if !target.is_dir() {
        return fs::copy(target, path).map(drop);
    }
    fs::create_dir(path)?;
    for entry in fs::read_dir(target)? {
        let entry = entry?;
        link(&entry.path(), &path.join(entry.file_name()))?;
    }
    Ok(())
}

/// Whether this is a file. No mark tells a program from any other.
pub fn is_runnable(file: &Metadata) -> bool {
    file.is_file()
}

/// Whether every user is known to be able to read a file, which is never.
pub fn is_public(_file: &Metadata) -> bool {
    false
}

/// What tells a file from any other, and from one that has replaced it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileId(PathBuf, SystemTime);

impl FileId {
    /// The identity of the file at a path, if there is one.
    pub fn of(path: &Path) -> Option<FileId> {
        Some(FileId(path.canonicalize().ok()?, path.metadata().ok()?.created().ok()?))
    }
}

/// The path that these bytes spell; one that no file can have if they are not UTF-8.
pub fn path_from_bytes(bytes: &[u8]) -> &Path {
    Path::new(str::from_utf8(bytes).unwrap_or("?"))
}

/// Whether a failure is this machine's, which is short of memory.
pub fn is_shortage(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::OutOfMemory
}

/// Whether the disk that holds a folder has no room left.
pub fn is_disk_full(folder: &Path) -> bool {
    let written = tempfile::tempfile_in(folder).and_then(|file| file.set_len(1 << 16));
    written.is_err_and(|error| error.kind() == io::ErrorKind::StorageFull)
}

/// The bytes below a folder; none if it has over `max_files`.
pub fn disk_use(top: &Path, max_files: usize) -> Option<u64> {
    let entries = WalkDir::new(top).min_depth(1).into_iter().flatten().take(max_files + 1);
    let sizes: Vec<u64> = entries.filter_map(|entry| Some(entry.metadata().ok()?.len())).collect();
    (sizes.len() <= max_files).then(|| sizes.iter().sum())
}
