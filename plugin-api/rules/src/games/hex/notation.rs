//! A position such as `x../.o./... x`, and moves such as `c5` and `swap`.

use std::fmt::{self, Display};

use serde::Serialize;

use super::{Cell, Hex, Move};
use crate::{Seat, games::grid, text::Cause};

impl Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Place(cell) => cell.fmt(f),
            Move::Swap => f.write_str("swap"),
        }
    }
}

/// In GTP, a swap is `swap-pieces`.
pub fn parse_move(text: &str) -> Option<Move> {
    let is_swap = ["swap", "swap-pieces"].iter().any(|word| text.eq_ignore_ascii_case(word));
    if is_swap { Some(Move::Swap) } else { Cell::parse(text).map(Move::Place) }
}

fn rows(game: &Hex) -> Vec<String> {
    grid::rows(game.size, |cell| game.owner(cell))
}

impl Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", rows(self).join("/"), grid::mark(Some(self.turn)))
    }
}

/// With no side given, x moves unless it has more stones.
pub fn parse(empty: &Hex, text: &str) -> Result<Hex, Cause> {
    let mut game = empty.clone();
    if text.eq_ignore_ascii_case("startpos") {
        return Ok(game);
    }
    let (owners, side) = grid::read_cells(text, usize::from(game.size).pow(2))?;
    for (cell, owner) in Cell::all(game.size).zip(owners) {
        if let Some(seat) = owner {
            game.stones[seat.index()].insert(cell);
        }
    }
    let [x, o] = game.stones.map(|stones| stones.len());
    game.turn = side.unwrap_or(Seat((x > o).into()));
    game.winner = Seat::all(2).find(|&seat| game.distance(seat) == Some(0));
    Ok(game)
}

/// A view for agents that read JSON.
#[derive(Serialize)]
pub struct Details {
    rows: Vec<String>,
    swap: bool,
    turn: Seat,
}

pub fn details(game: &Hex) -> Details {
    Details { rows: rows(game), swap: game.swap, turn: game.turn }
}
