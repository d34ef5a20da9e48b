//! English draughts. Seat 0 is Black and moves first.

mod board;
mod draw;
mod guide;
mod notation;

use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use self::board::{Board, Move, Square};
use crate::{
    Game, Guide, Limit, MoveCode, NotationError, Options, Outcome, Properties, Rng, Seat,
    SpecError, Status,
    drawing::{Drawing, Point},
};

/// This many plies with no capture and no move of a man draw the game.
pub const QUIET_PLIES: usize = 80;

/// What a man and a king are worth. A man also gains a point for each row that it has advanced.
const MAN: i32 = 100;
const KING: i32 = 140;

/// A game of checkers: the board, and as much history as its draws need.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checkers {
    board: Board,
    /// The board at each ply since the last capture or move of a man, oldest first.
    history: Vec<Board>,
    #[serde(skip)]
    forfeited: Option<Seat>,
}

impl Checkers {
    /// A game that starts from `board`.
    pub fn new(board: Board) -> Checkers {
        Checkers { board, history: Vec::new(), forfeited: None }
    }

    /// The board as it stands.
    pub fn board(&self) -> &Board {
        &self.board
    }

    fn draw_by_rule(&self) -> Option<&'static str> {
        if self.history.iter().filter(|&&earlier| earlier == self.board).count() >= 2 {
            Some("repetition")
        } else {
            (self.history.len() >= QUIET_PLIES).then_some("forty-moves")
        }
    }

    fn material(&self, seat: Seat) -> i32 {
        let worth = |square: Square| match seat {
            _ if self.board.is_king(square) => KING,
            Seat(0) => MAN + i32::from(square.row()),
            _ => MAN + 7 - i32::from(square.row()),
        };
        self.board.squares(seat).map(worth).sum()
    }
}

impl Game for Checkers {
    const NAME: &'static str = "checkers";
    const REVISION: u32 = 1;
    const DEFAULT_LIMIT: Limit = Limit::MoveTime(Duration::from_secs(1));
    const EXAMPLES: &'static [&'static str] = &[""];
    const GUIDE: Guide = guide::GUIDE;

    type Config = ();
    type Move = Move;
    type View = Checkers;

    fn configure(_options: &mut Options) -> Result<(), SpecError> {
        Ok(())
    }

    fn properties(_config: &()) -> Properties {
        Properties::ALL
    }

    fn start(_config: &(), _dice: &mut Rng) -> Checkers {
        Checkers::new(Board::START)
    }

    fn parse(_config: &(), text: &str) -> Result<Checkers, NotationError> {
        let board = notation::parse(text);
        board.map(Checkers::new).map_err(|cause| NotationError::new(text, "checkers FEN", cause))
    }

    fn status(&self) -> Status {
        let turn = self.board.turn();
        if let Some(loser) = self.forfeited {
            Status::Over(Outcome::won_by(loser.other(), "forfeit"))
        } else if !self.board.has_move() {
            let has_pieces = self.board.squares(turn).next().is_some();
            let ending = if has_pieces { "no-moves" } else { "no-pieces" };
            Status::Over(Outcome::won_by(turn.other(), ending))
        } else if let Some(ending) = self.draw_by_rule() {
            Status::Over(Outcome::drawn(&[0, 0], ending))
        } else {
            Status::ToMove(turn)
        }
    }

    fn list_moves(&self, moves: &mut Vec<Move>) {
        moves.clear();
        if self.forfeited.is_none() && self.draw_by_rule().is_none() {
            self.board.list_moves(moves);
        }
    }

    fn is_legal(&self, step: Move) -> bool {
        let is_own = self.board.owner(step.from()) == Some(self.board.turn());
        is_own && self.legal_moves().contains(&step)
    }

    fn play(&mut self, step: Move) {
        if self.board.is_king(step.from()) && !step.is_capture() {
            self.history.push(self.board);
        } else {
            self.history.clear();
        }
        self.board = self.board.after(step);
    }

    fn forfeit(&mut self, seat: Seat) {
        self.forfeited = Some(seat);
    }

    fn lead(&self, seat: Seat) -> i32 {
        self.material(seat) - self.material(seat.other())
    }

    fn encode_move(step: Move) -> MoveCode {
        MoveCode(step.code())
    }

    fn decode_move(MoveCode(code): MoveCode) -> Option<Move> {
        Move::from_code(code)
    }

    fn parse_move(&self, text: &str) -> Result<Move, NotationError> {
        notation::parse_move(&self.board, text.trim())
            .map_err(|cause| NotationError::new(text, "checkers move", cause))
    }

    fn seats(&self) -> usize {
        2
    }

    fn view(&self, _seat: Seat) -> Checkers {
        self.clone()
    }

    fn details(view: &Checkers) -> impl Serialize {
        notation::details(view)
    }

    fn sample(view: &Checkers, _rng: &mut Rng) -> Checkers {
        view.clone()
    }

    fn draw(&self, _viewer: Option<Seat>) -> Drawing {
        draw::draw(&self.board)
    }

    fn clicks(&self, step: Move) -> Vec<Vec<Point>> {
        vec![step.path().map(draw::centre).collect()]
    }

    fn routes(&self, step: Move) -> Vec<Vec<Point>> {
        self.clicks(step)
    }
}
