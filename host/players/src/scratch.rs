//! An agent's private folder.

use std::{
    fs::{self, Permissions},
    io,
    os::unix::fs::{MetadataExt, PermissionsExt, symlink},
    path::{Path, PathBuf},
    sync::Arc,
};

use hotbout_referee::HostError;
use rustix::fs::{AtFlags, CWD, Mode, OFlags, openat, unlinkat};

use crate::{Build, Launcher};

/// The most files and folders that an agent may have.
pub const MAX_FILES: usize = 10_000;

/// The working folder of an agent's processes. It is removed on drop.
pub struct Scratch(PathBuf);

impl Scratch {
    /// A folder that holds only a link to each of the build's files, so that an agent finds its
    /// data by a relative path.
    pub fn new(build: &Build, launcher: &Launcher) -> Result<Arc<Scratch>, HostError> {
        let make = || {
            let mut builder = tempfile::Builder::new();
            builder.prefix("hotbout-").permissions(Permissions::from_mode(0o700));
            let scratch = Scratch(builder.tempdir_in(&launcher.scratch)?.keep());
            if build.recipe.bundled.is_none() {
                for file in fs::read_dir(build.files())? {
                    let file = file?;
                    symlink(file.path(), scratch.0.join(file.file_name()))?;
                }
            }
            io::Result::Ok(Arc::new(scratch))
        };
        make().map_err(|error| HostError::machine("make a scratch folder", error))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Puts a file in place of whatever the agent has left under that name, following no link.
    pub fn put(&self, name: &str, content: &str) -> Result<(), HostError> {
        let path = self.0.join(name);
        if unlinkat(CWD, &path, AtFlags::empty()) == Err(rustix::io::Errno::ISDIR) {
            remove(&path).map_err(|error| HostError::machine("clear a scratch folder", error))?;
        }
        let flags = OFlags::WRONLY | OFlags::CREATE | OFlags::EXCL | OFlags::CLOEXEC;
        let file = openat(CWD, &path, flags, Mode::RUSR | Mode::WUSR).map_err(Into::into);
        file.and_then(|file| io::Write::write_all(&mut fs::File::from(file), content.as_bytes()))
            .map_err(|error| HostError::machine("write to a scratch folder", error))
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        if let Err(error) = remove(&self.0) {
            tracing::warn!("cannot remove {}: {error}", self.0.display());
        }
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

/// Removes a folder whose processes have ended, however deep or locked its content. Where plain
/// removal fails, each inner folder is opened up and moved to the top first.
pub fn remove(top: &Path) -> io::Result<()> {
    if fs::remove_dir_all(top).is_ok() {
        return Ok(());
    }
    let (mut waiting, mut count) = (vec![top.to_owned()], 0);
    while let Some(folder) = waiting.pop() {
        for entry in fs::read_dir(&folder)?.collect::<io::Result<Vec<_>>>()? {
            if entry.file_type()?.is_dir() {
                count += 1;
                let lifted = top.join(format!(".lifted-{}-{count}", std::process::id()));
                fs::set_permissions(entry.path(), Permissions::from_mode(0o700))?;
                fs::rename(entry.path(), &lifted)?;
                waiting.push(lifted);
            }
        }
    }
    fs::remove_dir_all(top)
}
