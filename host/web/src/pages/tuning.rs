//! The arena's tuning runs.

use hotbout_arena::{
    Arena,
    tuning::{TuningFile, TuningRun, TuningView},
};

/// How many of the newest runs are shown.
const RUNS: usize = 5;

pub fn recent(arena: &Arena) -> Vec<TuningView> {
    TuningFile::recent_runs(arena.folder(), RUNS).iter().map(TuningRun::view).collect()
}
