use anyhow::Result;

use crate::cli::{Exit, Global, flags};

/// Count the move sequences of a given length
#[derive(clap::Args)]
pub struct Args {
    /// The game, such as ataxx:rules=uai
    #[arg(long)]
    game: String,
    /// The position to start from, in the game's notation
    #[arg(long, allow_hyphen_values = true)]
    position: Option<String>,
    /// The number of plies
    #[arg(long, value_parser = clap::value_parser!(u32).range(..=1024))]
    depth: u32,
}

pub fn run(args: Args, global: &Global) -> Result<Exit> {
    let game = global.game(&args.game)?;
    let position = flags::position(&game, args.position.as_deref(), global.seed())?;
    let count = position.perft(args.depth);
    flags::check_rules(&*position)?;
    global.print(&count, count)?;
    Ok(Exit::Success)
}
