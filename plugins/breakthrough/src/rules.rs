//! Breakthrough on eight rows of eight, with a bit for each square: a1 is bit 0, and h8 bit 63.

use hotbout_api::{
    Game, Guide, MoveCode, NotationError, Options, Outcome, Properties, Rng, Seat, SpecError,
    Status,
    drawing::{Drawing, Point, Shape},
    serde::{Deserialize, Serialize},
};

use crate::notation;

const FILE_A: u64 = 0x0101_0101_0101_0101;
const FILE_H: u64 = FILE_A << 7;
/// The row that each seat makes for.
const GOALS: [u64; 2] = [0xff, 0xff << 56];
pub const LETTERS: [char; 2] = ['b', 'w'];

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(crate = "hotbout_api::serde")]
pub struct Breakthrough {
    pub pawns: [u64; 2],
    pub turn: Seat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub from: u8,
    pub to: u8,
}

impl Breakthrough {
    /// For each way to step, the squares that it reaches and how far that is.
    fn steps(&self) -> [(u64, i8); 3] {
        let ours = self.pawns[self.turn.index()];
        let free = !(self.pawns[0] | self.pawns[1]);
        let forward: i8 = if self.turn == Seat(0) { -8 } else { 8 };
        [(ours & !FILE_A, -1, !ours), (ours, 0, free), (ours & !FILE_H, 1, !ours)].map(
            |(movers, sideways, allowed)| {
                let distance = forward + sideways;
                (movers.rotate_left(distance.rem_euclid(64) as u32) & allowed, distance)
            },
        )
    }

    fn winner(&self) -> Option<Seat> {
        Seat::all(2).find(|seat| {
            self.pawns[seat.index()] & GOALS[seat.index()] != 0
                || self.pawns[seat.other().index()] == 0
        })
    }
}

fn squares(mut set: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = set.trailing_zeros() as u8;
        set &= set.checked_sub(1)?;
        Some(lowest)
    })
}

fn centre(square: u8) -> Point {
    [f32::from(square % 8) + 0.5, f32::from(7 - square / 8) + 0.5]
}

impl Game for Breakthrough {
    const NAME: &'static str = "breakthrough";
    const GUIDE: Guide = Guide {
        summary: "Be the first to bring a pawn to the far row",
        rules: &[
            "A pawn steps one row forward: straight onto a free square, or diagonally onto a \
                  free one or a rival pawn, which it takes. Black starts at the top, and moves \
                  first. A side with no pawns has lost.",
        ],
        options: &[],
        position: "The 64 squares from a8 to h1, each b, w or a dot; then the side to move.",
        moves: "Two squares, such as a7a6.",
    };

    type Config = ();
    type Move = Move;
    type View = Breakthrough;

    fn configure(_options: &mut Options) -> Result<(), SpecError> {
        Ok(())
    }

    fn properties(_config: &()) -> Properties {
        Properties::ALL
    }

    fn start(_config: &(), _dice: &mut Rng) -> Breakthrough {
        Breakthrough { pawns: [0xffff << 48, 0xffff], turn: Seat(0) }
    }

    fn parse(_config: &(), text: &str) -> Result<Breakthrough, NotationError> {
        notation::position(text)
            .ok_or_else(|| NotationError::new(text, "position", Self::GUIDE.position))
    }

    fn seats(&self) -> usize {
        2
    }

    fn status(&self) -> Status {
        let ended = |winner| Status::Over(Outcome::won_by(winner, "through"));
        self.winner().map_or(Status::ToMove(self.turn), ended)
    }

    fn list_moves(&self, moves: &mut Vec<Move>) {
        moves.clear();
        if self.winner().is_none() {
            for (targets, distance) in self.steps() {
                let step = |to: u8| Move { from: to.wrapping_sub_signed(distance), to };
                moves.extend(squares(targets).map(step));
            }
        }
    }

    fn play(&mut self, Move { from, to }: Move) {
        self.pawns[self.turn.index()] ^= 1 << from | 1 << to;
        self.turn = self.turn.other();
        self.pawns[self.turn.index()] &= !(1 << to);
    }

    fn forfeit(&mut self, seat: Seat) {
        self.pawns[seat.index()] = 0;
    }

    /// It has no evaluation, which leaves the game to `mcts`.
    fn lead(&self, seat: Seat) -> i32 {
        self.winner().map_or(0, |winner| if winner == seat { 1 } else { -1 })
    }

    fn view(&self, _seat: Seat) -> Breakthrough {
        *self
    }

    fn sample(view: &Breakthrough, _rng: &mut Rng) -> Breakthrough {
        *view
    }

    fn encode_move(Move { from, to }: Move) -> MoveCode {
        MoveCode(u32::from(from) << 6 | u32::from(to))
    }

    fn decode_move(MoveCode(code): MoveCode) -> Option<Move> {
        (code < 1 << 12).then_some(Move { from: (code >> 6) as u8, to: code as u8 & 63 })
    }

    fn parse_move(&self, text: &str) -> Result<Move, NotationError> {
        notation::step(text).ok_or_else(|| NotationError::new(text, "move", Self::GUIDE.moves))
    }

    fn draw(&self, _viewer: Option<Seat>) -> Drawing {
        let cells = (0..64).map(|square| Shape::Cell { at: centre(square), blocked: false });
        let pawns = Seat::all(2).flat_map(|seat| {
            let piece = move |square| Shape::piece(centre(square), seat, LETTERS[seat.index()]);
            squares(self.pawns[seat.index()]).map(piece)
        });
        Drawing::new(8.0, 8.0, cells.chain(pawns).collect())
    }

    fn clicks(&self, step: Move) -> Vec<Vec<Point>> {
        self.routes(step)
    }

    fn routes(&self, Move { from, to }: Move) -> Vec<Vec<Point>> {
        vec![vec![centre(from), centre(to)]]
    }
}
