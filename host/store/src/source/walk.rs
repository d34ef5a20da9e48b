//! Going through a source's files.
//!
//! Every step goes through a descriptor that was checked after it was opened, so swapping a file
//! for a link or a pipe at the right moment gains nothing.

use std::{
    ffi::{OsStr, OsString},
    fs::File,
    io,
    os::{
        fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd},
        unix::ffi::OsStrExt,
    },
    path::{Path, PathBuf},
};

use rustix::{
    fs::{AtFlags, CWD, Dir, FileType, Mode, OFlags, Stat, fstat, openat, readlinkat, statat},
    io::Errno,
    process::geteuid,
};

use super::{
    MAX_BYTES, MAX_DEPTH, MAX_FILES, Origin, Source, SourceError,
    access::{Principal, readers, writers},
    names::{is_document, is_litter},
};

pub type Visitor<'a> = dyn FnMut(Found) -> Result<(), SourceError> + 'a;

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
        File::open(path_of(&self.handle)).map_err(|error| blame(self.name, error))
    }
}

/// A file or folder that has been found, and not opened.
struct Entry {
    handle: OwnedFd,
    stat: Stat,
}

impl Entry {
    /// Finds a file without opening it, which for a pipe or device could block or act.
    fn locate(folder: BorrowedFd, name: &OsStr, flags: OFlags) -> io::Result<Entry> {
        let handle = openat(folder, name, flags | OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?;
        let stat = fstat(&handle)?;
        Ok(Entry { handle, stat })
    }

    fn kind(&self) -> FileType {
        FileType::from_raw_mode(self.stat.st_mode)
    }

    fn is_python_environment(&self) -> bool {
        let holds = |name: &str| statat(&self.handle, name, AtFlags::SYMLINK_NOFOLLOW).is_ok();
        holds("pyvenv.cfg") || holds("conda-meta")
    }
}

pub struct Walk<'a, 'b> {
    source: &'a Source,
    visit: &'a mut Visitor<'b>,
    /// Those who can drop files in the team's folder, besides the arena's owner.
    team: Vec<Principal>,
    entries: usize,
    bytes: u64,
    pub is_folder: bool,
    pub environments: Vec<PathBuf>,
    pub changed: Option<i64>,
}

impl<'a, 'b> Walk<'a, 'b> {
    pub fn new(source: &'a Source, visit: &'a mut Visitor<'b>) -> Walk<'a, 'b> {
        Walk {
            source,
            visit,
            team: Vec::new(),
            entries: 0,
            bytes: 0,
            is_folder: false,
            environments: Vec::new(),
            changed: Some(0),
        }
    }

    /// Visits the files of the build, from inside any folders that only wrap it.
    pub fn build(&mut self) -> Result<(), SourceError> {
        let mut top = self.reach(&self.source.path)?;
        for _ in 0..MAX_DEPTH {
            match self.only_inner_folder(&top)? {
                Some(inner) => top = inner,
                None => break,
            }
        }
        self.visit_from(top)
    }

    /// Visits the files as they were dropped.
    pub fn everything(&mut self) -> Result<(), SourceError> {
        let top = self.reach(&self.source.path)?;
        self.visit_from(top)
    }

    fn visit_from(&mut self, top: Entry) -> Result<(), SourceError> {
        let source = self.source;
        self.is_folder = top.kind() == FileType::Directory;
        if self.is_folder {
            self.visit_folder(&top, Path::new(""))?;
        } else {
            let Entry { handle, stat } = top;
            self.visit_file(Found { name: last_part(&source.path), alone: true, stat, handle })?;
        }
        let settings = source.settings.iter().map(|path| (path, Path::new("agent.toml")));
        let data_files = source.data_files.iter().map(|path| (path, last_part(path)));
        for (path, name) in settings.chain(data_files) {
            let Entry { handle, stat } = self.reach(path)?;
            self.visit_file(Found { name, alone: false, stat, handle })?;
        }
        Ok(())
    }

    /// The one folder in `outer`, if there is nothing else there but documents.
    fn only_inner_folder(&mut self, outer: &Entry) -> Result<Option<Entry>, SourceError> {
        if outer.kind() != FileType::Directory {
            return Ok(None);
        }
        let mut names = list(outer, Path::new(""))?;
        names.retain(|name| !is_document(&name.to_string_lossy()));
        let mut inner = None;
        let mut environments = Vec::new();
        for name in names {
            let entry = self.step(outer, &name, Path::new(&name))?;
            if entry.is_python_environment() {
                environments.push(name.into());
            } else if entry.kind() == FileType::Directory && inner.is_none() {
                inner = Some(entry);
            } else {
                return Ok(None);
            }
        }
        if inner.is_some() {
            self.environments.extend(environments);
        }
        Ok(inner)
    }

    /// Finds a path below the source's base.
    fn reach(&mut self, path: &Path) -> Result<Entry, SourceError> {
        let base = &self.source.base;
        let mut entry = Entry::locate(CWD, base.as_os_str(), OFlags::empty())
            .map_err(|error| blame(base, error))?;
        let mut names = path.iter();
        if self.source.origin == Origin::TeamFolder
            && let Some(team) = names.next()
        {
            entry = self.enter_team_folder(&entry, team)?;
        }
        for name in names {
            entry = self.step(&entry, name, Path::new(name))?;
        }
        Ok(entry)
    }

    fn enter_team_folder(&mut self, base: &Entry, name: &OsStr) -> Result<Entry, SourceError> {
        let fail = |error| blame(Path::new(name), error);
        let flags = OFlags::NOFOLLOW | OFlags::DIRECTORY;
        let folder = Entry::locate(base.handle.as_fd(), name, flags).map_err(fail)?;
        let owner = geteuid().as_raw();
        self.team = writers(&path_of(&folder.handle)).map_err(fail)?;
        self.team.retain(|&writer| writer != Principal::User(owner));
        // Each report changes a team's folder, and a team cannot move one in that is not its own.
        if folder.stat.st_uid != owner {
            self.note_change(&folder.stat);
        }
        Ok(folder)
    }

    fn step(&mut self, folder: &Entry, name: &OsStr, shown: &Path) -> Result<Entry, SourceError> {
        let mut entry = Entry::locate(folder.handle.as_fd(), name, OFlags::NOFOLLOW)
            .map_err(|error| blame(shown, error))?;
        if entry.kind() == FileType::Symlink {
            self.changed = None;
            entry = self.follow(folder, &entry, shown)?;
        }
        self.note_change(&entry.stat);
        self.check_team_can_read(&entry, shown)?;
        Ok(entry)
    }

    fn follow(&self, folder: &Entry, link: &Entry, shown: &Path) -> Result<Entry, SourceError> {
        let text =
            readlinkat(&link.handle, "", Vec::new()).map_err(|error| blame(shown, error.into()))?;
        let target = OsStr::from_bytes(text.as_bytes());
        let is_trusted = self.source.origin == Origin::Owner;
        match Entry::locate(folder.handle.as_fd(), target, OFlags::empty()) {
            Ok(target) if is_trusted || target.stat.st_uid == link.stat.st_uid => Ok(target),
            // One answer for both, so that a link cannot probe for files that its owner cannot see.
            _ => {
                Err(refuse(shown, "is a link to nothing that its owner owns: drop the file itself"))
            }
        }
    }

    /// A hard link, or `mv`, can put a file in a folder for someone who cannot read it.
    fn check_team_can_read(&self, entry: &Entry, shown: &Path) -> Result<(), SourceError> {
        if self.team.is_empty() {
            return Ok(());
        }
        let readers = readers(&path_of(&entry.handle)).map_err(|error| blame(shown, error))?;
        let is_team = |reader: &Principal| self.team.contains(reader);
        if readers.contains(&Principal::Anyone) || readers.iter().any(is_team) {
            return Ok(());
        }
        Err(refuse(shown, "is a file that this team cannot read: drop a copy of your own"))
    }

    fn note_change(&mut self, stat: &Stat) {
        let millis = stat.st_ctime * 1000 + stat.st_ctime_nsec as i64 / 1_000_000;
        self.changed = self.changed.map(|latest| latest.max(millis));
    }

    fn visit_folder(&mut self, folder: &Entry, path: &Path) -> Result<(), SourceError> {
        if path.iter().count() > MAX_DEPTH {
            return Err(refuse(path, &format!("is more than {MAX_DEPTH} folders deep")));
        }
        let names = list(folder, path)?;
        self.entries += names.len();
        if self.entries > MAX_FILES {
            return Err(too_many_files());
        }
        for name in names {
            let path = path.join(&name);
            let entry = self.step(folder, &name, &path)?;
            if entry.kind() != FileType::Directory {
                let Entry { handle, stat } = entry;
                self.visit_file(Found { name: &path, alone: false, stat, handle })?;
            } else if entry.is_python_environment() {
                self.environments.push(path);
            } else {
                self.visit_folder(&entry, &path)?;
            }
        }
        Ok(())
    }

    fn visit_file(&mut self, found: Found) -> Result<(), SourceError> {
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

/// The names in a folder that could be part of a build, in order.
fn list(folder: &Entry, shown: &Path) -> Result<Vec<OsString>, SourceError> {
    let fail = |error: Errno| blame(shown, error.into());
    let flags = OFlags::RDONLY | OFlags::DIRECTORY | OFlags::CLOEXEC;
    let opened = openat(&folder.handle, ".", flags, Mode::empty()).map_err(fail)?;
    let mut names = Vec::new();
    for (count, entry) in Dir::new(opened).map_err(fail)?.enumerate() {
        if count > MAX_FILES {
            return Err(too_many_files());
        }
        let name = OsStr::from_bytes(entry.map_err(fail)?.file_name().to_bytes()).to_owned();
        if !is_litter(&name.to_string_lossy()) {
            names.push(name);
        }
    }
    if names.iter().any(|name| name == "Cargo.toml") {
        names.retain(|name| name != "target");
    }
    names.sort();
    Ok(names)
}

fn last_part(path: &Path) -> &Path {
    Path::new(path.file_name().unwrap_or_default())
}

/// A path that leads to the very file that a handle is on.
fn path_of(handle: &OwnedFd) -> PathBuf {
    format!("/proc/self/fd/{}", handle.as_raw_fd()).into()
}

fn too_many_files() -> SourceError {
    SourceError::Refused(format!("it holds more than {MAX_FILES} files"))
}

fn refuse(path: &Path, cause: &str) -> SourceError {
    if path.as_os_str().is_empty() {
        return SourceError::Refused(format!("it {cause}"));
    }
    SourceError::Refused(format!("{} {cause}", path.display()))
}

pub fn blame(path: &Path, error: io::Error) -> SourceError {
    match Errno::from_io_error(&error) {
        Some(Errno::MFILE | Errno::NFILE | Errno::NOMEM) => SourceError::Machine(error),
        _ => refuse(path, &format!("cannot be read: {error}")),
    }
}
