//! How much of the tree is left out: the formulas that the parameters go into.

use super::{Tuning, position::Position};

/// What is known about a move before it is searched.
pub struct Prospect {
    /// The moves that were searched before it.
    pub tried: i32,
    /// How far its worth is below the greatest.
    pub trailing: i32,
    /// How far the node's evaluation is below alpha.
    pub deficit: i32,
    pub is_principal: bool,
    pub should_cut: bool,
}

impl Tuning {
    /// How far from `beta` an estimate must be to stand for a search to `depth`.
    #[inline(always)]
    pub(super) fn margin(&self, position: &Position, depth: i32, estimate: i32, beta: i32) -> i32 {
        let per_ply = if estimate >= beta { self.ahead_margin } else { self.behind_margin }
            + depth * self.margin_growth / 10
            + beta.abs() * self.lead_margin / 1000
            + per_free_square(self.ending_margin, position);
        depth * per_ply + (depth - self.margin_depth).max(0).pow(2) * self.deep_margin
    }

    /// How many moves deserve a search to `depth`, and how far their worth may trail the greatest.
    #[inline(always)]
    pub(super) fn breadth(&self, position: &Position, depth: i32) -> (i32, i32) {
        let slack = self.slack + self.slack_per_ply * depth;
        let moves = (self.late_moves + self.late_growth * depth * depth) / 10;
        (moves, slack + per_free_square(self.ending_slack, position))
    }

    /// The plies to take off a move's search to `depth`.
    #[inline(always)]
    pub(super) fn plies_off(&self, depth: i32, step: Prospect) -> i32 {
        let lateness = tenths_of_ln(depth) * tenths_of_ln(step.tried + 1);
        let growth = lateness * self.reduction_growth
            + step.trailing * self.trailing_reduction
            + step.deficit.clamp(-200, 200) * self.deficit_reduction;
        let kind = i32::from(step.should_cut) * self.cut_reduction
            - i32::from(step.is_principal) * self.principal_relief;
        ((self.reduction + growth / 100 + kind) / 100).min(depth - 2).max(0)
    }
}

#[inline(always)]
fn per_free_square(amount: i32, position: &Position) -> i32 {
    amount / position.empty.count_ones().max(1) as i32
}

/// Ten times the natural logarithm, from a table so that every machine agrees.
#[inline(always)]
fn tenths_of_ln(number: i32) -> i32 {
    const TENTHS: [u8; 32] = [
        0, 0, 7, 11, 14, 16, 18, 19, 21, 22, 23, 24, 25, 26, 26, 27, 28, 28, 29, 29, 30, 30, 31,
        31, 32, 32, 33, 33, 33, 34, 34, 34,
    ];
    TENTHS[(number as usize).min(31)].into()
}
