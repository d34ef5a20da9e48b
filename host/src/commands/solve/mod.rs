//! `hotbout solve`: a file for each kind of puzzle.

mod constraints;
mod estimates;
mod generate;
mod judge;
mod paths;
mod rush_hour;
mod strips;

use std::{path::Path, time::Duration};

use anyhow::Result;
use hotbout_files::TextFile;
use hotbout_search::path::{Exceeded, Limits};

use crate::cli::{Exit, Global};

/// Solve Rush Hour, Sudoku, Chocolate Fix or a STRIPS planning task
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    puzzle: Puzzle,
}

#[derive(clap::Subcommand)]
enum Puzzle {
    RushHour(rush_hour::Args),
    /// Fill in Sudoku grids, and tell none, one and many solutions apart
    Sudoku(constraints::Args),
    /// Place Chocolate Fix pieces so that every clue fits
    ChocolateFix(constraints::Args),
    Strips(strips::Args),
    Generate(generate::Args),
    Judge(judge::Args),
}

pub fn run(args: Args, global: &Global) -> Result<Exit> {
    match args.puzzle {
        Puzzle::RushHour(args) => rush_hour::run(args, global),
        Puzzle::Sudoku(args) => constraints::sudoku(args, global),
        Puzzle::ChocolateFix(args) => constraints::chocolate_fix(args, global),
        Puzzle::Strips(args) => strips::run(args, global),
        Puzzle::Generate(args) => generate::run(args, global),
        Puzzle::Judge(args) => judge::run(args, global),
    }
}

#[derive(clap::Args)]
struct LimitFlags {
    /// Give up on a search after this many nodes
    #[arg(long, value_name = "N", default_value_t = Limits::default().nodes)]
    max_nodes: u64,
    /// Give up on a search when its tables reach this size
    #[arg(long, value_name = "MIB", default_value_t = Limits::default().memory >> 20)]
    max_memory: usize,
}

impl LimitFlags {
    fn limits(&self) -> Limits {
        Limits { nodes: self.max_nodes, memory: self.max_memory.saturating_mul(1 << 20) }
    }
}

fn read(path: &Path) -> Result<TextFile> {
    Ok(TextFile::read(path, hotbout_puzzles::MAX_FILE)?)
}

fn gave_up(limit: Exceeded) -> String {
    format!("undecided: the search hit its {limit}; raise --max-{}", limit.name())
}

/// The status of a file of puzzles: undecided if any is, and else negative if any is.
fn worse(one: Exit, other: Exit) -> Exit {
    std::cmp::max_by_key(one, other, |&exit| exit as u8)
}

/// The status of several searches of one puzzle: that of any which decided it.
fn best(exits: impl Iterator<Item = Exit>) -> Exit {
    exits.min_by_key(|&exit| exit as u8).unwrap_or(Exit::Undecided)
}

fn millis(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e3
}
