//! Moves as text, and a game as agents are sent it.

use std::fmt::{self, Display, Write};

use cozy_chess::{File, Piece, Rank, Square, util::parse_san_move};
use serde::{Deserialize, Serialize};

use super::{Chess, Move, Setup, fen, moves, seat};
use crate::{Seat, text::Cause};

impl Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for square in [self.from, self.to] {
            f.write_char(square.file().into())?;
            f.write_char(square.rank().into())?;
        }
        self.promotion.map_or(Ok(()), |piece| f.write_char(piece.into()))
    }
}

/// Reads UCI's notation, in which a king may always castle by taking its rook, or else SAN.
pub fn parse_move(game: &Chess, text: &str) -> Option<Move> {
    let Some(step) = read_uci(text.as_bytes()) else {
        return read_san(game, text).map(|step| game.to_uci(step));
    };
    let castles = moves::is_castling(&game.board, step) && game.board.is_legal(step);
    let cozy_chess::Move { from, to, promotion } = step;
    Some(if castles { game.to_uci(step) } else { Move { from, to, promotion } })
}

fn read_uci(text: &[u8]) -> Option<cozy_chess::Move> {
    let square = |file: u8, rank: u8| {
        let file = File::try_from(char::from(file)).ok()?;
        Some(Square::new(file, Rank::try_from(char::from(rank)).ok()?))
    };
    let (from, to, rest) = match *text {
        [a, b, b'-', c, d, ref rest @ ..] | [a, b, c, d, ref rest @ ..] => {
            // `B1d3` is a bishop's move in SAN, so only a move all in capitals is lowered.
            let a = if c.is_ascii_uppercase() { a.to_ascii_lowercase() } else { a };
            (square(a, b)?, square(c.to_ascii_lowercase(), d)?, rest)
        }
        _ => return None,
    };
    let promotion = match *rest {
        [] => None,
        [letter] | [b'=', letter] => {
            let piece = Piece::try_from(char::from(letter.to_ascii_lowercase())).ok();
            Some(piece.filter(|piece| moves::PROMOTIONS.contains(piece))?)
        }
        _ => return None,
    };
    Some(cozy_chess::Move { from, to, promotion })
}

fn read_san(game: &Chess, text: &str) -> Option<cozy_chess::Move> {
    let bare = text.trim_end_matches(['+', '#', '!', '?']).trim_end_matches("e.p.");
    let san = match bare {
        "0-0" | "o-o" => "O-O",
        "0-0-0" | "o-o-o" => "O-O-O",
        _ => bare,
    };
    parse_san_move(&game.board, san).ok()
}

/// A game as it crosses the plugin boundary.
#[derive(Serialize, Deserialize)]
pub struct Sent {
    #[serde(rename = "f")]
    fen: String,
    #[serde(rename = "v")]
    setup: Setup,
    /// Keys of cozy-chess. A release of it that changed them would hide repetitions from older
    /// plugins, so a test pins one.
    #[serde(rename = "h", default, skip_serializing_if = "Vec::is_empty")]
    history: Vec<u64>,
}

impl From<Chess> for Sent {
    fn from(game: Chess) -> Sent {
        Sent { fen: game.to_string(), setup: game.setup, history: game.history }
    }
}

impl TryFrom<Sent> for Chess {
    type Error = Cause;

    fn try_from(sent: Sent) -> Result<Chess, Cause> {
        Ok(Chess::new(fen::read(&sent.fen, sent.setup)?, sent.setup, sent.history))
    }
}

/// A view for agents that read JSON.
#[derive(Serialize)]
pub struct Details {
    variant: Setup,
    /// The ranks from the eighth, with a dot for an empty square.
    rows: Vec<String>,
    turn: Seat,
    castling: String,
    en_passant: Option<String>,
    halfmoves: u8,
    check: bool,
}

pub fn details(game: &Chess) -> Details {
    let board = &game.board;
    let mark = |file, rank| fen::letter(board, Square::new(file, rank)).unwrap_or('.');
    let row = |rank| File::ALL.into_iter().map(|file| mark(file, rank)).collect();
    Details {
        variant: game.setup,
        rows: Rank::ALL.into_iter().rev().map(row).collect(),
        turn: seat(board.side_to_move()),
        castling: fen::castling(game),
        en_passant: moves::en_passant_target(board).map(|square| square.to_string()),
        halfmoves: board.halfmove_clock(),
        check: !board.checkers().is_empty(),
    }
}
