//! Why an arena or a match cannot go on.

use hotbout_files::FileError;
use hotbout_games::GameError;
use hotbout_referee::HostError;
use hotbout_rules::text::escape;
use hotbout_runner::PlayError;
use hotbout_store::StoreError;

/// A failure that ends a command. Its text is safe for a terminal.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file that the user wrote is wrong.
    #[error(transparent)]
    File(#[from] FileError),
    /// The database cannot be used.
    #[error(transparent)]
    Store(#[from] StoreError),
    /// The machine failed.
    #[error(transparent)]
    Host(#[from] HostError),
    /// The request makes no sense, such as an agent that does not exist.
    #[error("{0}")]
    Usage(String),
    /// An arena that was to stop when idle has games that could not be played.
    #[error("some games could not be played, for the reasons above; run again to resume")]
    Unfinished,
    /// An agent exists, and cannot do what is asked.
    #[error("{} cannot play: {why}", escape(.agent))]
    Agent {
        /// The agent, as the user named it.
        agent: String,
        /// The reason.
        why: String,
    },
}

impl From<GameError> for Error {
    fn from(error: GameError) -> Error {
        match error {
            GameError::Host(error) => Error::Host(error),
            error => Error::Usage(error.to_string()),
        }
    }
}

impl From<PlayError> for Error {
    fn from(error: PlayError) -> Error {
        match error {
            PlayError::Host(error) => Error::Host(error),
            PlayError::Usage(cause) => Error::Usage(cause),
            PlayError::Agent { agent, why } => Error::Agent { agent, why },
        }
    }
}
