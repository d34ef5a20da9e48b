use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use hotbout_rules::text::escape;
use hotbout_store::StoredGame;
use serde_json::json;

use crate::cli::{Exit, Global};

/// Write the tables and replays as a static site, with no agent's logs
#[derive(clap::Args)]
pub struct Args {
    /// A new or empty folder, or an earlier export
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// How many of each agent's newest games can be replayed
    #[arg(long, default_value_t = 20, value_name = "N")]
    games: usize,
}

pub fn run(args: Args, global: &Global) -> Result<Exit> {
    let games = hotbout_web::export::site(&global.open_arena(), &args.folder, args.games)?;
    let index = args.folder.join("index.html").to_string_lossy().into_owned();
    let text = format!("{} has the tables and {games} replays", escape(&index));
    global.print(&json!({ "index": index, "games": games }), text)?;
    Ok(Exit::Success)
}

/// The work of `replay --html`.
pub fn replay(games: &[StoredGame], path: &Path, global: &Global) -> Result<Exit> {
    let [game] = games else { bail!("the file has {} games: pick one with --number", games.len()) };
    let page = hotbout_web::export::replay(game, &global.open_arena())?;
    if path == Path::new("-") {
        global.print(&json!({ "html": page }), &page)?;
    } else {
        let name = escape(&path.to_string_lossy());
        std::fs::write(path, page).with_context(|| format!("cannot write {name}"))?;
        global.print(&json!({ "file": name }), format_args!("{name} plays game {}", game.id))?;
    }
    Ok(Exit::Success)
}
