//! The sandbox that this back end lacks. Its types have no values, so nothing can seem confined.

use std::io;

use self::{grants::Grants, supervisor::Supervisor};
use crate::Caps;
pub use crate::types::Guard;

/// Set for every confined agent, so that one which is itself `hotbout` knows.
pub const CONFINED: &str = "HOTBOUT_CONFINED";

/// What the sandbox promises, and whether this machine can keep each promise.
pub fn guards() -> Vec<Guard> {
    let lacking = |promise| Guard { promise, needs: "Linux", enforced: false };
    vec![
        lacking("agents read and write only their own files"),
        lacking("agents have no network"),
        lacking("agents cannot reach other processes"),
    ]
}

/// Whether this process is itself a confined agent.
pub fn is_confined() -> bool {
    false
}

/// A sandbox that is ready to be entered.
pub enum Confinement {}

impl Confinement {
    /// Fails.
    pub fn new(_grants: Grants, _caps: Caps) -> io::Result<(Confinement, Supervisor)> {
        Err(io::Error::new(io::ErrorKind::Unsupported, "only Linux has the sandbox"))
    }
}

/// What a confined process may read and write.
pub mod grants {
    use std::path::PathBuf;

    pub use crate::types::{Grants, Role};

    /// The parts of the system that every confined program may read.
    pub fn system_paths() -> impl Iterator<Item = PathBuf> {
        std::iter::empty()
    }
}

/// What answers a confined agent's system calls.
pub mod supervisor {
    /// The host's hold on a supervising thread.
    pub enum Supervisor {}

    impl Supervisor {
        /// A clause that names what the sandbox has lately denied, if anything.
        pub fn denials(&self) -> Option<String> {
            match *self {}
        }
    }
}
