//! Measures hotbout against its targets: `cargo bench -p hotbout-tests -- NAME [ARGUMENT...]`.
//! With no name, it lists them. It exits 1 if a target is missed, as when a game is lost or doubled.

mod chess;
mod cluster;
mod course;
mod daemon;
mod dropped;
mod endurance;
mod games;
mod measure;
mod perft;
mod puzzles;
mod python;
mod runner;
mod scale;
mod verdicts;
mod web;

use std::{process::ExitCode, sync::atomic::Ordering};

/// A name, the arguments that it takes, and the benchmark.
type Benchmark = (&'static str, &'static [&'static str], fn(&[String]));

const BENCHMARKS: &[Benchmark] = &[
    ("arrival", &[], daemon::arrival),
    ("breakthrough", &["OPENSPIEL_BIN"], dropped::breakthrough),
    ("chess-overhead", &["FASTCHESS"], chess::overhead),
    ("chess-stockfish", &["FASTCHESS", "STOCKFISH"], chess::stockfish),
    ("chess-first-move", &["FASTCHESS", "STOCKFISH"], chess::first_move),
    ("dropped", &[], dropped::overhead),
    ("function", &[], python::function),
    ("game-arrival", &[], dropped::arrival),
    ("kaggle", &["KAGGLE_PYTHON"], dropped::kaggle),
    ("intake", &[], cluster::intake),
    ("lab", &[], cluster::two_workers),
    ("large", &[], scale::large),
    ("large-class", &[], course::large_class),
    ("likeness", &["SEED"], course::likeness),
    ("mcts", &[], games::mcts),
    ("busy", &[], endurance::busy),
    ("kills", &[], endurance::kills),
    ("soak", &[], endurance::soak),
    ("memory", &[], daemon::memory),
    ("move", &[], runner::one_move),
    ("overhead", &["CUTEATAXX_CLI"], runner::overhead),
    ("pages", &[], web::pages),
    ("verdicts", &["LOG"], verdicts::cost),
    ("viewers", &[], web::viewers),
    ("perft", &["LIBATAXX_PERFT"], perft::perft),
    ("python-perft", &["PEERS_PYTHON"], python::perft),
    ("rehearsal", &[], course::rehearsal),
    ("throughput", &[], scale::throughput),
    ("playouts", &["OPENSPIEL_PYTHON"], games::playouts),
    ("rush-hour", &["DATA_FOLDER", "RUSH_SOLVER"], puzzles::rush_hour),
    ("strips", &["DATA_FOLDER", "PYPERPLAN"], puzzles::strips),
];

fn main() -> ExitCode {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let asked = |(name, takes, _): &&Benchmark| {
        words.first().is_some_and(|word| word == name) && words.len() > takes.len()
    };
    let Some((_, _, run)) = BENCHMARKS.iter().find(asked) else {
        for (name, takes, _) in BENCHMARKS {
            println!("{name} {}", takes.join(" "));
        }
        return if words.is_empty() { ExitCode::SUCCESS } else { ExitCode::from(2) };
    };
    run(&words[1..]);
    if measure::HAS_MISSED.load(Ordering::Relaxed) { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}
