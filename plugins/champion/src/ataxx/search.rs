//! Principal-variation search.
//!
//! Pruning never returns a proven score, and never skips a move while all moves so far lose. So
//! a win or loss that the search reports is exact, and an ending is solved once it is deep enough.

use hotbout_api::search::{Budget, Spent};

use super::{
    Tuning,
    ending::{Line, MAX_PLY},
    features::{Planes, Summary},
    network::{Accumulator, Network},
    ordering::{self, Context, History, Ranked},
    position::{Position, Step},
    simd::Simd,
};
use crate::{
    score::{PROVEN, WIN, is_proven},
    table::{Bound, Entry, Table},
};

/// One search from one root.
pub struct Search<'a, S> {
    pub simd: S,
    pub network: &'a Network,
    pub tuning: Tuning,
    pub table: &'a mut Table,
    pub history: &'a mut History,
    pub budget: Budget,
    pub line: Line,
    pub root_side: usize,
    /// The root's best move so far, which stands even if the budget ends within an iteration.
    pub best: Step,
    /// The moves of each node on the current line, one list after another.
    pub moves: Vec<Ranked>,
}

/// What is asked about a position.
#[derive(Clone, Copy)]
struct Query {
    depth: i32,
    ply: i32,
    alpha: i32,
    beta: i32,
    last: Step,
}

/// A position whose moves are being searched.
struct Node<'a> {
    position: &'a Position,
    /// The accumulators that the children start from: their mover's, then the other side's.
    bases: [&'a Accumulator; 2],
    query: Query,
    is_principal: bool,
    context: Context,
    tried: i32,
    score: i32,
    best: Step,
}

impl<S: Simd> Search<'_, S> {
    /// The root's score at `depth`: exact between `alpha` and `beta`, and a bound outside.
    pub fn root(
        &mut self,
        root: &Position,
        depth: i32,
        [alpha, beta]: [i32; 2],
    ) -> Result<i32, Spent> {
        let planes = Planes::of_position(root);
        let [ours, theirs] = [planes, planes.swapped()].map(|side| self.network.accumulate(side));
        self.moves.clear();
        self.score(root, [&ours, &theirs], Query { depth, ply: 0, alpha, beta, last: Step::PASS })
    }

    /// The one call that recurses. All else is inlined into it, to use the processor's instructions.
    #[inline(always)]
    fn score(
        &mut self,
        position: &Position,
        bases: [&Accumulator; 2],
        query: Query,
    ) -> Result<i32, Spent> {
        let simd = self.simd;
        simd.run(
            #[inline(always)]
            || self.visit(position, bases, query),
        )
    }

    #[inline(always)]
    fn visit(
        &mut self,
        position: &Position,
        bases: [&Accumulator; 2],
        mut query: Query,
    ) -> Result<i32, Spent> {
        let Query { depth, ply, alpha, beta, last } = query;
        self.budget.visit()?;
        if let Some(score) = self.line.enter(position, ply) {
            return Ok(score);
        }
        let (key, planes) = (position.key(), Planes::of_position(position));
        if depth > 0 {
            self.simd.prefetch(self.table.word(key));
        }
        let (ours, summary) =
            (self.network.advance(self.simd, bases[0], planes), Summary::of(position));
        let evaluation = self.line.fade(position, self.network.score(self.simd, &ours, &summary));
        if depth <= 0 || ply >= MAX_PLY {
            return Ok(evaluation);
        }

        let (entry, is_principal) = (self.table.probe(key, ply), beta - alpha > 1);
        if !is_principal && let Some(score) = self.shortcut(position, query, entry, evaluation) {
            return Ok(score);
        }
        // A position that no earlier iteration reached is unlikely to matter.
        query.depth -= i32::from(entry.is_none() && depth >= 4 && ply > 0);

        let theirs = self.network.advance(self.simd, bases[1], planes.swapped());
        let hint =
            if ply == 0 { self.best } else { entry.map_or(Step::PASS, |entry| Step(entry.step)) };
        let context = Context { side: self.root_side + ply as usize, last };
        let bases = [&theirs, &ours];
        let mut node = Node {
            position,
            bases,
            query,
            is_principal,
            context,
            tried: 0,
            score: -WIN,
            best: hint,
        };
        self.expand(&mut node, hint, summary.gain)?;

        let bound = Bound::of(node.score, alpha, beta);
        if !(is_proven(node.score) && self.line.depends_on_path(position, ply)) {
            let entry = Entry { step: node.best.0, score: node.score, depth: query.depth, bound };
            self.table.store(key, ply, entry);
        }
        Ok(node.score)
    }

    /// A score that makes a search needless: a stored one, or an evaluation far from the window.
    #[inline(always)]
    fn shortcut(
        &self,
        position: &Position,
        query: Query,
        entry: Option<Entry>,
        evaluation: i32,
    ) -> Option<i32> {
        let Query { depth, ply, beta, .. } = query;
        let mut estimate = evaluation;
        if let Some(entry) = entry.filter(|_| !self.line.depends_on_path(position, ply)) {
            if (entry.depth >= depth || is_proven(entry.score)) && entry.settles(beta) {
                return Some(entry.score);
            } else if !is_proven(entry.score) && entry.settles(evaluation) {
                estimate = entry.score;
            }
        }
        if depth > self.tuning.margin_depth || is_proven(beta) {
            return None;
        }
        let per_ply =
            if estimate >= beta { self.tuning.ahead_margin } else { self.tuning.behind_margin };
        let growth = depth * self.tuning.margin_growth / 10;
        let margin =
            depth * (per_ply + growth + per_free_square(self.tuning.ending_margin, position));
        ((estimate - beta).abs() > margin).then_some((estimate + beta) >> 1)
    }

    /// Searches the hinted move, then the likely moves, and the rest only if all of those lose.
    #[inline(always)]
    fn expand(&mut self, node: &mut Node, hint: Step, gain: i32) -> Result<(), Spent> {
        let Query { depth, ply, beta, .. } = node.query;
        if node.position.reach() == 0 {
            // A pass is forced, so it costs no depth.
            node.query.depth += 1;
            return self.try_move(node, Step::PASS, 0);
        }
        if node.position.allows(hint) {
            self.try_move(node, hint, 0)?;
            if node.score >= beta {
                self.history.record(node.context, depth, hint, &[]);
                return Ok(());
            }
        }
        let Tuning { slack, slack_per_ply, ending_slack, .. } = self.tuning;
        let slack = slack + slack_per_ply * depth + per_free_square(ending_slack, node.position);
        for least in [if ply == 0 { -WIN } else { 100 * gain - slack }, -WIN] {
            let first = self.list(node, hint, least);
            self.try_list(node, first)?;
            self.moves.truncate(first);
            if node.score >= beta.min(-PROVEN) {
                break;
            }
        }
        Ok(())
    }

    /// Adds the node's moves to the stack, and says where they start.
    #[inline(always)]
    fn list(&mut self, node: &Node, hint: Step, least: i32) -> usize {
        let (first, position) = (self.moves.len(), node.position);
        ordering::for_each_move(
            position,
            &self.tuning,
            least,
            #[inline(always)]
            |step, worth| {
                if step != hint {
                    let worth = worth + self.history.worth(node.context, step, &self.tuning);
                    self.moves.push(Ranked::new(step, worth));
                }
            },
        );
        if node.query.depth >= self.tuning.network_depth {
            for ranked in &mut self.moves[first..] {
                let next = position.after(ranked.step());
                let windows =
                    self.network.advance(self.simd, node.bases[0], Planes::of_position(&next));
                let score = -self.network.score(self.simd, &windows, &Summary::of(&next));
                *ranked = Ranked::new(ranked.step(), score + ranked.worth() / 4);
            }
        }
        first
    }

    #[inline(always)]
    fn try_list(&mut self, node: &mut Node, first: usize) -> Result<(), Spent> {
        let Query { depth, ply, beta, .. } = node.query;
        let enough = (self.tuning.late_moves + self.tuning.late_growth * depth * depth) / 10;
        for index in first..self.moves.len() {
            if node.tried >= enough && node.score >= -PROVEN && ply > 0 {
                break;
            }
            let ranked = ordering::bring_best_forward(&mut self.moves[index..]);
            let reduction = self.reduction(node, self.moves[first].worth() - ranked.worth());
            self.try_move(node, ranked.step(), reduction)?;
            if node.score >= beta {
                self.history.record(node.context, depth, ranked.step(), &self.moves[first..index]);
                break;
            }
        }
        Ok(())
    }

    /// The plies to take off the next move, whose order trails the first by `trailing`.
    #[inline(always)]
    fn reduction(&self, node: &Node, trailing: i32) -> i32 {
        let (tuning, depth) = (&self.tuning, node.query.depth);
        let lateness = tenths_of_ln(depth) * tenths_of_ln(node.tried + 1);
        let growth = lateness * tuning.reduction_growth + trailing * tuning.trailing_reduction;
        let relief = i32::from(node.is_principal) * tuning.principal_relief;
        ((tuning.reduction + growth / 100 - relief) / 100).min(depth - 2).max(0)
    }

    /// A move after the first is only tested for being better, and searched again if it is.
    #[inline(always)]
    fn try_move(&mut self, node: &mut Node, step: Step, reduction: i32) -> Result<(), Spent> {
        let Query { depth, ply, alpha, beta, .. } = node.query;
        let next = node.position.after(step);
        let full = Query { depth: depth - 1, ply: ply + 1, alpha: -beta, beta: -alpha, last: step };
        let scout = Query { alpha: -alpha - 1, ..full };
        let mut score = WIN;
        if node.tried > 0 && reduction > 0 {
            score =
                -self.score(&next, node.bases, Query { depth: full.depth - reduction, ..scout })?;
        }
        if score > alpha && node.tried > 0 && node.is_principal && depth > 1 {
            score = -self.score(&next, node.bases, scout)?;
        }
        if score > alpha {
            score = -self.score(&next, node.bases, full)?;
        }
        node.tried += 1;
        node.score = node.score.max(score);
        if score > alpha {
            (node.query.alpha, node.best) = (score, step);
            self.best = if ply == 0 { step } else { self.best };
        }
        Ok(())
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
