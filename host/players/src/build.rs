//! A build on disk: a folder with the agent's `files/`, and a recipe that says how they are run.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use hotbout_referee::{BuildId, HostError, PlayerError};
use hotbout_rules::{GameSpec, text::Cause};
use serde::{Deserialize, Serialize};

use crate::{
    GeneralAgent, Introduction,
    agent_options::{self, AgentOptions},
    protocols::{CHESS960, Protocol},
};

const RECIPE: &str = "recipe.json";

/// Why some files are no build.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// They look cut short, so more may be on the way.
    #[error("{0}")]
    Incomplete(String),
    /// They are whole, and will not do.
    #[error("{0}")]
    Unfit(String),
    /// The host could not find out.
    #[error(transparent)]
    Host(#[from] HostError),
}

impl From<PlayerError> for Refusal {
    fn from(failure: PlayerError) -> Refusal {
        match failure {
            PlayerError::Agent(fault) => Refusal::Unfit(fault.detail),
            PlayerError::Host(error) => Refusal::Host(error),
        }
    }
}

/// How a build is run. It is stored with the build, so a new field needs a default.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recipe {
    /// How it is spoken to.
    pub protocol: Protocol,
    /// The name of a bundled agent, which has no files.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bundled: Option<String>,
    /// The program and its arguments, or a plugin's library. A word that starts with `./` is one
    /// of the build's files.
    #[serde(default)]
    pub command: Vec<String>,
    /// The games that it plays, each a name or one exact variant; none if it does not say.
    #[serde(default)]
    pub games: Option<Vec<String>>,
    /// The puzzles for which it is a heuristic.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub heuristics: Vec<String>,
    /// Settings for the agent or its protocol.
    #[serde(default)]
    pub options: BTreeMap<String, String>,
    /// The file or command that is run, as its author knows it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub entry: Option<String>,
    /// The compiler's warnings that could explain a fault.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    /// What an engine said of itself when it was first greeted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub introduction: Option<Introduction>,
}

impl Recipe {
    /// A recipe that says nothing but the protocol.
    pub fn new(protocol: Protocol) -> Recipe {
        Recipe {
            protocol,
            bundled: None,
            command: Vec::new(),
            games: None,
            heuristics: Vec::new(),
            options: BTreeMap::new(),
            entry: None,
            warnings: Vec::new(),
            introduction: None,
        }
    }

    /// The threads that an engine is told to search with, under these options of a seat.
    pub(crate) fn threads(&self, options: &AgentOptions) -> u8 {
        let mut all = options.iter().chain(&self.options);
        let found = all.find(|(name, _)| name.eq_ignore_ascii_case("threads"));
        let threads = found.and_then(|(_, value)| value.parse::<u64>().ok());
        let threads = threads.filter(|_| self.protocol.is_universal()).unwrap_or(1);
        threads.clamp(1, u8::MAX.into()) as u8
    }

    /// The line to add to a fault at start-up, where the wrong file may have been run.
    pub(crate) fn entry_note(&self) -> String {
        self.entry.as_ref().map(|entry| format!("\nhotbout ran {entry}")).unwrap_or_default()
    }

    /// Says that a fault came before the first move, and in which file.
    pub(crate) fn while_starting(&self, failure: PlayerError) -> PlayerError {
        match failure {
            PlayerError::Agent(fault) => {
                fault.kind.because(format!("at start-up, {fault}{}", self.entry_note()))
            }
            host => host,
        }
    }

    /// The lines to add to any fault.
    pub(crate) fn warnings_note(&self) -> String {
        self.warnings.iter().map(|warning| format!("\n{warning}")).collect()
    }
}

/// One version of an agent, ready to run.
#[derive(Clone, Debug)]
pub struct Build {
    /// The hash of its content.
    pub id: BuildId,
    /// How it is run.
    pub recipe: Recipe,
    /// Its private folder, as an absolute path.
    pub folder: PathBuf,
    /// How it plays dropped games, if it is a bundled agent that does.
    pub(crate) general: Option<GeneralAgent>,
    /// What it may read on this machine besides what every agent may.
    pub(crate) readable: Vec<PathBuf>,
}

impl Build {
    /// Writes the recipe into the folder, which must exist.
    pub fn save(&self) -> Result<(), HostError> {
        let recipe = serde_json::to_vec(&self.recipe).expect("a recipe is plain data");
        fs::write(self.folder.join(RECIPE), recipe)
            .map_err(|error| HostError::machine("save a build", error))
    }

    /// A build that was prepared earlier.
    pub fn open(id: BuildId, folder: &Path) -> Result<Build, HostError> {
        let lost = |cause| HostError::Build(id, format!("{}: {cause}", folder.display()));
        let recipe = fs::read(folder.join(RECIPE)).map_err(|error| match error.kind() {
            std::io::ErrorKind::NotFound => lost("the snapshot is gone".into()),
            _ => HostError::machine("read a build", error),
        })?;
        let recipe = serde_json::from_slice(&recipe).map_err(|error| lost(error.to_string()))?;
        Ok(Build::new(id, recipe, folder))
    }

    pub(crate) fn new(id: BuildId, recipe: Recipe, folder: &Path) -> Build {
        Build { id, recipe, folder: folder.into(), general: None, readable: Vec::new() }
    }

    /// The folder of the agent's own files.
    pub fn files(&self) -> PathBuf {
        self.folder.join("files")
    }

    /// The text without the snapshot's path, which means nothing to the agent's author.
    pub fn without_paths(&self, text: String) -> String {
        hotbout_sandbox::hide_folder(text, Some(&self.files()))
    }

    /// Names this build in a failure that is its own.
    pub(crate) fn own_failure(&self, error: HostError) -> HostError {
        match error {
            HostError::Unrunnable(cause) => HostError::Build(self.id, cause),
            error => error,
        }
    }

    /// Whether the build can be asked to play a game, or why not.
    pub fn plays(&self, game: &GameSpec) -> Result<(), Cause> {
        self.recipe.protocol.suits(game)?;
        if let Some(introduction) = &self.recipe.introduction
            && self.recipe.protocol.needs_chess960(game)
            && agent_options::find(CHESS960, &introduction.options).is_err()
        {
            return Err(format!("it plays no Chess960: it declares no {CHESS960} option").into());
        }
        match game.dropped() {
            Some(dropped) if self.recipe.bundled.is_some() => {
                return GeneralAgent::plays(self.general, dropped);
            }
            Some(dropped)
                if self.recipe.protocol == Protocol::Plugin && dropped.library.is_none() =>
            {
                return Err(
                    "a plugin holds its own copy of the rules, and these are not in Rust".into()
                );
            }
            _ => {}
        }
        let covers = |entry: &String| {
            entry == game.name()
                || entry.eq_ignore_ascii_case(game.as_str())
                || entry.parse().is_ok_and(|exact: GameSpec| entry.contains(':') && exact == *game)
        };
        match &self.recipe.games {
            Some(games) if games.is_empty() => Err("it plays no game".into()),
            Some(games) if !games.iter().any(covers) => {
                Err(format!("it plays only {}", games.join(", ")).into())
            }
            _ => Ok(()),
        }
    }
}

pub fn unreadable(error: std::io::Error) -> HostError {
    HostError::machine("read a build", error)
}
