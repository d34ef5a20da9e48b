use anyhow::Result;
use hotbout_arena::views::Status;

use crate::cli::{Exit, Global};

/// List the agents, their builds, and any rejected files
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args, global: &Global) -> Result<Exit> {
    let status = Status::read(&*global.open_arena().store()?)?;
    global.print(&status, &status)?;
    Ok(Exit::Success)
}
