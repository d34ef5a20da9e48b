//! Links in a student's work that someone else has unpacked.

use std::path::Path;

use hotbout_builds::source::{SourceError, is_litter};
use walkdir::{DirEntry, WalkDir};

/// Whoever unpacked it owns its links, so one could lead to any of that user's files.
pub fn refuse_links(path: &Path) -> Result<(), SourceError> {
    let is_read = |entry: &DirEntry| {
        let is_environment =
            entry.file_type().is_dir() && entry.path().join("pyvenv.cfg").is_file();
        entry.depth() == 0 || !(is_environment || is_litter(&entry.file_name().to_string_lossy()))
    };
    let entries = WalkDir::new(path).follow_root_links(false).into_iter().filter_entry(is_read);
    match entries.flatten().find(DirEntry::path_is_symlink) {
        Some(link) => {
            let name = link.file_name().display();
            Err(SourceError::Refused(format!("{name} is a link: hand in the file itself")))
        }
        None => Ok(()),
    }
}
