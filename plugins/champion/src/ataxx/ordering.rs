//! The order of moves within a search: the list, and what has cut lately.

use super::{Tuning, position::Step};

/// A move and its worth in one number, so that the best of a list is its maximum.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ranked(i32);

impl Ranked {
    /// Below every move.
    pub const NONE: Ranked = Ranked(i32::MIN);
    /// Above every move.
    pub const TOP: Ranked = Ranked(i32::MAX);

    #[inline(always)]
    pub fn new(step: Step, worth: i32) -> Ranked {
        Ranked(worth << Step::BITS | i32::from(step.0))
    }

    #[inline(always)]
    pub fn step(self) -> Step {
        Step::unpack(self.0 as u64)
    }

    #[inline(always)]
    pub fn worth(self) -> i32 {
        self.0 >> Step::BITS
    }
}

/// A list is padded with [`Ranked::NONE`] to a multiple of this, so that it is read by the vector.
pub const LANES: usize = 16;

/// The best move of a padded list that ranks below `last`. Most nodes try few moves, so this
/// beats sorting.
#[inline(always)]
pub fn best_below(moves: &[Ranked], last: Ranked) -> Option<Ranked> {
    let mut lanes = [Ranked::NONE.0; LANES];
    for chunk in moves.as_chunks::<LANES>().0 {
        for (best, other) in lanes.iter_mut().zip(chunk) {
            *best = (*best).max(if other.0 < last.0 { other.0 } else { Ranked::NONE.0 });
        }
    }
    Some(Ranked(lanes.into_iter().fold(i32::MIN, i32::max))).filter(|&best| best != Ranked::NONE)
}

/// How often each move of each side has caused a cut lately, alone and after each last target.
pub struct History {
    by_move: [[[i16; 64]; 64]; 2],
    by_reply: [[[i16; 64]; 64]; 2],
}

/// Whose move it is, and where the other side just landed.
#[derive(Clone, Copy)]
pub struct Context {
    pub side: usize,
    pub last: Step,
}

impl History {
    const MOST: i32 = 8192;

    pub fn new() -> Box<History> {
        Box::new(History { by_move: [[[0; 64]; 64]; 2], by_reply: [[[0; 64]; 64]; 2] })
    }

    #[inline(always)]
    pub fn worth(&self, Context { side, last }: Context, step: Step, tuning: &Tuning) -> i32 {
        let alone = self.by_move[side % 2][step.to()][step.from()];
        let reply = self.by_reply[side % 2][last.to()][step.to()];
        ((i32::from(alone) + i32::from(reply)) * tuning.history_weight) >> 10
    }

    /// Credits the move that cut, and debits those tried before it.
    #[inline(always)]
    pub fn record(&mut self, context: Context, depth: i32, cut: Step, failed: &[Ranked]) {
        let credit = (depth * 160).min(1400);
        self.adjust(context, cut, credit);
        for ranked in failed {
            self.adjust(context, ranked.step(), -credit);
        }
    }

    /// A count moves less the nearer it is to its limit, so old results fade.
    #[inline(always)]
    fn adjust(&mut self, Context { side, last }: Context, step: Step, credit: i32) {
        let alone = &mut self.by_move[side % 2][step.to()][step.from()];
        for count in [alone, &mut self.by_reply[side % 2][last.to()][step.to()]] {
            *count += (credit - i32::from(*count) * credit.abs() / History::MOST) as i16;
        }
    }
}

#[cfg(test)]
mod tests {
    use hotbout_api::Rng;

    use super::*;

    #[test]
    fn a_padded_list_comes_out_sorted() {
        let mut rng = Rng::new(1);
        for count in 0..70 {
            let ranked = |step| Ranked::new(Step(step), rng.below(9) as i32 - 4);
            let mut moves: Vec<_> = (0..count).map(ranked).collect();
            let mut padded = moves.clone();
            padded.resize(moves.len().next_multiple_of(LANES), Ranked::NONE);
            moves.sort_by(|one, other| other.cmp(one));
            let next = |&last: &Ranked| best_below(&padded, last);
            assert!(std::iter::successors(next(&Ranked::TOP), next).eq(moves));
        }
    }
}
