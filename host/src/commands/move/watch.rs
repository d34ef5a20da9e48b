//! `move --watch`: answering each change of the board.

use std::{
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use hotbout_builds::source::Source;
use hotbout_files::{MAX_TEXT, TextFile};
use hotbout_os::handle::is_being_written;
use hotbout_players::Named;
use hotbout_rules::GameSpec;
use serde_json::json;

use super::{Args, choose, task::MoveRequest, write};
use crate::cli::{AgentHost, Exit, Global, terminal};

const MOVE_FILE: &str = "move.txt";
const POLL: Duration = Duration::from_millis(10);
/// How long a closed board must stand still.
const SETTLES: Duration = Duration::from_millis(30);
/// The same for one that is unreadable, or of another size than the last: the start of a large
/// board can be a whole small one.
const DOUBTFUL_SETTLES: Duration = Duration::from_millis(600);

pub fn run(args: &Args, global: &Global) -> Result<Exit> {
    let path = args.board();
    ensure!(path != Path::new("-"), "stdin cannot be watched: name a file with --board");
    ensure!(
        args.apply || path != move_file(args),
        "the board cannot be {MOVE_FILE}, where the move goes: rename it, or give --apply"
    );
    withdraw_move(args)?;
    let host = global.agent_host()?;
    let look = || Source { settings: None, ..Source::named(path) }.signature();
    let mut answerer =
        Answerer { agent: host.agent(&args.agent)?, applied: None, args, host: &host, global };
    let mut seen = look();
    let mut since = Instant::now();
    let mut answered = false;
    let mut last_game: Option<GameSpec> = None;
    tracing::info!("watching {}", path.display());
    while !host.launcher.stop.is_raised() {
        std::thread::sleep(POLL);
        if look() != seen {
            seen = look();
            since = Instant::now();
            answered = false;
            withdraw_move(args)?;
        }
        if answered || since.elapsed() < SETTLES || !path.is_file() || is_being_written(path) {
            continue;
        }
        let file = TextFile::read(path, MAX_TEXT);
        // Our own move is no change to answer.
        if file.as_ref().is_ok_and(|file| answerer.applied.as_ref() == Some(&file.text)) {
            answered = true;
            continue;
        }
        let task = file
            .map_err(Into::into)
            .and_then(|file| MoveRequest::read(&file, args.game.as_deref(), None, global));
        let familiar = task.as_ref().is_ok_and(|task| Some(&task.game) == last_game.as_ref());
        if !familiar && since.elapsed() < DOUBTFUL_SETTLES {
            continue;
        }
        answered = true;
        let answer = task.and_then(|task| {
            last_game = Some(task.game.clone());
            answerer.answer(&task, || look() == seen)
        });
        if let Some(error) = answer.err().filter(|_| !host.launcher.stop.is_raised()) {
            terminal::show_error(format_args!("{error:#}"));
        }
    }
    Ok(Exit::Success)
}

fn move_file(args: &Args) -> PathBuf {
    args.board().with_file_name(MOVE_FILE)
}

/// Removes the answer to an earlier board, which a driver would take for the answer to this one.
fn withdraw_move(args: &Args) -> Result<()> {
    if args.apply {
        return Ok(());
    }
    let path = move_file(args);
    match fs::remove_file(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        removed => removed.with_context(|| format!("cannot remove the old {}", path.display())),
    }
}

struct Answerer<'a> {
    agent: Named,
    /// The board as it was last written here.
    applied: Option<String>,
    args: &'a Args,
    host: &'a AgentHost,
    global: &'a Global,
}

impl Answerer<'_> {
    /// Writes the move, unless the board has changed meanwhile.
    fn answer(&mut self, task: &MoveRequest, is_current: impl Fn() -> bool) -> Result<()> {
        let Answerer { args, host, global, .. } = *self;
        match host.agent(&args.agent) {
            Ok(latest) => self.agent = latest,
            Err(error) => {
                tracing::warn!("{error:#}\n  build {} answers instead", self.agent.build.id.short())
            }
        }
        let Some(step) = choose(args, &self.agent, task, host, global)?.filter(|_| is_current())
        else {
            return Ok(());
        };
        if args.apply {
            write(args.board(), self.applied.insert(task.after(&step)?))?;
        } else {
            write(&move_file(args), &format!("{step}\n"))?;
        }
        global.print(&json!({ "move": step }), &step)
    }
}
