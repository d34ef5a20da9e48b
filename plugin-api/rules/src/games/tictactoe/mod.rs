//! Tic-tac-toe on a k×k board, won by `line` marks in a row. Seat 0 is X and moves first.

mod draw;
mod evaluation;
mod guide;
mod notation;

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{
    Game, Guide, Limit, MoveCode, NotationError, Options, Outcome, Properties, Rng, Seat,
    SpecError, Status,
    drawing::{Drawing, Point},
};

/// The largest k.
pub const MAX_SIZE: usize = 32;

/// The four ways that a line runs, as steps in row and column.
const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// A move: the index of a cell, row by row from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(pub u16);

/// The board's size and the length of a winning line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Config {
    size: u8,
    line: u8,
}

/// One bit for each cell of each row; bit 0 is the left column.
type Rows = [u32; MAX_SIZE];

/// A game of tic-tac-toe.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "notation::Packed", try_from = "notation::Packed")]
pub struct TicTacToe {
    config: Config,
    marks: [Rows; 2],
    filled: u16,
    turn: Seat,
    winner: Option<Seat>,
}

impl TicTacToe {
    fn empty(config: Config) -> TicTacToe {
        TicTacToe { config, marks: [[0; MAX_SIZE]; 2], filled: 0, turn: Seat(0), winner: None }
    }

    /// k, the number of rows and of columns.
    #[inline]
    pub fn size(&self) -> usize {
        self.config.size.into()
    }

    /// How many marks in a row win.
    #[inline]
    pub fn line(&self) -> usize {
        self.config.line.into()
    }

    /// Whose mark is at a row and column, if anyone's. There is none off the board.
    #[inline]
    pub fn mark(&self, row: usize, column: usize) -> Option<Seat> {
        Seat::all(2).find(|&seat| self.holds(seat, row, column))
    }

    /// The move that marks a row and column.
    #[inline]
    pub fn cell(&self, row: usize, column: usize) -> Move {
        Move((row * self.size() + column) as u16)
    }

    /// The row and column of a move.
    #[inline]
    pub fn coordinates(&self, step: Move) -> (usize, usize) {
        let size = u16::from(self.config.size);
        ((step.0 / size).into(), (step.0 % size).into())
    }

    /// Whether a mark of `seat` on this cell makes a winning line.
    #[inline]
    pub fn completes_line(&self, seat: Seat, step: Move) -> bool {
        let (row, column) = self.coordinates(step);
        DIRECTIONS.iter().any(|&(down, right)| {
            let run = |sign: isize| {
                let held = |&steps: &isize| {
                    let row = row.wrapping_add_signed(sign * steps * down);
                    self.holds(seat, row, column.wrapping_add_signed(sign * steps * right))
                };
                (1..).take_while(held).count()
            };
            1 + run(1) + run(-1) >= self.line()
        })
    }

    #[inline]
    fn holds(&self, seat: Seat, row: usize, column: usize) -> bool {
        row < MAX_SIZE && column < MAX_SIZE && self.marks[seat.index() % 2][row] >> column & 1 == 1
    }

    #[inline]
    fn is_over(&self) -> bool {
        self.winner.is_some() || usize::from(self.filled) == self.size() * self.size()
    }

    /// The bits of a row that have a mark.
    #[inline]
    fn taken(&self, row: usize) -> u32 {
        self.marks[0][row] | self.marks[1][row]
    }

    /// Replaces `moves` with the free cells among those that `wanted` gives for each row.
    #[inline]
    fn list_free(&self, moves: &mut Vec<Move>, wanted: impl Fn(usize) -> u32) {
        moves.clear();
        if self.is_over() {
            return;
        }
        for row in 0..self.size() {
            let free = wanted(row) & !self.taken(row) & (u32::MAX >> (MAX_SIZE - self.size()));
            moves.extend(columns(free).map(|column| self.cell(row, column)));
        }
    }
}

/// The positions of the set bits, lowest first.
#[inline]
fn columns(mut bits: u32) -> impl Iterator<Item = usize> {
    (0..bits.count_ones()).map(move |_| {
        let column = bits.trailing_zeros();
        bits &= bits - 1;
        column as usize
    })
}

impl Game for TicTacToe {
    const NAME: &'static str = "tictactoe";
    const REVISION: u32 = 1;
    const DEFAULT_LIMIT: Limit = Limit::MoveTime(Duration::from_secs(60));
    const EXAMPLES: &'static [&'static str] = &["", "k=4", "k=7,line=7", "k=10", "k=32,line=3"];
    const GUIDE: Guide = guide::GUIDE;

    type Config = Config;
    type Move = Move;
    type View = TicTacToe;

    fn configure(options: &mut Options) -> Result<Config, SpecError> {
        let size = options.number("k", 3, 3..=MAX_SIZE as u32)?;
        let line = options.number("line", if size < 4 { size } else { size / 2 }, 2..=size)?;
        Ok(Config { size: size as u8, line: line as u8 })
    }

    fn properties(_config: &Config) -> Properties {
        Properties::ALL
    }

    fn start(config: &Config, _dice: &mut Rng) -> TicTacToe {
        TicTacToe::empty(*config)
    }

    fn parse(config: &Config, text: &str) -> Result<TicTacToe, NotationError> {
        notation::parse(*config, text)
    }

    fn seats(&self) -> usize {
        2
    }

    #[inline]
    fn status(&self) -> Status {
        match self.winner {
            Some(winner) => Status::Over(Outcome::won_by(winner, "line")),
            None if self.is_over() => Status::Over(Outcome::drawn(&[0, 0], "board-full")),
            None => Status::ToMove(self.turn),
        }
    }

    fn list_moves(&self, moves: &mut Vec<Move>) {
        self.list_free(moves, |_| u32::MAX);
    }

    fn list_candidates(&self, moves: &mut Vec<Move>) {
        evaluation::list_candidates(self, moves);
    }

    fn is_legal(&self, step: Move) -> bool {
        let (row, column) = self.coordinates(step);
        !self.is_over() && row < self.size() && self.mark(row, column).is_none()
    }

    #[inline]
    fn play(&mut self, step: Move) {
        let (row, column) = self.coordinates(step);
        self.marks[self.turn.index()][row] |= 1 << column;
        self.filled += 1;
        self.winner = self.completes_line(self.turn, step).then_some(self.turn);
        self.turn = self.turn.other();
    }

    fn forfeit(&mut self, seat: Seat) {
        self.winner = Some(seat.other());
    }

    fn lead(&self, seat: Seat) -> i32 {
        evaluation::lead(self, seat)
    }

    fn view(&self, _seat: Seat) -> TicTacToe {
        self.clone()
    }

    fn details(view: &TicTacToe) -> impl Serialize {
        notation::details(view)
    }

    fn sample(view: &TicTacToe, _rng: &mut Rng) -> TicTacToe {
        view.clone()
    }

    fn encode_move(step: Move) -> MoveCode {
        MoveCode(step.0.into())
    }

    fn decode_move(code: MoveCode) -> Option<Move> {
        code.0.try_into().ok().map(Move)
    }

    fn parse_move(&self, text: &str) -> Result<Move, NotationError> {
        notation::parse_move(self, text)
    }

    fn draw(&self, _viewer: Option<Seat>) -> Drawing {
        draw::draw(self)
    }

    fn clicks(&self, step: Move) -> Vec<Vec<Point>> {
        let (row, column) = self.coordinates(step);
        vec![vec![[column, row].map(draw::centre)]]
    }

    /// Trying cells until one is free is far quicker than listing them all.
    #[inline]
    fn random_move(&self, rng: &mut Rng, _scratch: &mut Vec<Move>) -> Move {
        assert!(!self.is_over(), "no seat is to move");
        loop {
            let row = rng.below(self.size());
            let column = rng.below(self.size());
            if self.taken(row) >> column & 1 == 0 {
                return self.cell(row, column);
            }
        }
    }
}
