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
    ordering::{self, Context, History, LANES, Ranked},
    position::{Position, Step},
    selectivity::Prospect,
    simd::Simd,
};
use crate::{
    score::{PROVEN, WIN, is_proven},
    table::{Bound, Entry, TranspositionTable},
};

/// The root tries as many moves as a node that is this much deeper.
const ROOT_BREADTH: i32 = 3;

/// One search from one root.
pub struct Search<'a, S> {
    pub simd: S,
    pub network: &'a Network,
    pub tuning: Tuning,
    pub table: &'a mut TranspositionTable,
    pub history: &'a mut History,
    pub budget: Budget,
    pub line: Line,
    pub root_side: usize,
    /// The depth of the iteration in hand.
    pub depth: i32,
    /// The root's best move so far, which stands even if the budget ends within an iteration.
    pub best: Step,
    /// The nodes that the root has spent on each target square.
    pub efforts: [u64; 64],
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
    /// Whether a cut is expected here.
    should_cut: bool,
}

/// A position whose moves are being searched.
#[derive(Clone, Copy)]
struct Node<'a> {
    position: &'a Position,
    /// The accumulators that the children start from: their mover's, then the other side's.
    bases: [&'a Accumulator; 2],
    query: Query,
    is_principal: bool,
    context: Context,
    /// How far the evaluation is below alpha.
    deficit: i32,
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
        self.depth = depth;
        self.score(
            root,
            [&ours, &theirs],
            Query { depth, ply: 0, alpha, beta, last: Step::PASS, should_cut: false },
        )
    }

    /// The percentage of all nodes so far that went to the best move's target.
    pub fn effort_on_best(&self) -> i32 {
        (100 * self.efforts[self.best.to()] / self.budget.visited().max(1)) as i32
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
        let Query { depth, ply, alpha, beta, last, .. } = query;
        self.budget.visit()?;
        if let Some(score) = self.line.enter(position, ply) {
            return Ok(score);
        }
        let key = position.key();
        let planes = Planes::of_position(position);
        if depth > 0 {
            self.simd.prefetch(self.table.word(key));
        }
        let ours = self.network.advance(self.simd, bases[0], planes);
        let summary = Summary::of(position);
        let evaluation = self.line.fade(position, self.network.score(self.simd, &ours, &summary));
        if depth <= 0 || ply >= MAX_PLY {
            return Ok(evaluation);
        }

        let entry = self.table.probe(key, ply);
        let is_principal = beta - alpha > 1;
        if !is_principal && let Some(score) = self.shortcut(position, query, entry, evaluation) {
            return Ok(score);
        }
        // A position that no earlier iteration reached is unlikely to matter.
        query.depth -= i32::from(entry.is_none() && depth >= self.tuning.unseen_depth && ply > 0);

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
            deficit: alpha - evaluation,
            tried: 0,
            score: -WIN,
            best: hint,
        };
        self.expand(&mut node, hint, entry)?;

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
        let margin = self.tuning.margin(position, depth, estimate, beta);
        (!is_proven(beta) && (estimate - beta).abs() > margin).then_some((estimate + beta) >> 1)
    }

    /// Searches the hinted move, then the likely moves, and the rest only if all of those lose.
    #[inline(always)]
    fn expand(&mut self, node: &mut Node, hint: Step, entry: Option<Entry>) -> Result<(), Spent> {
        let Query { depth, beta, .. } = node.query;
        if node.position.reach() == 0 {
            // A pass is forced, so it costs no depth.
            return self.try_move(node, Step::PASS, depth);
        }
        if node.position.allows(hint) {
            let mut is_singular = false;
            if let Some(bar) = self.bar(node.query, entry) {
                let query = Query { depth: depth / 2, alpha: bar - 1, beta: bar, ..node.query };
                let mut rivals = Node { query, is_principal: false, tried: 1, ..*node };
                self.try_others(&mut rivals, hint)?;
                is_singular = rivals.score < bar;
                if !is_singular && bar >= beta {
                    // Two moves seem to cut, so one surely does.
                    node.score = bar;
                    return Ok(());
                }
            }
            self.try_move(node, hint, depth - 1 + i32::from(is_singular))?;
            if node.score >= beta {
                self.history.record(node.context, depth, hint, &[]);
                return Ok(());
            }
        }
        self.try_others(node, hint)
    }

    /// The stored move gains a ply unless another reaches this. None if that is not worth asking.
    #[inline(always)]
    fn bar(&self, Query { depth, ply, beta, .. }: Query, entry: Option<Entry>) -> Option<i32> {
        let entry =
            entry.filter(|entry| entry.depth >= depth - 3 && entry.bound != Bound::Upper)?;
        let is_deep = depth >= self.tuning.singular_depth && (1..2 * self.depth).contains(&ply);
        let bar = entry.score - depth * self.tuning.singular_margin / 10;
        (is_deep && ![entry.score, beta, bar].into_iter().any(is_proven)).then_some(bar)
    }

    #[inline(always)]
    fn try_others(&mut self, node: &mut Node, hint: Step) -> Result<(), Spent> {
        let Query { depth, ply, beta, should_cut, .. } = node.query;
        let (enough, slack) =
            self.tuning.breadth(node.position, depth + if ply == 0 { ROOT_BREADTH } else { 0 });
        let first = self.moves.len();
        let most = self.list(node, hint);
        // The moves that fail are put after the list.
        let end = self.moves.len();
        let mut last = Ranked::TOP;
        while let Some(ranked) = ordering::best_below(&self.moves[first..end], last) {
            let Node { tried, deficit, is_principal, .. } = *node;
            let trailing = most - ranked.worth();
            if (tried >= enough || trailing > slack) && node.score >= -PROVEN {
                break;
            }
            let prospect = Prospect { tried, trailing, deficit, is_principal, should_cut };
            self.try_move(node, ranked.step(), depth - 1 - self.tuning.plies_off(depth, prospect))?;
            if node.score >= beta {
                self.history.record(node.context, depth, ranked.step(), &self.moves[end..]);
                break;
            }
            self.moves.push(ranked);
            last = ranked;
        }
        self.moves.truncate(first);
        Ok(())
    }

    /// Stacks a padded list of the node's moves but `hint`, and gives the greatest worth of any.
    #[inline(always)]
    fn list(&mut self, node: &Node, hint: Step) -> i32 {
        let mut most = -WIN;
        let first = self.moves.len();
        self.network.for_each_move(
            Planes::of_position(node.position),
            #[inline(always)]
            |step, worth| {
                let worth = worth + self.history.worth(node.context, step, &self.tuning);
                most = most.max(worth);
                if step != hint {
                    self.moves.push(Ranked::new(step, worth));
                }
            },
        );
        let end = first + (self.moves.len() - first).next_multiple_of(LANES);
        self.moves.extend_from_slice(&[Ranked::NONE; LANES]);
        self.moves.truncate(end);
        most
    }

    /// Searches a move with `left` plies after it. A move after the first is only tested for being
    /// better, and searched again in full if it is.
    #[inline(always)]
    fn try_move(&mut self, node: &mut Node, step: Step, left: i32) -> Result<(), Spent> {
        let Query { depth, ply, alpha, beta, .. } = node.query;
        let next = node.position.after(step);
        let full = Query {
            depth: left.max(depth - 1),
            ply: ply + 1,
            alpha: -beta,
            beta: -alpha,
            last: step,
            should_cut: !node.is_principal && !node.query.should_cut,
        };
        let scout = Query { alpha: -alpha - 1, should_cut: true, ..full };
        let mut score = WIN;
        let visited = self.budget.visited();
        if node.tried > 0 && left < full.depth {
            score = -self.score(&next, node.bases, Query { depth: left, ..scout })?;
        }
        if score > alpha && node.tried > 0 && node.is_principal && depth > 1 {
            score = -self.score(&next, node.bases, scout)?;
        }
        if score > alpha {
            score = -self.score(&next, node.bases, full)?;
        }
        if ply == 0 {
            self.efforts[step.to()] += self.budget.visited() - visited;
        }
        node.tried += 1;
        node.score = node.score.max(score);
        if score > alpha {
            node.query.alpha = score;
            node.best = step;
            self.best = if ply == 0 { step } else { self.best };
        }
        Ok(())
    }
}
