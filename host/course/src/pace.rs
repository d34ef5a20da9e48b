//! How far a course has come, and how long the rest will take.

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use crate::{League, fixtures::Phase, results::Results};

/// The state of play, as it is shown to whoever waits.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StateOfPlay {
    /// The title of the stage.
    pub stage: String,
    /// How many of its games have been played.
    pub played: usize,
    /// How many games it has.
    pub games: usize,
    /// An estimate for the rest of the whole course, once a game has finished.
    pub left: Option<Duration>,
}

/// The rate of this run. Work is counted in teams that think, as the usual opponents hardly do.
pub struct Pace {
    started: Instant,
    /// The games of each stage that this run has played.
    done: HashMap<Phase, f64>,
}

fn work(stage: Phase, results: &Results) -> f64 {
    if matches!(stage, Phase::League(_)) { results.manifest.game.seats() as f64 } else { 1.0 }
}

impl Pace {
    pub fn start() -> Pace {
        Pace { started: Instant::now(), done: HashMap::new() }
    }

    pub fn count(&mut self, stage: Phase) {
        *self.done.entry(stage).or_default() += 1.0;
    }

    pub fn progress(&self, stage: Phase, results: &Results) -> StateOfPlay {
        let left = |stage| (length(stage, results) - results.games(stage).len() as f64).max(0.0);
        let stages = results.manifest.stages().into_iter();
        let to_do: f64 = stages.map(|stage| work(stage, results) * left(stage)).sum();
        let done: f64 = self.done.iter().map(|(&stage, games)| work(stage, results) * games).sum();
        StateOfPlay {
            stage: stage.title(),
            played: results.games(stage).len(),
            games: length(stage, results) as usize,
            left: (done > 0.0).then(|| self.started.elapsed().mul_f64(to_do / done)),
        }
    }
}

/// How many games a stage will have had in the end.
fn length(stage: Phase, results: &Results) -> f64 {
    let Phase::League(league) = stage else { return results.fixtures(stage).len() as f64 };
    results.manifest.league_length(results.manifest.league_format, likely_size(league, results))
}

/// The teams still to qualify are taken to divide as the others have, and at first into thirds.
fn likely_size(league: League, results: &Results) -> usize {
    let count = |it| results.qualifiers.iter().filter(|team| team.league == it).count() as f64;
    let placed = results.qualifiers.len() as f64 - count(None);
    let share = (count(Some(league)) + 1.0) / (placed + 3.0);
    results.members(league).len() + (share * count(None)).round() as usize
}
