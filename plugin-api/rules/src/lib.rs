//! The games: one [`Game`] trait, and a folder for each game in [`games`].
//!
//! Agents use the games through their own types. The host uses them through [`GameSpec`] and
//! [`Position`], which hide the type. This crate depends on no other part of hotbout.
#![forbid(unsafe_code)]

pub mod drawing;
mod game;
#[macro_use]
pub mod games;
mod guide;
mod law;
mod limit;
mod name;
mod options;
mod outcome;
mod position;
mod position_turn;
pub mod puzzles;
#[doc(hidden)]
pub mod remote;
mod rng;
mod spec;
pub mod text;

pub use game::{Game, MoveCode, MoveWords, NotationError, Seat, Status, count_sequences};
pub use guide::{Guide, Manual, Properties};
pub use law::{Law, RulesFault};
pub use limit::{Limit, LimitError, format_duration, parse_duration};
pub use name::GameName;
pub use options::{Options, SpecError};
pub use outcome::{MAX_SEATS, Outcome};
pub use position::{Position, decode_view, play_out_move_by_move};
pub use position_turn::{DeepestSearch, PositionTurn};
pub use rng::Rng;
pub use spec::{Dropped, GameSpec, PositionSource, Variant};
