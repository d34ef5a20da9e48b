//! Temporary folders that do not outlast `kill -9` for good.
//!
//! A folder is locked for as long as its process lives. The next process that needs one removes
//! the same user's unlocked folders.

use std::{
    collections::BTreeSet,
    fs::{
        File, Permissions, {self},
    },
    io,
    os::unix::fs::{MetadataExt, PermissionsExt},
    path::{Path, PathBuf},
    sync::{LazyLock, Mutex},
};

use rustix::fs::{Mode, OFlags};

/// How each folder's name starts. It depends on the machine, because a network file system does
/// not show one machine's lock on a folder to another.
static PREFIX: LazyLock<String> = LazyLock::new(|| {
    let machine = blake3::hash(crate::machine::host_name().as_bytes());
    format!("hotbout-{}-", &machine.to_hex()[..4])
});

/// The folders that this process has cleared of abandoned temporary folders.
static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// A private folder that is removed on drop, or by a later process if this one is killed.
#[derive(Debug)]
pub struct TemporaryFolder {
    path: PathBuf,
    _lock: File,
}

impl TemporaryFolder {
    /// Makes one in the system's temporary folder.
    pub fn new() -> io::Result<TemporaryFolder> {
        TemporaryFolder::new_in(&std::env::temp_dir())
    }

    /// Makes one in `parent`.
    pub fn new_in(parent: &Path) -> io::Result<TemporaryFolder> {
        let is_first = SWEPT.lock().expect("no holder panics").insert(parent.into());
        if is_first {
            remove_abandoned(parent);
        }
        let mut builder = tempfile::Builder::new();
        builder.prefix(&*PREFIX).permissions(Permissions::from_mode(0o700));
        loop {
            let path = builder.tempdir_in(parent)?.keep();
            // Until it is locked, another process may take it for an abandoned one.
            if let Some(lock) = lock(&path)? {
                return Ok(TemporaryFolder { path, _lock: lock });
            }
        }
    }

    /// Its absolute path.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Drop for TemporaryFolder {
    fn drop(&mut self) {
        if let Err(error) = remove(&self.path) {
            tracing::warn!("cannot remove {}: {error}", self.path.display());
        }
    }
}

/// Locks a folder; none if it is gone or locked. A link is never followed.
fn lock(path: &Path) -> io::Result<Option<File>> {
    let flags = OFlags::RDONLY | OFlags::DIRECTORY | OFlags::NOFOLLOW | OFlags::CLOEXEC;
    let folder = match rustix::fs::open(path, flags, Mode::empty()) {
        Err(rustix::io::Errno::NOENT) => return Ok(None),
        opened => File::from(opened?),
    };
    match folder.try_lock() {
        Ok(()) => Ok(path.exists().then_some(folder)),
        Err(fs::TryLockError::WouldBlock) => Ok(None),
        Err(fs::TryLockError::Error(error)) => Err(error),
    }
}

fn remove_abandoned(parent: &Path) {
    let user = rustix::process::geteuid().as_raw();
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        let is_ours = entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes())
            && entry.metadata().is_ok_and(|found| found.uid() == user);
        if is_ours
            && let Ok(Some(_lock)) = lock(&entry.path())
            && let Err(error) = remove(&entry.path())
        {
            tracing::warn!("cannot remove {}: {error}", entry.path().display());
        }
    }
}

/// Removes a folder whose processes have ended, however deep or locked its content. Where plain
/// removal fails, each inner folder is opened up and moved to the top first.
pub fn remove(top: &Path) -> io::Result<()> {
    if fs::remove_dir_all(top).is_ok() {
        return Ok(());
    }
    let mut waiting = vec![top.to_owned()];
    let mut count = 0;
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_abandoned_folders_are_swept() {
        let parent = tempfile::tempdir().unwrap();
        let in_use = TemporaryFolder::new_in(parent.path()).unwrap();
        let abandoned = parent.path().join(format!("{}killed", *PREFIX));
        fs::create_dir_all(abandoned.join("inner")).unwrap();
        let unrelated = parent.path().join("hotbout-notes");
        fs::create_dir_all(unrelated.join("inner")).unwrap();
        let link = parent.path().join(format!("{}linked", *PREFIX));
        std::os::unix::fs::symlink(&unrelated, link).unwrap();

        remove_abandoned(parent.path());

        assert!(!abandoned.exists());
        assert!(in_use.path().exists());
        assert!(unrelated.join("inner").exists());
    }
}
