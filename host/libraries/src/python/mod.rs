//! The Python packages that agents may import.

mod environment;
mod requirements;

pub use environment::{Environment, advise, importable};
pub use requirements::Requirement;
