//! Timing commands on a noisy machine.

use std::{
    process::Command,
    sync::atomic::{AtomicBool, Ordering},
    time::{Duration, Instant},
};

use hotbout_tests::Ran;

/// A command's stdout, and what it cost.
pub struct Timed {
    pub out: String,
    /// Seconds of CPU over all of its processes, to 10 ms.
    pub cpu: f64,
    /// Seconds on the wall clock.
    pub wall: f64,
}

/// Runs a command that must succeed.
pub fn timed(command: &mut Command) -> Timed {
    let before = children_cpu();
    let started = Instant::now();
    let out = Ran::of(command, b"").ok();
    Timed { out, wall: started.elapsed().as_secs_f64(), cpu: children_cpu() - before }
}

fn children_cpu() -> f64 {
    let stat = std::fs::read_to_string("/proc/self/stat").unwrap();
    let times = stat.rsplit_once(") ").unwrap().1.split(' ').skip(13).take(2);
    times.map(|ticks| ticks.parse::<f64>().unwrap()).sum::<f64>()
        / rustix::param::clock_ticks_per_second() as f64
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The median of each figure over several rounds, so that all of them meet the same noise.
pub fn medians<const N: usize>(rounds: usize, mut round: impl FnMut() -> [f64; N]) -> [f64; N] {
    let rounds: Vec<[f64; N]> = (0..rounds).map(|_| round()).collect();
    std::array::from_fn(|figure| median(rounds.iter().map(|round| round[figure]).collect()))
}

pub fn millis(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

/// Whether any figure has missed its target.
pub static HAS_MISSED: AtomicBool = AtomicBool::new(false);

/// Prints a figure beside its target. A miss makes the benchmark fail once it has run to its end.
pub fn report(
    what: &str,
    figure: f64,
    unit: &str,
    target: impl std::ops::RangeBounds<f64> + std::fmt::Debug,
) {
    let is_met = target.contains(&figure);
    HAS_MISSED.fetch_or(!is_met, Ordering::Relaxed);
    let verdict = if is_met { "met" } else { "MISSED" };
    println!("{what}: {figure:.2} {unit} (target {target:?}: {verdict})");
}
