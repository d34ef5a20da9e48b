//! Ataxx FEN, and moves such as `g2`, `a1c3` and `0000`.

use std::{
    fmt::{self, Display, Write},
    str::FromStr,
};

use serde::Serialize;

use super::{Ataxx, Board, Move, Rules, Square, Squares};
use crate::{
    NotationError, Seat,
    text::{Cause, quote},
};

impl Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char((b'a' + self.file()).into())?;
        f.write_char((b'1' + self.rank()).into())
    }
}

impl Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Clone(to) => to.fmt(f),
            Move::Jump { from, to } => from.fmt(f).and_then(|()| to.fmt(f)),
            Move::Pass => f.write_str("0000"),
        }
    }
}

impl Board {
    /// The move from one square to another: a clone if the mover has a piece on `from`, next
    /// to `to`, and otherwise a jump, legal or not.
    pub fn move_between(&self, from: Square, to: Square) -> Move {
        if from == to || (to.neighbours() & self.ours()).contains(from) {
            Move::Clone(to)
        } else {
            Move::Jump { from, to }
        }
    }
}

pub fn parse_move(board: &Board, text: &str) -> Result<Move, NotationError> {
    let square = |file: u8, rank: u8| {
        Square::new(file.to_ascii_lowercase().wrapping_sub(b'a'), rank.wrapping_sub(b'1'))
    };
    let text = text.trim();
    let is_pass = ["0000", "pass", "null"].iter().any(|word| text.eq_ignore_ascii_case(word));
    let step = match *text.as_bytes() {
        _ if is_pass => Some(Move::Pass),
        // Engines that were made for chess pass with any square twice, and drop a piece to clone.
        [a, b, c, d] if [a, b] == [c, d] && board.allows(Move::Pass) => Some(Move::Pass),
        [file, rank] | [_, b'@', file, rank] => square(file, rank).map(Move::Clone),
        [a, b, c, d] | [a, b, b'-', c, d] => {
            square(a, b).zip(square(c, d)).map(|(from, to)| board.move_between(from, to))
        }
        _ => None,
    };
    step.ok_or_else(|| {
        NotationError(format!("{} is no Ataxx move: write it like g2, a1c3 or 0000", quote(text)))
    })
}

impl Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for rank in (0..7).rev() {
            let mut free = 0;
            for square in (0..7).filter_map(|file| Square::new(file, rank)) {
                let mark = match square {
                    _ if self.pieces[0].contains(square) => 'x',
                    _ if self.pieces[1].contains(square) => 'o',
                    _ if self.gaps.contains(square) => '-',
                    _ => {
                        free += 1;
                        continue;
                    }
                };
                write_run(f, std::mem::take(&mut free))?;
                f.write_char(mark)?;
            }
            write_run(f, free)?;
            f.write_char(if rank == 0 { ' ' } else { '/' })?;
        }
        write!(f, "{} {} {}", ['x', 'o'][self.turn.index()], self.halfmove, self.fullmove)
    }
}

fn write_run(f: &mut fmt::Formatter<'_>, free: u8) -> fmt::Result {
    if free == 0 { Ok(()) } else { f.write_char((b'0' + free).into()) }
}

impl Display for Ataxx {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.board.fmt(f)
    }
}

impl Board {
    /// The seven rows, top first, with `x`, `o`, `.` for a free square and `#` for a gap.
    pub fn rows(&self) -> Vec<String> {
        let mark = |square| match square {
            _ if self.pieces[0].contains(square) => 'x',
            _ if self.pieces[1].contains(square) => 'o',
            _ if self.gaps.contains(square) => '#',
            _ => '.',
        };
        let row = |rank| (0..7).filter_map(|file| Square::new(file, rank)).map(mark).collect();
        (0..7).rev().map(row).collect()
    }
}

/// A view for agents that read JSON.
#[derive(Serialize)]
pub struct Details {
    rules: Rules,
    rows: Vec<String>,
    /// The rows at each earlier ply that could still be repeated.
    history: Vec<Vec<String>>,
}

pub fn details(game: &Ataxx) -> Details {
    let history = game.history.iter().map(|&pieces| Board { pieces, ..game.board }.rows());
    Details { rules: game.rules, rows: game.board.rows(), history: history.collect() }
}

impl FromStr for Board {
    type Err = NotationError;

    /// Reads a FEN, or `startpos`. The counters may be left out; `b` and `w` stand for x and o.
    fn from_str(text: &str) -> Result<Board, NotationError> {
        read_fen(text.trim())
            .map_err(|cause| NotationError(format!("{} is no Ataxx FEN: {cause}", quote(text))))
    }
}

fn read_fen(text: &str) -> Result<Board, Cause> {
    if text.eq_ignore_ascii_case("startpos") {
        return Ok(Board::START);
    }
    let mut fields = text.split_whitespace();
    let [x, o, gaps] = read_ranks(fields.next().ok_or("it is empty")?)?;
    let turn = match fields.next() {
        Some("x" | "X" | "b" | "B") => Seat(0),
        Some("o" | "O" | "w" | "W") => Seat(1),
        Some(side) => return Err(format!("the side to move is {}, not x or o", quote(side)).into()),
        None => return Err("the side to move, x or o, is missing".into()),
    };
    let mut counter = |name: &str| match fields.next() {
        Some(field) => (field.parse::<u16>())
            .map_err(|_| format!("the {name} {} is no number from 0 to 65535", quote(field))),
        None => Ok(0),
    };
    let halfmove = counter("half-move count")?;
    let fullmove = counter("move number")?.max(1);
    match fields.next() {
        Some(extra) => Err(format!("{} follows the move number", quote(extra)).into()),
        None => Ok(Board { pieces: [x, o], gaps, turn, halfmove, fullmove }),
    }
}

fn read_ranks(field: &str) -> Result<[Squares; 3], Cause> {
    let ranks = field.split('/').count();
    if ranks != 7 {
        return Err(format!("it has {ranks} ranks, not 7").into());
    }
    let mut sets = [Squares::NONE; 3];
    for (row, rank) in field.split('/').zip((0..7).rev()) {
        let mut file = 0usize;
        for mark in row.chars() {
            let set = match mark.to_ascii_lowercase() {
                'x' | 'b' => &mut sets[0],
                'o' | 'w' => &mut sets[1],
                '-' => &mut sets[2],
                '1'..='7' => {
                    file += mark as usize - '0' as usize;
                    continue;
                }
                _ => {
                    return Err(
                        format!("{mark:?} in rank {} is not x, o, - or 1 to 7", rank + 1).into()
                    );
                }
            };
            *set = *set | Square::new(file.min(7) as u8, rank).map_or(Squares::NONE, Square::alone);
            file += 1;
        }
        if file != 7 {
            return Err(format!("rank {} has {file} squares, not 7", rank + 1).into());
        }
    }
    Ok(sets)
}
