//! What a running arena announces.

use std::ops::RangeInclusive;

use hotbout_referee::BuildId;
use hotbout_store::GameId;
use serde::Serialize;

/// Something that has happened, and is already stored.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// A build passed its trial, and now plays for its agent.
    Accepted {
        /// The agent.
        agent: String,
        /// The build.
        build: BuildId,
        /// The games that it entered.
        games: Vec<String>,
    },
    /// A file was refused. The agent's last good build, if it has one, keeps playing.
    Rejected {
        /// The agent.
        agent: String,
        /// The whole message, safe for a terminal.
        reason: String,
    },
    /// An agent's file is gone. Its games stay stored.
    Retired {
        /// The agent.
        agent: String,
    },
    /// Games have finished.
    Played {
        /// Their numbers.
        games: RangeInclusive<GameId>,
    },
    /// New settings are in force.
    Reconfigured,
    /// Play has stopped for a failure of the machine, and goes on once that clears.
    Paused {
        /// The failure.
        cause: String,
    },
    /// Play goes on after a pause.
    Resumed,
    /// Every game is played, and no file is waiting.
    Idle,
}
