use anyhow::Result;
use clap::value_parser;
use hotbout_puzzles::{chocolate_fix, rush_hour};
use hotbout_rules::Rng;
use serde_json::json;

use crate::cli::{Exit, Global};

/// Make new puzzles, in the form that `solve` reads
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    puzzle: Puzzle,
    /// How many
    #[arg(long, global = true, value_name = "N", default_value_t = 1)]
    count: u32,
}

#[derive(clap::Subcommand)]
enum Puzzle {
    /// Boards, each after the length of its shortest solution
    RushHour {
        /// The cells along a side
        #[arg(long, value_name = "N", default_value_t = 6, value_parser = value_parser!(u8).range(4..=8))]
        size: u8,
        /// The length to aim for; if it is out of reach, the longest puzzle found is given
        #[arg(long, value_name = "N", default_value_t = 15, value_parser = value_parser!(u32).range(1..))]
        moves: u32,
    },
    /// Puzzles with exactly one solution
    ChocolateFix {
        /// The cells along a side
        #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u8).range(2..=5))]
        size: u8,
    },
}

pub fn run(args: Args, global: &Global) -> Result<Exit> {
    let mut rng = Rng::new(global.seed());
    for index in 0..args.count {
        match args.puzzle {
            Puzzle::RushHour { size, moves } => {
                let (board, length) = rush_hour::generate(size, moves, &mut rng);
                let answer = json!({"puzzle": board.to_string(), "length": length});
                global.print(&answer, format_args!("{length} {board}"))?;
            }
            Puzzle::ChocolateFix { size } => {
                let puzzle = chocolate_fix::generate(size.into(), &mut rng).to_string();
                let gap = if index > 0 { "\n" } else { "" };
                global.print(&json!({"puzzle": puzzle}), format_args!("{gap}{puzzle}"))?;
            }
        }
    }
    Ok(Exit::Success)
}
