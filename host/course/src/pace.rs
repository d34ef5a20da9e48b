//! How far a course has come, and how long the rest will take.

use std::time::{Duration, Instant};

use crate::{League, TeamSeat, fixtures::Phase, results::Results};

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
    done: f64,
}

fn work(stage: Phase) -> f64 {
    if stage == Phase::Qualification { 1.0 } else { 2.0 }
}

impl Pace {
    pub fn start() -> Pace {
        Pace { started: Instant::now(), done: 0.0 }
    }

    pub fn count(&mut self, stage: Phase) {
        self.done += work(stage);
    }

    pub fn progress(&self, stage: Phase, results: &Results) -> StateOfPlay {
        let to_do: f64 = Phase::ALL.iter().map(|&it| work(it) * games_left(it, results)).sum();
        StateOfPlay {
            stage: stage.title(),
            played: results.games(stage).len(),
            games: results.fixtures(stage).len(),
            left: (self.done > 0.0).then(|| self.started.elapsed().mul_f64(to_do / self.done)),
        }
    }
}

fn games_left(stage: Phase, results: &Results) -> f64 {
    let games = match stage {
        Phase::Qualification => results.fixtures(stage).len() as f64,
        Phase::League(league) => {
            let size = likely_size(league, results);
            let pairs = if results.manifest.seat == TeamSeat::Both {
                (size * (size - 1.0) / 2.0).max(0.0)
            } else {
                size * results.manifest.staff().len() as f64
            };
            pairs * f64::from(results.manifest.league_games)
        }
    };
    (games - results.games(stage).len() as f64).max(0.0)
}

/// The teams still to qualify are taken to divide as the others have, and at first into thirds.
fn likely_size(league: League, results: &Results) -> f64 {
    let count = |it| results.qualifiers.iter().filter(|team| team.league == it).count() as f64;
    let placed = results.qualifiers.len() as f64 - count(None);
    let share = (count(Some(league)) + 1.0) / (placed + 3.0);
    results.members(league).len() as f64 + share * count(None)
}
