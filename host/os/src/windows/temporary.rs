//! Temporary folders. One that a killed process leaves is for Windows to clean up.

use std::{fs, io, path::Path};

/// A folder that is removed on drop.
#[derive(Debug)]
pub struct TemporaryFolder(tempfile::TempDir);

impl TemporaryFolder {
    /// Makes one in the system's temporary folder.
    pub fn new() -> io::Result<TemporaryFolder> {
        TemporaryFolder::new_in(&std::env::temp_dir())
    }

    /// Makes one in `parent`.
    pub fn new_in(parent: &Path) -> io::Result<TemporaryFolder> {
        tempfile::Builder::new().prefix("hotbout-").tempdir_in(parent).map(TemporaryFolder)
    }

    /// Its absolute path.
    pub fn path(&self) -> &Path {
        self.0.path()
    }
}

/// Removes a folder whose processes have ended.
pub fn remove(top: &Path) -> io::Result<()> {
    fs::remove_dir_all(top)
}
