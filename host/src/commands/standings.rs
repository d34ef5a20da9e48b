use anyhow::Result;
use hotbout::Standings;

use crate::cli::{Exit, Global};

/// Show a table for each game
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args, global: &Global) -> Result<Exit> {
    let standings = Standings::read(&global.open_arena().store()?)?;
    global.print(&standings, &standings)?;
    Ok(Exit::Success)
}
