//! Alpha-beta with iterative deepening. Every other seat is taken to play against the searcher.

use hotbout_rules::{Game, Seat, Status};

use crate::{Budget, Spent};

/// Above every evaluation. A win is worth this less its distance, so the quickest is preferred.
const WIN: i32 = 1 << 30;

/// The best of `moves` at the greatest depth that the budget allows; ties go to the earliest.
pub fn deepen<G: Game>(game: &G, me: Seat, mut moves: Vec<G::Move>, budget: Budget) -> G::Move {
    let mut search = Search { me, budget, cut_short: false };
    for depth in (0..).take_while({
        let choices = moves.len();
        move |_| choices > 1
    }) {
        search.cut_short = false;
        let mut best = -WIN;
        for index in 0..moves.len() {
            match search.value(&game.after(moves[index]), depth, 1, best, WIN) {
                Ok(value) if value > best => {
                    best = value;
                    moves[..=index].rotate_right(1);
                }
                Ok(_) => {}
                Err(Spent) => return moves[0],
            }
        }
        if !search.cut_short || best.abs() > WIN / 2 {
            break;
        }
    }
    moves[0]
}

struct Search {
    me: Seat,
    budget: Budget,
    /// Whether the depth ended any line, so that a deeper search could learn more.
    cut_short: bool,
}

impl Search {
    fn value<G: Game>(
        &mut self,
        game: &G,
        depth: u32,
        ply: i32,
        mut alpha: i32,
        mut beta: i32,
    ) -> Result<i32, Spent> {
        self.budget.visit()?;
        let maximising = match game.status() {
            Status::Over(outcome) => return Ok(outcome.result(self.me) * (WIN - ply)),
            Status::ToMove(seat) if depth > 0 => seat == self.me,
            _ => {
                self.cut_short = true;
                return Ok(game.lead(self.me));
            }
        };
        let mut moves = Vec::new();
        game.list_candidates(&mut moves);
        for step in moves {
            let value = self.value(&game.after(step), depth - 1, ply + 1, alpha, beta)?;
            match maximising {
                true => alpha = alpha.max(value),
                false => beta = beta.min(value),
            }
            if alpha >= beta {
                break;
            }
        }
        Ok(if maximising { alpha } else { beta })
    }
}
