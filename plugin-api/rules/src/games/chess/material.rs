//! Which pieces can never give mate.

use cozy_chess::{BitBoard, Board, Color, Piece};

/// Whether a side's pieces cannot mate, even with the worst play by the other side.
pub fn cannot_mate(board: &Board, side: Color) -> bool {
    let ours = board.colors(side);
    let [pawns, knights, bishops, rooks, queens, _] = Piece::ALL.map(|piece| board.pieces(piece));
    if !(ours & (pawns | rooks | queens)).is_empty() {
        return false;
    }
    if !(ours & knights).is_empty() {
        // A lone knight needs the king to be hemmed in by a piece that cannot take it.
        let blockers = board.colors(!side) & (pawns | knights | bishops | rooks);
        return ours.len() == 2 && blockers.is_empty();
    }
    if !(ours & bishops).is_empty() {
        let shades = [BitBoard::DARK_SQUARES, BitBoard::LIGHT_SQUARES];
        let share_a_shade = shades.into_iter().any(|shade| (bishops & shade).is_empty());
        return share_a_shade && (pawns | knights).is_empty();
    }
    true
}
