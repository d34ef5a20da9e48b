//! Ataxx on a 7×7 board. Seat 0 is x and moves first; a score is a count of pieces.

mod board;
mod draw;
mod guide;
mod notation;
mod perft;
mod squares;

use std::{cmp::Reverse, time::Duration};

use serde::{Deserialize, Serialize};

pub use self::{
    board::{Board, Move},
    squares::{Square, Squares, SquaresIter},
};
use crate::{
    Game, Guide, Limit, MoveCode, NotationError, Options, Outcome, Properties, Rng, Seat,
    SpecError, Status,
    drawing::{Drawing, Point},
};

/// Under [`Rules::Porto`], the pieces are counted once this many plies have been played.
pub const PLY_CAP: u32 = 1000;
/// Under [`Rules::Uai`], this many half-moves without a clone draw the game.
pub const HALFMOVE_CAP: u16 = 100;

/// The code of [`Move::Pass`]. Other moves are 49 × from + to, with from = to for a clone.
const PASS_CODE: u32 = 49 * 49;

/// How a game ends when the sides only jump back and forth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rules {
    /// The pieces are counted when a position occurs a third time, or at [`PLY_CAP`].
    Porto,
    /// The game is drawn at [`HALFMOVE_CAP`].
    Uai,
}

/// A game of Ataxx: the board, and as much history as its rules need.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ataxx {
    #[serde(rename = "b")]
    board: Board,
    #[serde(rename = "r")]
    rules: Rules,
    /// The pieces at each ply since the last clone, oldest first. No earlier position can return.
    #[serde(rename = "h", default, skip_serializing_if = "Vec::is_empty")]
    history: Vec<[Squares; 2]>,
    #[serde(skip)]
    forfeited: Option<Seat>,
}

impl Ataxx {
    /// A game that starts from `board`.
    pub fn new(board: Board, rules: Rules) -> Ataxx {
        Ataxx { board, rules, history: Vec::new(), forfeited: None }
    }

    /// The board as it stands.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The rule set in force.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The pieces of x and o at each ply since the last clone, oldest first; Porto rules only.
    pub fn history(&self) -> &[[Squares; 2]] {
        &self.history
    }

    fn plies_played(&self) -> u32 {
        2 * (u32::from(self.board.fullmove) - 1) + u32::from(self.board.turn.0)
    }

    #[inline]
    fn occurs_a_third_time(&self) -> bool {
        let same_side = self.history.iter().rev().skip(1).step_by(2);
        self.history.len() >= 8 && same_side.filter(|&&old| old == self.board.pieces).count() >= 2
    }

    #[inline]
    fn ending(&self) -> Option<&'static str> {
        let board = &self.board;
        match self.rules {
            _ if self.forfeited.is_some() => Some("forfeit"),
            _ if board.is_settled() => Some(match board.empty().is_empty() {
                true => "board-full",
                false if board.pieces.contains(&Squares::NONE) => "no-pieces",
                false => "no-moves",
            }),
            Rules::Uai if board.halfmove >= HALFMOVE_CAP => Some("halfmove-cap"),
            Rules::Porto if self.occurs_a_third_time() => Some("repetition"),
            Rules::Porto if self.plies_played() >= PLY_CAP => Some("ply-cap"),
            _ => None,
        }
    }

    fn outcome(&self, ending: &'static str) -> Outcome {
        let counts = self.board.pieces.map(|pieces| pieces.len() as i32);
        match self.forfeited {
            Some(Seat(0)) => Outcome::by_score(&[0, 49], ending),
            Some(_) => Outcome::by_score(&[49, 0], ending),
            None if self.rules == Rules::Uai && !self.board.is_settled() => {
                Outcome::drawn(&counts, ending)
            }
            None => Outcome::by_score(&counts, ending),
        }
    }

    #[inline]
    fn remembers(&self, step: Move) -> bool {
        self.rules == Rules::Porto && !matches!(step, Move::Clone(_))
    }
}

impl Game for Ataxx {
    const NAME: &'static str = "ataxx";
    const REVISION: u32 = 1;
    const DEFAULT_LIMIT: Limit =
        Limit::Clock { base: Duration::from_secs(10), increment: Duration::from_millis(100) };
    const EXAMPLES: &'static [&'static str] = &["", "rules=uai"];
    const GUIDE: Guide = guide::GUIDE;

    type Config = Rules;
    type Move = Move;
    type View = Ataxx;

    fn configure(options: &mut Options) -> Result<Rules, SpecError> {
        options.choice("rules", &[("porto", Rules::Porto), ("uai", Rules::Uai)])
    }

    fn properties(_config: &Rules) -> Properties {
        Properties::ALL
    }

    fn start(rules: &Rules, _dice: &mut Rng) -> Ataxx {
        Ataxx::new(Board::START, *rules)
    }

    fn parse(rules: &Rules, text: &str) -> Result<Ataxx, NotationError> {
        Ok(Ataxx::new(text.parse()?, *rules))
    }

    fn seats(&self) -> usize {
        2
    }

    #[inline]
    fn status(&self) -> Status {
        match self.ending() {
            Some(ending) => Status::Over(self.outcome(ending)),
            None => Status::ToMove(self.board.turn),
        }
    }

    fn list_moves(&self, moves: &mut Vec<Move>) {
        moves.clear();
        if self.ending().is_none() {
            self.board.for_each_move(|step| moves.push(step));
        }
    }

    fn list_candidates(&self, moves: &mut Vec<Move>) {
        self.list_moves(moves);
        moves.sort_by_cached_key(|&step| Reverse(self.board.gain(step)));
    }

    fn is_legal(&self, step: Move) -> bool {
        self.ending().is_none() && self.board.allows(step)
    }

    #[inline]
    fn play(&mut self, step: Move) {
        if self.remembers(step) {
            self.history.push(self.board.pieces)
        } else {
            self.history.clear()
        }
        self.board = self.board.after(step);
    }

    #[inline]
    fn after(&self, step: Move) -> Ataxx {
        let history = if self.remembers(step) {
            [&self.history[..], &[self.board.pieces]].concat()
        } else {
            Vec::new()
        };
        Ataxx { board: self.board.after(step), history, ..*self }
    }

    fn forfeit(&mut self, seat: Seat) {
        self.forfeited = Some(seat);
    }

    #[inline]
    fn lead(&self, seat: Seat) -> i32 {
        self.board.pieces(seat).len() as i32 - self.board.pieces(seat.other()).len() as i32
    }

    fn running_score(&self, seat: Seat) -> Option<i32> {
        Some(self.board.pieces(seat).len() as i32)
    }

    fn view(&self, _seat: Seat) -> Ataxx {
        self.clone()
    }

    fn details(view: &Ataxx) -> impl Serialize {
        notation::details(view)
    }

    fn sample(view: &Ataxx, _rng: &mut Rng) -> Ataxx {
        view.clone()
    }

    fn encode_move(step: Move) -> MoveCode {
        MoveCode(match step {
            Move::Clone(to) => 50 * to.index() as u32,
            Move::Jump { from, to } => (49 * from.index() + to.index()) as u32,
            Move::Pass => PASS_CODE,
        })
    }

    fn decode_move(MoveCode(code): MoveCode) -> Option<Move> {
        if code == PASS_CODE {
            return Some(Move::Pass);
        }
        let from = Square::from_index(code as usize / 49)?;
        let to = Square::from_index(code as usize % 49)?;
        Some(if from == to { Move::Clone(to) } else { Move::Jump { from, to } })
    }

    fn parse_move(&self, text: &str) -> Result<Move, NotationError> {
        notation::parse_move(&self.board, text)
    }

    fn draw(&self, _viewer: Option<Seat>) -> Drawing {
        draw::draw(&self.board)
    }

    fn clicks(&self, step: Move) -> Vec<Vec<Point>> {
        draw::clicks(&self.board, step)
    }

    fn routes(&self, step: Move) -> Vec<Vec<Point>> {
        draw::from_each_source(&self.board, step).into_iter().take(1).collect()
    }

    fn perft(&self, depth: u32) -> u64 {
        perft::perft(self, depth)
    }
}
