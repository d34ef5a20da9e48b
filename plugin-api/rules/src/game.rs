//! The trait that every game implements.

use std::fmt::{self, Debug, Display};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    Guide, Limit, Options, Outcome, Properties, Rng, SpecError,
    drawing::{Drawing, Point},
    text::{Cause, quote},
};

/// A place at the table, counted from 0.
///
/// ```
/// use hotbout_rules::Seat;
///
/// let scores = [3, 1];
/// assert_eq!(scores[Seat(1).index()], 1);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Seat(pub u8);

impl Seat {
    /// A viewer with no seat, who is shown only what every seat knows.
    pub const ONLOOKER: Seat = Seat(u8::MAX);

    /// The seat as an index into a list with one entry a seat.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The other seat of a two-seat game.
    #[inline]
    pub const fn other(self) -> Seat {
        Seat(self.0 ^ 1)
    }

    /// The letter that stands for the seat in a picture, where the game has none of its own.
    pub const fn letter(self) -> char {
        (b'A' + self.0) as char
    }

    /// Reads one of the seats of a game with `count` seats, or says what is wrong.
    pub fn parse(text: &str, count: usize) -> Result<Seat, Cause> {
        let seat = text.parse().ok().map(Seat).filter(|seat| seat.index() < count);
        seat.ok_or_else(|| format!("{} is no seat from 0 to {}", quote(text), count - 1))
            .map_err(Cause::from)
    }

    /// Every seat of a game with `count` seats.
    pub fn all(count: usize) -> impl Iterator<Item = Seat> + Clone {
        (0..count as u8).map(Seat)
    }
}

impl Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(&self.0, f)
    }
}

/// What happens next in a game.
///
/// ```
/// use hotbout_rules::{Game, Seat, Status, GameSpec, games::nim::Nim};
///
/// let game: Nim = GameSpec::of::<Nim>("take=3")?.typed("5")?;
/// assert_eq!(game.status(), Status::ToMove(Seat(0)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// This seat chooses a move.
    ToMove(Seat),
    /// Chance chooses a move: a roll of the dice, or a draw from a pile.
    Chance,
    /// The game has ended.
    Over(Outcome),
}

/// A move as the number that crosses the plugin boundary. A game never renumbers its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MoveCode(pub u32);

/// A move in words, for people.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveWords {
    /// The seat that acts. For a move of chance, it is the seat that rolls or draws.
    pub seat: Seat,
    /// What follows that seat's name in a sentence, such as `rolls 7`.
    pub text: String,
}

/// Text that is no position or move of the game, with the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NotationError(pub String);

impl NotationError {
    /// The error for `text`, which is not the `wanted` thing, such as a "nim move".
    pub fn new(text: &str, wanted: &str, cause: impl Display) -> NotationError {
        NotationError(format!("{} is no {wanted}: {cause}", quote(text)))
    }
}

/// The rules of a game; a value is one full state, and displays in the game's notation.
///
/// Compiled plugins hold their own copy of the rules, so the encoding of [`Game::View`] and the
/// codes of moves are part of the plugin ABI: a view may gain fields, and nothing else changes.
///
/// ```
/// use hotbout_rules::{Game, Seat, Status, GameSpec, games::nim::Nim};
///
/// let game: Nim = GameSpec::of::<Nim>("take=3")?.typed("2")?;
/// assert_eq!(game.status(), Status::ToMove(Seat(0)));
/// assert_eq!(game.legal_moves().len(), 2);
///
/// let ended = game.after(game.parse_move("2")?);
/// let Status::Over(outcome) = ended.status() else { panic!("the last match is taken") };
/// assert_eq!(outcome.result(Seat(0)), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Game: Clone + Display + Send + Sync + 'static {
    /// The name that users type.
    const NAME: &'static str;
    /// Rises when a correction to the rules makes older results incomparable.
    const REVISION: u32 = 1;
    /// The limit on thinking where none is given.
    const DEFAULT_LIMIT: Limit = Limit::USUAL;
    /// The most plies in a game. A dropped game that goes on for longer has failed.
    const MAX_PLIES: u32 = 10_000;
    /// Option lists that show the game's range; the conformance suite plays each.
    const EXAMPLES: &'static [&'static str] = &[""];
    /// The rules, options and notation, for people.
    const GUIDE: Guide;

    /// The checked options of one variant of the game.
    type Config: Send + Sync + 'static;
    /// A choice by a seat or by chance. It displays in the game's notation, with no spaces.
    type Move: Copy + Eq + Debug + Display + Send + Sync + 'static;
    /// What one seat knows. With nothing hidden, this is the game itself.
    type View: Display + Serialize + DeserializeOwned;

    /// Reads the game's options.
    fn configure(options: &mut Options) -> Result<Self::Config, SpecError>;

    /// Which of the textbook properties this variant has.
    fn properties(config: &Self::Config) -> Properties;

    /// The first state. A game with a random layout takes it from `dice`.
    fn start(config: &Self::Config, dice: &mut Rng) -> Self;

    /// Reads a state in the game's notation.
    fn parse(config: &Self::Config, text: &str) -> Result<Self, NotationError>;

    /// How many seats the game has.
    fn seats(&self) -> usize;

    /// Who moves next, or how the game ended.
    fn status(&self) -> Status;

    /// Replaces `moves` with the legal moves, or with what chance may choose. None once over.
    fn list_moves(&self, moves: &mut Vec<Self::Move>);

    /// Plays a legal move.
    fn play(&mut self, step: Self::Move);

    /// Takes `seat` out of the game for a fault. Either the game ends or the others play on.
    fn forfeit(&mut self, seat: Seat);

    /// As [`Game::forfeit`], for a seat whose time has run out. In chess, that can be a draw.
    fn run_out_of_time(&mut self, seat: Seat) {
        self.forfeit(seat);
    }

    /// How far ahead `seat` is: the game's evaluation. In Ataxx, the piece difference.
    fn lead(&self, seat: Seat) -> i32;

    /// What `seat` may know of this state.
    fn view(&self, seat: Seat) -> Self::View;

    /// A view spelt out as plain data, for agents that read JSON. Its keys never change.
    fn details(view: &Self::View) -> impl Serialize {
        view
    }

    /// A full state that would give this view, with the hidden parts drawn from `rng`.
    fn sample(view: &Self::View, rng: &mut Rng) -> Self;

    /// The number that stands for a move.
    fn encode_move(step: Self::Move) -> MoveCode;

    /// The move that a number stands for, legal or not.
    fn decode_move(code: MoveCode) -> Option<Self::Move>;

    /// Reads a move, legal or not, in the game's notation.
    fn parse_move(&self, text: &str) -> Result<Self::Move, NotationError>;

    /// A picture of the state as `viewer` knows it, or of all of it. By default, its text.
    fn draw(&self, viewer: Option<Seat>) -> Drawing {
        Drawing::of_text(&match viewer {
            Some(Seat::ONLOOKER) => Drawing::HIDDEN.into(),
            Some(seat) => self.view(seat).to_string(),
            None => self.to_string(),
        })
    }

    /// Each way to make a legal move by clicking points of the mover's drawing, in order. No way
    /// is the start of another. A move with no way, such as a pass, is offered as a button.
    fn clicks(&self, _step: Self::Move) -> Vec<Vec<Point>> {
        Vec::new()
    }

    /// For each piece that a legal move sends across the drawing, the points that it passes:
    /// from where a piece stands before the move to where one stands after it.
    fn routes(&self, _step: Self::Move) -> Vec<Vec<Point>> {
        Vec::new()
    }

    /// Whether `viewer` may learn which move is played here. A card dealt to another is secret.
    fn reveals(&self, _step: Self::Move, _viewer: Seat) -> bool {
        true
    }

    /// A legal move in words, where a player could not read its notation off the drawing.
    fn describe(&self, _step: Self::Move) -> Option<MoveWords> {
        None
    }

    /// What is said of the next move to a viewer who may not learn it: see [`Game::reveals`].
    fn describe_secret(&self) -> Option<MoveWords> {
        None
    }

    /// The result of `seat` under perfect play, as in [`Outcome::result`], if a formula gives it.
    fn solved(&self, _seat: Seat) -> Option<i32> {
        None
    }

    /// The score that `seat` has if the game is adjudicated here. With none, a winner gets 1.
    fn running_score(&self, _seat: Seat) -> Option<i32> {
        None
    }

    /// One of the mover's legal moves, each as likely. `scratch` saves playouts an allocation.
    fn random_move(&self, rng: &mut Rng, scratch: &mut Vec<Self::Move>) -> Self::Move {
        self.list_moves(scratch);
        rng.pick(scratch).expect("a seat that is to move has a move")
    }

    /// The legal moves, in a new list.
    fn legal_moves(&self) -> Vec<Self::Move> {
        let mut moves = Vec::with_capacity(128);
        self.list_moves(&mut moves);
        moves
    }

    /// Whether `step` may be played now.
    fn is_legal(&self, step: Self::Move) -> bool {
        self.legal_moves().contains(&step)
    }

    /// Replaces `moves` with the legal moves worth searching, the likeliest best first.
    fn list_candidates(&self, moves: &mut Vec<Self::Move>) {
        self.list_moves(moves);
    }

    /// The state after a legal move.
    #[must_use]
    fn after(&self, step: Self::Move) -> Self {
        let mut next = self.clone();
        next.play(step);
        next
    }

    /// How often chance chooses `step`, relative to its other choices.
    fn weight(&self, _step: Self::Move) -> u32 {
        1
    }

    /// Draws chance's move, while the status is [`Status::Chance`]. It takes one number
    /// from `dice`, so two games with one seed have the same luck whatever the seats choose.
    fn roll(&self, dice: &mut Rng) -> Self::Move {
        let moves = self.legal_moves();
        let total: usize = moves.iter().map(|&step| self.weight(step) as usize).sum();
        let mut ticket = dice.below(total);
        for &step in &moves {
            match ticket.checked_sub(self.weight(step) as usize) {
                Some(rest) => ticket = rest,
                None => return step,
            }
        }
        unreachable!("the ticket is below the sum of the weights")
    }

    /// The number of move sequences of exactly `depth` plies.
    fn perft(&self, depth: u32) -> u64 {
        count_sequences(self, depth)
    }
}

/// Perft by listing and playing every move: the reference for a game's faster [`Game::perft`].
pub fn count_sequences<G: Game>(game: &G, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => game.legal_moves().len() as u64,
        _ => (game.legal_moves().into_iter())
            .map(|step| count_sequences(&game.after(step), depth - 1))
            .sum(),
    }
}
