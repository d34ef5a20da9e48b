//! Principal-variation search over the shapes, in which answers to threats cost little depth.

use hotbout_api::search::Spent;

use super::{
    cell::Cell,
    judge::{self, LOGIT},
    shape::Threat,
    situation::{Situation, defences},
    state::Search,
    threats::Attack,
};
use crate::{
    score::{PROVEN, WIN, is_proven},
    table::{Bound, Entry},
};

/// Depth is counted in halves of a ply.
const PLY: i32 = 2;
const MAX_PLY: i32 = 100;
/// With no more free cells than this, every move is searched in full.
const FEW_CELLS: usize = 12;
/// The most fours in a row that are tried where the main search ends.
const FOURS: i32 = 10;
/// A node is cut if its evaluation is above beta by this for each half ply of depth.
const AHEAD: i32 = 75;
/// A node gets only a search for fours if it is below beta by this for each half ply.
const BEHIND: i32 = 190;
/// No evaluation is further from 0 than this.
const MOST: i32 = 10_000;

impl Search<'_> {
    /// Searches a ply deeper each time, until the result is known or the budget ends. Gives the
    /// score of the last depth that was searched in full.
    pub fn deepen(&mut self) -> Option<i32> {
        let mut known = None;
        let last = self.budget.keep_to_depth().map_or(MAX_PLY, |plies| MAX_PLY.min(plies as i32));
        for plies in 1..=last.min(self.grid.free as i32) {
            let Ok(score) = self.score(plies * PLY, 0, -WIN, WIN) else { break };
            known = Some(score);
            if is_proven(score) {
                break;
            }
        }
        known
    }

    fn evaluate(&self) -> i32 {
        let plain = self.grid.evaluation();
        let judged = self.judge.map(|judge| {
            let hidden = judge.hidden(judge::inputs(&self.grid));
            (LOGIT * judge.output(hidden, plain as f32 / LOGIT)) as i32
        });
        judged.unwrap_or(plain).clamp(-MOST, MOST)
    }

    fn score(&mut self, depth: i32, ply: i32, alpha: i32, beta: i32) -> Result<i32, Spent> {
        self.budget.visit()?;
        let situation = Situation::of(&self.grid);
        match situation {
            Situation::Wins(_, plies) => return Ok(WIN - ply - plies),
            Situation::Loses(_) => return Ok(ply + 2 - WIN),
            _ if self.grid.worth(0) + self.grid.worth(1) == 0 => return Ok(0),
            _ if ply >= MAX_PLY => return Ok(self.evaluate()),
            Situation::Blocks(cell) => {
                return Ok(
                    -self.with_mark(cell, |search| search.score(depth, ply + 1, -beta, -alpha))?
                );
            }
            _ => {}
        }
        let key = self.grid.key.rotate_left(self.grid.mover as u32);
        let entry = self.table.probe(key, ply);
        let is_principal = beta - alpha > 1;
        if let Some(entry) = entry
            && !is_principal
            && (entry.depth >= depth || is_proven(entry.score))
            && entry.settles(beta)
        {
            return Ok(entry.score);
        }
        if let Situation::Free = situation {
            let evaluation = self.evaluate();
            let may_prune = !is_principal && !is_proven(beta) && self.grid.free > FEW_CELLS;
            if depth <= 0 || may_prune && evaluation + BEHIND * depth < beta {
                return Ok(if evaluation < beta && self.wins_by_fours()? {
                    WIN - ply - 2 * FOURS
                } else {
                    evaluation
                });
            } else if may_prune && evaluation - AHEAD * depth >= beta {
                return Ok(evaluation);
            }
        }
        let hint = if ply == 0 { self.best } else { entry.map(|entry| entry.step.into()) };
        let (score, best) = self.expand(situation, hint, depth, ply, [alpha, beta])?;
        let bound = Bound::of(score, alpha, beta);
        self.table.store(key, ply, Entry { step: best as u16, score, depth: depth.max(0), bound });
        Ok(score)
    }

    fn wins_by_fours(&mut self) -> Result<bool, Spent> {
        let has_four = self.grid.threats(self.grid.mover, Threat::Four) > 0;
        Ok(has_four
            && self.attack(Attack { length: FOURS, least: Threat::Four, after: None })?.is_some())
    }

    /// The best score of the moves, and the move that gives it.
    fn expand(
        &mut self,
        situation: Situation,
        hint: Option<Cell>,
        depth: i32,
        ply: i32,
        [mut alpha, beta]: [i32; 2],
    ) -> Result<(i32, Cell), Spent> {
        let first = self.list(situation, hint);
        let is_free = matches!(situation, Situation::Free);
        let is_selective = self.grid.free > FEW_CELLS;
        let enough = if ply == 0 { 40 } else { 3 + depth * 4 / 3 };
        let mut best = (-WIN, hint.unwrap_or(0));
        let mut tried = 0;
        while let Some(cell) = self.pop_best(first) {
            let is_quiet = self.grid.sum(self.grid.mover, cell).threat() == Threat::Quiet;
            if is_free
                && is_selective
                && tried >= enough
                && (best.0 >= -PROVEN || tried >= 4 * enough)
            {
                break;
            }
            // Past the horizon, a four that only delays the defence is tried as a last resort.
            if depth <= 0
                && best.0 >= -PROVEN
                && self.grid.sum(1 - self.grid.mover, cell).threat() < Threat::Four
            {
                continue;
            }
            let next = depth - if is_free || !is_quiet { PLY } else { PLY / 2 };
            let lateness = if is_selective && tried > 0 {
                ((tried + 1).ilog2() * depth.max(1).ilog2()) as i32
            } else {
                0
            };
            let reduction = (lateness * 7 / 15).min(next.max(0));
            let score = self.with_mark(cell, |search| {
                if tried > 0 {
                    let scouted = -search.score(next - reduction, ply + 1, -alpha - 1, -alpha)?;
                    if scouted <= alpha || reduction == 0 && scouted >= beta {
                        return Ok(scouted);
                    }
                }
                Ok(-search.score(next, ply + 1, -beta, -alpha)?)
            })?;
            tried += 1;
            best.0 = best.0.max(score);
            if score > alpha {
                alpha = score;
                best.1 = cell;
                self.best = if ply == 0 { Some(cell) } else { self.best };
            }
            if score >= beta {
                break;
            }
        }
        self.moves.truncate(first);
        Ok(if tried == 0 { (0, best.1) } else { best })
    }

    /// Adds the moves to the stack, each with what it makes and spoils, and says where they start.
    pub fn list(&mut self, situation: Situation, hint: Option<Cell>) -> usize {
        let grid = &self.grid;
        let judge = self.judge;
        let first = self.moves.len();
        let ranked = |cell| {
            let worth = match judge {
                Some(judge) => (LOGIT * judge.order(grid.classes(cell))) as i32,
                None => {
                    2 * grid.sum(grid.mover, cell).worth() + grid.sum(1 - grid.mover, cell).worth()
                }
            };
            (if Some(cell) == hint { i32::MAX } else { worth }, cell)
        };
        match situation {
            Situation::Defends(fork) => self.moves.extend(defences(grid, fork).map(ranked)),
            _ if grid.free <= FEW_CELLS => {
                self.moves.extend(grid.at_least(0, Threat::Quiet).map(ranked))
            }
            _ => self.moves.extend(grid.nearby().map(ranked)),
        }
        first
    }
}
