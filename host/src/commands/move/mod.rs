mod input;
mod task;

use std::path::PathBuf;

use anyhow::Result;
use hotbout_arena::matches;
use hotbout_players::bundled;
use hotbout_rules::text::{escape, escape_lines};
use serde_json::json;

use self::task::Task;
use crate::cli::{Exit, Global, Stage, flags::LimitFlags, terminal};

/// Print one move; with no arguments, read k from stdin and the board from board.txt
///
/// The whole board may come on stdin instead. A link to this program whose name starts with
/// `player` acts as this command.
#[derive(clap::Args)]
pub struct Args {
    /// A bundled name, a name in the arena, a path, or PROTOCOL:PATH
    #[arg(long, env = "HOTBOUT_AGENT", default_value = bundled::STRONGEST)]
    agent: String,
    /// The game [default: tictactoe with the board's k, or ataxx for a FEN]
    #[arg(long, env = "HOTBOUT_GAME")]
    game: Option<String>,
    /// The file that holds the board, or - for stdin [default: board.txt]
    #[arg(long, value_name = "FILE")]
    board: Option<PathBuf>,
    /// The position, in the game's notation
    #[arg(long, allow_hyphen_values = true, conflicts_with = "board")]
    position: Option<String>,
    #[command(flatten)]
    limit: LimitFlags,
}

pub fn run(args: Args, global: &Global) -> Result<Exit> {
    let task = input::read(&args)?;
    let Some(step) = choose(&args, &task, &global.stage()?, global)? else {
        return Ok(Exit::Negative);
    };
    global.print(&json!({ "move": step }), &step)?;
    Ok(Exit::Success)
}

/// The agent's move; none if it faults, which is then explained.
fn choose(args: &Args, task: &Task, stage: &Stage, global: &Global) -> Result<Option<String>> {
    let agent = stage.agent(&args.agent)?;
    let terms = args.limit.terms(global.open_arena().read_settings()?.terms(&task.game));
    let choice = matches::choose(
        &agent,
        &task.game,
        &*task.position,
        terms,
        global.seed(),
        &stage.launcher,
    )?;
    if !choice.log.is_empty() {
        terminal::note(escape_lines(&choice.log));
    }
    Ok(choice
        .step
        .inspect_err(|forfeit| {
            let (name, fault) = (escape(&agent.name), &forfeit.fault);
            terminal::show_error(format_args!(
                "{name} gave no move ({}): {}",
                fault.kind,
                escape_lines(&fault.detail)
            ));
        })
        .ok())
}
