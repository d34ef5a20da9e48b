//! Tsuro: lay paths in front of your stone, and be the last on the board.
//!
//! The pile has no order. Each draw is a move of chance, which only the seat that draws may see.

mod board;
mod details;
mod draw;
mod guide;
mod notation;
mod state;
mod table;
mod tile;
mod words;

use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use self::{
    board::{Board, Place},
    state::Tsuro,
    table::{Fate, PublicState, Stone, View},
    tile::Tile,
};
use crate::{
    Game, Guide, Limit, MAX_SEATS, MoveCode, MoveWords, NotationError, Options, Properties, Rng,
    Seat, SpecError, Status,
    drawing::{Drawing, Point},
};

/// The tiles in a full hand.
pub const HAND: usize = 3;

/// A mark's code is its number. From here, a placement's is 4 × tile + rotation.
const LAY_CODES: u32 = 100;
/// From here, a draw's code is the tile's number.
const DRAW_CODES: u32 = 300;

/// Which placements are allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rules {
    /// Any.
    Class,
    /// One that puts the seat's own stone out only if all would.
    Published,
}

/// The options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Config {
    seats: usize,
    size: u8,
    rules: Rules,
}

/// A move by a seat or by chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Puts the stone on a mark of the edge.
    Start(u8),
    /// Lays a tile from the hand, in a rotation, in front of the stone.
    Lay(Tile),
    /// Chance gives this tile to the seat that has waited longest.
    Draw(Tile),
}

impl Game for Tsuro {
    const NAME: &'static str = "tsuro";
    const REVISION: u32 = 1;
    const DEFAULT_LIMIT: Limit = Limit::MoveTime(Duration::from_secs(1));
    const EXAMPLES: &'static [&'static str] =
        &["", "seats=8,rules=published", "seats=3,size=3", "seats=4,size=12"];
    const GUIDE: Guide = guide::GUIDE;

    type Config = Config;
    type Move = Move;
    type View = View;

    fn configure(options: &mut Options) -> Result<Config, SpecError> {
        let rules = [("class", Rules::Class), ("published", Rules::Published)];
        Ok(Config {
            seats: options.number("seats", 2, 2..=MAX_SEATS as u32)? as usize,
            size: options.number("size", 6, 3..=12)? as u8,
            rules: options.choice("rules", &rules)?,
        })
    }

    fn properties(config: &Config) -> Properties {
        Properties {
            two_players_alternating: config.seats == 2,
            complete_information: false,
            determinism: false,
            zero_sum: config.seats == 2,
            ..Properties::ALL
        }
    }

    fn start(config: &Config, _dice: &mut Rng) -> Tsuro {
        let table = PublicState {
            rules: config.rules,
            board: Board::empty(config.size),
            stones: vec![Stone { mark: None, place: None, fate: Fate::Playing }; config.seats],
            turn: Seat(0),
            waiting: Seat::all(config.seats).cycle().take(HAND * config.seats).collect(),
        };
        Tsuro { pile: table.deck(), hands: Vec::new(), table }
    }

    fn parse(config: &Config, text: &str) -> Result<Tsuro, NotationError> {
        notation::parse(config, text)
            .map_err(|cause| NotationError::new(text, "Tsuro position", cause))
    }

    fn seats(&self) -> usize {
        self.table.stones.len()
    }

    fn status(&self) -> Status {
        let table = &self.table;
        let ending = match (table.survivors().count(), table.unplaced()) {
            (0, _) => "all-out",
            (1, _) => "last-stone",
            (_, Some(seat)) => return Status::ToMove(seat),
            _ if !table.waiting.is_empty() && !self.pile.is_empty() => return Status::Chance,
            _ => match table.mover() {
                Some(seat) => return Status::ToMove(seat),
                None => "no-tiles",
            },
        };
        Status::Over(table.outcome(ending))
    }

    fn list_moves(&self, moves: &mut Vec<Move>) {
        moves.clear();
        match self.status() {
            Status::Over(_) => {}
            Status::Chance => {
                moves.extend(self.pile.chunk_by(Tile::eq).map(|alike| Move::Draw(alike[0])));
            }
            Status::ToMove(_) if self.table.unplaced().is_some() => {
                moves.extend(self.free_marks().map(Move::Start));
            }
            Status::ToMove(seat) => self.list_placements(seat, moves),
        }
    }

    fn list_candidates(&self, moves: &mut Vec<Move>) {
        self.list_moves(moves);
        if let Some(seat) = self.table.mover() {
            moves.sort_by_key(|&step| self.is_fatal(seat, step));
        }
    }

    fn weight(&self, step: Move) -> u32 {
        self.pile.iter().filter(|&&tile| step == Move::Draw(tile)).count() as u32
    }

    fn roll(&self, dice: &mut Rng) -> Move {
        Move::Draw(dice.pick(&self.pile).expect("chance moves only while there is a pile"))
    }

    fn play(&mut self, step: Move) {
        match step {
            Move::Start(mark) => self.place_stone(mark),
            Move::Lay(tile) => self.lay(tile),
            Move::Draw(tile) => self.deal(tile),
        }
    }

    fn forfeit(&mut self, seat: Seat) {
        self.retire(seat, Fate::Forfeited);
    }

    fn lead(&self, seat: Seat) -> i32 {
        let others = Seat::all(self.seats()).filter(|&other| other != seat);
        let rivals: i32 = others.map(|other| self.table.room(other)).sum();
        self.table.room(seat) * (self.seats() as i32 - 1) - rivals
    }

    fn view(&self, seat: Seat) -> View {
        View { table: self.table.clone(), seat, hand: self.hand(seat).collect() }
    }

    fn details(view: &View) -> impl Serialize {
        details::details(view)
    }

    fn sample(view: &View, rng: &mut Rng) -> Tsuro {
        let hands = view.hand.iter().map(|&tile| (view.seat, tile)).collect();
        let mut game = Tsuro { table: view.table.clone(), hands, pile: view.unseen() };
        game.fill_hidden_hands(rng).expect("the hidden tiles are among the unseen");
        game
    }

    fn encode_move(step: Move) -> MoveCode {
        MoveCode(match step {
            // A number that is no mark must not be taken for another move.
            Move::Start(mark) => u32::from(mark).min(LAY_CODES - 1),
            Move::Lay(tile) => LAY_CODES + (4 * tile.number() + tile.rotation()) as u32,
            Move::Draw(tile) => DRAW_CODES + tile.number() as u32,
        })
    }

    fn decode_move(MoveCode(code): MoveCode) -> Option<Move> {
        match code {
            0..LAY_CODES => Some(Move::Start(code as u8)),
            LAY_CODES..DRAW_CODES => {
                let index = (code - LAY_CODES) as usize;
                Tile::new(index / 4)?.rotations().nth(index % 4).map(Move::Lay)
            }
            _ => Tile::new((code - DRAW_CODES) as usize).map(Move::Draw),
        }
    }

    fn parse_move(&self, text: &str) -> Result<Move, NotationError> {
        let refusal = || NotationError::new(text, "Tsuro move", "write it like m17 or t12r1");
        notation::read_move(text).ok_or_else(refusal)
    }

    fn draw(&self, viewer: Option<Seat>) -> Drawing {
        draw::draw(self, viewer)
    }

    fn clicks(&self, step: Move) -> Vec<Vec<Point>> {
        draw::targets(self, step).into_iter().map(|point| vec![point]).collect()
    }

    fn routes(&self, step: Move) -> Vec<Vec<Point>> {
        draw::routes(self, step)
    }

    fn reveals(&self, step: Move, viewer: Seat) -> bool {
        !matches!(step, Move::Draw(_)) || self.table.waiting.first() == Some(&viewer)
    }

    fn describe(&self, step: Move) -> Option<MoveWords> {
        words::describe(self, step)
    }

    fn describe_secret(&self) -> Option<MoveWords> {
        Some(MoveWords { seat: *self.table.waiting.first()?, text: "draws a tile".into() })
    }
}
