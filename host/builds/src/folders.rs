//! Measuring and copying the folder of a build.

use std::{fs, io, path::Path};

use walkdir::WalkDir;

/// A file or folder takes at least this many bytes, however little it holds.
const BLOCK: u64 = 4096;

/// The bytes that a build's folder takes.
pub fn size_of(folder: &Path) -> u64 {
    let entries = WalkDir::new(folder).into_iter().flatten();
    entries.filter_map(|entry| entry.metadata().ok()).map(|file| file.len().max(BLOCK)).sum()
}

/// Copies a file, or a folder with all that it holds.
pub fn copy_tree(from: &Path, to: &Path) -> io::Result<()> {
    if !from.is_dir() {
        return fs::copy(from, to).map(drop);
    }
    fs::create_dir_all(to)?;
    fs::read_dir(from)?.try_for_each(|entry| {
        entry.and_then(|entry| copy_tree(&entry.path(), &to.join(entry.file_name())))
    })
}
