//! What all subcommands share: the global flags, the output, and the exit status.

pub mod flags;
#[cfg_attr(not(feature = "cluster"), path = "no_lab.rs")]
pub mod lab;
pub mod logs;
pub mod terminal;

use std::{
    ffi::OsString,
    fmt::Display,
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
    sync::mpsc,
    thread,
    time::Duration,
};

use anyhow::Result;
use clap::{Args, Parser};
use hotbout::Arena;
use hotbout_arena::{
    Builds, Named,
    runner::{LocalRunner, Pipeline},
};
use hotbout_players::Launcher;
use hotbout_referee::{HostError, Order, seed};
use hotbout_rules::GameSpec;
use serde::Serialize;
use signal_hook::{
    consts::{SIGHUP, SIGINT, SIGTERM},
    iterator::Signals,
};

use self::lab::LabFlags;
use crate::commands::Command;

/// A daemon for game-playing agents: drop a build in watch/ and it plays.
///
/// With no command, it runs `serve`. Exit status: 0 success, 1 a negative answer, 2 bad usage or
/// input, 3 undecided.
#[derive(Parser)]
#[command(name = "hotbout", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    global: Global,
}

/// The flags that every subcommand takes.
#[derive(Args)]
#[command(next_help_heading = "Options for every command")]
pub struct Global {
    /// The arena's folder; no other path changes
    #[arg(short = 'C', global = true, value_name = "DIR", default_value = ".")]
    pub arena: PathBuf,
    /// Print JSON on stdout, and nothing else
    #[arg(long, global = true)]
    pub json: bool,
    /// Fix all randomness
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,
}

/// How a command that ran to its end turned out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Success = 0,
    /// A regression, a rejected agent, or no solution.
    Negative = 1,
    /// A test that ended before its games could tell.
    Undecided = 3,
}

/// What a command needs to run agents outside the daemon.
pub struct Stage {
    pub launcher: Launcher,
    pub builds: Builds,
    arena: PathBuf,
    lab: LabFlags,
}

impl Stage {
    pub fn new(global: &Global) -> Result<Stage> {
        let (launcher, arena) = (global.open_arena().launcher()?, global.arena.clone());
        Ok(Stage { launcher, builds: Builds::temporary(&arena)?, arena, lab: LabFlags::default() })
    }

    /// Has the pipeline's games played by a lab's workers, if the flags name a server.
    pub fn in_lab(self, lab: &LabFlags) -> Stage {
        Stage { lab: lab.clone(), ..self }
    }

    pub fn agent(&self, given: &str) -> Result<Named> {
        Ok(self.builds.resolve(given, &self.arena, &self.launcher)?)
    }

    /// The agent of this name, to play a game.
    pub fn player(&self, given: &str, game: &GameSpec) -> Result<Named> {
        Ok(self.builds.for_game(game).resolve(given, &self.arena, &self.launcher)?)
    }

    /// The runner of every command that plays games of its own.
    pub fn pipeline(&self, jobs: usize) -> Result<Pipeline<(Order, u32)>> {
        let local =
            || Box::new(LocalRunner::new(self.builds.clone(), &self.launcher, jobs, false)) as _;
        Ok(Pipeline::new(self.lab.runner(&self.builds, &self.launcher)?.unwrap_or_else(local)))
    }

    /// Calls the games off after a time, unless the value returned has been dropped.
    pub fn stop_after(&self, time: Duration) -> impl Sized + use<> {
        let ((keeper, kept), stop) = (mpsc::channel::<()>(), self.launcher.stop.clone());
        thread::spawn(move || {
            if kept.recv_timeout(time) == Err(mpsc::RecvTimeoutError::Timeout) {
                stop.raise();
            }
        });
        keeper
    }
}

impl Global {
    pub fn open_arena(&self) -> Arena {
        Arena::open(&self.arena).seed(self.seed)
    }

    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(seed::fresh)
    }

    /// From here on, Ctrl-C calls the games off, so that their processes and folders are removed.
    pub fn stage(&self) -> Result<Stage> {
        let stage = Stage::new(self)?;
        let stop = stage.launcher.stop.clone();
        on_interrupt(move || stop.raise())?;
        Ok(stage)
    }

    /// Prints one answer: a line of JSON under `--json`, and otherwise the text.
    pub fn print(&self, json: &impl Serialize, text: impl Display) -> Result<()> {
        let mut answer = if self.json { serde_json::to_string(json)? } else { text.to_string() };
        if !answer.ends_with('\n') {
            answer.push('\n');
        }
        Ok(terminal::above_bars(|| io::stdout().write_all(answer.as_bytes()))?)
    }
}

/// Calls `stop` on the first request to end. A second ends the program at once.
pub fn on_interrupt(stop: impl FnOnce() + Send + 'static) -> Result<()> {
    // Under nohup, a hang-up is to be ignored.
    let hang_up = io::IsTerminal::is_terminal(&io::stderr()).then_some(SIGHUP);
    let mut signals = Signals::new([SIGINT, SIGTERM].into_iter().chain(hang_up))?;
    thread::spawn(move || {
        let mut signals = signals.forever();
        signals.next();
        stop();
        signals.next().map(signal_hook::low_level::emulate_default_handler)
    });
    Ok(())
}

pub fn run() -> ExitCode {
    let mut arguments: Vec<OsString> = std::env::args_os().collect();
    let program = arguments.first().and_then(|path| Path::new(path).file_name());
    if program.is_some_and(|name| name.as_encoded_bytes().starts_with(b"player")) {
        arguments.insert(1, "move".into());
    }
    let Cli { command, global } = Cli::parse_from(arguments);
    terminal::start_logging();
    let error = match command.unwrap_or_default().run(&global) {
        Ok(exit) => return ExitCode::from(exit as u8),
        Err(error) => error,
    };
    let host = error.downcast_ref().or(match error.downcast_ref() {
        Some(hotbout::Error::Host(host)) => Some(host),
        _ => None,
    });
    if error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    terminal::show_error(format_args!("{error:#}"));
    ExitCode::from(if host == Some(&HostError::Stopped) { 130 } else { 2 })
}
