//! A simple evaluation in centipawns: material, and where each piece stands.

use cozy_chess::{Board, Color, Piece, Square};

use super::Move;

/// The worth of a pawn, a knight, a bishop, a rook, a queen and a king.
const VALUES: [i32; 6] = [100, 320, 330, 500, 900, 0];
/// With no more pieces than this, besides pawns and kings, the kings come out.
const ENDGAME_PIECES: u32 = 5;

/// 0 in a corner, and 6 in the middle.
fn centrality(square: Square) -> i32 {
    let from_edge = |line: i32| line.min(7 - line);
    from_edge(square.file() as i32) + from_edge(square.rank() as i32)
}

pub fn lead(board: &Board, side: Color) -> i32 {
    strength(board, side) - strength(board, !side)
}

fn strength(board: &Board, side: Color) -> i32 {
    let officers = board.occupied() - board.pieces(Piece::Pawn) - board.pieces(Piece::King);
    let is_endgame = officers.len() <= ENDGAME_PIECES;
    let mut sum = 0;
    for piece in Piece::ALL {
        for square in board.colored_pieces(side, piece) {
            let advance = square.rank().relative_to(side) as i32;
            let place = match piece {
                Piece::Pawn if is_endgame => 3 * advance * advance,
                Piece::Pawn => 2 * advance + 3 * centrality(square),
                Piece::Knight => 8 * centrality(square),
                Piece::Bishop => 4 * centrality(square),
                Piece::Rook | Piece::Queen => centrality(square),
                Piece::King if is_endgame => 8 * centrality(square),
                Piece::King => -8 * centrality(square) - 10 * advance,
            };
            sum += VALUES[piece as usize] + place;
        }
    }
    sum
}

/// How early a search should try a move: the greatest gain first, by the least piece.
pub fn promise(board: &Board, step: Move) -> i32 {
    let value = |piece: Option<Piece>| piece.map_or(0, |piece| VALUES[piece as usize]);
    let is_capture = board.colors(!board.side_to_move()).has(step.to);
    let taken = if is_capture { value(board.piece_on(step.to)) } else { 0 };
    match taken + value(step.promotion) {
        0 => centrality(step.to) - centrality(step.from),
        gain => 10 * gain - value(board.piece_on(step.from)),
    }
}
