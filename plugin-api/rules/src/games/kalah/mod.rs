//! Kalah, the best-known mancala game. Seat 0 moves first; a score is a count of seeds.

mod draw;
mod guide;
mod notation;

use std::{cmp::Reverse, time::Duration};

use serde::{Deserialize, Serialize};

use crate::{
    Game, Guide, Limit, MoveCode, NotationError, Options, Outcome, Properties, Rng, Seat,
    SpecError, Status,
    drawing::{Drawing, Point},
};

/// The most pits on a side.
pub const MAX_PITS: u8 = 12;

/// A move: one of the mover's pits, counted from 0. Its notation counts from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move(pub u8);

/// A game of Kalah.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kalah {
    pits: u8,
    /// For each seat, the seeds in its pits, and in its store just after them.
    seeds: [[u16; MAX_PITS as usize + 1]; 2],
    turn: Seat,
    #[serde(skip)]
    forfeited: Option<Seat>,
}

impl Kalah {
    /// The seeds in each of a seat's pits, in the direction of sowing.
    pub fn pits(&self, seat: Seat) -> &[u16] {
        &self.seeds[seat.index()][..self.pits.into()]
    }

    /// The seeds in a seat's store.
    pub fn store(&self, seat: Seat) -> u16 {
        self.seeds[seat.index()][usize::from(self.pits)]
    }

    fn in_pits(&self, seat: Seat) -> i32 {
        self.pits(seat).iter().map(|&seeds| i32::from(seeds)).sum()
    }

    fn has_empty_row(&self) -> bool {
        Seat::all(2).any(|seat| self.in_pits(seat) == 0)
    }

    /// Once a row is empty, the seeds of the other go to its owner's store.
    fn sweep(&mut self) {
        if self.has_empty_row() {
            let store = usize::from(self.pits);
            for row in &mut self.seeds {
                row[store] = row.iter().sum();
                row[..store].fill(0);
            }
        }
    }
}

impl Game for Kalah {
    const NAME: &'static str = "kalah";
    const REVISION: u32 = 1;
    const DEFAULT_LIMIT: Limit = Limit::MoveTime(Duration::from_secs(1));
    const EXAMPLES: &'static [&'static str] = &["", "pits=2,seeds=1", "pits=12,seeds=12"];
    const GUIDE: Guide = guide::GUIDE;

    /// The options amount to the first state.
    type Config = Kalah;
    type Move = Move;
    type View = Kalah;

    fn configure(options: &mut Options) -> Result<Kalah, SpecError> {
        let pits = options.number("pits", 6, 2..=MAX_PITS.into())? as u8;
        let mut row = [0; MAX_PITS as usize + 1];
        row[..pits.into()].fill(options.number("seeds", 4, 1..=12)? as u16);
        Ok(Kalah { pits, seeds: [row; 2], turn: Seat(0), forfeited: None })
    }

    fn properties(_first: &Kalah) -> Properties {
        Properties { two_players_alternating: false, ..Properties::ALL }
    }

    fn start(first: &Kalah, _dice: &mut Rng) -> Kalah {
        first.clone()
    }

    fn parse(first: &Kalah, text: &str) -> Result<Kalah, NotationError> {
        notation::parse(first, text.trim())
            .map_err(|cause| NotationError::new(text, "kalah position", cause))
    }

    fn status(&self) -> Status {
        let mut scores = [Seat(0), Seat(1)].map(|seat| i32::from(self.store(seat)));
        if let Some(loser) = self.forfeited {
            scores = [scores[0] + scores[1] + self.in_pits(Seat(0)) + self.in_pits(Seat(1)); 2];
            scores[loser.index()] = 0;
            Status::Over(Outcome::by_score(&scores, "forfeit"))
        } else if self.has_empty_row() {
            Status::Over(Outcome::by_score(&scores, "empty-row"))
        } else {
            Status::ToMove(self.turn)
        }
    }

    fn list_moves(&self, moves: &mut Vec<Move>) {
        moves.clear();
        moves.extend((0..self.pits).map(Move).filter(|&step| self.is_legal(step)));
    }

    /// Moves that earn another come first, and then those nearest the store.
    fn list_candidates(&self, moves: &mut Vec<Move>) {
        self.list_moves(moves);
        let ends_in_store =
            |pit: u8| self.pits(self.turn)[usize::from(pit)] == u16::from(self.pits - pit);
        moves.sort_by_key(|&Move(pit)| Reverse((ends_in_store(pit), pit)));
    }

    /// A finished game has been swept, and so has no seed to sow.
    fn is_legal(&self, Move(pit): Move) -> bool {
        let seeds = self.pits(self.turn).get(usize::from(pit));
        self.forfeited.is_none() && seeds.is_some_and(|&seeds| seeds > 0)
    }

    fn play(&mut self, Move(first): Move) {
        let (us, them) = (self.turn.index(), self.turn.other().index());
        let store = usize::from(self.pits);
        let (mut row, mut pit) = (us, usize::from(first));
        for _ in 0..std::mem::take(&mut self.seeds[us][pit]) {
            let last_of_row = if row == us { store } else { store - 1 };
            (row, pit) = if pit == last_of_row { (1 - row, 0) } else { (row, pit + 1) };
            self.seeds[row][pit] += 1;
        }
        if pit != store {
            let opposite = store - 1 - pit;
            if row == us && self.seeds[us][pit] == 1 && self.seeds[them][opposite] > 0 {
                self.seeds[us][pit] = 0;
                self.seeds[us][store] += 1 + std::mem::take(&mut self.seeds[them][opposite]);
            }
            self.turn = self.turn.other();
        }
        self.sweep();
    }

    fn forfeit(&mut self, seat: Seat) {
        self.forfeited = Some(seat);
    }

    fn lead(&self, seat: Seat) -> i32 {
        i32::from(self.store(seat)) - i32::from(self.store(seat.other()))
    }

    fn running_score(&self, seat: Seat) -> Option<i32> {
        Some(self.store(seat).into())
    }

    fn encode_move(Move(pit): Move) -> MoveCode {
        MoveCode(pit.into())
    }

    fn decode_move(MoveCode(code): MoveCode) -> Option<Move> {
        (code < MAX_PITS.into()).then_some(Move(code as u8))
    }

    fn parse_move(&self, text: &str) -> Result<Move, NotationError> {
        let number = text.trim().parse::<u32>().ok().and_then(|number| number.checked_sub(1));
        number.map(MoveCode).and_then(Kalah::decode_move).ok_or_else(|| {
            NotationError::new(text, "kalah move", format!("write a pit from 1 to {}", self.pits))
        })
    }

    fn seats(&self) -> usize {
        2
    }

    fn view(&self, _seat: Seat) -> Kalah {
        self.clone()
    }

    fn details(view: &Kalah) -> impl Serialize {
        notation::details(view)
    }

    fn sample(view: &Kalah, _rng: &mut Rng) -> Kalah {
        view.clone()
    }

    fn draw(&self, _viewer: Option<Seat>) -> Drawing {
        draw::draw(self)
    }

    fn clicks(&self, Move(pit): Move) -> Vec<Vec<Point>> {
        vec![vec![draw::centre(self, self.turn, pit)]]
    }
}
