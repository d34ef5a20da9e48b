//! A position as a FEN of PDN, and moves such as `11-15` and `22x15x8`.

use std::fmt::{self, Display};

use serde::Serialize;

use super::{Board, Checkers, Move, Square};
use crate::{
    Seat,
    text::{Cause, join, quote},
};

const COLOURS: [char; 2] = ['B', 'W'];

impl Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

impl Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&join(self.path(), if self.is_capture() { "x" } else { "-" }))
    }
}

fn read_square(text: &str) -> Result<Square, Cause> {
    let square = text.trim().parse().ok().and_then(Square::numbered);
    square.ok_or_else(|| format!("{} is no square from 1 to 32", quote(text)).into())
}

pub fn parse_move(board: &Board, text: &str) -> Result<Move, Cause> {
    let path: Vec<Square> =
        text.split(['-', 'x', 'X']).map(read_square).collect::<Result<_, _>>()?;
    let mut fitting = Vec::new();
    if let [from, to] = path[..] {
        board.list_moves(&mut fitting);
        fitting.retain(|step| step.from() == from && step.path().last() == Some(to));
    }
    match (Move::along(&path), &fitting[..]) {
        (Some(step), _) if fitting.is_empty() || fitting.contains(&step) => Ok(step),
        (_, &[step]) => Ok(step),
        (_, []) => Err("write it like 11-15 or 22x15x8".into()),
        _ => Err(format!("it could be {}", join(fitting, " or ")).into()),
    }
}

impl Display for Checkers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = &self.board;
        let piece = |square| format!("{}{square}", if board.is_king(square) { "K" } else { "" });
        let [black, white] = [0, 1].map(|seat| join(board.squares(Seat(seat)).map(piece), ","));
        write!(f, "{}:W{white}:B{black}", COLOURS[board.turn().index()])
    }
}

/// Takes the colour off the front of a field.
fn read_colour(field: &str) -> Result<(Seat, &str), Cause> {
    let field = field.trim();
    let split = |seat: Seat| Some((seat, field.strip_prefix(COLOURS[seat.index()])?));
    let found = Seat::all(2).find_map(split);
    found.ok_or_else(|| format!("{} does not start with B or W", quote(field)).into())
}

/// Reads a FEN, alone or in its tag, or `startpos`. Squares may be given as ranges, like `1-12`.
pub fn parse(text: &str) -> Result<Board, Cause> {
    let text = text.trim().to_ascii_uppercase();
    if text == "STARTPOS" {
        return Ok(Board::START);
    }
    let fen = text.trim_start_matches("[FEN").trim_matches([' ', '"', ']', '.']);
    let [turn, first, second] = fen.split(':').collect::<Vec<_>>()[..] else {
        return Err("write the side to move and both sides' squares, like B:W21,K3:B9".into());
    };
    let (turn, "") = read_colour(turn)? else {
        return Err(format!("the side to move is {}, not B or W", quote(turn)).into());
    };
    let sides = [read_colour(first)?, read_colour(second)?];
    if sides[0].0 == sides[1].0 {
        return Err("one colour is given twice".into());
    }
    let mut board = Board::empty(turn);
    for (seat, list) in sides {
        for item in list.split(',').map(str::trim).filter(|item| !item.is_empty()) {
            put_pieces(&mut board, seat, item)?;
        }
    }
    Ok(board)
}

/// Puts the pieces of one item, such as `9`, `K3` or `1-12`.
fn put_pieces(board: &mut Board, seat: Seat, item: &str) -> Result<(), Cause> {
    let range = item.strip_prefix('K').unwrap_or(item);
    let (first, last) = range.split_once('-').unwrap_or((range, range));
    let numbers = read_square(first)?.number()..=read_square(last)?.number();
    if numbers.is_empty() {
        return Err(format!("the range {} runs backwards", quote(range)).into());
    }
    for square in numbers.filter_map(Square::numbered) {
        if board.owner(square).is_some() {
            return Err(format!("square {square} is given twice").into());
        }
        board.put(square, seat);
        if item.starts_with('K') {
            board.crown(square);
        }
    }
    Ok(())
}

/// The piece on a square: `b` or `w`, and in capitals for a king.
pub fn letter(board: &Board, square: Square) -> Option<char> {
    let capital = COLOURS[board.owner(square)?.index()];
    Some(if board.is_king(square) { capital } else { capital.to_ascii_lowercase() })
}

/// A view for agents that read JSON.
#[derive(Serialize)]
pub struct Details {
    /// A letter or a dot for each square from 1 to 32.
    squares: String,
    turn: Seat,
    quiet_plies: usize,
}

pub fn details(game: &Checkers) -> Details {
    let squares = Square::all().map(|square| letter(&game.board, square).unwrap_or('.'));
    Details { squares: squares.collect(), turn: game.board.turn(), quiet_plies: game.history.len() }
}
