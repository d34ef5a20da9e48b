//! Which moves are worth a look, and in what order.

use super::{
    Tuning,
    position::{Position, Step, each, grown, jumps, neighbours},
};

/// A move and its worth in one number, so that the best of a list is its maximum.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ranked(i32);

impl Ranked {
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

/// Moves the best to the front. Most nodes try few moves, so this beats sorting.
#[inline(always)]
pub fn bring_best_forward(moves: &mut [Ranked]) -> Ranked {
    let mut best = moves[0];
    for other in &mut moves[1..] {
        (best, *other) = (Ranked(best.0.max(other.0)), Ranked(best.0.min(other.0)));
    }
    moves[0] = best;
    best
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

/// Calls `visit` with each move whose target is worth at least `least`, and with a guess at the
/// move's worth: 100 for each piece that it gains, less what it leaves open.
#[inline(always)]
pub fn for_each_move(
    position: &Position,
    tuning: &Tuning,
    least: i32,
    mut visit: impl FnMut(Step, i32),
) {
    let (near, threatened) = (grown(position.ours), grown(grown(position.theirs)));
    for to in each(position.reach()) {
        let captured = neighbours(to) & position.theirs;
        let mut worth = 200 * captured.count_ones() as i32;
        if near >> to & 1 == 1 {
            if worth + 100 + tuning.clone_bonus >= least {
                visit(Step::new(to, to), worth + 100 + tuning.clone_bonus);
            }
            worth -= tuning.needless_jump;
        }
        if worth < least {
            continue;
        }
        for from in each(jumps(to) & position.ours) {
            let exposed = (neighbours(from) & (position.ours | captured)).count_ones() as i32;
            let risk = exposed * (threatened >> from & 1) as i32;
            visit(Step::new(from, to), worth - risk * tuning.exposure);
        }
    }
}
