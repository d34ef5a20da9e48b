//! An agent's private folder.

use std::{
    fs, io,
    os::unix::fs::{PermissionsExt, symlink},
    path::{Path, PathBuf},
};

use hotbout_referee::HostError;

use crate::{Build, Launcher};

/// The working folder of an agent's processes. It is removed on drop.
pub struct Scratch(PathBuf);

impl Scratch {
    /// A folder that holds only a link to each of the build's files, so that an agent finds its
    /// data by a relative path.
    pub fn new(build: &Build, launcher: &Launcher) -> Result<Scratch, HostError> {
        let make = || {
            let mut builder = tempfile::Builder::new();
            builder.prefix("hotbout-").permissions(fs::Permissions::from_mode(0o700));
            let scratch = Scratch(builder.tempdir_in(&launcher.scratch)?.keep());
            if build.recipe.bundled.is_none() {
                for file in fs::read_dir(build.files())? {
                    let file = file?;
                    symlink(file.path(), scratch.0.join(file.file_name()))?;
                }
            }
            io::Result::Ok(scratch)
        };
        make().map_err(|error| HostError::machine("make a scratch folder", error))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        if let Err(error) = fs::remove_dir_all(&self.0) {
            tracing::warn!("cannot remove {}: {error}", self.0.display());
        }
    }
}
