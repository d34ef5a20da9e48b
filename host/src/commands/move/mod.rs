mod input;
mod task;
mod watch;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use hotbout::bundled;
use hotbout_files::{MAX_TEXT, TextFile, write_atomically};
use hotbout_players::Named;
use hotbout_rules::text::{escape, escape_lines};
use serde_json::json;

use self::task::MoveRequest;
use crate::cli::{AgentHost, Exit, Global, flags::LimitFlags, terminal};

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
    /// Keep running, and answer each change of the board with move.txt beside it
    #[arg(long, conflicts_with = "position")]
    watch: bool,
    /// Write the move into the board's file
    #[arg(long, conflicts_with = "position")]
    apply: bool,
    #[command(flatten)]
    limit: LimitFlags,
}

impl Args {
    fn board(&self) -> &Path {
        self.board.as_deref().unwrap_or(Path::new(input::USUAL_BOARD))
    }
}

fn write(path: &Path, text: &str) -> Result<()> {
    ensure!(
        path != Path::new("-"),
        "a move cannot be written into stdin: name a file with --board"
    );
    write_atomically(path, text.as_bytes())
        .with_context(|| format!("cannot write {}", path.display()))
}

pub fn run(args: Args, global: &Global) -> Result<Exit> {
    if args.watch {
        return watch::run(&args, global);
    }
    let task = if args.apply {
        MoveRequest::read(
            &TextFile::read(args.board(), MAX_TEXT)?,
            args.game.as_deref(),
            None,
            global,
        )?
    } else {
        input::read(&args, global)?
    };
    let host = global.agent_host()?;
    let Some(step) = choose(&args, &host.player(&args.agent, &task.game)?, &task, &host, global)?
    else {
        return Ok(Exit::Negative);
    };
    if args.apply {
        write(args.board(), &task.after(&step)?)?;
    }
    global.print(&json!({ "move": step }), &step)?;
    Ok(Exit::Success)
}

/// The agent's move; none if it faults, which is then explained.
fn choose(
    args: &Args,
    agent: &Named,
    task: &MoveRequest,
    host: &AgentHost,
    global: &Global,
) -> Result<Option<String>> {
    let terms = args.limit.terms(global.open_arena().read_settings()?.terms(&task.game));
    let choice = hotbout_runner::single_move::choose(
        agent,
        &task.game,
        &*task.position,
        terms,
        global.seed(),
        &host.launcher,
    )?;
    if !choice.log.is_empty() {
        terminal::note(escape_lines(&choice.log));
    }
    Ok(choice
        .step
        .inspect_err(|forfeit| {
            let name = escape(&agent.name);
            let fault = &forfeit.fault;
            terminal::show_error(format_args!(
                "{name} gave no move ({}): {}",
                fault.kind,
                escape_lines(&fault.detail)
            ));
        })
        .ok())
}
