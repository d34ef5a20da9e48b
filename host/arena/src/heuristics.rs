//! Builds that are heuristics. One is judged where an agent has its trial, off the dispatcher.

use std::sync::Arc;

use hotbout_players::{Build, Estimator};
use hotbout_puzzles::assessment::{Assessment, HeuristicJudge};
use hotbout_referee::PlayerError;
use hotbout_sandbox::Launcher;

/// The judge of the puzzle for which a build is a heuristic, if it is one.
pub fn judge_of(build: &Build, judges: &[HeuristicJudge]) -> Option<HeuristicJudge> {
    let puzzles = &build.recipe.heuristics;
    judges.iter().copied().find(|judge| puzzles.iter().any(|puzzle| puzzle == judge.puzzle))
}

/// Runs a heuristic on a judge's puzzles.
pub fn assess(
    build: Arc<Build>,
    judge: HeuristicJudge,
    launcher: &Launcher,
) -> Result<Assessment, PlayerError> {
    let mut estimator = Estimator::start(build, judge.puzzle, launcher)?;
    let mut failure = None;
    let mut estimate =
        |states: &[String]| estimator.estimate(states).map_err(|error| failure = Some(error)).ok();
    let assessment = (judge.assess)(&mut estimate);
    assessment.ok_or_else(|| failure.expect("only a failure ends an assessment early"))
}
