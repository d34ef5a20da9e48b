//! Connect Four. Seat 0 is x and moves first.

mod draw;
mod guide;
mod notation;

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{
    Game, Guide, Limit, MoveCode, NotationError, Options, Outcome, Properties, Rng, Seat,
    SpecError, Status,
    drawing::{Drawing, Point},
};

/// The most rows. A column takes one bit more, and all of them fit in 128 bits.
pub const MAX_ROWS: u8 = 10;
/// The most columns.
pub const MAX_COLUMNS: u8 = 11;
/// A cell that would complete four is worth this many lines that are merely open.
const THREAT: i32 = 6;

/// A move: the column, counted from 0. Its notation counts from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move(pub u8);

/// A game of Connect Four.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Connect4 {
    rows: u8,
    columns: u8,
    /// Each seat's discs, column by column from the bottom. A spare bit tops each column, so that
    /// no line runs on into the next.
    discs: [u128; 2],
    turn: Seat,
    winner: Option<Seat>,
    #[serde(skip)]
    forfeited: Option<Seat>,
}

impl Connect4 {
    /// The height of the board.
    pub fn rows(&self) -> u8 {
        self.rows
    }

    /// The width of the board.
    pub fn columns(&self) -> u8 {
        self.columns
    }

    /// Whose disc is in a cell. Columns count from 0 at the left, and rows from 0 at the bottom.
    pub fn owner(&self, column: u8, row: u8) -> Option<Seat> {
        Seat::all(2).find(|seat| self.discs[seat.index()] & self.bit(column, row) != 0)
    }

    /// How many discs a column holds.
    #[inline]
    pub fn height(&self, column: u8) -> u8 {
        (self.occupied() >> (column * (self.rows + 1))).trailing_ones() as u8
    }

    #[inline]
    fn bit(&self, column: u8, row: u8) -> u128 {
        1 << (column * (self.rows + 1) + row)
    }

    #[inline]
    fn occupied(&self) -> u128 {
        self.discs[0] | self.discs[1]
    }

    /// How far apart the bits of neighbours are: up, across, and on the two slants.
    #[inline]
    fn strides(&self) -> [u8; 4] {
        [1, self.rows + 1, self.rows, self.rows + 2]
    }

    fn has_four(&self, seat: Seat) -> bool {
        self.strides().into_iter().any(|stride| fours(self.discs[seat.index()], stride) != 0)
    }

    /// The lines that a seat could still complete, and more for each cell that would complete one.
    fn prospects(&self, seat: Seat, board: u128) -> i32 {
        let ours = self.discs[seat.index()];
        let open = board & !self.discs[seat.other().index()];
        let mut lines = 0;
        let mut threats = 0;
        for stride in self.strides() {
            lines += fours(open, stride).count_ones() as i32;
            let two_before = (ours << stride) & (ours << (2 * stride));
            let two_after = (ours >> stride) & (ours >> (2 * stride));
            threats |= two_before & ((ours << (3 * stride)) | (ours >> stride));
            threats |= two_after & ((ours >> (3 * stride)) | (ours << stride));
        }
        lines + THREAT * (threats & open & !ours).count_ones() as i32
    }
}

/// The first cell of each line of four among `cells`.
#[inline]
fn fours(cells: u128, stride: u8) -> u128 {
    let pairs = cells & (cells >> stride);
    pairs & (pairs >> (2 * stride))
}

impl Game for Connect4 {
    const NAME: &'static str = "connect4";
    const REVISION: u32 = 1;
    const DEFAULT_LIMIT: Limit = Limit::MoveTime(Duration::from_secs(1));
    const EXAMPLES: &'static [&'static str] = &["", "rows=4,columns=4", "rows=10,columns=11"];
    const GUIDE: Guide = guide::GUIDE;

    /// The options amount to the empty board.
    type Config = Connect4;
    type Move = Move;
    type View = Connect4;

    fn configure(options: &mut Options) -> Result<Connect4, SpecError> {
        let rows = options.number("rows", 6, 4..=MAX_ROWS.into())? as u8;
        let columns = options.number("columns", 7, 4..=MAX_COLUMNS.into())? as u8;
        Ok(Connect4 { rows, columns, discs: [0; 2], turn: Seat(0), winner: None, forfeited: None })
    }

    fn properties(_empty: &Connect4) -> Properties {
        Properties::ALL
    }

    fn start(empty: &Connect4, _dice: &mut Rng) -> Connect4 {
        empty.clone()
    }

    fn parse(empty: &Connect4, text: &str) -> Result<Connect4, NotationError> {
        notation::parse(empty, text.trim())
            .map_err(|cause| NotationError::new(text, "connect4 position", cause))
    }

    #[inline]
    fn status(&self) -> Status {
        if let Some(loser) = self.forfeited {
            Status::Over(Outcome::won_by(loser.other(), "forfeit"))
        } else if let Some(winner) = self.winner {
            Status::Over(Outcome::won_by(winner, "line"))
        } else if self.occupied().count_ones() == u32::from(self.rows * self.columns) {
            Status::Over(Outcome::drawn(&[0, 0], "board-full"))
        } else {
            Status::ToMove(self.turn)
        }
    }

    fn list_moves(&self, moves: &mut Vec<Move>) {
        moves.clear();
        moves.extend((0..self.columns).map(Move).filter(|&step| self.is_legal(step)));
    }

    fn list_candidates(&self, moves: &mut Vec<Move>) {
        self.list_moves(moves);
        moves.sort_by_key(|&Move(column)| (2 * column + 1).abs_diff(self.columns));
    }

    #[inline]
    fn is_legal(&self, Move(column): Move) -> bool {
        let is_decided = self.winner.is_some() || self.forfeited.is_some();
        !is_decided && column < self.columns && self.height(column) < self.rows
    }

    fn play(&mut self, Move(column): Move) {
        self.discs[self.turn.index()] |= self.bit(column, self.height(column));
        self.winner = self.has_four(self.turn).then_some(self.turn);
        self.turn = self.turn.other();
    }

    fn forfeit(&mut self, seat: Seat) {
        self.forfeited = Some(seat);
    }

    fn lead(&self, seat: Seat) -> i32 {
        if let Some(winner) = self.winner {
            return if winner == seat { 1000 } else { -1000 };
        }
        let column = |column| self.bit(column, self.rows) - self.bit(column, 0);
        let board = (0..self.columns).map(column).sum();
        self.prospects(seat, board) - self.prospects(seat.other(), board)
    }

    fn encode_move(Move(column): Move) -> MoveCode {
        MoveCode(column.into())
    }

    fn decode_move(MoveCode(code): MoveCode) -> Option<Move> {
        (code < MAX_COLUMNS.into()).then_some(Move(code as u8))
    }

    fn parse_move(&self, text: &str) -> Result<Move, NotationError> {
        notation::parse_move(text.trim()).ok_or_else(|| {
            let cause = format!("write a column from 1 to {}", self.columns);
            NotationError::new(text, "connect4 move", cause)
        })
    }

    fn seats(&self) -> usize {
        2
    }

    fn view(&self, _seat: Seat) -> Connect4 {
        self.clone()
    }

    fn details(view: &Connect4) -> impl Serialize {
        notation::details(view)
    }

    fn sample(view: &Connect4, _rng: &mut Rng) -> Connect4 {
        view.clone()
    }

    fn draw(&self, _viewer: Option<Seat>) -> Drawing {
        draw::draw(self)
    }

    fn clicks(&self, Move(column): Move) -> Vec<Vec<Point>> {
        (self.height(column)..self.rows).map(|row| vec![draw::centre(self, column, row)]).collect()
    }
}
