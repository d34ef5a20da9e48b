//! A position as the columns played or as a board, and a move as a column from 1.

use std::fmt::{self, Display};

use serde::Serialize;

use super::{Connect4, MAX_COLUMNS, Move};
use crate::{
    Game, Seat,
    games::grid,
    text::{Cause, quote},
};

impl Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.0 + 1).fmt(f)
    }
}

pub fn parse_move(text: &str) -> Option<Move> {
    let number = text.parse::<u8>().ok()?;
    (1..=MAX_COLUMNS).contains(&number).then(|| Move(number - 1))
}

/// The rows, from the top.
fn rows(game: &Connect4) -> Vec<String> {
    let row = |row| (0..game.columns).map(|column| grid::mark(game.owner(column, row))).collect();
    (0..game.rows).rev().map(row).collect()
}

impl Display for Connect4 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", rows(self).join("/"), grid::mark(Some(self.turn)))
    }
}

pub fn parse(empty: &Connect4, text: &str) -> Result<Connect4, Cause> {
    if text.is_empty() || text.eq_ignore_ascii_case("startpos") {
        Ok(empty.clone())
    } else if text.starts_with(|first: char| first.is_ascii_digit()) {
        read_columns(empty, text)
    } else {
        read_board(empty, text)
    }
}

fn read_columns(empty: &Connect4, text: &str) -> Result<Connect4, Cause> {
    let words = text.split([',', ' ']).filter(|word| !word.is_empty());
    let columns: Vec<&str> = if empty.columns > 9 {
        words.collect()
    } else {
        words.flat_map(|word| word.split_inclusive(|_| true)).collect()
    };
    let mut game = empty.clone();
    for (number, column) in (1..).zip(columns) {
        let step = parse_move(column).filter(|&step| game.is_legal(step));
        game.play(step.ok_or(format!("move {number}, {}, is not legal", quote(column)))?);
    }
    Ok(game)
}

/// With no side given, x moves unless it has more discs.
fn read_board(empty: &Connect4, text: &str) -> Result<Connect4, Cause> {
    let (cells, side) = grid::read_cells(text, usize::from(empty.rows * empty.columns))?;
    let mut game = empty.clone();
    for (row, owners) in (0..).zip(cells.rchunks(empty.columns.into())) {
        for (column, owner) in (0..).zip(owners) {
            let Some(seat) = owner else { continue };
            if game.height(column) != row {
                return Err(format!("a disc in column {} has none below it", column + 1).into());
            }
            game.discs[seat.index()] |= game.bit(column, row);
        }
    }
    let [x, o] = game.discs.map(u128::count_ones);
    game.turn = side.unwrap_or(Seat((x > o).into()));
    if Seat::all(2).all(|seat| game.has_four(seat)) {
        return Err("both sides have four in a row".into());
    }
    game.winner = Seat::all(2).find(|&seat| game.has_four(seat));
    Ok(game)
}

/// A view for agents that read JSON.
#[derive(Serialize)]
pub struct Details {
    rows: Vec<String>,
    turn: Seat,
}

pub fn details(game: &Connect4) -> Details {
    Details { rows: rows(game), turn: game.turn }
}
