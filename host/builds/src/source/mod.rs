//! A dropped file or folder, which someone else may have written and may still change.

mod names;
mod walk;

use std::{
    io,
    path::{Path, PathBuf},
};

pub(crate) use self::walk::blame;
use self::walk::{Visitor, Walk};
pub use self::{
    names::{is_document, is_for_people, is_litter, is_partial},
    walk::Found,
};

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

/// Who put a source where it is, and so how far it is trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The arena's owner named it. Any link is followed.
    Owner,
    /// It was dropped. A link is followed only if its owner owns the target.
    DropFolder,
    /// It was dropped, and its path starts with a team's folder. It may also hold nothing that
    /// the team could not read.
    TeamFolder,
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
    /// Files below it that a single file needs beside itself, such as an engine's network.
    pub data_files: Vec<PathBuf>,
    /// Who put it there.
    pub origin: Origin,
}

/// What a source looks like from outside. While this stays the same, so does the content.
#[derive(Clone, Debug)]
pub struct Signature {
    /// A hash of each file's name, identity, size and times.
    pub digest: String,
    /// Whether the source is a folder.
    pub folder: bool,
    /// A file in it that some tool is still fetching.
    pub partial: Option<PathBuf>,
    /// The Python environments in it, which are no part of a build.
    pub environments: Vec<PathBuf>,
    /// When the kernel last changed any part of it, in milliseconds since 1970. No user can set
    /// that time back. None if it has a link, which can lead elsewhere with no change to itself.
    pub changed: Option<i64>,
    /// Whether this machine failed to look, so that the signature says nothing.
    pub unknown: bool,
}

impl PartialEq for Signature {
    /// The time of change is left out, as an editor's swap file moves a folder's.
    fn eq(&self, other: &Signature) -> bool {
        self.digest == other.digest && self.environments == other.environments
    }
}

impl Source {
    /// A file or folder below `base`, with nothing beside it.
    pub fn new(base: &Path, path: &Path, origin: Origin) -> Source {
        Source {
            base: base.into(),
            path: path.into(),
            settings: None,
            data_files: Vec::new(),
            origin,
        }
    }

    /// A path that the user named, and so trusts, with the settings beside it.
    pub fn named(path: &Path) -> Source {
        let beside = path.with_extension("toml");
        let has_settings = beside != path && path.is_file() && beside.is_file();
        let alone = Source::new(Path::new("."), path, Origin::Owner);
        Source { settings: has_settings.then_some(beside), ..alone }
    }

    /// The path of the file or folder itself.
    pub fn full_path(&self) -> PathBuf {
        self.base.join(&self.path)
    }

    /// The source's signature. That of an unreadable source stands for the cause.
    pub fn signature(&self) -> Signature {
        let mut hasher = blake3::Hasher::new();
        let mut partial = None;
        let mut visit = |Found { name, handle, .. }: Found| {
            hasher.update(handle.version(name).as_bytes());
            if is_partial(&name.to_string_lossy()) {
                partial = Some(name.to_owned());
            }
            Ok(())
        };
        let mut walk = Walk::new(self, &mut visit);
        let walked = walk.build();
        let Walk { is_folder, environments, changed, .. } = walk;
        if let Err(error) = &walked {
            hasher.update(error.to_string().as_bytes());
        }
        Signature {
            digest: hasher.finalize().to_hex()[..32].into(),
            folder: is_folder,
            partial,
            environments,
            changed,
            unknown: matches!(walked, Err(SourceError::Machine(_))),
        }
    }

    /// Visits each file of the build, in the order of their names. A folder that only wraps
    /// another, as unpacking an archive leaves it, stands for the inner one.
    pub fn walk(&self, visit: &mut Visitor) -> Result<(), SourceError> {
        Walk::new(self, visit).build()
    }

    /// As [`Source::walk`], with each file under the path that it was dropped with.
    pub fn walk_as_dropped(&self, visit: &mut Visitor) -> Result<(), SourceError> {
        Walk::new(self, visit).everything()
    }
}
