//! An agent's private folder.

use std::{
    fs, io,
    os::unix::fs::{MetadataExt, symlink},
    path::Path,
    sync::Arc,
};

use hotbout_referee::HostError;
use rustix::fs::{AtFlags, CWD, Mode, OFlags, openat, unlinkat};

use crate::{
    Build, Launcher,
    os::child::raise_descriptor_limit,
    temporary::{TemporaryFolder, remove},
};

/// The most files and folders that an agent may have.
pub const MAX_FILES: usize = 10_000;

/// The working folder of an agent's processes. It is removed on drop.
pub struct Scratch(TemporaryFolder);

impl Scratch {
    /// A folder that holds only a link to each of the build's files, so that an agent finds its
    /// data by a relative path.
    pub fn new(build: &Build, launcher: &Launcher) -> Result<Arc<Scratch>, HostError> {
        raise_descriptor_limit();
        let make = || {
            let scratch = Scratch(TemporaryFolder::new_in(&launcher.scratch)?);
            if build.recipe.bundled.is_none() {
                for file in fs::read_dir(build.files())? {
                    let file = file?;
                    symlink(file.path(), scratch.path().join(file.file_name()))?;
                }
            }
            io::Result::Ok(Arc::new(scratch))
        };
        make().map_err(|error| HostError::machine("make a scratch folder", error))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// Puts a file in place of whatever the agent has left under that name, following no link.
    pub fn put(&self, name: &str, content: &str) -> Result<(), HostError> {
        let path = self.path().join(name);
        if unlinkat(CWD, &path, AtFlags::empty()) == Err(rustix::io::Errno::ISDIR) {
            remove(&path).map_err(|error| HostError::machine("clear a scratch folder", error))?;
        }
        let flags = OFlags::WRONLY | OFlags::CREATE | OFlags::EXCL | OFlags::CLOEXEC;
        let file = openat(CWD, &path, flags, Mode::RUSR | Mode::WUSR).map_err(Into::into);
        file.and_then(|file| io::Write::write_all(&mut fs::File::from(file), content.as_bytes()))
            .map_err(|error| HostError::machine("write to a scratch folder", error))
    }
}

/// The bytes below a folder; none if it has too many files, or some that are hidden from us.
pub fn size(folder: &Path) -> Option<u64> {
    let (mut waiting, mut files, mut bytes) = (vec![folder.to_owned()], 0, 0);
    while let Some(folder) = waiting.pop() {
        let entries = match fs::read_dir(folder) {
            Err(error)
                if matches!(
                    error.kind(),
                    io::ErrorKind::PermissionDenied | io::ErrorKind::InvalidFilename
                ) =>
            {
                return None;
            }
            entries => entries.into_iter().flatten().flatten(),
        };
        for (entry, found) in
            entries.filter_map(|entry| entry.metadata().ok().map(|found| (entry, found)))
        {
            (files, bytes) = (files + 1, bytes + found.blocks() * 512);
            waiting.extend(found.is_dir().then(|| entry.path()));
            if files > MAX_FILES || (found.is_dir() && found.mode() & 0o500 != 0o500) {
                return None;
            }
        }
    }
    Some(bytes)
}
