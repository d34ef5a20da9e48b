//! Why a move or a game that a user asked for cannot be played.

use hotbout_referee::HostError;
use hotbout_rules::text::escape;

/// Its text is safe for a terminal.
#[derive(Debug, thiserror::Error)]
pub enum PlayError {
    /// The machine failed.
    #[error(transparent)]
    Host(#[from] HostError),
    /// The request makes no sense, such as a move in a game that is over.
    #[error("{0}")]
    Usage(String),
    /// An agent cannot do what is asked.
    #[error("{} cannot play: {why}", escape(.agent))]
    Agent {
        /// The agent, as the user named it.
        agent: String,
        /// The reason.
        why: String,
    },
}

impl PlayError {
    pub(crate) fn usage(cause: impl ToString) -> PlayError {
        PlayError::Usage(cause.to_string())
    }
}
