//! `move --watch`: answering each change of the board.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use anyhow::Result;
use hotbout_arena::Named;
use hotbout_files::{MAX_TEXT, TextFile};
use hotbout_players::is_being_written;
use hotbout_rules::GameSpec;
use hotbout_store::source::Source;
use serde_json::json;

use super::{Args, choose, task::Task, write};
use crate::cli::{Exit, Global, Stage, terminal};

const POLL: Duration = Duration::from_millis(10);
/// How long a closed board must stand still.
const SETTLES: Duration = Duration::from_millis(30);
/// The same for one that is unreadable, or of another size than the last: the start of a large
/// board can be a whole small one.
const DOUBTFUL_SETTLES: Duration = Duration::from_millis(600);

pub fn run(args: &Args, global: &Global) -> Result<Exit> {
    let (stage, path) = (global.stage()?, args.board());
    let look = || Source { settings: None, ..Source::named(path) }.signature();
    let mut answerer =
        Answerer { agent: stage.agent(&args.agent)?, applied: None, args, stage: &stage, global };
    let (mut seen, mut since, mut answered) = (look(), Instant::now(), false);
    let mut last_game: Option<GameSpec> = None;
    tracing::info!("watching {}", path.display());
    while !stage.launcher.stop.is_raised() {
        std::thread::sleep(POLL);
        if look() != seen {
            (seen, since, answered) = (look(), Instant::now(), false);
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
        let task =
            file.map_err(Into::into).and_then(|file| Task::read(&file, args.game.as_deref(), None));
        let familiar = task.as_ref().is_ok_and(|task| Some(&task.game) == last_game.as_ref());
        if !familiar && since.elapsed() < DOUBTFUL_SETTLES {
            continue;
        }
        answered = true;
        let answer = task.and_then(|task| {
            last_game = Some(task.game.clone());
            answerer.answer(&task, || look() == seen)
        });
        if let Some(error) = answer.err().filter(|_| !stage.launcher.stop.is_raised()) {
            terminal::show_error(format_args!("{error:#}"));
        }
    }
    Ok(Exit::Success)
}

struct Answerer<'a> {
    agent: Named,
    /// The board as it was last written here.
    applied: Option<String>,
    args: &'a Args,
    stage: &'a Stage,
    global: &'a Global,
}

impl Answerer<'_> {
    /// Writes the move, unless the board has changed meanwhile.
    fn answer(&mut self, task: &Task, is_current: impl Fn() -> bool) -> Result<()> {
        let Answerer { args, stage, global, .. } = *self;
        match stage.agent(&args.agent) {
            Ok(latest) => self.agent = latest,
            Err(error) => {
                tracing::warn!("{error:#}\n  build {} answers instead", self.agent.build.id.short())
            }
        }
        let Some(step) = choose(args, &self.agent, task, stage, global)?.filter(|_| is_current())
        else {
            return Ok(());
        };
        match args.apply {
            true => write(args.board(), self.applied.insert(task.after(&step)?))?,
            false => {
                write(&args.board().with_file_name(Path::new("move.txt")), &format!("{step}\n"))?
            }
        }
        global.print(&json!({ "move": step }), &step)
    }
}
