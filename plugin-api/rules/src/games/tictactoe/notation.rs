//! The board as a string such as `X___O____`, and as the bytes that a plugin receives.

use std::fmt::{self, Display, Write};

use serde::{Deserialize, Serialize};

use super::{Config, MAX_SIZE, Move, TicTacToe};
use crate::{NotationError, Seat, text::quote};

impl Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Display for TicTacToe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.size();
        (0..size * size).try_for_each(|cell| {
            let mark = self.mark(cell / size, cell % size);
            f.write_char(mark.map_or('_', |seat| ['X', 'O'][seat.index()]))
        })
    }
}

pub fn parse_move(game: &TicTacToe, text: &str) -> Result<Move, NotationError> {
    text.trim().parse().map(Move).map_err(|_| {
        let last = game.size() * game.size() - 1;
        NotationError(format!("{} is no cell: write a number from 0 to {last}", quote(text)))
    })
}

/// Reads k² marks. The side with fewer marks moves, X when level.
pub fn parse(config: Config, text: &str) -> Result<TicTacToe, NotationError> {
    let mut game = TicTacToe::empty(config);
    let size = game.size();
    let text = text.trim();
    let cells = text.chars().count();
    if cells != size * size {
        let wanted = size * size;
        return Err(NotationError(format!(
            "the board has {cells} cells, but k={size} needs {wanted}"
        )));
    }
    let mut counts = [0u16; 2];
    let mut lines = [false; 2];
    for (cell, mark) in text.chars().enumerate() {
        let seat = match mark {
            'X' | 'x' => Seat(0),
            'O' | 'o' => Seat(1),
            '_' | '.' | '-' => continue,
            _ => return Err(NotationError(format!("{mark:?} at cell {cell} is not X, O or _"))),
        };
        game.marks[seat.index()][cell / size] |= 1 << (cell % size);
        counts[seat.index()] += 1;
        lines[seat.index()] |= game.completes_line(seat, Move(cell as u16));
    }
    let [x, o] = counts;
    if x.abs_diff(o) > 1 {
        return Err(NotationError(format!("{x} X and {o} O cannot arise in play")));
    }
    game.filled = x + o;
    game.turn = Seat(u8::from(o < x));
    // Where both have a line, the side that moved last is taken to have ended the game.
    game.winner = [game.turn.other(), game.turn].into_iter().find(|seat| lines[seat.index()]);
    Ok(game)
}

/// A view for agents that read JSON.
#[derive(Serialize)]
pub struct Details {
    k: usize,
    line: usize,
    rows: Vec<String>,
}

pub fn details(game: &TicTacToe) -> Details {
    let k = game.size();
    let cells = game.to_string();
    Details { k, line: game.line(), rows: (0..k).map(|row| cells[row * k..][..k].into()).collect() }
}

/// A view on the wire. `rows` holds X's k rows and then O's, each as 4 little-endian bytes.
#[derive(Serialize, Deserialize)]
pub struct Packed {
    #[serde(rename = "k")]
    size: u8,
    #[serde(rename = "l")]
    line: u8,
    #[serde(rename = "m", with = "serde_bytes")]
    rows: Vec<u8>,
    #[serde(rename = "t")]
    turn: Seat,
    #[serde(rename = "w", default, skip_serializing_if = "Option::is_none")]
    winner: Option<Seat>,
}

impl From<TicTacToe> for Packed {
    fn from(game: TicTacToe) -> Packed {
        let mut rows = Vec::with_capacity(8 * game.size());
        for row in game.marks.iter().flat_map(|marks| &marks[..game.size()]) {
            rows.extend(row.to_le_bytes());
        }
        let Config { size, line } = game.config;
        Packed { size, line, rows, turn: game.turn, winner: game.winner }
    }
}

impl TryFrom<Packed> for TicTacToe {
    type Error = &'static str;

    fn try_from(packed: Packed) -> Result<TicTacToe, &'static str> {
        let Packed { size, line, rows, turn, winner } = packed;
        let mut game = TicTacToe { turn, winner, ..TicTacToe::empty(Config { size, line }) };
        let size = game.size();
        if size > MAX_SIZE || rows.len() != 8 * size {
            return Err("the rows do not fit the size");
        }
        for (index, &bytes) in rows.as_chunks().0.iter().enumerate() {
            let row = u32::from_le_bytes(bytes);
            game.marks[index / size][index % size] = row;
            game.filled += row.count_ones() as u16;
        }
        Ok(game)
    }
}
