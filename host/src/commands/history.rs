use anyhow::Result;
use hotbout_arena::views::BuildHistory;

use crate::cli::{Exit, Global, flags};

/// List an agent's builds, oldest first, with the verdict on each
#[derive(clap::Args)]
pub struct Args {
    /// A name in the arena
    agent: String,
}

pub fn run(args: Args, global: &Global) -> Result<Exit> {
    let store = global.open_arena().store()?;
    let history = BuildHistory::read(&store, &flags::stored_agent(&store, &args.agent)?)?;
    global.print(&history, &history)?;
    Ok(Exit::Success)
}
