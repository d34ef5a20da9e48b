//! Whether a course's grades are locked, and the run that waits to replace them.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use hotbout_arena::Error;
use hotbout_files::FileError;
use hotbout_store::{Store, StoreError};
use serde_json::json;

use crate::{Manifest, manifest, report};

/// Both are files beside the course's database.
pub struct Publication {
    output: PathBuf,
    /// It exists once the grades are published.
    lock: PathBuf,
    /// The manifest of the last run, if that has finished and came after the lock.
    proposal: PathBuf,
}

impl Publication {
    pub fn of(output: &Path) -> Publication {
        let folder = Store::folder(output);
        let proposal = folder.join(format!("proposed-{}", manifest::FILE));
        Publication { output: output.into(), lock: folder.join("published"), proposal }
    }

    pub fn is_locked(&self) -> bool {
        self.lock.exists()
    }

    pub fn lock(&self) -> Result<(), Error> {
        report::write_file(&self.lock, "")?;
        self.withdraw_proposal()
    }

    pub fn propose(&self, manifest: &Manifest) -> Result<(), Error> {
        report::write_file(&self.proposal, &json!(manifest).to_string())
    }

    pub fn has_proposal(&self) -> bool {
        self.proposal.exists()
    }

    pub fn proposed(&self) -> Result<Option<Manifest>, FileError> {
        self.has_proposal().then(|| Manifest::read_file(&self.output, &self.proposal)).transpose()
    }

    pub fn withdraw_proposal(&self) -> Result<(), Error> {
        match fs::remove_file(&self.proposal) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                Err(StoreError::File(self.proposal.clone(), error).into())
            }
            _ => Ok(()),
        }
    }
}
