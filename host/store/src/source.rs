//! Reading a dropped file or folder, which someone else may have written and may still change.
//!
//! Every step goes through a descriptor that was checked after it was opened, so swapping a file
//! for a link or a pipe at the right moment gains nothing.

use std::{
    ffi::OsStr,
    fs::File,
    io,
    os::{
        fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd},
        unix::ffi::OsStrExt,
    },
    path::{Path, PathBuf},
};

use rustix::fs::{CWD, Dir, FileType, Mode, OFlags, Stat, fstat, openat, readlinkat};

/// The most bytes in one build.
pub const MAX_BYTES: u64 = 256 << 20;
/// The most files and folders in one build.
pub const MAX_FILES: usize = 5000;
/// The most folders within folders.
pub const MAX_DEPTH: usize = 16;

/// Why a source cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum SourceError {
    /// The source is at fault.
    #[error("{0}")]
    Refused(String),
    /// This machine is: it has no descriptors or no space.
    #[error("{0}")]
    Machine(io::Error),
}

/// Where an agent's files are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// A folder that only trusted people can replace.
    pub base: PathBuf,
    /// A file or folder below it.
    pub path: PathBuf,
    /// A file of settings below it, which becomes the build's `agent.toml`.
    pub settings: Option<PathBuf>,
    /// Whether any link may be followed, and not only one whose owner owns its target.
    pub trusted: bool,
}

/// A regular file in a source.
pub struct Found<'a> {
    /// Its path within the build.
    pub name: &'a Path,
    /// Whether it is the whole source, so that its name is no part of the content.
    pub alone: bool,
    pub(crate) stat: Stat,
    handle: OwnedFd,
}

impl Found<'_> {
    /// Opens the very file that was checked.
    pub fn open(&self) -> Result<File, SourceError> {
        File::open(format!("/proc/self/fd/{}", self.handle.as_raw_fd()))
            .map_err(|error| blame(self.name, error))
    }
}

/// What a source looks like from outside. While this stays the same, so does the content.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    /// A hash of each file's name, identity, size and times.
    pub digest: String,
    /// Whether the source is a folder.
    pub folder: bool,
    /// Whether it holds a file that some tool is still fetching.
    pub partial: bool,
    /// Whether this machine failed to look, so that the signature says nothing.
    pub unknown: bool,
}

/// Whether a name marks a file that is still being written.
pub fn is_partial(name: &str) -> bool {
    let endings = [".part", ".partial", ".filepart", ".crdownload", ".download", ".tmp", ".temp"];
    endings.iter().any(|ending| name.to_lowercase().ends_with(ending))
}

/// Whether a name marks an editor's, a tool's or hotbout's own file.
pub fn is_litter(name: &str) -> bool {
    let lower = name.to_lowercase();
    let endings = ["~", ".swp", ".swo", ".bak", ".orig", ".rej", ".report.txt", ":zone.identifier"];
    lower.starts_with(['.', '#', '~'])
        || endings.iter().any(|ending| lower.ends_with(ending))
        || ["__pycache__", "__macosx", "thumbs.db", "desktop.ini", "4913"].contains(&&*lower)
}

type Visitor<'a> = dyn FnMut(Found) -> Result<(), SourceError> + 'a;

impl Source {
    /// A path that the user named, and so trusts.
    pub fn named(path: &Path) -> Source {
        let settings = Some(path.with_extension("toml"))
            .filter(|beside| beside != path && path.is_file() && beside.is_file());
        Source { base: ".".into(), path: path.into(), settings, trusted: true }
    }

    /// The source's signature. That of an unreadable source stands for the cause.
    pub fn signature(&self) -> Signature {
        let (mut hasher, mut folder, mut partial) = (blake3::Hasher::new(), false, false);
        let walked = self.walk(&mut |Found { name, alone, stat, .. }| {
            let times = (stat.st_mtime, stat.st_mtime_nsec, stat.st_ctime, stat.st_ctime_nsec);
            hasher.update(format!("{:?}", (name, stat.st_ino, stat.st_size, times)).as_bytes());
            folder |= !alone && self.settings.is_none();
            partial |= is_partial(&name.to_string_lossy());
            Ok(())
        });
        let unknown = matches!(walked, Err(SourceError::Machine(_)));
        hasher.update(walked.err().map(|error| error.to_string()).unwrap_or_default().as_bytes());
        Signature { digest: hasher.finalize().to_hex()[..32].into(), folder, partial, unknown }
    }

    /// Visits each file, in the order of their names.
    pub fn walk(&self, visit: &mut Visitor) -> Result<(), SourceError> {
        let mut walk = Walk { trusted: self.trusted, entries: 0, bytes: 0, visit };
        let (handle, stat) = walk.reach(&self.base, &self.path)?;
        match FileType::from_raw_mode(stat.st_mode) {
            FileType::Directory => walk.folder(handle, Path::new(""))?,
            _ => {
                let name = Path::new(self.path.file_name().unwrap_or_default());
                walk.file(Found { name, alone: true, stat, handle })?;
            }
        }
        self.settings.iter().try_for_each(|settings| {
            let (handle, stat) = walk.reach(&self.base, settings)?;
            walk.file(Found { name: Path::new("agent.toml"), alone: false, stat, handle })
        })
    }
}

struct Walk<'a, 'b> {
    trusted: bool,
    entries: usize,
    bytes: u64,
    visit: &'a mut Visitor<'b>,
}

impl Walk<'_, '_> {
    fn reach(&self, base: &Path, path: &Path) -> Result<(OwnedFd, Stat), SourceError> {
        let start =
            locate(CWD, base.as_os_str(), OFlags::empty()).map_err(|error| blame(base, error));
        path.iter().fold(start, |above, name| self.step(above?.0.as_fd(), name, Path::new(name)))
    }

    fn step(
        &self,
        folder: BorrowedFd,
        name: &OsStr,
        shown: &Path,
    ) -> Result<(OwnedFd, Stat), SourceError> {
        let fail = |error| blame(shown, error);
        let (handle, stat) = locate(folder, name, OFlags::NOFOLLOW).map_err(fail)?;
        if FileType::from_raw_mode(stat.st_mode) != FileType::Symlink {
            return Ok((handle, stat));
        }
        let target = readlinkat(&handle, "", Vec::new()).map_err(|error| fail(error.into()))?;
        match locate(folder, OsStr::from_bytes(target.as_bytes()), OFlags::empty()) {
            Ok((handle, target)) if self.trusted || target.st_uid == stat.st_uid => {
                Ok((handle, target))
            }
            // One answer for both, so that a link cannot probe for files that its owner cannot see.
            _ => {
                Err(refuse(shown, "is a link to nothing that its owner owns: drop the file itself"))
            }
        }
    }

    fn folder(&mut self, handle: OwnedFd, path: &Path) -> Result<(), SourceError> {
        if path.iter().count() > MAX_DEPTH {
            return Err(refuse(path, &format!("is more than {MAX_DEPTH} folders deep")));
        }
        let fail = |error: rustix::io::Errno| blame(path, error.into());
        let flags = OFlags::RDONLY | OFlags::DIRECTORY | OFlags::CLOEXEC;
        let mut names = Vec::new();
        for entry in
            Dir::new(openat(&handle, ".", flags, Mode::empty()).map_err(fail)?).map_err(fail)?
        {
            let name = OsStr::from_bytes(entry.map_err(fail)?.file_name().to_bytes()).to_owned();
            self.entries += 1;
            if self.entries > MAX_FILES {
                return Err(SourceError::Refused(format!("it holds more than {MAX_FILES} files")));
            }
            if !is_litter(&name.to_string_lossy()) {
                names.push(name);
            }
        }
        if names.iter().any(|name| name == "Cargo.toml") {
            names.retain(|name| name != "target");
        }
        names.sort();
        for name in names {
            let path = path.join(&name);
            let (handle, stat) = self.step(handle.as_fd(), &name, &path)?;
            match FileType::from_raw_mode(stat.st_mode) {
                FileType::Directory => self.folder(handle, &path)?,
                _ => self.file(Found { name: &path, alone: false, stat, handle })?,
            }
        }
        Ok(())
    }

    fn file(&mut self, found: Found) -> Result<(), SourceError> {
        if FileType::from_raw_mode(found.stat.st_mode) != FileType::RegularFile {
            return Err(refuse(found.name, "is a pipe, socket or device, not a regular file"));
        }
        self.bytes = self.bytes.saturating_add(found.stat.st_size as u64);
        if self.bytes > MAX_BYTES {
            return Err(SourceError::Refused(format!("it is larger than {} MiB", MAX_BYTES >> 20)));
        }
        (self.visit)(found)
    }
}

/// Finds a file without opening it, which for a pipe or device could block or act.
fn locate(folder: BorrowedFd, name: &OsStr, flags: OFlags) -> io::Result<(OwnedFd, Stat)> {
    let handle = openat(folder, name, flags | OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?;
    fstat(&handle).map(|stat| (handle, stat)).map_err(Into::into)
}

fn refuse(path: &Path, cause: &str) -> SourceError {
    SourceError::Refused(
        format!("{} {cause}", Path::new(".").join(path).display()).replacen("./", "", 1),
    )
}

pub(crate) fn blame(path: &Path, error: io::Error) -> SourceError {
    use rustix::io::Errno;
    match Errno::from_io_error(&error) {
        Some(Errno::MFILE | Errno::NFILE | Errno::NOMEM) => SourceError::Machine(error),
        _ => refuse(path, &format!("cannot be read: {error}")),
    }
}
