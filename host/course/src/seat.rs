//! Where a team sits.

use serde::{Deserialize, Serialize};

/// The seat from which a course has each team play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TeamSeat {
    /// Each in turn.
    #[default]
    Both,
    /// Always the seat that moves first.
    First,
    /// Always the other one.
    Second,
}

impl TeamSeat {
    /// The seat's index, if the course fixes it.
    pub fn fixed(self) -> Option<usize> {
        match self {
            TeamSeat::Both => None,
            TeamSeat::First => Some(0),
            TeamSeat::Second => Some(1),
        }
    }
}
