//! Grows champion's networks by self-play, and tunes its Ataxx search. `grow` beside this crate
//! runs one whole round for Ataxx. The crate depends on the engine and the plugin API.
#![forbid(unsafe_code)]

mod five;
mod learning;
mod model;
mod policy;
mod sample;
mod selfplay;
mod training;
mod tuning;

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Result, anyhow, ensure};
use clap::{Parser, Subcommand};
use hotbout_api::{Limit, Rng, search::Budget};
use hotbout_champion::{
    ataxx::{self, Network, Tuning},
    tictactoe::judge::Judge,
};

use crate::{model::Model, policy::Policy};

/// Grows champion's networks by self-play. Every command but `five` is for Ataxx.
#[derive(Parser)]
struct Arguments {
    /// Fixes all randomness
    #[arg(long, global = true, default_value_t = 1)]
    seed: u64,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Write weights that know only that pieces are good
    Seed { out: PathBuf },
    /// Play the weights against themselves, and write the positions with their scores
    Generate {
        weights: PathBuf,
        out: PathBuf,
        /// How many positions to write
        #[arg(long, default_value_t = 1_000_000)]
        samples: u32,
        /// The nodes searched for each
        #[arg(long, default_value_t = 2000, value_parser = clap::value_parser!(u64).range(100..=10_000_000))]
        nodes: u64,
    },
    /// Train the weights further on files of positions
    Train {
        weights: PathBuf,
        out: PathBuf,
        #[arg(required = true)]
        samples: Vec<PathBuf>,
        /// Passes over the positions
        #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u16).range(1..))]
        epochs: u16,
        /// The first learning rate
        #[arg(long, default_value_t = 0.003)]
        rate: f32,
    },
    /// Tune the search, and print the result as options for champion
    Tune {
        weights: PathBuf,
        /// Where to start, as NAME=VALUE,...
        #[arg(long, value_delimiter = ',')]
        from: Vec<String>,
        /// How many pairs of games to play
        #[arg(long, default_value_t = 2000)]
        pairs: usize,
        /// The CPU time for each side, with its increment
        #[arg(long, default_value = "150ms+1.5ms", value_parser = Limit::parse_clock)]
        clock: Limit,
    },
    /// Play five in a row against itself, and learn from the games
    Five {
        out: PathBuf,
        /// The weights to start from [default: ones that know only the patterns]
        #[arg(long)]
        from: Option<PathBuf>,
        /// How many positions to learn from
        #[arg(long, default_value_t = 200_000, value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
        samples: u32,
        /// The nodes searched for each
        #[arg(long, default_value_t = 800, value_parser = clap::value_parser!(u64).range(100..=10_000_000))]
        nodes: u64,
    },
    /// Print the bundled engine's signature and speed on each of this processor's paths
    Bench,
}

fn main() -> Result<()> {
    let Arguments { seed, command } = Arguments::parse();
    let rng = &mut Rng::new(seed);
    match command {
        Command::Seed { out } => sample::write(&out, &Model::seed(rng).to_bytes(&Policy::new()))?,
        Command::Generate { weights, out, samples, nodes } => {
            let samples = selfplay::generate(&load(&weights)?.0, nodes, samples as usize, rng);
            sample::write(&out, &sample::to_bytes(&samples))?;
        }
        Command::Train { weights, out, samples: files, epochs, rate } => {
            ensure!((0.0..=1.0).contains(&rate), "--rate is from 0 to 1, not {rate}");
            let mut model = load(&weights)?.1;
            let mut samples = Vec::new();
            for file in files {
                samples.extend(sample::read(&file)?);
            }
            ensure!(!samples.is_empty(), "the files hold no positions");
            let error = training::train(&mut model, &mut samples, epochs.into(), rate, rng);
            let mut policy = Policy::new();
            let loss = policy.fit(&samples, rng);
            sample::write(&out, &model.to_bytes(&policy))?;
            let count = samples.len();
            writeln!(
                io::stdout(),
                "{count} positions, mean squared error {error:.5}, policy loss {loss:.3}"
            )?;
        }
        Command::Tune { weights, from, pairs, clock } => {
            let mut start = Tuning::default();
            for setting in &from {
                let (name, value) = setting.split_once('=').unwrap_or((setting, ""));
                start.set(name.trim(), value.trim()).map_err(|cause| anyhow!(cause))?;
            }
            let progress = |tuning| eprintln!("so far: {}", options(tuning));
            let tuned = tuning::tune(&load(&weights)?.0, start, clock, pairs, rng, progress);
            writeln!(io::stdout(), "{}", options(tuned))?;
        }
        Command::Five { out, from, samples, nodes } => {
            let mut judge = match from {
                Some(path) => read_weights(&path, Judge::BYTES, Judge::from_bytes)?,
                None => five::seed(rng),
            };
            let mut lessons =
                five::generate(&Arc::new(judge.clone()), nodes, samples as usize, rng);
            let [first, last] = five::train(&mut judge, &mut lessons, rng);
            sample::write(&out, &judge.to_bytes())?;
            let count = lessons.len();
            writeln!(
                io::stdout(),
                "{count} positions, mean squared error from {first:.5} to {last:.5}"
            )?;
        }
        Command::Bench => bench()?,
    }
    Ok(())
}

fn options(mut tuning: Tuning) -> String {
    let settings = tuning.knobs().into_iter().map(|knob| format!("{}={}", knob.name, knob.value));
    settings.collect::<Vec<_>>().join(",")
}

fn load(path: &Path) -> Result<(Arc<Network>, Model)> {
    let both = |bytes: &[u8]| Ok((Arc::new(Network::from_bytes(bytes)?), Model::from_bytes(bytes)));
    read_weights(path, Network::BYTES, both)
}

fn read_weights<T>(path: &Path, size: usize, parse: fn(&[u8]) -> Result<T, String>) -> Result<T> {
    parse(&sample::read_up_to(path, size as u64)?)
        .map_err(|cause| anyhow!("{} is not a file of weights: {cause}", path.display()))
}

fn bench() -> io::Result<()> {
    for path in ataxx::Path::available() {
        let stopwatch = Budget::time(std::time::Duration::MAX);
        let (signature, nodes) = ataxx::signature(path);
        let speed = nodes as f64 / stopwatch.elapsed().unwrap_or_default().as_secs_f64() / 1e6;
        let name = path.name();
        writeln!(io::stdout(), "{name}: signature {signature}, {speed:.1} million nodes a second")?;
    }
    Ok(())
}
