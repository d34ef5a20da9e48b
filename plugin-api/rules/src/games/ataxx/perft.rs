//! A fast perft: the last two plies are counted, not played.

use super::{Ataxx, Board, HALFMOVE_CAP, Move, PLY_CAP, Rules, Square, Squares};
use crate::Game;

pub fn perft(game: &Ataxx, depth: u32) -> u64 {
    // Only an ending before the last ply changes the count, and a third occurrence needs 8 plies.
    let pieces_decide = match game.rules {
        Rules::Uai => u32::from(game.board.halfmove).saturating_add(depth) <= HALFMOVE_CAP.into(),
        Rules::Porto => {
            game.history.len() + depth as usize <= 8 && game.plies_played() + depth <= PLY_CAP
        }
    };
    if depth == 0 || (pieces_decide && game.forfeited.is_none()) {
        return count(&game.board, depth);
    }
    game.legal_moves().into_iter().map(|step| perft(&game.after(step), depth - 1)).sum()
}

/// Perft where the pieces alone can end the game.
fn count(board: &Board, depth: u32) -> u64 {
    let mut total = 0;
    match depth {
        0 => total = 1,
        _ if board.is_settled() => {}
        1 => board.for_each_move(|_| total += 1),
        2 if !board.allows(Move::Pass) => total = count_two_plies(board),
        _ => board.for_each_move(|step| total += count(&board.after(step), depth - 1)),
    }
    total
}

/// Counts the replies to every move by correcting the opponent's present count of jumps.
///
/// All moves to one square capture the same pieces, so they share most of the correction. A jump
/// differs from the clone only in the square that it frees.
fn count_two_plies(board: &Board) -> u64 {
    let ours = board.ours();
    let theirs = board.theirs();
    let empty = board.empty();
    let mut jumps_from = [0; 64];
    let mut all_jumps = 0;
    for piece in theirs {
        jumps_from[piece.index()] = (piece.jumps() & empty).len();
        all_jumps += jumps_from[piece.index()];
    }

    let clones = ours.grown();
    let mut total = 0;
    for to in board.reach(board.turn) {
        let captured = to.neighbours() & theirs;
        let left = theirs ^ captured;
        let free = empty ^ to.alone();
        let beside = left.grown();
        let lost: u32 = captured.into_iter().map(|piece| jumps_from[piece.index()]).sum();
        let replies = all_jumps - lost - jumpers(to, left) + (beside & free).len();
        let mut add = |step: Move, replies: u32| match replies {
            0 => total += count(&board.after(step), 1),
            _ => total += u64::from(replies),
        };
        if clones.contains(to) {
            add(Move::Clone(to), replies);
        }
        for from in to.jumps() & ours {
            let freed = jumpers(from, left) + u32::from(beside.contains(from));
            add(Move::Jump { from, to }, replies + freed);
        }
    }
    total
}

/// How many of `pieces` are a jump away from `square`.
#[inline]
fn jumpers(square: Square, pieces: Squares) -> u32 {
    (square.jumps() & pieces).len()
}
