//! An arena's database, open for reading.

use std::{ops::Deref, path::Path};

use hotbout_puzzles::assessment::HeuristicJudge;
use hotbout_store::{Store, StoreError};

/// A connection that works while the arena runs.
pub struct ArenaStore {
    store: Store,
    /// They say which stored assessments still count, and what those are ranked against.
    judges: &'static [HeuristicJudge],
}

impl ArenaStore {
    pub(crate) fn read(
        arena: &Path,
        judges: &'static [HeuristicJudge],
    ) -> Result<ArenaStore, StoreError> {
        Ok(ArenaStore { store: Store::read(arena)?, judges })
    }

    /// The puzzles for which the arena takes heuristics.
    pub fn puzzles(&self) -> Vec<&'static str> {
        self.judges.iter().map(|judge| judge.puzzle).collect()
    }

    pub(crate) fn judges(&self) -> &'static [HeuristicJudge] {
        self.judges
    }
}

impl Deref for ArenaStore {
    type Target = Store;

    fn deref(&self) -> &Store {
        &self.store
    }
}
