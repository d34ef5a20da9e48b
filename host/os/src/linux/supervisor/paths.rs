//! What an agent's paths lead to, and which of those places are its own.

use std::{
    cell::OnceCell,
    ffi::OsStr,
    fs,
    os::{
        fd::{AsRawFd, OwnedFd},
        unix::ffi::OsStrExt,
    },
    path::{Component, Path, PathBuf},
};

use rustix::{
    fs::{Mode, OFlags},
    io::{Errno, Result},
};

use super::listener::{Call, errno};
use crate::linux::grants::Grants;

/// A path as an agent gave it to a call.
pub struct GivenPath {
    /// As the agent wrote it.
    pub text: PathBuf,
    /// A path that leads us to the same place.
    ours: PathBuf,
}

/// A file or folder that is held open, so that the agent cannot swap it after it has been checked.
pub struct Handle {
    pub descriptor: OwnedFd,
    /// Where it is, with no links on the way.
    pub real: PathBuf,
}

impl GivenPath {
    /// `text` is relative to the caller's descriptor `folder`; if empty, it means that descriptor.
    pub fn new(call: &Call, folder: i32, text: PathBuf) -> GivenPath {
        let process = PathBuf::from(format!("/proc/{}", call.thread));
        let ours = if let Ok(rest) = text.strip_prefix("/proc/self") {
            process.join(rest)
        } else {
            let start = match folder {
                libc::AT_FDCWD => process.join("cwd"),
                _ => process.join(format!("fd/{folder}")),
            };
            if text.as_os_str().is_empty() { start } else { start.join(&text) }
        };
        GivenPath { text, ours }
    }

    /// What the path leads to. `flags` may hold `O_NOFOLLOW`.
    pub fn open(&self, flags: OFlags) -> Result<Handle> {
        Handle::open(&self.ours, flags & OFlags::NOFOLLOW)
    }

    /// The folder that holds the path's last name, and that name.
    pub fn split(&self) -> Result<(Handle, &OsStr)> {
        let name = self.text.file_name().ok_or(Errno::INVAL)?;
        let folder = self.ours.parent().ok_or(Errno::INVAL)?;
        Ok((Handle::open(folder, OFlags::DIRECTORY)?, name))
    }

    /// Where a path that leads nowhere would lead, if its last names were made.
    pub fn destination(&self) -> Option<PathBuf> {
        self.ours.ancestors().skip(1).find_map(|start| {
            let rest = self.ours.strip_prefix(start).ok()?;
            let is_plain = rest.components().all(|part| matches!(part, Component::Normal(_)));
            let folder = Handle::open(start, OFlags::DIRECTORY).ok().filter(|_| is_plain)?;
            Some(folder.real.join(rest))
        })
    }

    /// The name of the shared memory that the path stands for, as shm_overview(7) has it.
    pub fn shared_memory_name(&self) -> Option<&OsStr> {
        let name = self.text.strip_prefix("/dev/shm").ok()?.as_os_str();
        (!name.is_empty() && !name.as_bytes().contains(&b'/')).then_some(name)
    }
}

impl Handle {
    fn open(path: &Path, flags: OFlags) -> Result<Handle> {
        let flags = flags | OFlags::PATH | OFlags::CLOEXEC;
        let descriptor = rustix::fs::open(path, flags, Mode::empty())?;
        let real = fs::read_link(path_of(&descriptor)).map_err(errno)?;
        Ok(Handle { descriptor, real })
    }
}

/// A path that leads to the very file behind one of our descriptors.
pub fn path_of(descriptor: &impl AsRawFd) -> PathBuf {
    format!("/proc/self/fd/{}", descriptor.as_raw_fd()).into()
}

/// The places that Landlock lets an agent use, to be compared with paths that have no links.
pub struct Bounds {
    readable: Vec<PathBuf>,
    /// The same with their links followed, which most agents never need.
    really_readable: OnceCell<Vec<PathBuf>>,
    writable: Vec<PathBuf>,
}

impl Bounds {
    pub fn new(grants: &Grants) -> Bounds {
        Bounds {
            readable: grants.readable().collect(),
            really_readable: OnceCell::new(),
            writable: without_links(&grants.writable()),
        }
    }

    pub fn may_read(&self, real: &Path) -> bool {
        let is_within = |folders: &[PathBuf]| folders.iter().any(|it| real.starts_with(it));
        is_within(&self.readable)
            || self.may_write(real)
            || is_within(self.really_readable.get_or_init(|| without_links(&self.readable)))
    }

    pub fn may_write(&self, real: &Path) -> bool {
        // A pipe has no path, and Landlock does not govern it.
        self.is_own_folder(real) || real == Path::new("/dev/null") || real.is_relative()
    }

    /// Whether this is one of the agent's folders, or within one.
    pub fn is_own_folder(&self, real: &Path) -> bool {
        self.writable.iter().any(|folder| real.starts_with(folder))
    }

    /// Whether this lies within one of the agent's folders, which themselves are the host's.
    pub fn is_own_file(&self, real: &Path) -> bool {
        real.parent().is_some_and(|folder| self.is_own_folder(folder))
    }
}

fn without_links(paths: &[PathBuf]) -> Vec<PathBuf> {
    paths.iter().filter_map(|path| path.canonicalize().ok()).collect()
}
