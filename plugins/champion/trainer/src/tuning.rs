//! Tuning the search by SPSA: nudge every parameter at random, play the two settings against each
//! other, and move towards the winner.

use std::{sync::Arc, time::Duration};

use hotbout_api::{Game, Limit, Rng, Seat, Status, games::ataxx::Ataxx, search::Budget};
use hotbout_champion::ataxx::{Engine, Network, Tuning, network::LOGIT};

use crate::selfplay::opening;

/// The share of a nudge that is kept for each point by which a pair is won, at the start.
const RATE: f64 = 0.04;
/// A game is over when both sides score it beyond this.
const DECIDED: i32 = 3 * LOGIT;

/// The mean of the parameters over the later half of `pairs` pairs of games, which is steadier than
/// their last values. `report` is given those after each tenth.
pub fn tune(
    network: &Arc<Network>,
    mut start: Tuning,
    limit: Limit,
    pairs: usize,
    rng: &mut Rng,
    mut report: impl FnMut(Tuning),
) -> Tuning {
    let knobs = start.knobs();
    let steps: Vec<f64> = knobs.iter().map(|knob| knob.step.into()).collect();
    let mut values: Vec<f64> = knobs.iter().map(|knob| (*knob.value).into()).collect();
    let mut means = values.clone();
    for pair in 0..pairs {
        let nudges: Vec<f64> =
            steps.iter().map(|&step| if rng.below(2) == 0 { step } else { -step }).collect();
        let nudged = |by: f64| -> Vec<f64> {
            let moved = values.iter().zip(&nudges).map(|(value, nudge)| value + by * nudge);
            moved.map(|value| value.clamp(0.0, Tuning::MOST.into())).collect()
        };
        let [up, down] = [1.0, -1.0].map(|by| rounded(&nudged(by)));
        let game = opening(0, rng);
        let won = play(&game, network, [up, down], limit) - play(&game, network, [down, up], limit);
        values = nudged(f64::from(won) * RATE * (1.0 - 0.7 * pair as f64 / pairs as f64));
        for (mean, value) in means.iter_mut().zip(&values) {
            *mean += (value - *mean) / (1 + pair.saturating_sub(pairs / 2)) as f64;
        }
        if (pair + 1) % pairs.div_ceil(10) == 0 {
            report(rounded(&values));
        }
    }
    rounded(&means)
}

fn rounded(values: &[f64]) -> Tuning {
    let mut tuning = Tuning::default();
    for (knob, value) in tuning.knobs().into_iter().zip(values) {
        *knob.value = value.round() as i32;
    }
    tuning
}

/// The result for x: 1, 0 or -1.
fn play(start: &Ataxx, network: &Arc<Network>, tunings: [Tuning; 2], limit: Limit) -> i32 {
    let mut engines = tunings.map(|tuning| Engine::new(network.clone(), tuning, 256));
    let mut game = start.clone();
    let mut scores = [0; 2];
    let mut limits = [limit; 2];
    while let Status::ToMove(seat) = game.status() {
        let stopwatch = Budget::time(Duration::MAX);
        let found = engines[seat.index()].search(&game, limits[seat.index()]);
        if let Limit::Clock { base, increment } = &mut limits[seat.index()] {
            *base = base.saturating_sub(stopwatch.elapsed().unwrap_or_default()) + *increment;
        }
        scores[seat.index()] = found.score;
        if scores[0].min(-scores[1]) > DECIDED || scores[1].min(-scores[0]) > DECIDED {
            return scores[0].signum();
        }
        game.play(found.step);
    }
    let Status::Over(outcome) = game.status() else { unreachable!("Ataxx has no chance") };
    outcome.result(Seat(0))
}
