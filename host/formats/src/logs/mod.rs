//! Games as text: the [log](text) that a person can type, and [PGN](pgn).
//!
//! Both read into a [`StoredGame`], checked move by move against the rules. A game that is not
//! over has no scores yet.

pub mod pgn;
mod remark;
mod result;
pub mod text;

use std::path::Path;

use hotbout_files::{FileError, TextFile};
use hotbout_store::StoredGame;

/// The most bytes in a file of games. Neither format nests.
pub const MAX_LOG: u64 = 200_000_000;

/// A way to write games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// The log, for any game.
    Text,
    /// PGN, for chess and Ataxx.
    Pgn,
}

impl Format {
    /// The format that a file's name asks for.
    pub fn of_path(path: &Path) -> Format {
        if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("pgn")) {
            Format::Pgn
        } else {
            Format::Text
        }
    }

    /// One game, with the blank line that parts it from the next.
    pub fn write(self, game: &StoredGame) -> String {
        match self {
            Format::Text => text::write(game),
            Format::Pgn => pgn::write(game),
        }
    }
}

/// Reads a file in either format, whatever its name. There is at least one game.
pub fn read(file: &TextFile) -> Result<Vec<StoredGame>, FileError> {
    let starts = |line: &str| {
        let line = line.trim_start();
        (line.starts_with('[') || line.starts_with("1."))
            .then_some(Format::Pgn)
            .or_else(|| text::field(line).map(|_| Format::Text))
    };
    let games = match file.text.lines().find_map(starts) {
        Some(Format::Pgn) => pgn::read(file)?,
        _ => text::read(file)?,
    };
    if games.is_empty() {
        return Err(file.error("it has no game; a log starts with a line like `game: ataxx`"));
    }
    Ok(games)
}

#[cfg(test)]
mod tests;
