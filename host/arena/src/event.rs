//! What a running arena announces.

use std::ops::RangeInclusive;

use hotbout_referee::BuildId;
use hotbout_store::GameId;
use serde::Serialize;

use crate::views::TestView;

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
    /// A drop is ignored, or is waiting for something.
    Note {
        /// The agent, or the name that the file would have had as one.
        agent: String,
        /// One sentence, safe for a terminal.
        text: String,
    },
    /// A dropped game passed its trial, and is now played.
    GameAccepted {
        /// The game and its options.
        game: String,
        /// The start of the hash of its rules.
        build: String,
    },
    /// A dropped game was refused. Its last good build, if it has one, keeps playing.
    GameRejected {
        /// The game.
        game: String,
        /// The whole message, safe for a terminal.
        reason: String,
    },
    /// A file in `games/` is not played, though nothing may be wrong with it.
    GameNote {
        /// The game, or the name that the file would have had as one.
        game: String,
        /// One sentence, safe for a terminal.
        text: String,
    },
    /// A dropped game's rules failed in play. No agent forfeits, and that game is not stored.
    RulesFailed {
        /// The game and its options.
        game: String,
        /// The whole message, safe for a terminal.
        reason: String,
    },
    /// Games have finished.
    Played {
        /// Their numbers.
        games: RangeInclusive<GameId>,
    },
    /// A sequential test has begun.
    Testing(Box<TestView>),
    /// A build under test has forfeited in a way that the old build has not.
    Flagged {
        /// The agent.
        agent: String,
        /// The build.
        build: BuildId,
        /// The game.
        game: GameId,
        /// What happened, safe for a terminal.
        reason: String,
    },
    /// A test has passed, failed, or ended undecided.
    Verdict(Box<TestView>),
    /// A test was called off, for a newer build or new settings.
    Superseded(Box<TestView>),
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
