//! A state of any game, for code that must not know which.

use std::{
    fmt::{self, Write},
    time::Duration,
};

use crate::{
    Game, MoveCode, MoveWords, NotationError, Outcome, Rng, RulesFault, Seat, Status,
    drawing::{Drawing, Point},
    text::quote,
};

/// A [`Game`] with its type hidden and its moves as codes. It displays in the game's notation.
pub trait Position: fmt::Display + Send + Sync {
    /// A copy of the position.
    fn duplicate(&self) -> Box<dyn Position>;
    /// How many seats the game has.
    fn seats(&self) -> usize;
    /// Who moves next, or how the game ended.
    fn status(&self) -> Status;
    /// The legal moves.
    fn legal_moves(&self) -> Vec<MoveCode>;
    /// Plays the move if it is legal, and says whether it was.
    #[must_use]
    fn try_play(&mut self, code: MoveCode) -> bool;
    /// Draws chance's move, without playing it.
    fn roll(&self, dice: &mut Rng) -> MoveCode;
    /// How often chance chooses a move, relative to its other choices.
    fn weight(&self, code: MoveCode) -> u32;
    /// A seat's result under perfect play, if a formula gives it.
    fn solved(&self, seat: Seat) -> Option<i32>;
    /// Takes a seat out of the game for a fault.
    fn forfeit(&mut self, seat: Seat);
    /// The game's evaluation for a seat.
    fn lead(&self, seat: Seat) -> i32;
    /// Appends a seat's view in the encoding that [`decode_view`] reads.
    fn encode_view(&self, seat: Seat, bytes: &mut Vec<u8>);
    /// A seat's [`Game::details`], as MessagePack.
    fn encode_details(&self, seat: Seat) -> Vec<u8>;
    /// A seat's view in the game's notation.
    fn view_text(&self, seat: Seat) -> String;
    /// Reads a move, legal or not.
    fn parse_move(&self, text: &str) -> Result<MoveCode, NotationError>;
    /// Appends a move's notation, or `#` and the number if the code stands for no move.
    fn write_move(&self, code: MoveCode, text: &mut String);
    /// A picture of the position as `viewer` knows it, or of all of it.
    fn draw(&self, viewer: Option<Seat>) -> Drawing;
    /// The ways to make a legal move by clicking the mover's drawing: see [`Game::clicks`].
    fn clicks(&self, code: MoveCode) -> Vec<Vec<Point>>;
    /// The routes of the pieces that a legal move sends across the drawing: see [`Game::routes`].
    fn routes(&self, code: MoveCode) -> Vec<Vec<Point>>;
    /// Whether `viewer` may learn that this legal move is the one played here.
    fn reveals(&self, code: MoveCode, viewer: Seat) -> bool;
    /// The number of move sequences of exactly `depth` plies.
    fn perft(&self, depth: u32) -> u64;
    /// A full state that fits what a seat may know, with the rest dealt from `rng`, for that seat
    /// to search. None if the rules have secrets and cannot deal them.
    fn imagine(&self, seat: Seat, rng: &mut Rng) -> Option<Box<dyn Position>>;

    /// Whether the rules allow a move.
    fn is_legal(&self, code: MoveCode) -> bool {
        self.legal_moves().contains(&code)
    }

    /// As [`Position::lead`], with any fraction that the rules give.
    fn evaluation(&self, seat: Seat) -> f64 {
        self.lead(seat).into()
    }

    /// Plays on at random to the end; none if that takes longer than `time`. The position is of no
    /// use afterwards.
    fn play_out(self: Box<Self>, rng: &mut Rng, time: Duration) -> Option<Outcome> {
        play_out_move_by_move(&mut *self.duplicate(), rng, time)
    }

    /// Whether a seat has chosen a move that the others may not learn yet.
    fn hides_moves(&self) -> bool {
        false
    }

    /// The CPU time that other processes have spent so far on the states that the calling thread
    /// has imagined. Only a difference means anything.
    fn imagining_time(&self) -> Duration {
        Duration::ZERO
    }

    /// Fails if the rules have failed, after which nothing else that the position says counts.
    /// Rules that run in another process can crash or hang.
    fn check_rules(&self) -> Result<(), RulesFault> {
        Ok(())
    }

    /// The rule that ended the game, in words of the position's own; none while it goes on.
    fn ending(&self) -> Option<String> {
        match self.status() {
            Status::Over(outcome) => Some(outcome.ending().into()),
            _ => None,
        }
    }

    /// Each seat's score so far, if the game counts one: see [`Game::running_score`].
    fn running_scores(&self) -> Option<Vec<i32>> {
        None
    }

    /// Takes out a seat whose time has run out: see [`Game::run_out_of_time`].
    fn run_out_of_time(&mut self, seat: Seat) {
        self.forfeit(seat);
    }

    /// A legal move in words, if the game has any: see [`Game::describe`].
    fn describe(&self, _code: MoveCode) -> Option<MoveWords> {
        None
    }

    /// The words for the next move that give no secret away: see [`Game::describe_secret`].
    fn describe_secret(&self) -> Option<MoveWords> {
        None
    }

    /// A move's notation.
    fn move_text(&self, code: MoveCode) -> String {
        let mut text = String::new();
        self.write_move(code, &mut text);
        text
    }

    /// Reads a move and plays it, if it is legal.
    fn play_text(&mut self, text: &str) -> Result<MoveCode, NotationError> {
        let code = self.parse_move(text)?;
        let was_legal = self.try_play(code);
        self.check_rules().map_err(|fault| NotationError(fault.for_terminal()))?;
        if was_legal {
            Ok(code)
        } else {
            Err(NotationError(format!("{} is not a legal move here", quote(text))))
        }
    }
}

/// As [`Position::play_out`], with a call for each move.
pub fn play_out_move_by_move(
    position: &mut dyn Position,
    rng: &mut Rng,
    time: Duration,
) -> Option<Outcome> {
    let started = std::time::Instant::now();
    loop {
        let step = match position.status() {
            Status::Over(outcome) => return Some(outcome),
            Status::Chance => position.roll(rng),
            Status::ToMove(_) => rng.pick(&position.legal_moves())?,
        };
        if started.elapsed() > time || !position.try_play(step) {
            return None;
        }
    }
}

/// Reads the bytes of [`Position::encode_view`].
pub fn decode_view<G: Game>(bytes: &[u8]) -> Result<G::View, NotationError> {
    rmp_serde::from_slice(bytes)
        .map_err(|error| NotationError(format!("unreadable {} view: {error}", G::NAME)))
}

pub(crate) struct Erased<G>(pub G);

impl<G: Game> Erased<G> {
    fn legal(&self, code: MoveCode) -> Option<G::Move> {
        G::decode_move(code).filter(|&step| self.0.is_legal(step))
    }
}

impl<G: Game> fmt::Display for Erased<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<G: Game> Position for Erased<G> {
    fn duplicate(&self) -> Box<dyn Position> {
        Box::new(Erased(self.0.clone()))
    }

    fn seats(&self) -> usize {
        self.0.seats()
    }

    fn status(&self) -> Status {
        self.0.status()
    }

    fn legal_moves(&self) -> Vec<MoveCode> {
        self.0.legal_moves().into_iter().map(G::encode_move).collect()
    }

    fn try_play(&mut self, code: MoveCode) -> bool {
        self.legal(code).map(|step| self.0.play(step)).is_some()
    }

    fn roll(&self, dice: &mut Rng) -> MoveCode {
        G::encode_move(self.0.roll(dice))
    }

    fn weight(&self, code: MoveCode) -> u32 {
        G::decode_move(code).map_or(0, |step| self.0.weight(step))
    }

    fn solved(&self, seat: Seat) -> Option<i32> {
        self.0.solved(seat)
    }

    fn forfeit(&mut self, seat: Seat) {
        self.0.forfeit(seat);
    }

    fn run_out_of_time(&mut self, seat: Seat) {
        self.0.run_out_of_time(seat);
    }

    fn lead(&self, seat: Seat) -> i32 {
        self.0.lead(seat)
    }

    fn encode_view(&self, seat: Seat, bytes: &mut Vec<u8>) {
        rmp_serde::encode::write_named(bytes, &self.0.view(seat)).expect("a view is plain data");
    }

    fn encode_details(&self, seat: Seat) -> Vec<u8> {
        rmp_serde::to_vec_named(&G::details(&self.0.view(seat))).expect("a view is plain data")
    }

    fn view_text(&self, seat: Seat) -> String {
        self.0.view(seat).to_string()
    }

    fn parse_move(&self, text: &str) -> Result<MoveCode, NotationError> {
        self.0.parse_move(text).map(G::encode_move)
    }

    fn write_move(&self, code: MoveCode, text: &mut String) {
        match G::decode_move(code) {
            Some(step) => write!(text, "{step}"),
            None => write!(text, "#{}", code.0),
        }
        .expect("a string takes any text");
    }

    fn draw(&self, viewer: Option<Seat>) -> Drawing {
        self.0.draw(viewer)
    }

    fn clicks(&self, code: MoveCode) -> Vec<Vec<Point>> {
        self.legal(code).map(|step| self.0.clicks(step)).unwrap_or_default()
    }

    fn routes(&self, code: MoveCode) -> Vec<Vec<Point>> {
        self.legal(code).map(|step| self.0.routes(step)).unwrap_or_default()
    }

    fn reveals(&self, code: MoveCode, viewer: Seat) -> bool {
        self.legal(code).is_some_and(|step| self.0.reveals(step, viewer))
    }

    fn describe(&self, code: MoveCode) -> Option<MoveWords> {
        self.0.describe(self.legal(code)?)
    }

    fn describe_secret(&self) -> Option<MoveWords> {
        self.0.describe_secret()
    }

    fn running_scores(&self) -> Option<Vec<i32>> {
        Seat::all(self.seats()).map(|seat| self.0.running_score(seat)).collect()
    }

    fn perft(&self, depth: u32) -> u64 {
        self.0.perft(depth)
    }

    fn imagine(&self, seat: Seat, rng: &mut Rng) -> Option<Box<dyn Position>> {
        Some(Box::new(Erased(G::sample(&self.0.view(seat), rng))))
    }

    fn is_legal(&self, code: MoveCode) -> bool {
        self.legal(code).is_some()
    }
}
