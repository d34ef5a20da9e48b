//! The ways to speak to an agent: a file for each, and a line in the list below.

mod gomocup;
mod json;
mod options;
pub mod plugin;
mod program;
mod prolog;
mod uai;

use std::{fmt, str::FromStr, time::Duration};

use hotbout_referee::{Allowance, FaultKind, HostError, Seating, Trouble, View};
use hotbout_rules::{
    Game, GameSpec, MoveCode,
    text::{quote, suggest},
};
use serde::{Deserialize, Serialize};

use crate::{Launcher, Recipe, process::Process, scratch::Scratch};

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

            /// The host's side for one game, or what is wrong with the recipe's options.
            pub(crate) fn dialect(self, recipe: &Recipe) -> Result<Box<dyn Dialect>, String> {
                match self { $(Protocol::$variant => $open(recipe),)* }
            }
        }
    };
}

protocols! {
    /// A library that is loaded in a worker.
    Plugin: "plugin", None, Games, plugin::Plugin::open;
    /// A program that is run for each move, and reads `board.txt`.
    Board: "board", Some("tictactoe"), Run, program::Program::open;
    /// A program that is run for each move, and reads the board on stdin.
    Stdin: "stdin", Some("tictactoe"), Run, program::Program::open;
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
    pub const PROLOG_DIALECTS: &str = include_str!("dialects.pl");

    /// Whether the protocol can carry a game, or why not.
    pub fn suits(self, game: &GameSpec) -> Result<(), String> {
        match self.game() {
            Some(only) if only != game.name() => {
                Err(format!("the {self} protocol is for {only} alone"))
            }
            _ if self == Protocol::Gomocup => gomocup::suits(game),
            _ => Ok(()),
        }
    }

    /// The words that start a program of this protocol.
    pub(crate) fn command(
        self,
        recipe: &Recipe,
        scratch: &Scratch,
        launcher: &Launcher,
    ) -> Result<Vec<String>, HostError> {
        match self {
            Protocol::Prolog => prolog::command(recipe, scratch, launcher),
            _ => Ok(recipe.command.clone()),
        }
    }
}

impl fmt::Display for Protocol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Protocol::ALL[*self as usize].0)
    }
}

impl FromStr for Protocol {
    type Err = String;

    fn from_str(text: &str) -> Result<Protocol, String> {
        let found = Protocol::ALL.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
        found.map(|&(_, protocol)| protocol).ok_or_else(|| {
            let names: Vec<&str> = Protocol::ALL.iter().map(|(name, _)| *name).collect();
            format!("{} is no protocol; {}", quote(text), suggest(text, &names))
        })
    }
}

impl TryFrom<String> for Protocol {
    type Error = String;

    fn try_from(text: String) -> Result<Protocol, String> {
        text.parse()
    }
}

/// The host's side of one protocol, for one game.
pub(crate) trait Dialect {
    /// Brings a new process to the point where it can start a game.
    fn greet(&mut self, _process: &mut Process) -> Result<(), Trouble> {
        Ok(())
    }

    /// Starts the game in a process, which may be a new one in mid-game.
    fn begin(&mut self, _process: &mut Process, _seating: &Seating) -> Result<(), Trouble> {
        Ok(())
    }

    /// The move in a position that the protocol never puts to the agent.
    fn answer_unasked(&mut self, _question: &Question) -> Option<MoveCode> {
        None
    }

    /// Writes the files that a program of [`Lifetime::Run`] finds when it starts.
    fn lay_out(&mut self, _scratch: &Scratch, _question: &Question) -> Result<(), HostError> {
        Ok(())
    }

    /// Waits, off the clock, for a new process that has no way to say that it is ready. Gives the
    /// CPU time that the process has spent on the question meanwhile.
    fn finish_starting(
        &mut self,
        _process: &mut Process,
        _question: &Question,
        _startup_time: Duration,
    ) -> Result<Duration, Trouble> {
        Ok(Duration::ZERO)
    }

    /// Asks for a move.
    fn ask(&mut self, process: &mut Process, question: &Question) -> Result<MoveCode, Trouble>;
}

/// All that a dialect may tell an agent when it must move.
pub(crate) struct Question<'a> {
    pub game: &'a GameSpec,
    pub view: &'a View<'a>,
    pub allowance: &'a Allowance,
}

impl Question<'_> {
    /// The move that an agent meant by `reply`, if it is legal. The referee would refuse it too,
    /// but could quote only the game's own notation.
    fn accept(&self, step: MoveCode, reply: &str) -> Result<MoveCode, Trouble> {
        if self.view.is_legal(step) {
            Ok(step)
        } else {
            Err(FaultKind::illegal_move(&quote(reply)))
        }
    }

    /// The move of a reply in the game's notation.
    fn read_move(&self, reply: &str) -> Result<MoveCode, Trouble> {
        self.accept(self.view.parse_move(reply)?, reply)
    }

    /// The position, for a protocol that is made for one game with nothing hidden.
    fn position<G: Game>(&self) -> Result<G, HostError> {
        self.game.typed(&self.view.text()).map_err(|error| HostError::Order(error.0))
    }
}
