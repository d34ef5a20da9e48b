//! FEN, with X-FEN and Shredder-FEN for Chess960.

use std::fmt::{self, Display, Write};

use cozy_chess::{Board, BoardBuilder, BoardBuilderError, Color, File, Piece, Rank, Square};

use super::{Chess, Setup, moves::en_passant_target};
use crate::text::{Cause, quote};

/// The piece on a square, as FEN writes it.
pub fn letter(board: &Board, square: Square) -> Option<char> {
    Some(in_case_of(board.color_on(square)?, board.piece_on(square)?.into()))
}

fn in_case_of(side: Color, letter: char) -> char {
    if side == Color::White { letter.to_ascii_uppercase() } else { letter }
}

fn side_of(letter: char) -> Color {
    if letter.is_ascii_uppercase() { Color::White } else { Color::Black }
}

/// The castling rights, or `-`.
pub fn castling(game: &Chess) -> String {
    let mut field = String::new();
    for side in Color::ALL {
        let rights = game.board.castle_rights(side);
        for (file, usual) in [(rights.short, 'k'), (rights.long, 'q')] {
            let letter =
                |file| if game.setup == Setup::Standard { usual } else { char::from(file) };
            field.extend(file.map(|file| in_case_of(side, letter(file))));
        }
    }
    if field.is_empty() { "-".into() } else { field }
}

/// The square for en passant is given only where the capture is legal.
impl Display for Chess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = &self.board;
        let mut ranks = String::with_capacity(72);
        for rank in Rank::ALL.into_iter().rev() {
            let mut free = 0;
            for file in File::ALL {
                let Some(letter) = letter(board, Square::new(file, rank)) else {
                    free += 1;
                    continue;
                };
                ranks.extend(char::from_digit(std::mem::take(&mut free), 9).filter(|&n| n != '0'));
                ranks.push(letter);
            }
            ranks.extend(char::from_digit(free, 9).filter(|&digit| digit != '0'));
            ranks.push(if rank == Rank::First { ' ' } else { '/' });
        }
        write!(f, "{ranks}{} {} ", board.side_to_move(), castling(self))?;
        match en_passant_target(board) {
            Some(square) => square.fmt(f)?,
            None => f.write_char('-')?,
        }
        write!(f, " {} {}", board.halfmove_clock(), board.fullmove_number())
    }
}

/// Reads a FEN or `startpos`. All fields after the side to move may be left out.
pub fn read(text: &str, setup: Setup) -> Result<Board, Cause> {
    if text.trim().eq_ignore_ascii_case("startpos") {
        return Ok(Board::startpos());
    }
    let mut fields = text.split_whitespace();
    let mut builder = BoardBuilder::empty();
    read_ranks(&mut builder, fields.next().ok_or("it is empty")?)?;
    builder.side_to_move = match fields.next() {
        Some("w" | "W") => Color::White,
        Some("b" | "B") => Color::Black,
        Some(side) => return Err(format!("the side to move is {}, not w or b", quote(side)).into()),
        None => return Err("the side to move, w or b, is missing".into()),
    };
    for right in fields.next().filter(|&field| field != "-").unwrap_or_default().chars() {
        read_right(&mut builder, right, setup)?;
    }
    if let Some(field) = fields.next().filter(|&field| field != "-") {
        let square = field.to_ascii_lowercase().parse();
        let no_square = |_| format!("{} is no square for en passant", quote(field));
        builder.en_passant = Some(square.map_err(no_square)?);
    }
    let mut counter = |name: &str| match fields.next() {
        Some(field) => (field.parse::<u16>())
            .map_err(|_| format!("the {name} {} is no number from 0 to 65535", quote(field))),
        None => Ok(0),
    };
    builder.halfmove_clock = counter("half-move count")?.min(100) as u8;
    builder.fullmove_number = counter("move number")?.max(1);
    if let Some(extra) = fields.next() {
        return Err(format!("{} follows the move number", quote(extra)).into());
    }
    build(&builder)
}

fn build(builder: &BoardBuilder) -> Result<Board, Cause> {
    let board = builder.build().map_err(|error| match error {
        BoardBuilderError::InvalidCastlingRights => "a castling right has no rook",
        BoardBuilderError::InvalidEnPassant => "no pawn has just passed the square for en passant",
        _ => {
            "each side needs one king, at most 8 pawns and 16 pieces, and no pawn on an end \
             rank, and the side that has moved cannot be in check"
        }
    })?;
    if cozy_chess::get_king_moves(board.king(Color::White)).has(board.king(Color::Black)) {
        return Err("the kings stand side by side".into());
    }
    Ok(board)
}

fn read_ranks(builder: &mut BoardBuilder, field: &str) -> Result<(), Cause> {
    let ranks = field.split('/').count();
    if ranks != 8 {
        return Err(format!("it has {ranks} ranks, not 8").into());
    }
    for (row, rank) in field.rsplit('/').zip(Rank::ALL) {
        let mut squares = 0;
        for mark in row.chars() {
            if let '1'..='8' = mark {
                squares += mark as usize - '0' as usize;
                continue;
            }
            let piece = Piece::try_from(mark.to_ascii_lowercase())
                .map_err(|_| format!("{mark:?} in rank {rank} is no piece or count"))?;
            if let Some(file) = File::try_index(squares) {
                *builder.square_mut(Square::new(file, rank)) = Some((piece, side_of(mark)));
            }
            squares += 1;
        }
        if squares != 8 {
            return Err(format!("rank {rank} has {squares} squares, not 8").into());
        }
    }
    Ok(())
}

/// `K` and `Q` stand for the outermost rook on that side, and a file's letter for the rook there.
fn read_right(builder: &mut BoardBuilder, right: char, setup: Setup) -> Result<(), Cause> {
    let side = side_of(right);
    let rank = Rank::First.relative_to(side);
    let holds = |file, piece| builder.square(Square::new(file, rank)) == Some((piece, side));
    let king = File::ALL.into_iter().find(|&file| holds(file, Piece::King));
    let king = king.ok_or_else(|| format!("the castling right {right:?} has no king at home"))?;
    let mut rooks = File::ALL.into_iter().filter(|&file| holds(file, Piece::Rook));
    let rook = match right.to_ascii_lowercase() {
        'k' => rooks.rfind(|&file| file > king),
        'q' => rooks.find(|&file| file < king),
        letter @ 'a'..='h' => rooks.find(|&file| char::from(file) == letter),
        _ => return Err(format!("{right:?} is no castling right").into()),
    };
    let rook = rook.ok_or_else(|| format!("the castling right {right:?} has no rook"))?;
    if setup == Setup::Standard && (king != File::E || !matches!(rook, File::A | File::H)) {
        return Err("its castling rights are those of Chess960: use chess:variant=960".into());
    }
    let rights = builder.castle_rights_mut(side);
    *(if rook > king { &mut rights.short } else { &mut rights.long }) = Some(rook);
    Ok(())
}
