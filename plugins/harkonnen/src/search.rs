//! Iterative deepening, by alpha-beta, negascout or MTD(f). At one depth all three find the same
//! value, and differ in how many nodes they visit.

use std::{cmp::Reverse, str::FromStr};

use hotbout_api::{
    Game, Status,
    games::ataxx::{Ataxx, Board, Move},
    search::{Budget, Spent},
};

use crate::{
    evaluation::{PIECE, WIN, Weights},
    memory::{Memory, Note},
};

const INFINITY: i16 = 2 * WIN;

/// How each depth is searched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Algorithm {
    /// Every move gets the whole window.
    #[default]
    AlphaBeta,
    /// Moves after the first are only tested for being better, and searched again if they are.
    Negascout,
    /// The root is only ever tested against a guess, until the bounds meet.
    Mtdf,
}

impl FromStr for Algorithm {
    type Err = String;

    fn from_str(text: &str) -> Result<Algorithm, String> {
        match text.to_ascii_lowercase().replace(['-', '(', ')'], "").as_str() {
            "alphabeta" => Ok(Algorithm::AlphaBeta),
            "negascout" => Ok(Algorithm::Negascout),
            "mtdf" => Ok(Algorithm::Mtdf),
            _ => Err(format!("`search` is alphabeta, negascout or mtdf, not `{text}`")),
        }
    }
}

/// What a search found.
#[derive(Clone, Copy, Debug)]
pub struct Found {
    /// The best move.
    pub step: Move,
    /// The lead that the mover can force, in hundredths of a piece; plus or minus 10,000 if the
    /// game is over.
    pub value: i16,
    /// The last depth that was searched in full.
    pub depth: u8,
    /// The positions visited.
    pub nodes: u64,
}

impl Found {
    /// The moves to a forced win, or below 0 to a forced loss, if the search found either.
    pub fn mate(&self) -> Option<i32> {
        let moves = i32::from(self.value.signum()) * i32::from(self.depth.div_ceil(2));
        (self.value.abs() > WIN).then_some(moves)
    }
}

/// A search that keeps its memory from move to move of one game.
#[derive(Default)]
pub struct Searcher {
    /// How each depth is searched.
    pub algorithm: Algorithm,
    /// How a position is judged.
    pub weights: Weights,
    memory: Memory,
}

impl Searcher {
    /// Searches a game that is not over, a ply deeper each time, until `depth` or the budget ends.
    pub fn deepen(&mut self, game: &Ataxx, depth: u8, budget: Budget) -> Found {
        let Searcher { algorithm, weights, .. } = *self;
        let best = game.legal_moves()[0];
        let mut tree = Tree {
            game,
            algorithm,
            weights,
            memory: &mut self.memory,
            budget,
            best,
            moves: Vec::new(),
        };
        // Whoever moves last is ahead, so the best guess is the value of two iterations ago.
        let [mut guess, mut value] = [0, 0];
        let mut finished = 0;
        for depth in 1..=depth {
            let searched = match algorithm {
                Algorithm::Mtdf => tree.mtdf(depth, guess),
                _ => tree.value(game.board(), depth, 0, -INFINITY, INFINITY),
            };
            let Ok(newest) = searched else { break };
            [guess, value] = [value, newest];
            finished = depth;
            if value.abs() > WIN {
                break;
            }
        }
        Found { step: tree.best, value, depth: finished, nodes: tree.budget.visited() }
    }

    /// The moves that the last search expects, as far as its memory still has them.
    pub fn line(&self, game: &Ataxx, found: &Found) -> Vec<Move> {
        let mut line = vec![found.step];
        let mut board = game.board().after(found.step);
        while line.len() < found.depth.into()
            && let Some(note) = self.memory.recall(&board)
        {
            line.push(note.best);
            board = board.after(note.best);
        }
        line
    }
}

struct Tree<'a> {
    game: &'a Ataxx,
    algorithm: Algorithm,
    weights: Weights,
    memory: &'a mut Memory,
    budget: Budget,
    /// The root's best move so far, which stands even if the budget ends within an iteration.
    best: Move,
    /// The moves of each node on the current line, one list after another.
    moves: Vec<Move>,
}

impl Tree<'_> {
    fn mtdf(&mut self, depth: u8, mut guess: i16) -> Result<i16, Spent> {
        let mut lower = -INFINITY;
        let mut upper = INFINITY;
        while lower < upper {
            let beta = guess.max(lower + 1);
            guess = self.value(self.game.board(), depth, 0, beta - 1, beta)?;
            *(if guess < beta { &mut upper } else { &mut lower }) = guess;
        }
        Ok(guess)
    }

    /// The value for the side to move: exact between `alpha` and `beta`, and a bound outside.
    fn value(
        &mut self,
        board: &Board,
        depth: u8,
        ply: u8,
        alpha: i16,
        beta: i16,
    ) -> Result<i16, Spent> {
        self.budget.visit()?;
        if board.is_settled() {
            let lead = board.ours().len() as i16 - board.theirs().len() as i16;
            return Ok(PIECE * lead + WIN * lead.signum());
        } else if depth == 0 {
            return Ok(self.weights.evaluate(board));
        }
        let known = self.memory.recall(board);
        match known.filter(|note| ply > 0 && note.depth == depth) {
            Some(note) if note.lower >= beta => return Ok(note.lower),
            Some(note) if note.upper <= alpha => return Ok(note.upper),
            _ => {}
        }

        let hint = if ply == 0 { Some(self.best) } else { known.map(|note| note.best) };
        let first = self.push_moves(board, hint);
        let mut value = -INFINITY;
        let mut best = self.moves[first];
        for index in first..self.moves.len() {
            let step = self.moves[index];
            let floor = alpha.max(value);
            let reply = match self.ended_by_history(step, ply) {
                Some(result) => result,
                None => self.reply(&board.after(step), depth, ply, floor, beta, index > first)?,
            };
            if reply > floor {
                best = step;
                self.best = if ply == 0 { step } else { self.best };
            }
            value = value.max(reply);
            if value >= beta {
                break;
            }
        }
        self.moves.truncate(first);
        let lower = if value > alpha { value } else { -INFINITY };
        let upper = if value < beta { value } else { INFINITY };
        self.memory.keep(board, Note { depth, lower, upper, best });
        Ok(value)
    }

    /// The value of the move that led to `next`, for the side that made it.
    fn reply(
        &mut self,
        next: &Board,
        depth: u8,
        ply: u8,
        alpha: i16,
        beta: i16,
        has_elder: bool,
    ) -> Result<i16, Spent> {
        if self.algorithm == Algorithm::Negascout && has_elder {
            let scouted = -self.value(next, depth - 1, ply + 1, -alpha - 1, -alpha)?;
            // A leaf's value is exact under any window.
            if scouted <= alpha || scouted >= beta || depth == 1 {
                return Ok(scouted);
            }
        }
        Ok(-self.value(next, depth - 1, ply + 1, -beta, -alpha)?)
    }

    /// Adds the board's moves to the stack, the earlier iteration's best first and then by gain,
    /// and says where they start. The rules list all clones to one square as one move.
    fn push_moves(&mut self, board: &Board, hint: Option<Move>) -> usize {
        let first = self.moves.len();
        board.for_each_move(|step| self.moves.push(step));
        let moves = &mut self.moves[first..];
        moves.sort_by_cached_key(|&step| (Some(step) != hint, Reverse(board.gain(step))));
        first
    }

    /// Repetitions and move caps need the game's history, so only the root's moves heed them.
    fn ended_by_history(&self, step: Move, ply: u8) -> Option<i16> {
        let next = (ply == 0).then(|| self.game.after(step))?;
        let me = self.game.board().turn();
        let Status::Over(outcome) = next.status() else { return None };
        let result = outcome.result(me) as i16;
        Some(result * (WIN + PIECE * next.lead(me).abs() as i16))
    }
}
