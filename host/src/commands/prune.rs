use std::time::Duration;

use anyhow::Result;
use hotbout_arena::upkeep;

use crate::cli::{Exit, Global};

/// Free old builds and agents' logs; every game stays
#[derive(clap::Args)]
pub struct Args {
    /// Spare everything from the last N days
    #[arg(long, value_name = "N", default_value_t = 0)]
    days: u16,
    /// Spare each agent's last N builds besides the one that plays
    #[arg(long, value_name = "N", default_value_t = 1)]
    keep: u16,
    /// Remove builds even though course.toml is there, and a grade may rest on any of them
    #[arg(long)]
    ignore_course: bool,
}

pub fn run(args: Args, global: &Global) -> Result<Exit> {
    let age = Duration::from_secs(u64::from(args.days) * 86_400);
    let mut spare = Some(args.keep.into());
    if !args.ignore_course && hotbout_course::Config::path(&global.arena).exists() {
        tracing::warn!("builds stay, as a deadline may fall on any; --ignore-course removes them");
        spare = None;
    }
    let pruned = upkeep::prune(&global.arena, age, spare)?;
    global.print(
        &pruned,
        format_args!("removed {} builds and {} logs", pruned.builds, pruned.logs),
    )?;
    Ok(Exit::Success)
}
