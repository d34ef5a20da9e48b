//! What the host asks of rules that are compiled into a plugin, and what they answer.
//!
//! These cross the plugin ABI as MessagePack, so a message may gain a field and nothing else changes.
#![allow(missing_docs, reason = "each field is the result of the `Position` method of its name")]

use serde::{Deserialize, Serialize};

use crate::{Limit, Manual, Properties, drawing::Point};

/// A question about one position.
#[derive(Serialize, Deserialize)]
pub struct Call<'a> {
    /// The position, in the game's notation.
    #[serde(rename = "p")]
    pub position: &'a str,
    #[serde(rename = "q")]
    pub question: Question,
}

/// Seats and moves are numbers here. Each kind names the type of its answer.
#[derive(Serialize, Deserialize)]
pub enum Question {
    /// [`About`] the game; the position is not read.
    Describe,
    /// The first [`State`], from this seed; the position is not read.
    Start(u64),
    /// The position's [`State`], or why the text is no position, as a `Result`.
    Parse,
    /// The [`State`] after a legal move.
    Play(u32),
    /// The [`State`] after a seat's forfeit.
    Forfeit(u8),
    /// A [`State`] that fits a seat's view, dealt from a seed.
    Sample(u8, u64),
    /// The code of chance's move, from a seed.
    Roll(u64),
    /// The legal moves, as a [`MoveList`].
    Moves,
    /// A [`SeatView`].
    View(u8),
    /// The [`Standing`] of all seats.
    Standing,
    /// A [`Drawing`](crate::drawing::Drawing), as a viewer knows the position.
    Draw(Option<u8>),
    /// The [`MoveFacts`] of a legal move.
    Move(u32),
    /// The words for the next move that give no secret away: an optional seat and text.
    Secret,
    /// The code of a move, or why the text is no move, as a `Result`.
    ParseMove(String),
    /// The text of any move.
    MoveText(u32),
    /// The number of move sequences of this length.
    Perft(u32),
}

/// A game under the options of its session.
#[derive(Serialize, Deserialize)]
pub struct About {
    /// The name, with the options that differ from their defaults.
    pub name: String,
    pub default_limit: Limit,
    pub max_plies: u32,
    pub seats: usize,
    pub manual: Manual,
    pub properties: Properties,
    pub options: Vec<(String, String)>,
}

/// All that the referee needs of a position, so that a ply takes one call.
#[derive(Default, Serialize, Deserialize)]
pub struct State {
    #[serde(rename = "p")]
    pub position: String,
    /// The seat to move; none for chance, or after the end.
    #[serde(rename = "s")]
    pub mover: Option<u8>,
    /// The legal moves, four bytes each, the least significant first.
    #[serde(rename = "m", with = "serde_bytes")]
    pub moves: Vec<u8>,
    /// The mover's view, as a plugin reads it.
    #[serde(rename = "v", with = "serde_bytes")]
    pub view: Vec<u8>,
    /// The text of the move that led here.
    #[serde(rename = "l")]
    pub last_move: String,
    #[serde(rename = "e", default, skip_serializing_if = "Option::is_none")]
    pub end: Option<End>,
}

/// How a game ended.
#[derive(Serialize, Deserialize)]
pub struct End {
    pub scores: Vec<i32>,
    pub places: Vec<u8>,
    pub ending: String,
}

/// The text and the weight of each legal move, in the order of [`State::moves`].
#[derive(Default, Serialize, Deserialize)]
pub struct MoveList {
    pub texts: Vec<String>,
    pub weights: Vec<u32>,
}

/// What one seat knows, in each of its forms.
#[derive(Default, Serialize, Deserialize)]
pub struct SeatView {
    pub text: String,
    #[serde(with = "serde_bytes")]
    pub encoded: Vec<u8>,
    #[serde(with = "serde_bytes")]
    pub details: Vec<u8>,
}

/// An entry for each seat.
#[derive(Default, Serialize, Deserialize)]
pub struct Standing {
    pub leads: Vec<i32>,
    pub solved: Vec<Option<i32>>,
    pub running_scores: Option<Vec<i32>>,
}

/// How a move is made, shown and told.
#[derive(Default, Serialize, Deserialize)]
pub struct MoveFacts {
    pub clicks: Vec<Vec<Point>>,
    pub routes: Vec<Vec<Point>>,
    /// The viewers to whom it is revealed.
    pub witnesses: Vec<u8>,
    pub words: Option<(u8, String)>,
}
