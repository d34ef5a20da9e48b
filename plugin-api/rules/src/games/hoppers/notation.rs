//! A position such as `WWEBB w`, and moves such as `1-2` and `pass`.

use std::fmt::{self, Display};

use serde::Serialize;

use super::{BLACK, Hoppers, MAX_CELLS, Move, WHITE};
use crate::{NotationError, Seat, text::Cause};

pub const LETTERS: [char; 2] = ['W', 'B'];

impl Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Step { from, to } => write!(f, "{from}-{to}"),
            Move::Pass => f.write_str("pass"),
        }
    }
}

pub fn parse_move(text: &str) -> Result<Move, NotationError> {
    let cell = |number: &str| number.parse().ok().filter(|&cell| cell < MAX_CELLS);
    let step = match text.trim().split_once('-') {
        Some((from, to)) => cell(from).zip(cell(to)).map(|(from, to)| Move::Step { from, to }),
        None => text.trim().eq_ignore_ascii_case("pass").then_some(Move::Pass),
    };
    step.ok_or_else(|| NotationError::new(text, "hoppers move", "write it like 1-2 or pass"))
}

fn row(game: &Hoppers) -> String {
    game.cells.iter().map(|cell| cell.map_or('E', |seat| LETTERS[seat.index()])).collect()
}

impl Display for Hoppers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", row(self), LETTERS[self.turn.index()].to_ascii_lowercase())
    }
}

/// The cells of a row, or else what a row must be.
pub fn read_row(text: &str) -> Result<Vec<Option<Seat>>, Cause> {
    let cells = text.chars().map(|letter| match letter.to_ascii_uppercase() {
        'W' => Some(Some(WHITE)),
        'B' => Some(Some(BLACK)),
        'E' => Some(None),
        _ => None,
    });
    (cells.collect::<Option<Vec<_>>>())
        .filter(|cells| cells.len() <= MAX_CELLS.into())
        .filter(|cells| cells.iter().filter(|cell| cell.is_none()).count() == 1)
        .filter(|cells| cells.contains(&Some(WHITE)) && cells.contains(&Some(BLACK)))
        .ok_or(format!("some W, some B and one E, up to {MAX_CELLS} in all").into())
}

/// With no side given, White moves.
pub fn parse(hop: u8, text: &str) -> Result<Hoppers, NotationError> {
    let refuse = |cause: &str| NotationError::new(text, "hoppers position", cause);
    let (row, turn) = match text.split_whitespace().collect::<Vec<_>>()[..] {
        [row] | [row, "w" | "W"] => (row, WHITE),
        [row, "b" | "B"] => (row, BLACK),
        _ => return Err(refuse("write the row and the side to move, like WWEBB w")),
    };
    let cells = read_row(row).map_err(|wanted| refuse(&format!("the row must be {wanted}")))?;
    Ok(Hoppers { cells, hop, turn, forfeited: None })
}

/// A view for agents that read JSON.
#[derive(Serialize)]
pub struct Details {
    board: String,
    hop: u8,
    turn: Seat,
}

pub fn details(game: &Hoppers) -> Details {
    Details { board: row(game), hop: game.hop, turn: game.turn }
}
