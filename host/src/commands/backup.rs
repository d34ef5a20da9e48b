use std::path::PathBuf;

use anyhow::Result;
use hotbout_arena::upkeep;
use serde_json::json;

use crate::cli::{Exit, Global};

/// Copy the whole arena to a new folder, even while it runs
#[derive(clap::Args)]
pub struct Args {
    /// The new folder [default: backup-SECONDS, by the time since 1970]
    folder: Option<PathBuf>,
}

pub fn run(args: Args, global: &Global) -> Result<Exit> {
    let folder =
        args.folder.unwrap_or_else(|| format!("backup-{}", hotbout_store::now() / 1000).into());
    let games = upkeep::back_up(&global.arena, &folder)?;
    let shown = folder.display().to_string();
    let text = format!("{shown} is an arena with {games} games; open it with -C");
    global.print(&json!({ "folder": shown, "games": games }), text)?;
    Ok(Exit::Success)
}
