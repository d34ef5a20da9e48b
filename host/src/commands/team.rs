use anyhow::{Context, Result};
use hotbout_rules::text::quote;
use serde_json::json;

use crate::cli::{Exit, Global};

/// Give a team a folder in watch/ that only its members can enter
#[derive(clap::Args)]
pub struct Args {
    /// The team, which is also its agent's name
    name: String,
    /// The members' logins or user ids; these replace any earlier members
    #[arg(required = true)]
    members: Vec<String>,
}

pub fn run(args: Args, global: &Global) -> Result<Exit> {
    let ids = args.members.iter().map(|login| user_id(login)).collect::<Result<Vec<_>>>()?;
    let folder = hotbout_arena::add_team(&global.arena, &args.name, &ids)?.display().to_string();
    if !global.open_arena().read_settings()?.shared {
        tracing::warn!(
            "set `shared = true` in hotbout.toml, so that the team's report goes in its folder"
        );
    }
    global
        .print(&json!({ "folder": folder, "members": ids }), format_args!("{folder} is ready"))?;
    Ok(Exit::Success)
}

fn user_id(login: &str) -> Result<u32> {
    let by_name = || hotbout_os::machine::user_id(login);
    let id = login.parse().ok().or_else(by_name);
    id.with_context(|| format!("there is no user {}", quote(login)))
}
