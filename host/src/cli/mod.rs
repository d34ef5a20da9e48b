//! What all subcommands share: the global flags, the output, and the exit status.

mod agents;
pub mod flags;
#[cfg_attr(not(feature = "cluster"), path = "no_lab.rs")]
pub mod lab;
pub mod logs;
pub mod pairs;
pub mod rules;
pub mod selection;
pub mod terminal;
pub mod terms;

use hotbout_games::{ArenaGames, GameError};
use hotbout_rules::GameSpec;
use std::{
    ffi::OsString,
    fmt::Display,
    io::{
        Write, {self},
    },
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::Result;
use clap::{Args, Parser};
use hotbout::bundled::{BUNDLED, JUDGES};
use hotbout_arena::{Arena, Error};
pub use hotbout_os::signals::on_interrupt;
use hotbout_referee::{HostError, seed};
use hotbout_runner::PlayError;
use serde::Serialize;

pub use self::agents::AgentHost;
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

impl Global {
    pub fn open_arena(&self) -> Arena {
        Arena::new(&self.arena, &BUNDLED, &JUDGES).seed(self.seed)
    }

    /// The games that a command line can name.
    pub fn games(&self) -> ArenaGames {
        self.open_arena().games().on_command_line()
    }

    /// The game that `--game` names. A dropped one that is new has its trial first.
    pub fn game(&self, text: &str) -> Result<GameSpec> {
        self.games().find(text).map_err(|error| match error {
            GameError::Name(error) => anyhow::Error::from(error).context("--game"),
            error => error.into(),
        })
    }

    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(seed::fresh)
    }

    /// From here on, Ctrl-C calls the games off, so that their processes and folders are removed.
    pub fn agent_host(&self) -> Result<AgentHost> {
        let host = AgentHost::new(self.open_arena())?;
        let stop = host.launcher.stop.clone();
        on_interrupt(move || stop.raise())?;
        Ok(host)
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

pub fn run() -> ExitCode {
    let mut arguments: Vec<OsString> = std::env::args_os().collect();
    let program = arguments.first().and_then(|path| Path::new(path).file_name());
    if program.is_some_and(|name| name.as_encoded_bytes().starts_with(b"player")) {
        arguments.insert(1, "move".into());
    }
    let Cli { command, global } = Cli::parse_from(arguments);
    terminal::start_logging();
    // From here on, a log or a stored game can name the arena's dropped games.
    global.open_arena();
    let result = command.unwrap_or_default().run(&global);
    hotbout_games::close();
    let error = match result {
        Ok(exit) => return ExitCode::from(exit as u8),
        Err(error) => error,
    };
    if error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    terminal::show_error(format_args!("{error:#}"));
    ExitCode::from(if was_interrupted(error) { 130 } else { 2 })
}

/// The error as the arena has it, which is the same whichever crate it came from.
pub fn as_arena_error(error: anyhow::Error) -> anyhow::Error {
    match error.downcast::<PlayError>() {
        Ok(error) => Error::from(error).into(),
        Err(error) => error,
    }
}

fn was_interrupted(error: anyhow::Error) -> bool {
    let error = as_arena_error(error);
    error.downcast_ref() == Some(&HostError::Stopped)
        || matches!(error.downcast_ref(), Some(Error::Host(HostError::Stopped)))
}
