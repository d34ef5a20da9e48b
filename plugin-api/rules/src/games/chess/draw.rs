//! The board as shapes, with White below. A player who can promote sees the choices at the right.

use cozy_chess::{BitBoard, Board, Color, File, Piece, Square};

use super::{
    Chess, Move,
    moves::{PROMOTIONS, is_castling},
    seat,
};
use crate::{
    Game, Seat,
    drawing::{Drawing, Point, Shape},
    games::grid,
};

/// For each colour, its pawn, knight, bishop, rook, queen and king.
const FIGURES: [[char; 6]; 2] = [['♙', '♘', '♗', '♖', '♕', '♔'], ['♟', '♞', '♝', '♜', '♛', '♚']];

fn centre(square: Square) -> Point {
    grid::centre(square.file() as u8, 7 - square.rank() as u8)
}

/// Where a piece is offered for promotion.
fn offer(piece: Piece) -> Point {
    grid::centre(8, 2 + Piece::Queen as u8 - piece as u8)
}

fn figure(at: Point, side: Color, piece: Piece) -> Shape {
    Shape::piece(at, seat(side), FIGURES[side as usize][piece as usize])
}

pub fn clicks(step: Move) -> Vec<Point> {
    [centre(step.from), centre(step.to)].into_iter().chain(step.promotion.map(offer)).collect()
}

pub fn routes(board: &Board, step: cozy_chess::Move) -> Vec<Vec<Point>> {
    if !is_castling(board, step) {
        return vec![vec![centre(step.from), centre(step.to)]];
    }
    let is_short = step.to.file() > step.from.file();
    let files = if is_short { [File::G, File::F] } else { [File::C, File::D] };
    let [king, rook] = files.map(|file| centre(Square::new(file, step.from.rank())));
    vec![vec![centre(step.from), king], vec![centre(step.to), rook]]
}

pub fn draw(game: &Chess, viewer: Option<Seat>) -> Drawing {
    let board = &game.board;
    let mut shapes = grid::coordinates((1..9).rev());
    for square in Square::ALL {
        let at = centre(square);
        shapes.push(Shape::Chequer { at, dark: BitBoard::DARK_SQUARES.has(square) });
        let piece = board.color_on(square).zip(board.piece_on(square));
        shapes.extend(piece.map(|(side, piece)| figure(at, side, piece)));
    }
    let mover = board.side_to_move();
    let can_promote = || game.legal_moves().iter().any(|step| step.promotion.is_some());
    if viewer == Some(seat(mover)) && can_promote() {
        shapes.extend(PROMOTIONS.map(|piece| figure(offer(piece), mover, piece)));
    }
    Drawing::new(10.0, 9.0, shapes)
}
