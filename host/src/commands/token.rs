use anyhow::{Result, bail};
use hotbout_rules::text::quote;
use hotbout_web::{Holder, Tokens};
use serde_json::json;

use crate::cli::{Exit, Global};

/// Make a team's token for uploads and its logs in the browser; any earlier one stops working
#[derive(clap::Args)]
pub struct Args {
    /// The team, which is also its agent's name
    name: String,
    /// Let the token read the logs of every agent, and upload for any
    #[arg(long)]
    staff: bool,
    /// Only withdraw the team's token
    #[arg(long, conflicts_with = "staff")]
    revoke: bool,
}

pub fn run(Args { name, staff, revoke }: Args, global: &Global) -> Result<Exit> {
    let tokens = Tokens::of_arena(&global.arena);
    if !revoke {
        let token = tokens.issue(&Holder { name: name.clone(), staff })?;
        global.print(&json!({ "name": name, "token": token, "staff": staff }), &token)?;
    } else if tokens.revoke(&name)? {
        global.print(&json!({ "name": name, "token": null }), "the token is withdrawn")?;
    } else {
        bail!("{} has no token", quote(&name));
    }
    Ok(Exit::Success)
}
