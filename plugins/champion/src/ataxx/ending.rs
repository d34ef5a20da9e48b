//! How a line ends, exactly as the game's rules say.

use hotbout_api::games::ataxx::{Ataxx, HALFMOVE_CAP, PLY_CAP, Rules};

use super::position::{Position, neighbours};
use crate::score::WIN;

/// The search goes no further from the root than this.
pub const MAX_PLY: i32 = 120;

/// The rules, and the positions that led to the node in hand.
pub struct Line {
    rules: Rules,
    /// The mover's pieces at each ply, and the other side's: the game's, then the search's.
    seen: Vec<[u64; 2]>,
    root: usize,
    /// The ply at which Porto's rules count the pieces.
    last_ply: i32,
}

impl Line {
    pub fn new(game: &Ataxx) -> Line {
        let board = game.board();
        let root = game.history().len();
        let played = 2 * (i32::from(board.fullmove()) - 1) + i32::from(board.turn().0);
        let earlier = game.history().iter().enumerate().map(|(index, pieces)| {
            let mover = (board.turn().index() + root - index) % 2;
            [pieces[mover].bits(), pieces[1 - mover].bits()]
        });
        let seen = earlier.chain([[0; 2]; MAX_PLY as usize + 1]).collect();
        Line { rules: game.rules(), seen, root, last_ply: PLY_CAP as i32 - played }
    }

    /// Notes the position at `ply`, and gives its score if the result is certain.
    #[inline(always)]
    pub fn enter(&mut self, position: &Position, ply: i32) -> Option<i32> {
        let rules = self.rules;
        let counted = position.lead().signum() * (WIN - ply);
        match rules {
            _ if position.is_settled() => Some(counted),
            Rules::Uai if position.halfmove >= HALFMOVE_CAP.into() => Some(0),
            Rules::Porto if self.repeats(position, ply) || ply >= self.last_ply => Some(counted),
            _ => (ply > 0 && wins_by_filling(position)).then_some(WIN - ply - 1),
        }
    }

    /// Whether a cap or a repetition is so near that the score depends on the way here.
    #[inline(always)]
    pub fn depends_on_path(&self, position: &Position, ply: i32) -> bool {
        match self.rules {
            Rules::Uai => position.halfmove + 20 >= HALFMOVE_CAP.into(),
            Rules::Porto => position.halfmove >= 4 || ply + 20 >= self.last_ply,
        }
    }

    /// Draws an evaluation towards 0 as the half-move rule nears, so that the leader makes progress.
    #[inline(always)]
    pub fn fade(&self, position: &Position, evaluation: i32) -> i32 {
        match self.rules {
            Rules::Uai => evaluation * (128 - position.halfmove as i32) / 128,
            Rules::Porto => evaluation,
        }
    }

    #[inline(always)]
    fn repeats(&mut self, position: &Position, ply: i32) -> bool {
        let now = self.root + ply as usize;
        let pieces = [position.ours, position.theirs];
        self.seen[now] = pieces;
        let since_clone = &self.seen[now.saturating_sub(position.halfmove as usize)..now];
        let same_side = since_clone.iter().rev().skip(1).step_by(2);
        since_clone.len() >= 8 && same_side.filter(|&&old| old == pieces).count() >= 2
    }
}

/// Whether the mover can clone to the last free square and be ahead.
#[inline(always)]
fn wins_by_filling(position: &Position) -> bool {
    position.empty.is_power_of_two() && {
        let around = neighbours(position.empty.trailing_zeros() as usize);
        let gain = 1 + 2 * (around & position.theirs).count_ones() as i32;
        around & position.ours != 0 && position.lead() + gain > 0
    }
}
