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

use crate::source::{Found, Source, SourceError, blame};

const STAGING: &str = "staging-";

/// A folder of builds.
#[derive(Clone, Debug)]
pub struct Snapshots(PathBuf);

/// A private copy of a source, which is removed unless it is kept.
pub struct Staged {
    /// The hash of the content.
    pub id: BuildId,
    folder: TempDir,
}

impl Staged {
    /// The copy, whose files are in `files/`.
    pub fn folder(&self) -> &Path {
        self.folder.path()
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
        Ok(Staged { id, folder: tempfile::Builder::new().prefix(STAGING).tempdir_in(&self.0)? })
    }

    /// Copies and hashes a source. Workers map the copy, so a later `cp` cannot change running code.
    /// `salt` is hashed too, for anything else that tells builds apart.
    pub fn stage(&self, source: &Source, salt: &str) -> Result<Staged, SourceError> {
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
