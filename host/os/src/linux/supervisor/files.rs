//! Answers to calls on files.
//!
//! Most proceed, and Landlock decides; a denial is only noted here. What is done here in the
//! agent's stead is done through a handle that has been found to lie in the agent's own folders.

use std::{fs::File, os::fd::OwnedFd, path::Path};

use rustix::{
    fs::{
        AtFlags, CWD, FileType, Mode, OFlags, RenameFlags, Timespec, Timestamps, {self},
    },
    io::{Errno, Result},
};

use super::{
    Agent, accounts,
    copies::Copies,
    listener::{Call, Reply, errno},
    paths::{GivenPath, Handle, path_of},
};
use crate::linux::{
    kernel::{LANDLOCK, LANDLOCK_MOVES, LANDLOCK_TRUNCATES},
    usage::inode,
};

/// What any process may read in `/proc/self`. Landlock can grant that only to the first.
#[rustfmt::skip]
const OWN_FIGURES: &[&str] = &[
    "auxv", "cgroup", "cmdline", "limits", "maps", "mountinfo", "smaps", "stat", "statm", "status",
];

/// Paths that mean something else to each process.
const OWN_NAMES: &[&str] =
    &["/proc/self", "/proc/thread-self", "/dev/fd", "/dev/stdin", "/dev/stdout", "/dev/stderr"];

impl Agent {
    pub(super) fn open(
        &self,
        call: &Call,
        path: Result<GivenPath>,
        flags: OFlags,
    ) -> Result<Reply> {
        let writes = flags.intersects(OFlags::WRONLY | OFlags::RDWR);
        // Landlock asks no right at all of the mode that has both bits, and before version 3 it
        // asks none to empty a file that is opened only to be read.
        let escapes_landlock = flags.contains(OFlags::WRONLY | OFlags::RDWR)
            || (flags.contains(OFlags::TRUNC) && !writes && *LANDLOCK < LANDLOCK_TRUNCATES);
        if escapes_landlock {
            return self.deny("writing", &path?);
        }
        let Ok(path) = path else { return Ok(Reply::Proceed) };
        Ok(self
            .open_in_its_stead(call, &path, flags)?
            .map_or(Reply::Proceed, |file| Reply::Opened(file, flags)))
    }

    /// The file that the agent gets; none if the call is left to the kernel.
    fn open_in_its_stead(
        &self,
        call: &Call,
        path: &GivenPath,
        flags: OFlags,
    ) -> Result<Option<OwnedFd>> {
        let changes =
            flags.intersects(OFlags::WRONLY | OFlags::RDWR | OFlags::CREATE | OFlags::TRUNC);
        if flags.contains(OFlags::PATH) {
            return Ok(None);
        }
        if flags.contains(OFlags::TMPFILE) {
            return self.shared.storage().open_unnamed().map(Some);
        }
        if let Some(name) = path.shared_memory_name() {
            return self.shared.storage().open(name, flags).map(Some);
        }
        if let Some(text) = accounts::stand_in(&path.text, &self.home).filter(|_| !changes) {
            let file = self.shared.storage().open_unnamed()?;
            rustix::io::pwrite(&file, text.as_bytes(), 0)?;
            return Ok(Some(file));
        }
        if OWN_NAMES.iter().any(|name| path.text.starts_with(name)) {
            return Ok(open_own_figures(call, &path.text).filter(|_| !changes));
        }
        let existing = path.open(flags).ok().map(|handle| handle.real);
        let is_attempt = existing.is_some() || flags.contains(OFlags::CREATE);
        let Some(real) = existing.or_else(|| path.destination()) else { return Ok(None) };
        if let Some((copies, name)) = self.in_build(&real) {
            let copy =
                if changes { copies.make_and_open(name, flags) } else { copies.open(name, flags) };
            match copy {
                Ok(copy) => return Ok(Some(copy)),
                Err(error) if changes && error != Errno::ACCESS => return Err(error),
                Err(_) => {}
            }
        }
        if is_attempt && changes && !self.bounds.may_write(&real) {
            self.shared.denials().note_path("writing", &path.text);
        } else if is_attempt && !self.may_read(&real) {
            self.shared.denials().note_path("reading", &path.text);
        }
        Ok(None)
    }

    pub(super) fn execute(&self, path: &GivenPath) -> Result<Reply> {
        if path.open(OFlags::empty()).is_ok_and(|program| !self.may_read(&program.real)) {
            self.shared.denials().note_path("running", &path.text);
        }
        Ok(Reply::Proceed)
    }

    pub(super) fn make_folder(&self, path: &GivenPath) -> Result<Reply> {
        if path.open(OFlags::NOFOLLOW).is_ok() {
            return Ok(Reply::Proceed);
        }
        let real = path.destination().unwrap_or_default();
        let Some((copies, name)) = self.in_build(&real) else { return self.change("making", path) };
        let (folder, name) = copies.make_parent(name)?;
        match fs::mkdirat(folder, name, Mode::RWXU) {
            // The agent cannot see at this path that it has made the folder before.
            Ok(()) | Err(Errno::EXIST) => Ok(Reply::Done),
            Err(error) => Err(error),
        }
    }

    /// Leaves to Landlock a call that adds or removes a name.
    pub(super) fn change(&self, verb: &str, path: &GivenPath) -> Result<Reply> {
        if path.split().is_ok_and(|(folder, _)| !self.bounds.is_own_folder(&folder.real)) {
            self.shared.denials().note_path(verb, &path.text);
        }
        Ok(Reply::Proceed)
    }

    pub(super) fn remove(&self, path: &GivenPath) -> Result<Reply> {
        if let Some(name) = path.shared_memory_name() {
            return self.shared.storage().unlink(name).map(|()| Reply::Done);
        }
        if path.open(OFlags::NOFOLLOW).is_err() {
            return Ok(Reply::Proceed);
        }
        self.keep_counting(path)?;
        self.change("removing", path)
    }

    pub(super) fn rename(&self, old: &GivenPath, new: &GivenPath, flags: u32) -> Result<Reply> {
        let flags = RenameFlags::from_bits_retain(flags);
        let (Some(from), Some(to)) = (self.own_name(old), self.own_name(new)) else {
            self.change("moving", old)?;
            return self.change("writing", new);
        };
        self.keep_counting(new)?;
        if *LANDLOCK >= LANDLOCK_MOVES || flags.contains(RenameFlags::WHITEOUT) {
            return Ok(Reply::Proceed);
        }
        fs::renameat_with(from.0, from.1, to.0, to.1, flags).map(|()| Reply::Done)
    }

    pub(super) fn link(&self, old: &GivenPath, new: &GivenPath) -> Result<Reply> {
        if let Some((old, new)) = old.shared_memory_name().zip(new.shared_memory_name()) {
            return self.shared.storage().link(old, new).map(|()| Reply::Done);
        }
        let (Some(from), Some(to)) = (self.own_name(old), self.own_name(new)) else {
            self.change("linking to", old)?;
            return self.change("writing", new);
        };
        if *LANDLOCK >= LANDLOCK_MOVES {
            return Ok(Reply::Proceed);
        }
        fs::linkat(from.0, from.1, to.0, to.1, AtFlags::empty()).map(|()| Reply::Done)
    }

    pub(super) fn truncate(&self, path: &GivenPath, length: u64) -> Result<Reply> {
        let Ok(file) = self.reopen_own(&path.open(OFlags::empty())?, OFlags::WRONLY) else {
            return self.deny("writing", path);
        };
        resize(&file, length, self.caps.scratch)
    }

    /// Sizes a file in memory by the cap on memory, where the kernel would apply that on files.
    pub(super) fn truncate_open(&self, descriptor: &GivenPath, length: u64) -> Result<Reply> {
        let Ok(handle) = descriptor.open(OFlags::empty()) else { return Ok(Reply::Proceed) };
        let path = path_of(&handle.descriptor);
        if !path.metadata().is_ok_and(|found| self.shared.storage().is_in_memory(inode(&found))) {
            return Ok(Reply::Proceed);
        }
        resize(&File::options().write(true).open(path).map_err(errno)?, length, self.caps.memory)
    }

    pub(super) fn set_mode(&self, path: &GivenPath, mode: u32) -> Result<Reply> {
        let mode = Mode::from_raw_mode(mode & 0o777);
        self.change_own(path, OFlags::empty(), |file| fs::chmod(file, mode))
    }

    /// utimensat(2), whose arguments after the path are the times and the flags.
    pub(super) fn set_times(&self, call: &Call, path: &GivenPath) -> Result<Reply> {
        let now = libc::UTIME_NOW as u64;
        let words = match call.arguments[2] {
            0 => [0, now, 0, now],
            address => call.read_words(address)?,
        };
        let time = |at: usize| Timespec { tv_sec: words[at] as _, tv_nsec: words[at + 1] as _ };
        let times = Timestamps { last_access: time(0), last_modification: time(2) };
        let follows = call.integer(3) & libc::AT_SYMLINK_NOFOLLOW == 0;
        let flags = if follows { OFlags::empty() } else { OFlags::NOFOLLOW };
        self.change_own(path, flags, |file| fs::utimensat(CWD, file, &times, AtFlags::empty()))
    }

    /// Landlock does not govern a file's mode or times, and tools stop if they cannot set them, so
    /// on a file that is not the agent's own the call succeeds and does nothing.
    fn change_own(
        &self,
        path: &GivenPath,
        flags: OFlags,
        change: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<Reply> {
        match path.open(flags) {
            Ok(file) if self.bounds.is_own_file(&file.real) => change(&path_of(&file.descriptor))?,
            Err(Errno::NOENT) if path.shared_memory_name().is_none() => return Err(Errno::NOENT),
            _ => {}
        }
        Ok(Reply::Done)
    }

    /// Sees to it that a file which is about to lose this name still counts while it is in use.
    fn keep_counting(&self, path: &GivenPath) -> Result<()> {
        let doomed = path.open(OFlags::NOFOLLOW);
        match doomed.and_then(|doomed| self.reopen_own(&doomed, OFlags::RDONLY)) {
            Ok(file) => self.shared.storage().keep_counting(file),
            Err(_) => Ok(()),
        }
    }

    fn deny(&self, verb: &str, path: &GivenPath) -> Result<Reply> {
        self.shared.denials().note_path(verb, &path.text);
        Err(Errno::ACCESS)
    }

    fn may_read(&self, real: &Path) -> bool {
        self.bounds.may_read(real) || real.starts_with(format!("/proc/{}", self.root))
    }

    fn in_build<'a>(&self, real: &'a Path) -> Option<(&Copies, &'a Path)> {
        let copies = self.copies.as_ref().filter(|_| !self.bounds.is_own_folder(real))?;
        Some((copies, copies.name_of(real)?))
    }

    /// A path's folder and last name, if that folder is the agent's own.
    fn own_name<'a>(&self, path: &'a GivenPath) -> Option<(OwnedFd, &'a std::ffi::OsStr)> {
        let (folder, name) = path.split().ok()?;
        self.bounds.is_own_folder(&folder.real).then_some((folder.descriptor, name))
    }

    /// Opens a regular file of the agent's own.
    fn reopen_own(&self, handle: &Handle, flags: OFlags) -> Result<File> {
        let kind = FileType::from_raw_mode(fs::fstat(&handle.descriptor)?.st_mode);
        if !kind.is_file() || !self.bounds.is_own_file(&handle.real) {
            return Err(Errno::ACCESS);
        }
        let flags = flags | OFlags::NONBLOCK | OFlags::CLOEXEC;
        fs::open(path_of(&handle.descriptor), flags, Mode::empty()).map(File::from)
    }
}

fn resize(file: &File, length: u64, most: u64) -> Result<Reply> {
    if length > most {
        return Err(Errno::FBIG);
    }
    fs::ftruncate(file, length).map(|()| Reply::Done)
}

fn open_own_figures(call: &Call, path: &Path) -> Option<OwnedFd> {
    let name = path.strip_prefix("/proc/self").ok()?.to_str()?;
    let process =
        crate::linux::usage::process_of(call.thread).filter(|_| OWN_FIGURES.contains(&name))?;
    let file = File::open(format!("/proc/{process}/{name}")).ok()?;
    call.check_waiting().ok().map(|()| file.into())
}
