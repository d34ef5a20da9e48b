//! Which entries of an archive are unpacked.
//!
//! A `venv` has links and thousands of files, so it must be left out before either is held against
//! the archive.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use super::{Contents, refused};
use crate::source::{MAX_DEPTH, SourceError, is_litter};

pub struct Selection {
    contents: Contents,
    environments: BTreeSet<PathBuf>,
    /// Cargo's `target` folders.
    targets: BTreeSet<PathBuf>,
}

impl Selection {
    pub fn new(paths: &[PathBuf], contents: Contents) -> Selection {
        let mut environments = BTreeSet::new();
        let mut targets = BTreeSet::new();
        for path in paths {
            let mut above = PathBuf::new();
            for part in path {
                let is_top = above.as_os_str().is_empty();
                if !is_top && (part == "pyvenv.cfg" || part == "conda-meta") {
                    environments.insert(above.clone());
                } else if part == "Cargo.toml" {
                    targets.insert(above.join("target"));
                }
                above.push(part);
            }
        }
        Selection { contents, environments, targets }
    }

    pub fn takes(&self, path: &Path) -> bool {
        if self.contents == Contents::Class {
            return path.iter().all(|part| part != "__MACOSX");
        }
        let is_left_out =
            |folder: &Path| self.environments.contains(folder) || self.targets.contains(folder);
        let has_litter = path.iter().any(|part| is_litter(&part.to_string_lossy()));
        !has_litter && !path.ancestors().any(is_left_out)
    }

    pub fn environments(self) -> Vec<PathBuf> {
        self.environments.into_iter().collect()
    }
}

/// The folders that only wrap a build do not count against its own depth, so there is room for them.
pub fn check_depth(path: &Path) -> Result<(), SourceError> {
    if path.iter().count() <= 2 * MAX_DEPTH {
        return Ok(());
    }
    Err(refused(format!("{} is more than {MAX_DEPTH} folders deep", path.display())))
}
