//! A confined program's private folder.

use std::{
    fs,
    io::{
        Write, {self},
    },
    path::Path,
    sync::Arc,
};

use hotbout_os::{
    Rights,
    child::raise_descriptor_limit,
    files,
    temporary::{TemporaryFolder, remove},
};
use hotbout_referee::HostError;

use crate::launcher::Launcher;

/// The most files and folders that a program may have.
pub const MAX_FILES: usize = 10_000;

/// The working folder of a program's processes. It is removed on drop.
pub struct Scratch(TemporaryFolder);

impl Scratch {
    /// A folder that holds only a link to each of the program's own files, so that it finds its
    /// data by a relative path.
    pub fn new(own_files: Option<&Path>, launcher: &Launcher) -> Result<Arc<Scratch>, HostError> {
        raise_descriptor_limit();
        let make = || {
            let scratch = Scratch(TemporaryFolder::new_in(&launcher.scratch)?);
            if let Some(folder) = own_files {
                for file in fs::read_dir(folder)? {
                    let file = file?;
                    files::link(&file.path(), &scratch.path().join(file.file_name()))?;
                }
            }
            io::Result::Ok(Arc::new(scratch))
        };
        make().map_err(|error| HostError::machine("make a scratch folder", error))
    }

    /// Its absolute path.
    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// Puts a file in place of whatever the program has left under that name, following no link.
    pub fn put(&self, name: &str, content: &str) -> Result<(), HostError> {
        let path = self.path().join(name);
        if fs::remove_file(&path).is_err_and(|error| error.kind() == io::ErrorKind::IsADirectory) {
            remove(&path).map_err(|error| HostError::machine("clear a scratch folder", error))?;
        }
        files::create_new(&path, Rights::OwnerOnly)
            .and_then(|mut file| file.write_all(content.as_bytes()))
            .map_err(|error| HostError::machine("write to a scratch folder", error))
    }
}

/// The bytes below a folder; none if it has too many files, or some that are hidden from us.
pub fn size(folder: &Path) -> Option<u64> {
    files::disk_use(folder, MAX_FILES)
}
