//! The snapshots: a folder for each build, named by its hash.

use std::{
    fs,
    io::{
        Read, Write, {self},
    },
    path::{Path, PathBuf},
};

use hotbout_os::{Rights, files::create_new};
use hotbout_referee::BuildId;
use tempfile::TempDir;

use crate::{
    archive::{self, Contents},
    source::{Found, Origin, Source, SourceError, blame, is_for_people},
};

const STAGING: &str = "staging-";
/// How many archives may lie within one another.
const MAX_NESTING: usize = 3;
const SETTINGS: &str = "agent.toml";

/// A folder of builds.
#[derive(Clone, Debug)]
pub struct Snapshots(PathBuf);

/// A private copy of a source, which is removed unless it is kept.
pub struct Staged {
    /// The hash of the content.
    pub id: BuildId,
    /// The Python environments in an archive, which are no part of the build.
    pub left_out: Vec<PathBuf>,
    folder: TempDir,
}

impl Staged {
    /// The copy, whose files are in `files/`.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// The archive that holds the agent, if there is nothing else but files for people.
    fn only_archive(&self, settings: Option<&Path>) -> io::Result<Option<String>> {
        let mut names = Vec::new();
        for entry in fs::read_dir(self.folder().join("files"))? {
            names.push(entry?.file_name().to_string_lossy().into_owned());
        }
        let is_outside_settings = |name: &str| settings.is_some() && name == SETTINGS;
        names.retain(|name| !is_for_people(name) && !is_outside_settings(name));
        let only = names.pop().filter(|_| names.is_empty());
        let is_file = |name: &String| self.folder().join("files").join(name).is_file();
        Ok(only.filter(|name| archive::stem(name).is_some() && is_file(name)))
    }
}

impl Snapshots {
    /// The snapshots in a folder, which is made when the first build is staged.
    pub fn new(folder: &Path) -> Snapshots {
        Snapshots(std::path::absolute(folder).unwrap_or_else(|_| folder.into()))
    }

    /// Where a build is, if it is here.
    pub fn path(&self, id: BuildId) -> PathBuf {
        self.0.join(id.to_string())
    }

    /// An empty folder for a build whose hash is known.
    pub fn stage_empty(&self, id: BuildId) -> io::Result<Staged> {
        fs::create_dir_all(&self.0)?;
        let folder = tempfile::Builder::new().prefix(STAGING).tempdir_in(&self.0)?;
        Ok(Staged { id, left_out: Vec::new(), folder })
    }

    /// Copies and hashes a source. Workers map the copy, so a later `cp` cannot change running code.
    /// `salt` is hashed too, for anything else that tells builds apart. An archive stands for what
    /// it holds.
    pub fn stage(&self, source: &Source, salt: &str) -> Result<Staged, SourceError> {
        let settings = source.settings.as_deref();
        let mut staged = self.copy(source, salt)?;
        let mut nesting = 0;
        while let Some(name) = staged.only_archive(settings).map_err(SourceError::Machine)? {
            nesting += 1;
            if nesting > MAX_NESTING {
                let cause = format!("it has more than {MAX_NESTING} archives within archives");
                return Err(SourceError::Refused(cause));
            }
            staged = self.unpack(&staged, &name, salt)?;
        }
        Ok(staged)
    }

    /// A copy of what is in the archive `name`, with any settings that lie beside it.
    fn unpack(&self, packed: &Staged, name: &str, salt: &str) -> Result<Staged, SourceError> {
        let unpacked = Path::new("unpacked");
        let into = packed.folder().join(unpacked);
        fs::create_dir(&into).map_err(SourceError::Machine)?;
        let files = packed.folder().join("files");
        let left_out = archive::unpack(&files.join(name), &into, Contents::Build).map_err(
            |error| match error {
                SourceError::Refused(cause) => SourceError::Refused(format!("in {name}: {cause}")),
                error => error,
            },
        )?;
        let settings = files.join(SETTINGS).exists().then(|| Path::new("files").join(SETTINGS));
        let source = Source { settings, ..Source::new(packed.folder(), unpacked, Origin::Owner) };
        let mut staged = self.copy(&source, salt).map_err(|error| match error {
            SourceError::Machine(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                SourceError::Refused(format!("{name} has settings both in it and beside it"))
            }
            error => error,
        })?;
        staged.left_out = [packed.left_out.clone(), left_out].concat();
        Ok(staged)
    }

    fn copy(&self, source: &Source, salt: &str) -> Result<Staged, SourceError> {
        let mut staged = self.stage_empty(BuildId([0; 32])).map_err(SourceError::Machine)?;
        let files = staged.folder().join("files");
        fs::create_dir(&files).map_err(SourceError::Machine)?;
        let mut whole = blake3::Hasher::new();
        whole.update(salt.as_bytes());
        source.walk(&mut |found| {
            // A lone file is the same build under any name, but its ending says what it is.
            let name = if found.alone {
                found.name.extension().unwrap_or_default()
            } else {
                found.name.as_os_str()
            };
            let content = found.copy_to(&files.join(found.name), Rights::OwnerRuns)?;
            whole
                .update(b"\0")
                .update(name.as_encoded_bytes())
                .update(b"\0")
                .update(content.as_bytes());
            Ok(())
        })?;
        staged.id = whole.finalize().into();
        Ok(staged)
    }

    /// Puts a staged build in its place, unless the same one is there already.
    pub fn keep(&self, staged: Staged) -> io::Result<PathBuf> {
        let path = self.path(staged.id);
        match fs::rename(staged.folder(), &path) {
            Err(error) if !path.exists() => Err(error),
            _ => Ok(path),
        }
    }

    /// The builds that are here.
    pub fn builds(&self) -> Vec<BuildId> {
        let entries = fs::read_dir(&self.0).into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect()
    }

    /// Removes a build. It loses its name first, so nobody ever opens half of one.
    pub fn remove(&self, id: BuildId) -> io::Result<()> {
        let doomed = self.0.join(format!("{STAGING}{id}"));
        fs::rename(self.path(id), &doomed).and_then(|()| fs::remove_dir_all(doomed))
    }

    /// Removes the copies that a killed writer left unfinished.
    pub fn sweep(&self) {
        for entry in fs::read_dir(&self.0).into_iter().flatten().flatten() {
            if entry.file_name().as_encoded_bytes().starts_with(STAGING.as_bytes()) {
                let _ = fs::remove_dir_all(entry.path());
            }
        }
    }
}

impl Found<'_> {
    /// Copies the file to a new one with the given rights, and gives the hash of its content.
    pub fn copy_to(&self, to: &Path, rights: Rights) -> Result<blake3::Hash, SourceError> {
        // It may grow while it is read; its signature then changes, and it is read again.
        let mut from = self.open()?.take(self.handle.size());
        let mut to = fs::create_dir_all(to.parent().expect("it is inside a folder"))
            .and_then(|()| create_new(to, rights))
            .map_err(SourceError::Machine)?;
        let mut hasher = blake3::Hasher::new();
        let mut chunk = vec![0; 64 << 10];
        loop {
            let count = from.read(&mut chunk).map_err(|error| blame(self.name, error))?;
            if count == 0 {
                return Ok(hasher.finalize());
            }
            hasher.update(&chunk[..count]);
            to.write_all(&chunk[..count]).map_err(SourceError::Machine)?;
        }
    }
}
