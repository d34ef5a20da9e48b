//! Builds that are heuristics. One is judged where an agent has its trial, off the dispatcher.

use std::sync::Arc;

use hotbout_players::{Build, Estimator, Launcher};
use hotbout_puzzles::rush_hour::{
    Board,
    judge::{self, Verdict},
};
use hotbout_referee::Trouble;
use hotbout_rules::puzzles::Puzzle;

/// The puzzle, and the revision of its judge, under which verdicts are stored.
pub(crate) const EXAM: (&str, u32) = (Board::NAME, judge::REVISION);

/// Whether a build is a Rush Hour heuristic.
pub fn is_heuristic(build: &Build) -> bool {
    build.recipe.heuristics.iter().any(|puzzle| puzzle == Board::NAME)
}

/// Runs a heuristic on the bundled puzzles.
pub(crate) fn judge(build: Arc<Build>, launcher: &Launcher) -> Result<Verdict, Trouble> {
    let mut estimator = Estimator::start(build, Board::NAME, launcher)?;
    judge::judge(|boards| estimator.estimate(boards))
}
