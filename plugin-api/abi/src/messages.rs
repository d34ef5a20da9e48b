//! What the byte strings hold: MessagePack maps with short keys.
//!
//! A reader ignores keys that it does not know and gives missing ones their default, so a message
//! may gain a field in any release. A key is never renamed or given another meaning.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::DeclaredOption;

/// No message is longer than this many bytes.
pub const MAX_MESSAGE: usize = 1 << 20;
const MAX_DEPTH: usize = 32;

/// Appends a message's bytes.
pub fn encode(message: &impl Serialize, bytes: &mut Vec<u8>) {
    rmp_serde::encode::write_named(bytes, message).expect("a message is plain data");
}

/// Reads a message.
pub fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, String> {
    let mut reader = rmp_serde::Deserializer::from_read_ref(bytes);
    reader.set_max_depth(MAX_DEPTH);
    T::deserialize(&mut reader).map_err(|error| format!("unreadable message: {error}"))
}

/// What a plugin can do.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Description {
    /// The names of the games that it plays.
    #[serde(rename = "g")]
    pub games: Vec<String>,
    /// The names of the puzzles for which it is a heuristic.
    #[serde(rename = "h", skip_serializing_if = "Vec::is_empty")]
    pub heuristics: Vec<String>,
    /// The name of the game whose rules it holds, if it is a game.
    #[serde(rename = "r", skip_serializing_if = "Option::is_none")]
    pub rules: Option<String>,
}

/// The option of an [`Open`] that picks one of the parts of a game's library: [`RULES`], or the
/// name of a general agent.
pub const PART: &str = "@part";
/// The [`PART`] that answers questions about positions.
pub const RULES: &str = "rules";

/// The start of a session: one seat of one game, or a heuristic for the puzzle named as the game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Open {
    /// The game and its options, such as `tictactoe:k=10`.
    #[serde(rename = "g")]
    pub game: String,
    /// The seat, from 0.
    #[serde(rename = "s")]
    pub seat: u8,
    /// The seed of the seat's random source.
    #[serde(rename = "r")]
    pub seed: u64,
    /// Settings for the agent itself.
    #[serde(rename = "o", skip_serializing_if = "BTreeMap::is_empty")]
    pub options: BTreeMap<String, String>,
}

/// A call to a session. Each field is one kind; a kind that is not known gets an empty [`Reply`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Request<'a> {
    /// Asks an agent which options it has.
    #[serde(rename = "o", skip_serializing_if = "std::ops::Not::not")]
    pub options: bool,
    /// Asks for a move.
    #[serde(rename = "t", borrow, skip_serializing_if = "Option::is_none")]
    pub turn: Option<TurnRequest<'a>>,
    /// Asks a heuristic about some states, one on each line in the puzzle's notation.
    #[serde(rename = "h", borrow, skip_serializing_if = "Option::is_none")]
    pub states: Option<&'a str>,
    /// Asks a game's rules about a position.
    #[serde(rename = "r", borrow, with = "serde_bytes", skip_serializing_if = "Option::is_none")]
    pub rules: Option<&'a [u8]>,
}

/// The seat's view, and what it may spend. Times are microseconds of CPU.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct TurnRequest<'a> {
    /// The view, in the game's own encoding.
    #[serde(rename = "v", with = "serde_bytes")]
    pub view: &'a [u8],
    /// The time left: for the game if there is an increment, and otherwise for this move.
    #[serde(rename = "t", skip_serializing_if = "Option::is_none")]
    pub time: Option<u64>,
    /// The time added after each move; present, if only as 0, whenever a game clock runs.
    #[serde(rename = "i", skip_serializing_if = "Option::is_none")]
    pub increment: Option<u64>,
    /// The nodes that this move may search.
    #[serde(rename = "n", skip_serializing_if = "Option::is_none")]
    pub nodes: Option<u64>,
    /// The plies to search. With it, `nodes` is only for a plugin that does not know this field.
    #[serde(rename = "d", skip_serializing_if = "Option::is_none")]
    pub depth: Option<u32>,
}

/// What an agent says of the search behind a move.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ReportMessage {
    /// Its evaluation for its own seat.
    #[serde(rename = "s", skip_serializing_if = "Option::is_none")]
    pub score: Option<i32>,
    /// The moves to a forced win, or below 0 to a forced loss.
    #[serde(rename = "m", skip_serializing_if = "Option::is_none")]
    pub mate: Option<i32>,
    /// The plies that it searched.
    #[serde(rename = "d", skip_serializing_if = "Option::is_none")]
    pub depth: Option<u32>,
    /// The nodes that it searched.
    #[serde(rename = "n", skip_serializing_if = "Option::is_none")]
    pub nodes: Option<u64>,
    /// The moves that it expects, in the game's notation and parted by spaces.
    #[serde(rename = "l", skip_serializing_if = "String::is_empty")]
    pub line: String,
}

/// The answer to a [`Request`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Reply {
    /// The code of the chosen move.
    #[serde(rename = "m", skip_serializing_if = "Option::is_none")]
    pub step: Option<u32>,
    /// What the agent says of its search for that move.
    #[serde(rename = "s", skip_serializing_if = "Option::is_none")]
    pub search: Option<ReportMessage>,
    /// The options that the agent declares.
    #[serde(rename = "o", skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<DeclaredOption>,
    /// A heuristic's estimate for each state, in order.
    #[serde(rename = "h", skip_serializing_if = "Vec::is_empty")]
    pub estimates: Vec<u32>,
    /// The answer of a game's rules.
    #[serde(rename = "r", with = "serde_bytes", skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<u8>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unknown_fields_and_kinds_are_ignored() {
        assert_eq!(
            decode(b"\x82\xa1z\x92\x01\x02\xa1m\x07"),
            Ok(Reply { step: Some(7), ..Reply::default() })
        );
        assert_eq!(decode(b"\x81\xa1z\x80"), Ok(Request::default()));
    }

    #[test]
    fn deep_nesting_is_refused() {
        let bytes = [&b"\x81\xa1z"[..], &[0x91; 100_000], b"\x00"].concat();
        assert!(decode::<Reply>(&bytes).unwrap_err().contains("depth"));
    }

    #[test]
    fn the_exported_symbol_is_the_one_that_the_loader_seeks() {
        assert!(include_str!("table.rs").contains(&format!("export_name = \"{}\"", crate::SYMBOL)));
    }
}
