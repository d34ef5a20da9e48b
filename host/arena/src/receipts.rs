//! The proof that a drop arrived: its time and its hash.

use std::fmt;

use hotbout_referee::BuildId;
use hotbout_rules::text::escape;
use hotbout_store::{Store, StoreError};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

/// How many of an agent's receipts are kept, so that no team can fill the disk with them.
const KEPT: usize = 1000;

/// One drop. It is stored, so a new field needs a default.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Receipt {
    /// The file or folder, as people are shown it.
    pub file: String,
    /// When it arrived, in milliseconds since 1970.
    pub arrived_ms: i64,
    /// The hash of its content, by which its build is known; none if it could not be read.
    pub hash: Option<BuildId>,
    /// Whether it passed its trial.
    pub accepted: bool,
    /// The Python environments that were left out of an archive.
    pub left_out: Vec<String>,
}

impl Receipt {
    /// The receipt of a drop whose content is not known.
    pub(crate) fn unread(file: &str, arrived_ms: i64) -> Receipt {
        Receipt { file: file.into(), arrived_ms, hash: None, accepted: false, left_out: Vec::new() }
    }

    /// An agent's receipts, oldest first.
    pub fn read_all(store: &Store, agent: &str) -> Result<Vec<Receipt>, StoreError> {
        let list = store.fact::<String>(&fact_name(agent))?.unwrap_or_default();
        Ok(serde_json::from_str(&list).unwrap_or_default())
    }

    /// Stores the receipt. A drop that is examined again, under new settings, keeps its one.
    pub(crate) fn save(&self, store: &Store, agent: &str) -> Result<(), StoreError> {
        let mut all = Receipt::read_all(store, agent)?;
        all.pop_if(|last| (last.arrived_ms, last.hash) == (self.arrived_ms, self.hash));
        all.push(self.clone());
        let newest = &all[all.len().saturating_sub(KEPT)..];
        let list = serde_json::to_string(newest).expect("receipts are plain data");
        store.set_fact(&fact_name(agent), list)
    }
}

impl fmt::Display for Receipt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let time = Timestamp::from_millisecond(self.arrived_ms).unwrap_or_default();
        let hash = self.hash.map_or("none, as it could not be read".into(), |it| it.to_string());
        write!(f, "{} arrived at {time:.0}\n  hash: {hash}", self.file)?;
        for folder in &self.left_out {
            write!(
                f,
                "\n  left out: {}, as agents run on this machine's own Python",
                escape(folder)
            )?;
        }
        Ok(())
    }
}

fn fact_name(agent: &str) -> String {
    format!("receipts of {agent}")
}
