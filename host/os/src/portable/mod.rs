//! The back end for any system, on the standard library. It confines nothing, pins nothing to a
//! core, and serves one user.

pub mod child;
pub mod confinement;
pub mod cores;
pub mod handle;
pub mod machine;
mod one_user;
pub mod pipes;
pub mod process_group;

pub use self::{
    confinement::{grants, supervisor},
    one_user::{access, team_folder},
};

/// Whether this back end has a sandbox, and can keep users apart.
pub const CAN_CONFINE: bool = false;

/// Which file systems several machines share.
pub mod mounts {
    use std::{
        io,
        path::{Component, Path, Prefix},
    };

    /// The type of the network file system that a path is on, as far as its spelling shows.
    pub fn network_file_system(path: &Path) -> io::Result<Option<&'static str>> {
        let path = std::path::absolute(path)?;
        let real = path.ancestors().find_map(|part| part.canonicalize().ok()).unwrap_or(path);
        let Some(Component::Prefix(prefix)) = real.components().next() else { return Ok(None) };
        Ok(matches!(prefix.kind(), Prefix::UNC(..) | Prefix::VerbatimUNC(..)).then_some("smb"))
    }
}

/// No tick interrupts a thread here.
pub mod ticker {
    /// Whether a blocking read on this thread is sure to be interrupted.
    pub fn is_ticking() -> bool {
        false
    }
}
