use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use hotbout_course::CourseLog;
use hotbout_formats::{GameView, trace};
use hotbout_games::position_at;
use hotbout_referee::{ADJUDICATED, Record};
use hotbout_rules::{Limit, text::escape};
use hotbout_store::{GameId, StoredGame};
use serde_json::json;

use crate::cli::{
    AgentHost, Exit, Global,
    logs::{
        FormatFlags, {self},
    },
};

/// Show a stored game, or the games of a log or a PGN file, board by board
#[derive(clap::Args)]
pub struct Args {
    /// A stored game's number, or a file
    #[arg(value_name = "ID|FILE")]
    source: PathBuf,
    /// Only the file's game of this number
    #[arg(long, value_name = "N")]
    number: Option<GameId>,
    /// Show only the position after this many moves
    #[arg(long, value_name = "N", conflicts_with_all = ["log", "pgn"])]
    ply: Option<usize>,
    /// Play a stored game, or those of a course's log, again from the same builds and seed; exit 1 if the moves differ
    #[arg(long, conflicts_with_all = ["ply", "log", "pgn"])]
    rerun: bool,
    /// Write one page that plays the game back with no server; stdout if no file is given
    #[cfg(feature = "web")]
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-")]
    #[arg(conflicts_with_all = ["ply", "log", "pgn", "rerun"])]
    html: Option<PathBuf>,
    #[command(flatten)]
    format: FormatFlags,
}

pub fn run(args: Args, global: &Global) -> Result<Exit> {
    let games = match args.source.to_str().and_then(|text| text.parse::<GameId>().ok()) {
        Some(id) => {
            ensure!(args.number.is_none(), "--number picks a game in a file, and {id} is no file");
            let store = global.open_arena().store()?;
            let Some(game) = store.game(id)? else {
                bail!("there is no game {id}; the arena has {}", store.game_count()?);
            };
            if args.rerun {
                return rerun(game, &global.agent_host()?, global);
            }
            vec![game]
        }
        None if args.rerun => return rerun_course_log(&args, global),
        None => logs::read(&args.source, args.number)?,
    };
    #[cfg(feature = "web")]
    if let Some(path) = &args.html {
        return super::export::replay(&games, path, global);
    }
    games.iter().try_for_each(|game| show(game, &args, global))?;
    Ok(Exit::Success)
}

fn show(game: &StoredGame, args: &Args, global: &Global) -> Result<()> {
    if let Some(format) = args.format.format() {
        logs::check_fit(format, &game.record.order.game)?;
        return global.print(&(), format.write(game));
    }
    let position =
        position_at(&game.record, args.ply).with_context(|| format!("game {}", game.id))?;
    let mut answer = json!(GameView::from(game));
    answer["position"] = json!(position.to_string());
    match args.ply {
        Some(_) => global.print(&answer, format!("{}\n{position}", position.draw(None).to_text())),
        None => global.print(&answer, trace(game)?),
    }
}

fn rerun_course_log(args: &Args, global: &Global) -> Result<Exit> {
    let log = CourseLog::read(&args.source);
    // This names a file that is missing or is no log, and a number that is not in it.
    logs::read(&args.source, args.number)?;
    let Some(mut log) = log? else {
        bail!(
            "{} has no builds: --rerun takes a stored game's number, or a log in a course's folder",
            escape(&args.source.to_string_lossy())
        );
    };
    log.games.retain(|game| args.number.is_none_or(|number| game.id == number));
    let mut host = global.agent_host()?;
    host.builds = log.builds.with_bundled(&hotbout::bundled::BUNDLED);
    let mut exit = Exit::Success;
    for game in log.games {
        if rerun(game, &host, global)? == Exit::Negative {
            exit = Exit::Negative;
        }
    }
    Ok(exit)
}

fn rerun(stored: StoredGame, host: &AgentHost, global: &Global) -> Result<Exit> {
    let order = &stored.record.order;
    if order.identity.series.purpose.starts_with(super::import::PURPOSE) {
        bail!("game {} was imported, so the arena does not have its builds", stored.id);
    }
    let mut pipeline = host.pipeline(1)?;
    let record = pipeline.next_record(&mut [order.clone()].into_iter())?;
    let again = StoredGame { record: record.context("the game was not played")?, ..stored.clone() };
    let difference = first_difference(&stored.record, &again.record);
    let finding = match (difference, order.terms.limit) {
        (None, _) => format!("The moves are the same as those of game {}.", stored.id),
        (Some(at), Limit::Nodes(_) | Limit::Depth(_)) => {
            format!("The games differ from move {at}: an agent does not keep to its seed or nodes.")
        }
        (Some(at), _) => {
            format!("The games differ from move {at}. Only a node limit makes play repeatable.")
        }
    };
    let mut answer = json!(GameView::from(&again));
    answer["same"] = json!(difference.is_none());
    answer["differs_at"] = json!(difference);
    global.print(&answer, trace(&again)? + &finding)?;
    Ok(if difference.is_none() { Exit::Success } else { Exit::Negative })
}

/// The number, from 1, of the first move that the games do not share. A game that a test ended by
/// rules of its own goes on when it is played again.
fn first_difference(stored: &Record, again: &Record) -> Option<usize> {
    let shared = stored.moves().zip(again.moves()).take_while(|(a, b)| a == b).count();
    let goes_on = stored.ending == ADJUDICATED && shared == stored.times.len();
    (stored.moves != again.moves && !goes_on).then_some(shared + 1)
}
