//! The ways to speak to an agent: a file for each, and a line in the list below.

pub mod adapter;
pub mod function;
mod gomocup;
mod gtp;
mod json;
mod json_report;
pub mod line;
mod look_ahead;
mod options;
pub mod plugin;
mod program;
mod prolog;
mod universal;

use std::{fmt, str::FromStr};

use hotbout_referee::HostError;
use hotbout_rules::{
    GameSpec,
    text::{Cause, quote, suggest},
};
use hotbout_sandbox::{Launcher, Scratch};
use serde::{Deserialize, Serialize};

pub(crate) use self::universal::CHESS960;
use self::{
    adapter::{Adapter, AgentOptions},
    universal::{Dialect, Universal},
};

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

            /// The games that the protocol is for; none if it is for all.
            pub(crate) fn games(self) -> &'static [&'static str] {
                match self { $(Protocol::$variant => &$game,)* }
            }

            pub(crate) fn lifetime(self) -> Lifetime {
                match self { $(Protocol::$variant => Lifetime::$lifetime,)* }
            }

            /// The host's side for one game, or what is wrong with the options.
            pub(crate) fn adapter(self, options: &AgentOptions) -> Result<Box<dyn Adapter>, Cause> {
                match self { $(Protocol::$variant => ($open)(options),)* }
            }
        }
    };
}

protocols! {
    /// A library that is loaded in a worker.
    Plugin: "plugin", [], Games, plugin::Plugin::open;
    /// A program that is run for each move, and reads `board.txt`.
    Board: "board", ["tictactoe"], Run, program::EngineProcess::open_for_file;
    /// A program that is run for each move, and reads the board on stdin.
    Stdin: "stdin", ["tictactoe"], Run, program::EngineProcess::open_for_stdin;
    /// An Ataxx engine.
    Uai: "uai", ["ataxx"], Games, |options| Universal::open(Dialect::Uai, options);
    /// A five-in-a-row engine.
    Gomocup: "gomocup", ["tictactoe"], Game, gomocup::Gomocup::open;
    /// A Prolog program with `main/3`.
    Prolog: "prolog", ["ataxx"], Move, prolog::Prolog::open;
    /// A program that answers a line of JSON with another.
    Json: "json", [], Games, json::Json::open;
    /// A chess engine.
    Uci: "uci", ["chess"], Games, |options| Universal::open(Dialect::Uci, options);
    /// An engine for any game, which is spoken to as a chess engine is.
    Ugi: "ugi", [], Games, |options| Universal::open(Dialect::Ugi, options);
    /// An engine for Othello or Hex.
    Gtp: "gtp", ["othello", "hex"], Games, gtp::Gtp::open;
    /// A Python file with a function `choose(turn)`.
    Function: "function", [], Games, function::Function::open;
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
        let games = self.games();
        if !games.is_empty() && !games.iter().any(|name| game.is_built_in(name)) {
            return Err(format!("the {self} protocol is for {} alone", games.join(" and ")).into());
        }
        if self == Protocol::Gomocup { gomocup::suits(game) } else { Ok(()) }
    }

    /// Whether an agent can be told how deep to search.
    pub fn carries_depth(self) -> bool {
        !matches!(
            self,
            Protocol::Board
                | Protocol::Stdin
                | Protocol::Gomocup
                | Protocol::Prolog
                | Protocol::Gtp
        )
    }

    /// Whether this is UCI, or one of the two that are modelled on it.
    pub(crate) fn is_universal(self) -> bool {
        matches!(self, Protocol::Uci | Protocol::Uai | Protocol::Ugi)
    }

    /// Whether an engine must be told that the game is Chess960.
    pub(crate) fn needs_chess960(self, game: &GameSpec) -> bool {
        self == Protocol::Uci && game.options().iter().any(|(_, value)| value == "960")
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
            Protocol::Function => function::command(words, scratch),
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
