//! Giving a slow machine's agents the same thinking as the issuer's would have.

use std::{hint::black_box, sync::LazyLock, time::Duration};

use hotbout_os::clock::thread_cpu_time;
use hotbout_referee::Terms;
use hotbout_rules::{GameSpec, Limit, Rng};

/// A machine that measures less than this much slower counts as the same.
const NOISE: f64 = 1.15;
const MAX_FACTOR: f64 = 20.0;

/// This machine's speed: games of Ataxx with random moves, in a second of CPU time.
pub fn measured() -> f64 {
    // Other programs can only slow a sample down, so the best one is the truest.
    static SPEED: LazyLock<f64> = LazyLock::new(|| (0..25).map(|_| sample()).fold(0.0, f64::max));
    *SPEED
}

fn sample() -> f64 {
    const GAMES: u32 = 16;
    let game: GameSpec = "ataxx".parse().expect("it is built in");
    let started = thread_cpu_time();
    let mut dice = Rng::new(1);
    for _ in 0..GAMES {
        let mut position = game.start(&mut dice);
        while let moves @ [_, ..] = &position.legal_moves()[..] {
            if !black_box(position.try_play(moves[dice.below(moves.len())])) {
                break;
            }
        }
    }
    f64::from(GAMES) / (thread_cpu_time() - started).as_secs_f64().max(1e-6)
}

/// What a worker multiplies clocks by. A faster one never shortens them: an agent that thinks for
/// a fixed time would forfeit there and nowhere else.
pub fn clock_factor(issuer_speed: f64, own_speed: f64) -> f64 {
    let factor = issuer_speed / own_speed;
    if factor >= NOISE { factor.min(MAX_FACTOR) } else { 1.0 }
}

pub fn stretch(time: Duration, factor: f64) -> Duration {
    Duration::try_from_secs_f64(time.as_secs_f64() * factor).unwrap_or(time)
}

pub fn stretch_terms(terms: Terms, factor: f64) -> Terms {
    Terms {
        limit: stretch_limit(terms.limit, factor),
        margin: stretch(terms.margin, factor),
        ..terms
    }
}

pub fn stretch_limit(limit: Limit, factor: f64) -> Limit {
    let longer = |time| stretch(time, factor);
    match limit {
        Limit::Clock { base, increment } => {
            Limit::Clock { base: longer(base), increment: longer(increment) }
        }
        Limit::MoveTime(time) => Limit::MoveTime(longer(time)),
        Limit::Nodes(_) | Limit::Depth(_) => limit,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_clearly_slower_machine_stretches_clocks() {
        let factors = [50.0, 95.0, 200.0, 0.0, f64::NAN].map(|own| clock_factor(100.0, own));
        assert_eq!(factors, [2.0, 1.0, 1.0, MAX_FACTOR, 1.0]);
        assert!(measured() > 0.0 && measured().is_finite());
    }

    #[test]
    fn times_stretch_and_nodes_do_not() {
        let stretched = |limit| stretch_terms(Terms::new(limit), 1.5).limit;
        let clock = |text| Limit::parse_clock(text).unwrap();
        assert_eq!(stretched(clock("10s+0.1s")), clock("15s+0.15s"));
        assert_eq!(stretched(Limit::Nodes(100)), Limit::Nodes(100));
    }
}
