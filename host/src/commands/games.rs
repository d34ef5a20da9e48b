use anyhow::Result;
use hotbout_formats::GameView;
use hotbout_store::GameFilter;

use crate::cli::{
    Exit, Global,
    logs::{self, FormatFlags},
    selection::{self, SelectionFlags},
};

/// List the stored games, oldest first; --pgn lists those of chess and Ataxx
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    selection: SelectionFlags,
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
    let filter = args.selection.filter(args.game.as_deref(), &store, global)?;
    let format = args.format.format();
    if let Some((format, game)) = format.zip(filter.game.clone()) {
        logs::check_fit(format, &game.into())?;
    }
    let filter = GameFilter { forfeited: args.forfeits, ..filter };
    selection::each_game(&store, filter, |game| match format {
        None => global.print(&GameView::from(game), GameView::from(game)),
        Some(format) if logs::check_fit(format, &game.record.order.game).is_ok() => {
            global.print(&(), format.write(game))
        }
        Some(_) => Ok(()),
    })?;
    Ok(Exit::Success)
}
