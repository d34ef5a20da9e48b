use anyhow::{Context, Result, bail};
use hotbout_arena::views::{Breakdown, Standings};
use hotbout_rules::text::{escape, suggest};
use serde_json::json;

use crate::cli::{Exit, Global};

/// Show a table for each game
#[derive(clap::Args)]
pub struct Args {
    /// Only this game's table
    #[arg(long)]
    game: Option<String>,
    /// Show each agent's points against each other
    #[arg(long, group = "breakdown")]
    crosstable: bool,
    /// Show each agent's results in each seat
    #[arg(long, group = "breakdown")]
    by_seat: bool,
    /// Print CSV that is safe to open in a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

pub fn run(args: Args, global: &Global) -> Result<Exit> {
    let mut standings = Standings::read(&global.open_arena().store()?)?;
    if let Some(game) = &args.game {
        let game = global.games().stored_name(game).context("--game")?;
        let games: Vec<&str> = standings.tables.iter().map(|table| table.game.as_str()).collect();
        if !games.contains(&game.as_str()) {
            bail!("the league does not play {}; {}", escape(&game), suggest(&game, &games));
        }
        standings.tables.retain(|table| table.game.as_str() == game);
    }
    let breakdown = match (args.crosstable, args.by_seat) {
        (true, _) => Breakdown::Crosstable,
        (_, true) => Breakdown::BySeat,
        _ => Breakdown::Totals,
    };
    if args.csv {
        global.print(&(), standings.csv(breakdown))?;
    } else if global.json && args.crosstable {
        let mut answer = json!(standings);
        for (at, table) in standings.tables.iter().enumerate() {
            answer["tables"][at]["crosstable"] = json!(table.encounters().collect::<Vec<_>>());
        }
        global.print(&answer, "")?;
    } else if global.json || standings.tables.is_empty() {
        global.print(&standings, &standings)?;
    } else {
        let tables: Vec<_> = standings.tables.iter().map(|table| table.show(breakdown)).collect();
        global.print(&(), tables.join("\n"))?;
    }
    Ok(Exit::Success)
}
