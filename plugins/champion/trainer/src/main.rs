//! Grows champion's Ataxx network by self-play, and tunes its search. `grow` beside this crate
//! runs one whole round. The crate depends on the engine and the plugin API.
#![forbid(unsafe_code)]

mod model;
mod sample;
mod selfplay;
mod training;
mod tuning;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Result, anyhow, ensure};
use clap::{Parser, Subcommand};
use hotbout_api::{Limit, Rng, search::Budget};
use hotbout_champion::ataxx::{self, Network, Tuning};

use crate::model::Model;

/// Grows champion's Ataxx network by self-play, and tunes its search.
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
        /// The CPU time for each move
        #[arg(long, default_value = "2ms", value_parser = Limit::parse_move_time)]
        move_time: Limit,
    },
    /// Print the bundled engine's signature and speed on each of this processor's paths
    Bench,
}

fn main() -> Result<()> {
    let Arguments { seed, command } = Arguments::parse();
    let rng = &mut Rng::new(seed);
    match command {
        Command::Seed { out } => sample::write(&out, &Model::seed(rng).to_bytes())?,
        Command::Generate { weights, out, samples, nodes } => {
            let samples = selfplay::generate(&load(&weights)?.0, nodes, samples as usize, rng);
            sample::write(&out, &sample::to_bytes(&samples))?;
        }
        Command::Train { weights, out, samples: files, epochs, rate } => {
            ensure!((0.0..=1.0).contains(&rate), "--rate is from 0 to 1, not {rate}");
            let (mut model, mut samples) = (load(&weights)?.1, Vec::new());
            for file in files {
                samples.extend(sample::read(&file)?);
            }
            ensure!(!samples.is_empty(), "the files hold no positions");
            let error = training::train(&mut model, &mut samples, epochs.into(), rate, rng);
            sample::write(&out, &model.to_bytes())?;
            println!("{} positions, mean squared error {error:.5}", samples.len());
        }
        Command::Tune { weights, from, pairs, move_time } => {
            let mut start = Tuning::default();
            for setting in &from {
                let (name, value) = setting.split_once('=').unwrap_or((setting, ""));
                start.set(name.trim(), value.trim()).map_err(|cause| anyhow!(cause))?;
            }
            let mut tuned = tuning::tune(&load(&weights)?.0, start, move_time, pairs, rng);
            let settings =
                tuned.knobs().into_iter().map(|knob| format!("{}={}", knob.name, knob.value));
            println!("{}", settings.collect::<Vec<_>>().join(","));
        }
        Command::Bench => bench(),
    }
    Ok(())
}

fn load(path: &Path) -> Result<(Arc<Network>, Model)> {
    let bytes = sample::read_up_to(path, Network::BYTES as u64)?;
    let network = Network::from_bytes(&bytes)
        .map_err(|cause| anyhow!("{} is not a file of weights: {cause}", path.display()))?;
    Ok((Arc::new(network), Model::from_bytes(&bytes)))
}

fn bench() {
    for path in ataxx::Path::available() {
        let stopwatch = Budget::time(std::time::Duration::MAX);
        let (signature, nodes) = ataxx::signature(path);
        let speed = nodes as f64 / stopwatch.elapsed().unwrap_or_default().as_secs_f64() / 1e6;
        println!("{}: signature {signature}, {speed:.1} million nodes a second", path.name());
    }
}
