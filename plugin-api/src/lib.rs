//! All that the author of a hotbout agent or game depends on.
//!
//! Implement [`Agent`] for each game that you play, name it in [`export_agent!`], and build the
//! crate as a `cdylib`.
//!
//! ```
//! use hotbout_api::{Agent, Game, Turn, export_agent, games::ataxx::{Ataxx, Move}};
//!
//! #[derive(Default)]
//! struct Grabber;
//!
//! impl Agent<Ataxx> for Grabber {
//!     fn choose(&mut self, turn: &mut Turn<Ataxx>) -> Move {
//!         let (board, me) = (turn.view(), turn.seat());
//!         turn.moves()
//!             .max_by_key(|&step| board.after(step).lead(me))
//!             .expect("a turn always offers a move")
//!     }
//! }
//!
//! export_agent!(Grabber: Ataxx);
//! ```
//!
//! For a game of your own, implement [`Game`] and name it in [`export_game!`].
//!
//! This crate depends on the ABI, the rules and the search library, and never on the host.
#![forbid(unsafe_code)]

mod agent;
mod export;
#[doc(hidden)]
pub mod heuristic;
#[doc(hidden)]
pub mod house;
mod report;
mod rules;
mod searching;
#[doc(hidden)]
pub mod session;
mod turn;

pub use agent::Agent;
#[doc(hidden)]
pub use hotbout_abi as abi;
pub use hotbout_abi::{DeclaredOption, OptionKind};
#[doc(hidden)]
pub use hotbout_rules::{DeepestSearch, Position, PositionTurn};
pub use hotbout_rules::{
    Game, GameSpec, Limit, MoveCode, Options, Outcome, Rng, Seat, SpecError, Status, each_game,
    games, parse_duration, puzzles,
};
#[doc(no_inline)]
pub use hotbout_rules::{Guide, NotationError, Properties, drawing};
pub use hotbout_search as search;
pub use report::MoveReport;
/// A game derives `Serialize` and `Deserialize` for its view from here, so it needs no other crate.
///
/// ```
/// use hotbout_api::serde::{Deserialize, Serialize};
///
/// #[derive(Serialize, Deserialize)]
/// #[serde(crate = "hotbout_api::serde")]
/// struct Pile(u32);
/// ```
pub use serde;
pub use turn::Turn;
