//! An agent's private copies of its build's files.
//!
//! A build never changes, and the scratch folder holds links to its files. When an agent writes to
//! one, by either path, the link gives way to a copy, which the agent reads from then on.

use std::{
    ffi::OsStr,
    fs::File,
    io,
    os::fd::OwnedFd,
    path::{Path, PathBuf},
};

use rustix::{
    fs::{
        AtFlags, CWD, FileType, Mode, OFlags, ResolveFlags, fcntl_setfl, fstat, mkdirat, openat,
        openat2, readlinkat, symlinkat, unlinkat,
    },
    io::{Errno, Result},
};

use super::{listener::errno, paths::path_of};
use crate::linux::grants::Grants;

/// Every path here is followed from the scratch folder through no link, so none leads out of it.
pub struct Copies {
    build: PathBuf,
    scratch: OwnedFd,
    /// The size of the largest file that is copied.
    max_bytes: u64,
}

const FOLDER: OFlags =
    OFlags::PATH.union(OFlags::DIRECTORY).union(OFlags::NOFOLLOW).union(OFlags::CLOEXEC);

impl Copies {
    /// None if the agent has no files.
    pub fn new(grants: &Grants, max_bytes: u64) -> Option<Copies> {
        let build = grants.files.as_ref()?.canonicalize().ok()?;
        let scratch = rustix::fs::open(&grants.scratch, FOLDER, Mode::empty()).ok()?;
        Some(Copies { build, scratch, max_bytes })
    }

    /// The name within the build of a path that has no links, if it lies there.
    pub fn name_of<'a>(&self, real: &'a Path) -> Option<&'a Path> {
        real.strip_prefix(&self.build).ok().filter(|name| name.file_name().is_some())
    }

    /// Opens a copy that has been made.
    pub fn open(&self, name: &Path, flags: OFlags) -> Result<OwnedFd> {
        let kept = flags
            & (OFlags::RWMODE | OFlags::APPEND | OFlags::TRUNC | OFlags::CREATE | OFlags::EXCL);
        let mode =
            if kept.contains(OFlags::CREATE) { Mode::RUSR | Mode::WUSR } else { Mode::empty() };
        // Opening a named pipe would block.
        let ours = kept | OFlags::NONBLOCK | OFlags::CLOEXEC;
        let within = ResolveFlags::BENEATH | ResolveFlags::NO_SYMLINKS;
        let file = openat2(&self.scratch, name, ours, mode, within)?;
        if !FileType::from_raw_mode(fstat(&file)?.st_mode).is_file() {
            return Err(Errno::ACCESS);
        }
        fcntl_setfl(&file, flags & OFlags::APPEND)?;
        Ok(file)
    }

    /// Opens a copy, which is made first if need be.
    pub fn make_and_open(&self, name: &Path, flags: OFlags) -> Result<OwnedFd> {
        let (folder, last) = self.make_parent(name)?;
        if is_link(&folder, last) {
            let mut original = open_original(&self.build.join(name))?;
            let found = original.metadata().map_err(errno)?;
            if !found.is_file() || found.len() > self.max_bytes {
                return Err(Errno::ACCESS);
            }
            unlinkat(&folder, last, AtFlags::empty())?;
            let fresh = OFlags::WRONLY | OFlags::CREATE | OFlags::EXCL | OFlags::CLOEXEC;
            let mut copy = File::from(openat(&folder, last, fresh, Mode::RWXU)?);
            if !flags.contains(OFlags::TRUNC) {
                io::copy(&mut original, &mut copy).map_err(errno)?;
            }
        }
        self.open(name, flags)
    }

    /// The scratch folder's own version of the folder that holds `name`, and the last name.
    pub fn make_parent<'a>(&self, name: &'a Path) -> Result<(OwnedFd, &'a OsStr)> {
        let mut folder = openat(&self.scratch, ".", FOLDER, Mode::empty())?;
        let mut original = self.build.clone();
        for part in name.parent().ok_or(Errno::INVAL)? {
            original.push(part);
            if is_link(&folder, part) {
                replace_with_folder_of_links(&folder, part, &original)?;
            }
            folder = openat(&folder, part, FOLDER, Mode::empty())?;
        }
        Ok((folder, name.file_name().ok_or(Errno::INVAL)?))
    }
}

/// A build can hold links, and we can read more than the agent, so none is followed.
fn open_original(path: &Path) -> Result<File> {
    let flags = OFlags::RDONLY | OFlags::NONBLOCK | OFlags::CLOEXEC;
    openat2(CWD, path, flags, Mode::empty(), ResolveFlags::NO_SYMLINKS).map(File::from)
}

fn is_link(folder: &OwnedFd, name: &OsStr) -> bool {
    readlinkat(folder, name, Vec::new()).is_ok()
}

fn replace_with_folder_of_links(parent: &OwnedFd, name: &OsStr, original: &Path) -> Result<()> {
    let opened = open_original(original)?;
    let entries = path_of(&opened).read_dir().map_err(errno)?;
    unlinkat(parent, name, AtFlags::empty())?;
    mkdirat(parent, name, Mode::RWXU)?;
    let folder = openat(parent, name, FOLDER, Mode::empty())?;
    let mut names = entries.flatten().map(|entry| entry.file_name());
    names.try_for_each(|name| symlinkat(original.join(&name), &folder, &name))
}

#[cfg(test)]
mod tests {
    use std::{fs, os::unix::fs::symlink};

    use super::*;
    use crate::linux::grants::Role;

    #[test]
    fn no_link_in_the_build_or_the_scratch_folder_leads_a_copy_outside() {
        let top = tempfile::tempdir().unwrap();
        let [build, scratch, private] = ["build", "scratch", "private"].map(|name| {
            fs::create_dir(top.path().join(name)).unwrap();
            top.path().join(name)
        });
        fs::write(private.join("secret"), "secret").unwrap();
        fs::write(build.join("log"), "log").unwrap();
        for folder in [&build, &scratch] {
            symlink(&private, folder.join("folder")).unwrap();
            symlink(private.join("secret"), folder.join("file")).unwrap();
        }
        symlink(private.join("secret"), scratch.join("log")).unwrap();
        let grants = Grants { role: Role::Program, scratch, files: Some(build), more: Vec::new() };
        let copies = Copies::new(&grants, 1 << 20).unwrap();
        let open = |name| copies.make_and_open(Path::new(name), OFlags::RDWR).map(File::from);

        assert_eq!(open("file").err(), Some(Errno::LOOP));
        assert_eq!(open("folder/secret").err(), Some(Errno::LOOP));
        assert_eq!(io::read_to_string(open("log").unwrap()).unwrap(), "log");
    }
}
