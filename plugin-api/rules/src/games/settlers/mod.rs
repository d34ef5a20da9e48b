//! A simplified Settlers: place villages where the dice will pay for more.

mod draw;
mod guide;
mod map;
mod notation;
mod state;

use std::{cmp::Reverse, time::Duration};

use serde::Serialize;

use self::{map::Island, state::Player};
pub use self::{
    map::{FIELDS, Field, Resource, SITES, Site, ways},
    state::Settlers,
};
use crate::{
    Game, Guide, Limit, MAX_SEATS, MoveCode, MoveWords, NotationError, Options, Properties, Rng,
    Seat, SpecError, Status,
    drawing::{Drawing, Point},
};

/// A village costs this much wood, and as much stone.
pub const PRICE: u32 = 2;

/// A site's code is its number, and a roll's is this plus its sum.
const ROLL_CODES: u32 = 100;
/// A search looks at only this many of the best sites.
const CANDIDATES: usize = 6;

/// The options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Config {
    seats: usize,
    goal: u32,
}

/// A move by a seat or by chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Places a village on a free site.
    Build(Site),
    /// Chance rolls this sum.
    Roll(u8),
}

impl Game for Settlers {
    const NAME: &'static str = "settlers";
    const REVISION: u32 = 1;
    const DEFAULT_LIMIT: Limit = Limit::MoveTime(Duration::from_secs(1));
    const EXAMPLES: &'static [&'static str] = &["", "seats=3,goal=5", "seats=8"];
    const GUIDE: Guide = guide::GUIDE;

    type Config = Config;
    type Move = Move;
    type View = Settlers;

    fn configure(options: &mut Options) -> Result<Config, SpecError> {
        let seats = options.number("seats", 2, 2..=MAX_SEATS as u32)? as usize;
        Ok(Config { seats, goal: options.number("goal", 27, 3..=SITES as u32)? })
    }

    fn properties(config: &Config) -> Properties {
        Properties {
            two_players_alternating: false,
            determinism: false,
            guaranteed_end: false,
            zero_sum: config.seats == 2,
            ..Properties::ALL
        }
    }

    fn start(config: &Config, dice: &mut Rng) -> Settlers {
        Settlers {
            island: Island::random(dice),
            players: vec![Player::default(); config.seats],
            goal: config.goal,
            roller: Seat(config.seats as u8 - 1),
            roll: None,
        }
    }

    fn parse(config: &Config, text: &str) -> Result<Settlers, NotationError> {
        notation::parse(config, text)
            .map_err(|cause| NotationError::new(text, "Settlers position", cause))
    }

    fn seats(&self) -> usize {
        self.players.len()
    }

    #[inline]
    fn status(&self) -> Status {
        let ending = if self.is_abandoned() {
            "forfeit"
        } else if self.players.iter().any(|player| player.villages.count_ones() >= self.goal) {
            "goal"
        } else if self.free() == 0 {
            "board-full"
        } else if let Some(seat) = self.builder() {
            return Status::ToMove(seat);
        } else if self.is_stalled() {
            "stalled"
        } else {
            return Status::Chance;
        };
        Status::Over(self.outcome(ending))
    }

    fn list_moves(&self, moves: &mut Vec<Move>) {
        moves.clear();
        match self.status() {
            Status::Over(_) => {}
            Status::Chance => moves.extend((2..=12).map(Move::Roll)),
            Status::ToMove(_) => moves.extend(Site::each(self.free()).map(Move::Build)),
        }
    }

    fn list_candidates(&self, moves: &mut Vec<Move>) {
        let Status::ToMove(seat) = self.status() else { return self.list_moves(moves) };
        let ours = self.players[seat.index()].villages;
        let mut sites: Vec<Site> = Site::each(self.free()).collect();
        sites.sort_by_cached_key(|site| Reverse(self.worth(ours | site.bit())));
        moves.clear();
        moves.extend(sites.into_iter().take(CANDIDATES).map(Move::Build));
    }

    fn random_move(&self, rng: &mut Rng, _scratch: &mut Vec<Move>) -> Move {
        let free = self.free();
        let site = Site::each(free).nth(rng.below(free.count_ones() as usize));
        Move::Build(site.expect("a site is free"))
    }

    fn weight(&self, step: Move) -> u32 {
        match step {
            Move::Roll(sum) => ways(sum),
            Move::Build(_) => 0,
        }
    }

    fn roll(&self, dice: &mut Rng) -> Move {
        let throw = dice.below(36) as u8;
        Move::Roll(throw / 6 + throw % 6 + 2)
    }

    fn play(&mut self, step: Move) {
        match step {
            Move::Build(site) => self.build(site),
            Move::Roll(sum) => self.harvest(sum),
        }
    }

    fn forfeit(&mut self, seat: Seat) {
        let player = &mut self.players[seat.index()];
        player.forfeited = true;
        player.stock = [0; 2];
    }

    fn lead(&self, seat: Seat) -> i32 {
        let worth = |seat: Seat| match self.players[seat.index()] {
            Player { forfeited: true, .. } => 0,
            Player { villages, .. } => self.worth(villages),
        };
        let others = Seat::all(self.seats()).filter(|&other| other != seat);
        worth(seat) - others.map(worth).max().unwrap_or(0)
    }

    fn view(&self, _seat: Seat) -> Settlers {
        self.clone()
    }

    fn details(view: &Settlers) -> impl Serialize {
        notation::details(view)
    }

    fn sample(view: &Settlers, _rng: &mut Rng) -> Settlers {
        view.clone()
    }

    fn encode_move(step: Move) -> MoveCode {
        MoveCode(match step {
            Move::Build(site) => site.index() as u32,
            Move::Roll(sum) => ROLL_CODES + u32::from(sum),
        })
    }

    fn decode_move(MoveCode(code): MoveCode) -> Option<Move> {
        match code.checked_sub(ROLL_CODES) {
            Some(sum) => (2..=12).contains(&sum).then_some(Move::Roll(sum as u8)),
            None => Site::new(code as usize).map(Move::Build),
        }
    }

    fn parse_move(&self, text: &str) -> Result<Move, NotationError> {
        let refusal = || NotationError::new(text, "Settlers move", "write a site from 0 to 53");
        notation::read_move(text).ok_or_else(refusal)
    }

    fn draw(&self, _viewer: Option<Seat>) -> Drawing {
        draw::draw(self)
    }

    fn clicks(&self, step: Move) -> Vec<Vec<Point>> {
        match step {
            Move::Build(site) => vec![vec![draw::site_point(site)]],
            Move::Roll(_) => Vec::new(),
        }
    }

    fn describe(&self, step: Move) -> Option<MoveWords> {
        Some(notation::describe(self, step))
    }
}
