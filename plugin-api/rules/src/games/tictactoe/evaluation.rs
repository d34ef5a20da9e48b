//! Who is ahead, and which cells are worth searching.
//!
//! A window is `line` cells in a row. It is open to a seat while it holds none of the other's
//! marks, and is worth four times as much with each further mark.

use super::{DIRECTIONS, MAX_SIZE, Move, TicTacToe, columns};
use crate::{Game, Seat};

const WON: i32 = 1_000_000;
/// The side to move has a window that lacks one mark.
const ABOUT_TO_WIN: i32 = WON / 2;

pub fn lead(game: &TicTacToe, seat: Seat) -> i32 {
    let for_mover = match game.winner {
        Some(winner) if winner == game.turn => WON,
        Some(_) => -WON,
        None => match worth(game, game.turn) {
            (_, true) => ABOUT_TO_WIN,
            // The mover's windows count for more, as it is a mark ahead in filling them.
            (ours, false) => {
                (ours * 3 / 2 - worth(game, game.turn.other()).0).clamp(-WON / 4, WON / 4)
            }
        },
    };
    if seat == game.turn { for_mover } else { -for_mover }
}

/// The worth of the windows open to `seat`, and whether one of them lacks a single mark.
fn worth(game: &TicTacToe, seat: Seat) -> (i32, bool) {
    let size = game.size();
    let line = game.line();
    let ours = &game.marks[seat.index()];
    let theirs = &game.marks[seat.other().index()];
    let mut total = 0;
    let mut most = 0;
    for (down, right) in DIRECTIONS {
        // Bit c stands for the window whose leftmost column is c.
        let width = if right == 0 { 1 } else { line };
        let on_board = u32::MAX >> (MAX_SIZE - (size + 1 - width));
        let height = if down == 0 { 1 } else { line };
        for top in 0..=size - height {
            let cells = |rows: &[u32; MAX_SIZE], step: usize| {
                let shift = if right < 0 { line - 1 - step } else { step * right as usize };
                rows[top + step * down as usize] >> shift
            };
            let touched = |rows| (0..line).fold(0, |any, step| any | cells(rows, step));
            for left in columns(on_board & touched(ours) & !touched(theirs)) {
                let marks: u32 = (0..line).map(|step| cells(ours, step) >> left & 1).sum();
                total += weight(marks, line as u32);
                most = most.max(marks);
            }
        }
    }
    (total, most as usize == line - 1)
}

/// Long lines grow by a constant step until their last six marks, which keeps sums small.
fn weight(marks: u32, line: u32) -> i32 {
    let slow = line.saturating_sub(6);
    (marks.min(slow + 1) << (2 * marks.saturating_sub(slow + 1))) as i32
}

/// A winning cell if there is one, else the cells that block a win, else the free cells near a
/// mark (all free cells on a small board), from the centre outwards.
pub fn list_candidates(game: &TicTacToe, moves: &mut Vec<Move>) {
    let size = game.size();
    let middle = size / 2;
    let small = size <= 5;
    game.list_free(moves, |row| match game.filled {
        _ if small => u32::MAX,
        0 => u32::from(row == middle) << middle,
        _ => {
            let rows = row.saturating_sub(1)..size.min(row + 2);
            let taken = rows.fold(0, |any, near| any | game.taken(near));
            taken | taken << 1 | taken >> 1
        }
    });
    for seat in [game.turn, game.turn.other()] {
        if moves.iter().any(|&step| game.completes_line(seat, step)) {
            return moves.retain(|&step| game.completes_line(seat, step));
        }
    }
    debug_assert!(moves.iter().all(|&step| game.is_legal(step)));
    moves.sort_by_cached_key(|&step| {
        let (row, column) = game.coordinates(step);
        (2 * row).abs_diff(size - 1).pow(2) + (2 * column).abs_diff(size - 1).pow(2)
    });
}
