//! A position as in OBF, and moves such as `d3` and `pass`.

use std::fmt::{self, Display, Write};

use serde::Serialize;

use super::{Cell, Move, Othello, board};
use crate::{Seat, games::grid, text::Cause};

const LETTERS: [char; 2] = ['X', 'O'];
/// Edax and the game servers each have a word of their own.
const PASSES: [&str; 4] = ["pass", "pa", "ps", "0000"];

impl Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Place(cell) => cell.fmt(f),
            Move::Pass => f.write_str("pass"),
        }
    }
}

pub fn parse_move(text: &str) -> Option<Move> {
    let is_pass = PASSES.iter().any(|word| text.eq_ignore_ascii_case(word));
    if is_pass { Some(Move::Pass) } else { Cell::parse(text).map(Move::Place) }
}

impl Display for Othello {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for cell in Cell::all(self.size) {
            f.write_char(self.owner(cell).map_or('-', |seat| LETTERS[seat.index()]))?;
        }
        write!(f, " {}", LETTERS[self.turn.index()])
    }
}

/// OBF may list moves and their scores after a `;`.
pub fn parse(size: u8, text: &str) -> Result<Othello, Cause> {
    let board = text.split(';').next().unwrap_or_default();
    let (owners, side) = grid::read_cells(board, usize::from(size * size))?;
    let turn = side.ok_or("the side to move, X or O, is missing")?;
    let mut discs = [0; 2];
    for (cell, owner) in Cell::all(size).zip(owners) {
        if let Some(seat) = owner {
            discs[seat.index()] |= board::bit(cell);
        }
    }
    Ok(Othello { size, discs, turn, forfeited: None })
}

/// A view for agents that read JSON.
#[derive(Serialize)]
pub struct Details {
    rows: Vec<String>,
    turn: Seat,
}

pub fn details(game: &Othello) -> Details {
    Details { rows: grid::rows(game.size, |cell| game.owner(cell)), turn: game.turn }
}
