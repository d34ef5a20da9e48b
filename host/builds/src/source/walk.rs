//! Going through a source's files.
//!
//! Every step goes through a descriptor that was checked after it was opened, so swapping a file
//! for a link or a pipe at the right moment gains nothing.

use std::{
    ffi::{OsStr, OsString},
    fs::File,
    io,
    path::{Path, PathBuf},
};

use hotbout_os::{
    Principal,
    access::{other_writers, readers},
    files::is_shortage,
    handle::{FileHandle, FileKind},
};

use super::{
    MAX_BYTES, MAX_DEPTH, MAX_FILES, Origin, Source, SourceError,
    names::{is_document, is_litter},
};

pub type Visitor<'a> = dyn FnMut(Found) -> Result<(), SourceError> + 'a;

/// A regular file in a source.
pub struct Found<'a> {
    /// Its path within the build.
    pub name: &'a Path,
    /// Whether it is the whole source, so that its name is no part of the content.
    pub alone: bool,
    pub(crate) handle: FileHandle,
}

impl Found<'_> {
    /// Opens the very file that was checked.
    pub fn open(&self) -> Result<File, SourceError> {
        File::open(self.handle.path()).map_err(|error| blame(self.name, error))
    }
}

fn is_python_environment(folder: &FileHandle) -> bool {
    folder.holds("pyvenv.cfg") || folder.holds("conda-meta")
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

    fn visit_from(&mut self, top: FileHandle) -> Result<(), SourceError> {
        let source = self.source;
        self.is_folder = top.kind() == FileKind::Folder;
        if self.is_folder {
            self.visit_folder(&top, Path::new(""))?;
        } else {
            self.visit_file(Found { name: last_part(&source.path), alone: true, handle: top })?;
        }
        let settings = source.settings.iter().map(|path| (path, Path::new("agent.toml")));
        let data_files = source.data_files.iter().map(|path| (path, last_part(path)));
        for (path, name) in settings.chain(data_files) {
            let handle = self.reach(path)?;
            self.visit_file(Found { name, alone: false, handle })?;
        }
        Ok(())
    }

    /// The one folder in `outer`, if there is nothing else there but documents.
    fn only_inner_folder(&mut self, outer: &FileHandle) -> Result<Option<FileHandle>, SourceError> {
        if outer.kind() != FileKind::Folder {
            return Ok(None);
        }
        let mut names = list(outer, Path::new(""))?;
        names.retain(|name| !is_document(&name.to_string_lossy()));
        let mut inner = None;
        let mut environments = Vec::new();
        for name in names {
            let entry = self.step(outer, &name, Path::new(&name))?;
            if is_python_environment(&entry) {
                environments.push(name.into());
            } else if entry.kind() == FileKind::Folder && inner.is_none() {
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
    fn reach(&mut self, path: &Path) -> Result<FileHandle, SourceError> {
        let base = &self.source.base;
        let mut entry = FileHandle::find(base).map_err(|error| blame(base, error))?;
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

    fn enter_team_folder(
        &mut self,
        base: &FileHandle,
        name: &OsStr,
    ) -> Result<FileHandle, SourceError> {
        let fail = |error| blame(Path::new(name), error);
        let folder = base.subfolder(name).map_err(fail)?;
        self.team = other_writers(&folder.path()).map_err(fail)?;
        // Each report changes a team's folder, and a team cannot move one in that is not its own.
        if !folder.is_ours() {
            self.note_change(&folder);
        }
        Ok(folder)
    }

    fn step(
        &mut self,
        folder: &FileHandle,
        name: &OsStr,
        shown: &Path,
    ) -> Result<FileHandle, SourceError> {
        let mut entry = folder.entry(name).map_err(|error| blame(shown, error))?;
        if entry.kind() == FileKind::Link {
            self.changed = None;
            entry = self.follow(folder, &entry, shown)?;
        }
        self.note_change(&entry);
        self.check_team_can_read(&entry, shown)?;
        Ok(entry)
    }

    fn follow(
        &self,
        folder: &FileHandle,
        link: &FileHandle,
        shown: &Path,
    ) -> Result<FileHandle, SourceError> {
        let is_trusted = self.source.origin == Origin::Owner;
        match folder.follow(link) {
            Ok(target) if is_trusted || target.owner() == link.owner() => Ok(target),
            // One answer for both, so that a link cannot probe for files that its owner cannot see.
            _ => {
                Err(refuse(shown, "is a link to nothing that its owner owns: drop the file itself"))
            }
        }
    }

    /// A hard link, or `mv`, can put a file in a folder for someone who cannot read it.
    fn check_team_can_read(&self, entry: &FileHandle, shown: &Path) -> Result<(), SourceError> {
        if self.team.is_empty() {
            return Ok(());
        }
        let readers = readers(&entry.path()).map_err(|error| blame(shown, error))?;
        let is_team = |reader: &Principal| self.team.contains(reader);
        if readers.contains(&Principal::Anyone) || readers.iter().any(is_team) {
            return Ok(());
        }
        Err(refuse(shown, "is a file that this team cannot read: drop a copy of your own"))
    }

    fn note_change(&mut self, file: &FileHandle) {
        self.changed = self.changed.map(|latest| latest.max(file.changed_ms()));
    }

    fn visit_folder(&mut self, folder: &FileHandle, path: &Path) -> Result<(), SourceError> {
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
            if entry.kind() != FileKind::Folder {
                self.visit_file(Found { name: &path, alone: false, handle: entry })?;
            } else if is_python_environment(&entry) {
                self.environments.push(path);
            } else {
                self.visit_folder(&entry, &path)?;
            }
        }
        Ok(())
    }

    fn visit_file(&mut self, found: Found) -> Result<(), SourceError> {
        if found.handle.kind() != FileKind::File {
            return Err(refuse(found.name, "is a pipe, socket or device, not a regular file"));
        }
        self.bytes = self.bytes.saturating_add(found.handle.size());
        if self.bytes > MAX_BYTES {
            return Err(SourceError::Refused(format!("it is larger than {} MiB", MAX_BYTES >> 20)));
        }
        (self.visit)(found)
    }
}

/// The names in a folder that could be part of a build, in order.
fn list(folder: &FileHandle, shown: &Path) -> Result<Vec<OsString>, SourceError> {
    let fail = |error| blame(shown, error);
    let mut names = Vec::new();
    for (count, name) in folder.names().map_err(fail)?.enumerate() {
        if count > MAX_FILES {
            return Err(too_many_files());
        }
        let name = name.map_err(fail)?;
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
    if is_shortage(&error) {
        return SourceError::Machine(error);
    }
    refuse(path, &format!("cannot be read: {error}"))
}
