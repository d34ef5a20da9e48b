//! What there is to say of a drop besides its outcome: that it is ignored, or what it waits for.

use hotbout_store::{Store, StoreError};
use serde::{Deserialize, Serialize};

const FACT: &str = "notes";

/// Where a report is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ReportPlace {
    /// In `watch/` itself, where anyone may read it.
    DropFolder,
    /// In the team's own folder.
    TeamFolder,
}

/// One sentence for an agent's author. It quotes nothing that an agent has printed.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Note {
    /// The agent, or the name that a file would have had as one.
    pub agent: String,
    /// The sentence, safe for a terminal.
    pub text: String,
    /// Where its report is.
    pub place: ReportPlace,
}

impl Note {
    /// The notes that held when the daemon last looked.
    pub(crate) fn read_all(store: &Store) -> Result<Vec<Note>, StoreError> {
        let list = store.fact::<String>(FACT)?.unwrap_or_default();
        Ok(serde_json::from_str(&list).unwrap_or_default())
    }

    pub(crate) fn save_all(store: &Store, notes: &[Note]) -> Result<(), StoreError> {
        store.set_fact(FACT, serde_json::to_string(notes).expect("notes are plain data"))
    }
}
