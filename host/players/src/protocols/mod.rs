//! The ways to speak to an agent: a file for each, and a line in the list below.

pub mod adapter;
mod gomocup;
mod json;
mod look_ahead;
mod options;
pub mod plugin;
mod program;
mod prolog;
mod uai;

use std::{fmt, str::FromStr};

use hotbout_referee::HostError;
use hotbout_rules::{
    GameSpec,
    text::{Cause, quote, suggest},
};
use hotbout_sandbox::{Launcher, Scratch};
use serde::{Deserialize, Serialize};

use self::adapter::{Adapter, AgentOptions};

macro_rules! protocols {
    ($($(#[$doc:meta])* $variant:ident: $name:literal, $game:expr, $lifetime:ident, $open:expr;)*) => {
        /// A way to speak to an agent.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(try_from = "String", rename_all = "lowercase")]
        #[non_exhaustive]
        pub enum Protocol {
            $($(#[$doc])* $variant,)*
        }

        impl Protocol {
            const ALL: &[(&str, Protocol)] = &[$(($name, Protocol::$variant),)*];

            /// The one game that the protocol is for, if it is not for all.
            fn game(self) -> Option<&'static str> {
                match self { $(Protocol::$variant => $game,)* }
            }

            pub(crate) fn lifetime(self) -> Lifetime {
                match self { $(Protocol::$variant => Lifetime::$lifetime,)* }
            }

            /// The host's side for one game, or what is wrong with the options.
            pub(crate) fn adapter(self, options: &AgentOptions) -> Result<Box<dyn Adapter>, Cause> {
                match self { $(Protocol::$variant => $open(options),)* }
            }
        }
    };
}

protocols! {
    /// A library that is loaded in a worker.
    Plugin: "plugin", None, Games, plugin::Plugin::open;
    /// A program that is run for each move, and reads `board.txt`.
    Board: "board", Some("tictactoe"), Run, program::EngineProcess::open_for_file;
    /// A program that is run for each move, and reads the board on stdin.
    Stdin: "stdin", Some("tictactoe"), Run, program::EngineProcess::open_for_stdin;
    /// An Ataxx engine.
    Uai: "uai", Some("ataxx"), Games, uai::Uai::open;
    /// A five-in-a-row engine.
    Gomocup: "gomocup", Some("tictactoe"), Game, gomocup::Gomocup::open;
    /// A Prolog program with `main/3`.
    Prolog: "prolog", Some("ataxx"), Move, prolog::Prolog::open;
    /// A program that answers a line of JSON with another.
    Json: "json", None, Games, json::Json::open;
}

/// How long one process serves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lifetime {
    /// Game after game.
    Games,
    /// One game.
    Game,
    /// One move, for which it is made ready off the clock.
    Move,
    /// One move, from its start to its exit, all on the clock. Its folder lasts the game.
    Run,
}

impl Protocol {
    /// A Prolog module, to load before a program, with what those for SICStus and YAP expect.
    pub const PROLOG_DIALECTS: &str = prolog::DIALECTS_SOURCE;

    /// Whether the protocol can carry a game, or why not.
    pub fn suits(self, game: &GameSpec) -> Result<(), Cause> {
        match self.game() {
            Some(only) if !game.is_built_in(only) => {
                Err(format!("the {self} protocol is for {only} alone").into())
            }
            _ if self == Protocol::Gomocup => gomocup::suits(game),
            _ => Ok(()),
        }
    }

    /// Whether an agent can be told how deep to search.
    pub fn carries_depth(self) -> bool {
        !matches!(self, Protocol::Board | Protocol::Stdin | Protocol::Gomocup | Protocol::Prolog)
    }

    /// The words that start a program of this protocol.
    pub(crate) fn command(
        self,
        words: &[String],
        scratch: &Scratch,
        launcher: &Launcher,
    ) -> Result<Vec<String>, HostError> {
        match self {
            Protocol::Prolog => prolog::command(words, scratch, launcher),
            _ => Ok(words.to_vec()),
        }
    }
}

impl fmt::Display for Protocol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Protocol::ALL[*self as usize].0)
    }
}

impl FromStr for Protocol {
    type Err = Cause;

    fn from_str(text: &str) -> Result<Protocol, Cause> {
        let found = Protocol::ALL.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
        found
            .map(|&(_, protocol)| protocol)
            .ok_or_else(|| {
                let names: Vec<&str> = Protocol::ALL.iter().map(|(name, _)| *name).collect();
                format!("{} is no protocol; {}", quote(text), suggest(text, &names))
            })
            .map_err(Cause::from)
    }
}

impl TryFrom<String> for Protocol {
    type Error = Cause;

    fn try_from(text: String) -> Result<Protocol, Cause> {
        text.parse()
    }
}
