//! The ways in which asking a player can go wrong.

use std::{fmt, io};

use hotbout_rules::{RulesFault, SpecError};
use serde::{Deserialize, Serialize};

use crate::BuildId;

/// The name of a way to forfeit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FaultKind {
    /// It overran its clock, slept, or did not start in time.
    Timeout,
    /// Its move was readable, but against the rules.
    Illegal,
    /// It panicked, raised an error, exited or was killed by a signal.
    Crash,
    /// It went over a cap on memory, threads, processes or files.
    Memory,
    /// Its reply was missing or unreadable.
    Protocol,
}

impl FaultKind {
    /// Every kind, in the order of their keys.
    pub const ALL: [FaultKind; 5] =
        [Self::Timeout, Self::Illegal, Self::Crash, Self::Memory, Self::Protocol];

    /// The word that stands for the kind in JSON and in tables.
    pub fn name(self) -> &'static str {
        ["timeout", "illegal", "crash", "memory", "protocol"][self.key()]
    }

    /// The number under which tallies store the kind, and its place in [`FaultKind::ALL`]. Stored
    /// games depend on these never changing.
    pub fn key(self) -> usize {
        match self {
            FaultKind::Timeout => 0,
            FaultKind::Illegal => 1,
            FaultKind::Crash => 2,
            FaultKind::Memory => 3,
            FaultKind::Protocol => 4,
        }
    }

    /// A fault of this kind. `detail` completes a sentence about the agent: "it exited".
    pub fn because(self, detail: impl Into<String>) -> PlayerError {
        PlayerError::Agent(Fault { kind: self, detail: detail.into() })
    }

    /// The fault of playing a move that the rules forbid.
    pub fn illegal_move(step: &str) -> PlayerError {
        FaultKind::Illegal.because(format!("it played {step}, an illegal move"))
    }
}

impl fmt::Display for FaultKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Something that an agent did, which costs it the game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{detail}")]
pub struct Fault {
    /// The name of the fault.
    pub kind: FaultKind,
    /// What happened. It can hold the agent's own text, so escape it for display.
    pub detail: String,
}

impl Fault {
    /// What an agent gives in place of a move when it resigns. The referee ends the game as
    /// adjudicated, with no forfeit.
    pub fn resignation() -> Fault {
        Fault { kind: FaultKind::Protocol, detail: "it resigned".into() }
    }

    pub(crate) fn is_resignation(&self) -> bool {
        let resignation = Fault::resignation();
        self.kind == resignation.kind && self.detail.starts_with(&resignation.detail)
    }
}

/// A failure that is no agent's doing. The game has no result, and can be played again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum HostError {
    /// The game was called off.
    #[error("the game was stopped")]
    Stopped,
    /// The machine is short of something, such as descriptors or disk space.
    #[error("{0}")]
    Machine(String),
    /// This machine cannot run one build: its files or its interpreter are missing.
    #[error("build {} cannot run here: {}", .0.short(), .1)]
    Build(BuildId, String),
    /// This machine cannot run a program: it, or its interpreter, is missing or unfit.
    #[error("{0}")]
    Unrunnable(String),
    /// The game's own rules failed, so no agent forfeits and nothing is stored.
    #[error("the rules failed: {0}")]
    Rules(String),
    /// The order itself makes no sense.
    #[error("{0}")]
    Order(String),
    /// Other machines have failed at the game so often that it is tried no more for now.
    #[error("{0}")]
    SetAside(String),
}

impl From<RulesFault> for HostError {
    fn from(fault: RulesFault) -> HostError {
        HostError::Rules(hotbout_rules::text::escape_lines(&fault.to_string()))
    }
}

impl From<SpecError> for HostError {
    fn from(error: SpecError) -> HostError {
        HostError::Order(error.0)
    }
}

impl HostError {
    /// Runs `work`, and turns a panic into an error, so that whoever waits for it gets an answer.
    pub fn catch<T>(work: impl FnOnce() -> Result<T, HostError>) -> Result<T, HostError> {
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(work))
            .unwrap_or_else(|_| Err(HostError::Machine("a thread of hotbout panicked".into())))
    }

    /// A failure of the machine in the middle of `doing` something, such as "start a process".
    pub fn machine(doing: &str, error: impl Into<io::Error>) -> HostError {
        HostError::Machine(format!("cannot {doing}: {}", error.into()))
    }
}

/// Why a player gave no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlayerError {
    /// The agent is to blame.
    #[error(transparent)]
    Agent(#[from] Fault),
    /// The host is to blame.
    #[error(transparent)]
    Host(#[from] HostError),
}
