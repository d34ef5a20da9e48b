//! Chess and Chess960, on the move generator of [`cozy_chess`]. Seat 0 is White.

mod draw;
mod evaluation;
mod fen;
mod guide;
mod material;
mod moves;
mod notation;

use std::time::Duration;

pub use cozy_chess;
use cozy_chess::{Board, Color};
use serde::{Deserialize, Serialize};

pub use self::moves::Move;
use crate::{
    Game, Guide, Limit, MoveCode, MoveWords, NotationError, Options, Outcome, Properties, Rng,
    Seat, SpecError, Status,
    drawing::{Drawing, Point},
};

/// The usual first position.
pub const START_FEN: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// Where the pieces start, which also decides how castling is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Setup {
    /// The usual order. The king castles by two squares, as in `e1g1`.
    #[serde(rename = "standard")]
    Standard,
    /// One of 960 orders. The king castles by taking its own rook, as in `e1h1`.
    #[serde(rename = "960")]
    Chess960,
}

/// A game of chess: the board, and as much history as repetitions need.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "notation::Sent", try_from = "notation::Sent")]
pub struct Chess {
    board: Board,
    setup: Setup,
    /// The key of each earlier position since the last capture or pawn move, oldest first.
    history: Vec<u64>,
    /// The winner, if any, and the rule that has ended the game.
    end: Option<(Option<Seat>, &'static str)>,
}

fn colour(seat: Seat) -> Color {
    Color::index(seat.index())
}

fn seat(colour: Color) -> Seat {
    Seat(colour as u8)
}

impl Chess {
    fn new(board: Board, setup: Setup, history: Vec<u64>) -> Chess {
        let mut game = Chess { board, setup, history, end: None };
        game.end = game.find_end();
        game
    }

    /// The board as it stands. Its own moves write castling as the king taking its rook.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Which of the two variants this is.
    pub fn setup(&self) -> Setup {
        self.setup
    }

    /// A legal move in standard algebraic notation, such as `Nf3`.
    pub fn san(&self, step: Move) -> impl std::fmt::Display + use<> {
        cozy_chess::util::display_san_move(&self.board, self.to_board(step))
    }

    /// What a repetition compares. A pawn that cannot be taken en passant makes no difference.
    fn key(&self) -> u64 {
        match moves::en_passant_target(&self.board) {
            Some(_) => self.board.hash(),
            None => self.board.hash_without_ep(),
        }
    }

    fn occurs_a_third_time(&self) -> bool {
        if self.history.len() < 8 {
            return false;
        }
        let key = self.key();
        let same_side = self.history.iter().rev().skip(1).step_by(2);
        same_side.filter(|&&earlier| earlier == key).count() >= 2
    }

    fn find_end(&self) -> Option<(Option<Seat>, &'static str)> {
        let board = &self.board;
        let has_move = board.generate_moves(|_| true);
        if !has_move && !board.checkers().is_empty() {
            return Some((Some(seat(!board.side_to_move())), "checkmate"));
        }
        let draw = if Color::ALL.into_iter().all(|side| material::cannot_mate(board, side)) {
            "insufficient-material"
        } else if !has_move {
            "stalemate"
        } else if board.halfmove_clock() >= 100 {
            "fifty-moves"
        } else if self.occurs_a_third_time() {
            "repetition"
        } else {
            return None;
        };
        Some((None, draw))
    }
}

impl Game for Chess {
    const NAME: &'static str = "chess";
    const REVISION: u32 = 1;
    const DEFAULT_LIMIT: Limit =
        Limit::Clock { base: Duration::from_secs(10), increment: Duration::from_millis(100) };
    const EXAMPLES: &'static [&'static str] = &["", "variant=960"];
    const GUIDE: Guide = guide::GUIDE;

    type Config = Setup;
    type Move = Move;
    type View = Chess;

    fn configure(options: &mut Options) -> Result<Setup, SpecError> {
        options.choice("variant", &[("standard", Setup::Standard), ("960", Setup::Chess960)])
    }

    fn properties(_setup: &Setup) -> Properties {
        Properties::ALL
    }

    fn start(&setup: &Setup, dice: &mut Rng) -> Chess {
        let board = match setup {
            Setup::Standard => Board::startpos(),
            Setup::Chess960 => Board::chess960_startpos(dice.below(960) as u32),
        };
        Chess::new(board, setup, Vec::new())
    }

    fn parse(&setup: &Setup, text: &str) -> Result<Chess, NotationError> {
        let board = fen::read(text, setup);
        let board = board.map_err(|cause| NotationError::new(text, "chess FEN", cause))?;
        Ok(Chess::new(board, setup, Vec::new()))
    }

    #[inline]
    fn status(&self) -> Status {
        match self.end {
            None => Status::ToMove(seat(self.board.side_to_move())),
            Some((Some(winner), ending)) => Status::Over(Outcome::won_by(winner, ending)),
            Some((None, ending)) => Status::Over(Outcome::drawn(&[0, 0], ending)),
        }
    }

    fn list_moves(&self, moves: &mut Vec<Move>) {
        moves.clear();
        if self.end.is_none() {
            self.board.generate_moves(|group| {
                moves.extend(group.into_iter().map(|step| self.to_uci(step)));
                false
            });
        }
    }

    fn list_candidates(&self, moves: &mut Vec<Move>) {
        self.list_moves(moves);
        moves.sort_by_cached_key(|&step| -evaluation::promise(&self.board, step));
    }

    fn is_legal(&self, step: Move) -> bool {
        let on_board = self.to_board(step);
        self.end.is_none() && self.board.is_legal(on_board) && self.to_uci(on_board) == step
    }

    fn play(&mut self, step: Move) {
        let key = self.key();
        self.board.play_unchecked(self.to_board(step));
        if self.board.halfmove_clock() == 0 {
            self.history.clear();
        } else {
            self.history.push(key);
        }
        self.end = self.find_end();
    }

    fn forfeit(&mut self, seat: Seat) {
        self.end = Some((Some(seat.other()), "forfeit"));
    }

    fn run_out_of_time(&mut self, seat: Seat) {
        let can_lose = !material::cannot_mate(&self.board, !colour(seat));
        self.end = Some((can_lose.then_some(seat.other()), "forfeit"));
    }

    fn lead(&self, seat: Seat) -> i32 {
        evaluation::lead(&self.board, colour(seat))
    }

    fn encode_move(step: Move) -> MoveCode {
        MoveCode(step.code())
    }

    fn decode_move(MoveCode(code): MoveCode) -> Option<Move> {
        Move::from_code(code)
    }

    fn parse_move(&self, text: &str) -> Result<Move, NotationError> {
        notation::parse_move(self, text.trim()).ok_or_else(|| {
            let cause = "write it like e2e4 or e7e8q, or give one legal move in SAN";
            NotationError::new(text, "chess move", cause)
        })
    }

    fn seats(&self) -> usize {
        2
    }

    fn view(&self, _seat: Seat) -> Chess {
        self.clone()
    }

    fn details(view: &Chess) -> impl Serialize {
        notation::details(view)
    }

    fn sample(view: &Chess, _rng: &mut Rng) -> Chess {
        view.clone()
    }

    fn draw(&self, viewer: Option<Seat>) -> Drawing {
        draw::draw(self, viewer)
    }

    fn clicks(&self, step: Move) -> Vec<Vec<Point>> {
        vec![draw::clicks(step)]
    }

    fn routes(&self, step: Move) -> Vec<Vec<Point>> {
        draw::routes(&self.board, self.to_board(step))
    }

    fn describe(&self, step: Move) -> Option<MoveWords> {
        let text = format!("plays {}", self.san(step));
        Some(MoveWords { seat: seat(self.board.side_to_move()), text })
    }

    /// Published counts go on past a draw that the board alone does not force, and so do these.
    fn perft(&self, depth: u32) -> u64 {
        moves::perft(&self.board, depth)
    }
}
