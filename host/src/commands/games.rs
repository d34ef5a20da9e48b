use anyhow::{Context, Result};
use hotbout_formats::GameView;
use hotbout_store::GameFilter;

use crate::cli::{
    Exit, Global, flags,
    logs::{
        FormatFlags, {self},
    },
};

/// List the stored games, oldest first; --pgn lists those of chess and Ataxx
#[derive(clap::Args)]
pub struct Args {
    /// Only this agent's games
    #[arg(long)]
    agent: Option<String>,
    /// Only games of this kind, such as tictactoe:k=10
    #[arg(long)]
    game: Option<String>,
    /// Only games with a forfeit (by the agent, if one is given)
    #[arg(long)]
    forfeits: bool,
    #[command(flatten)]
    format: FormatFlags,
}

pub fn run(args: Args, global: &Global) -> Result<Exit> {
    let store = global.open_arena().store()?;
    args.agent.as_ref().map(|name| flags::stored_agent(&store, name)).transpose()?;
    let format = args.format.format();
    let game = args.game.map(|game| global.games().stored_name(&game));
    let game = game.transpose().context("--game")?;
    if let Some((format, game)) = format.zip(game.clone()) {
        logs::check_fit(format, &game.into())?;
    }
    let last = store.game_count()?;
    let mut filter =
        GameFilter { agent: args.agent, game, forfeited: args.forfeits, ..Default::default() };
    // A page at a time, so that a slow reader holds no transaction; and only the games that are
    // stored now, so that the list ends even while the daemon plays faster than it prints.
    while filter.after.is_none_or(|after| after < last) {
        let page = store.games(&filter, 500)?;
        for game in page.iter().filter(|game| game.id <= last) {
            match format {
                None => global.print(&GameView::from(game), GameView::from(game))?,
                Some(format) if logs::check_fit(format, &game.record.order.game).is_ok() => {
                    global.print(&(), format.write(game))?;
                }
                Some(_) => {}
            }
        }
        filter.after = Some(page.last().map_or(last, |game| game.id));
    }
    Ok(Exit::Success)
}
