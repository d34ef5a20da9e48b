//! The name of a build.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// The BLAKE3 hash of a build's content. It displays as 64 hexadecimal digits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct BuildId(pub [u8; 32]);

impl BuildId {
    /// The first eight digits, for people.
    pub fn short(&self) -> String {
        self.to_string()[..8].into()
    }
}

impl From<blake3::Hash> for BuildId {
    fn from(hash: blake3::Hash) -> BuildId {
        BuildId(hash.into())
    }
}

impl fmt::Display for BuildId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&blake3::Hash::from(self.0).to_hex())
    }
}

impl fmt::Debug for BuildId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.short())
    }
}

impl FromStr for BuildId {
    type Err = blake3::HexError;

    fn from_str(text: &str) -> Result<BuildId, Self::Err> {
        text.parse::<blake3::Hash>().map(BuildId::from)
    }
}

impl TryFrom<String> for BuildId {
    type Error = blake3::HexError;

    fn try_from(text: String) -> Result<BuildId, Self::Error> {
        text.parse()
    }
}

impl From<BuildId> for String {
    fn from(id: BuildId) -> String {
        id.to_string()
    }
}
