//! How often something has forfeited, in each way.

use std::{collections::HashMap, fmt};

use hotbout_referee::FaultKind;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A count for each [`FaultKind`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Forfeits(pub [u64; FaultKind::ALL.len()]);

impl Forfeits {
    /// The count of all kinds.
    pub fn total(&self) -> u64 {
        self.0.iter().sum()
    }
}

impl Serialize for Forfeits {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.collect_map(FaultKind::ALL.iter().zip(self.0))
    }
}

impl<'de> Deserialize<'de> for Forfeits {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Forfeits, D::Error> {
        let counts = HashMap::<FaultKind, u64>::deserialize(input)?;
        Ok(Forfeits(FaultKind::ALL.map(|kind| counts.get(&kind).copied().unwrap_or(0))))
    }
}

impl fmt::Display for Forfeits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = FaultKind::ALL.iter().zip(self.0).filter(|(_, count)| *count > 0);
        f.write_str(
            &counts.map(|(kind, count)| format!("{count} {kind}")).collect::<Vec<_>>().join(", "),
        )
    }
}
