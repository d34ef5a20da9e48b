//! The other machines that play a runner's games.

use serde::{Deserialize, Serialize};

/// One worker, as the runner last heard from it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct WorkerStatus {
    /// Its name, which is stored with its games.
    pub name: String,
    /// How many games it can play at once for this arena; 0 if it declines them all.
    pub jobs: usize,
    /// How many of those jobs are playing for this arena.
    pub busy: usize,
    /// The games that it has returned since it joined.
    pub games: u64,
    /// Its rate, over its latest games.
    pub games_per_minute: f64,
    /// What it multiplies clocks by, to make up for a slower processor.
    pub clock_factor: f64,
    /// Why it has lately declined or failed some work.
    pub trouble: Option<String>,
}
