//! Moves as UCI writes them, which differ from the board's own only in standard castling.

use cozy_chess::{Board, File, Piece, Rank, Square, get_pawn_attacks};

use super::{Chess, Setup};

/// What a pawn may become. The place of each is part of a move's code.
pub const PROMOTIONS: [Piece; 4] = [Piece::Queen, Piece::Rook, Piece::Bishop, Piece::Knight];

/// A move, as UCI writes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The square that the piece leaves.
    pub from: Square,
    /// The square that it reaches; for castling in Chess960, the rook's.
    pub to: Square,
    /// What a pawn becomes.
    pub promotion: Option<Piece>,
}

impl Move {
    pub(super) fn code(self) -> u32 {
        let place = PROMOTIONS.iter().position(|&piece| Some(piece) == self.promotion);
        let promotion = place.map_or(0, |place| place as u32 + 1);
        self.from as u32 + 64 * self.to as u32 + 4096 * promotion
    }

    pub(super) fn from_code(code: u32) -> Option<Move> {
        let code = code as usize;
        let promotion = match code / 4096 {
            0 => None,
            number => Some(*PROMOTIONS.get(number - 1)?),
        };
        Some(Move { from: Square::index(code % 64), to: Square::index(code / 64 % 64), promotion })
    }
}

impl Chess {
    /// A move as [`Chess::board`] takes it.
    pub fn to_board(&self, Move { from, mut to, promotion }: Move) -> cozy_chess::Move {
        let is_long_king_move = self.board.pieces(Piece::King).has(from)
            && (from.file() as u8).abs_diff(to.file() as u8) == 2;
        if self.setup == Setup::Standard && is_long_king_move {
            to = Square::new(if to.file() > from.file() { File::H } else { File::A }, to.rank());
        }
        cozy_chess::Move { from, to, promotion }
    }

    /// A move of [`Chess::board`] as the game takes it.
    pub fn to_uci(&self, step: cozy_chess::Move) -> Move {
        let cozy_chess::Move { from, mut to, promotion } = step;
        if self.setup == Setup::Standard && is_castling(&self.board, step) {
            to = Square::new(if to.file() > from.file() { File::G } else { File::C }, to.rank());
        }
        Move { from, to, promotion }
    }
}

pub fn is_castling(board: &Board, step: cozy_chess::Move) -> bool {
    let side = board.side_to_move();
    board.colored_pieces(side, Piece::Rook).has(step.to) && board.king(side) == step.from
}

/// The square on which a pawn can lawfully be taken en passant.
pub fn en_passant_target(board: &Board) -> Option<Square> {
    let side = board.side_to_move();
    let to = Square::new(board.en_passant()?, Rank::Sixth.relative_to(side));
    let pawns = get_pawn_attacks(to, !side) & board.colored_pieces(side, Piece::Pawn);
    let can_take = |from| board.is_legal(cozy_chess::Move { from, to, promotion: None });
    pawns.into_iter().any(can_take).then_some(to)
}

pub fn perft(board: &Board, depth: u32) -> u64 {
    if depth == 0 {
        return 1;
    }
    let below = |step| {
        let mut next = board.clone();
        next.play_unchecked(step);
        perft(&next, depth - 1)
    };
    let mut leaves = 0;
    board.generate_moves(|group| {
        leaves += if depth == 1 { group.len() as u64 } else { group.into_iter().map(below).sum() };
        false
    });
    leaves
}
