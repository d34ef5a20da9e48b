//! All that every seat can see, and one seat's view.

use serde::{Deserialize, Serialize};

use super::{Board, HAND, Place, Rules, Tile, tile::SET};
use crate::{MAX_SEATS, Outcome, Seat};

/// Whether a seat is still in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fate {
    /// It plays on.
    Playing,
    /// Its stone reached the edge when the board had this many tiles.
    Out(u8),
    /// It was taken out for a fault.
    Forfeited,
}

/// A seat's stone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stone {
    /// The mark that it started on, once chosen.
    pub mark: Option<u8>,
    /// The end of its path: the way into an empty cell, or beyond the edge once it is out.
    pub place: Option<Place>,
    /// Whether its seat is still in the game.
    pub fate: Fate,
}

/// The public part of a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PublicState {
    /// The rule set in force.
    pub rules: Rules,
    /// The tiles laid.
    pub board: Board,
    /// Each seat's stone.
    pub stones: Vec<Stone>,
    /// The seat whose turn is next, unless it is out or has no tile.
    pub turn: Seat,
    /// One entry for each tile that a seat in play lacks, in the order of drawing.
    pub waiting: Vec<Seat>,
}

impl PublicState {
    /// The seats that are still in the game.
    pub fn survivors(&self) -> impl Iterator<Item = Seat> + Clone {
        Seat::all(self.stones.len()).filter(|seat| self.stones[seat.index()].fate == Fate::Playing)
    }

    /// How many tiles a seat holds.
    pub fn held(&self, seat: Seat) -> usize {
        match self.stones[seat.index()].fate {
            Fate::Playing => HAND - self.waiting.iter().filter(|&&other| other == seat).count(),
            _ => 0,
        }
    }

    /// The whole deck, in order: the fewest whole sets that could cover all cells but one.
    pub fn deck(&self) -> Vec<Tile> {
        let sets = (self.board.size().pow(2) - 1).div_ceil(SET);
        Tile::all().flat_map(|tile| std::iter::repeat_n(tile, sets)).collect()
    }

    /// Whether the stone of `seat` would stay on the board if that seat laid `tile`.
    #[inline]
    pub fn is_safe(&self, seat: Seat, tile: Tile) -> bool {
        let place = self.stones[seat.index()].place;
        place.is_some_and(|place| self.board.contains(self.board.destination(place, place, tile)))
    }

    /// The deck less the board and `held`, in order; or a tile that those use too often.
    pub(super) fn deck_without(&self, held: &[Tile]) -> Result<Vec<Tile>, Tile> {
        let mut rest = self.deck();
        for tile in self.board.cells.iter().flatten().chain(held) {
            rest.remove(rest.binary_search(&tile.unturned()).map_err(|_| *tile)?);
        }
        Ok(rest)
    }

    /// The first seat that has yet to choose its mark.
    pub(super) fn unplaced(&self) -> Option<Seat> {
        self.survivors().find(|seat| self.stones[seat.index()].mark.is_none())
    }

    /// The next seat that has a tile to lay.
    pub(super) fn mover(&self) -> Option<Seat> {
        let seats = self.stones.len() as u8;
        let order = (self.turn.0..seats).chain(0..self.turn.0);
        order.map(Seat).find(|&seat| self.held(seat) > 0)
    }

    /// A score is the number of seats outlasted. All outlast a seat that forfeits.
    pub(super) fn outcome(&self, ending: &'static str) -> Outcome {
        let lasted = |stone: &Stone| match stone.fate {
            Fate::Playing => u8::MAX,
            Fate::Out(tiles) => tiles,
            Fate::Forfeited => 0,
        };
        let mut scores = [0; MAX_SEATS];
        for (score, stone) in scores.iter_mut().zip(&self.stones) {
            *score =
                self.stones.iter().filter(|other| lasted(other) < lasted(stone)).count() as i32;
        }
        Outcome::by_score(&scores[..self.stones.len()], ending)
    }

    /// The evaluation of one seat: 0 once out, and more for each empty cell near its stone.
    pub(super) fn room(&self, seat: Seat) -> i32 {
        let stone = self.stones[seat.index()];
        let empty_near = |place: Place| {
            let row = place.row - 1;
            let column = place.column - 1;
            let near = (0..9).map(|n| Place { row: row + n / 3, column: column + n % 3, ..place });
            near.filter(|&near| self.board.contains(near) && self.board.tile(near).is_none())
                .count()
        };
        match stone.fate {
            Fate::Playing => 100 + stone.place.map_or(0, empty_near) as i32,
            _ => 0,
        }
    }
}

/// What one seat knows: the table and its own hand.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct View {
    /// All that is public.
    pub table: PublicState,
    /// The seat whose view this is.
    pub seat: Seat,
    /// Its tiles, in order of number.
    pub hand: Vec<Tile>,
}

impl View {
    /// The tiles that are in the pile or in other hands, in order of number.
    pub fn unseen(&self) -> Vec<Tile> {
        self.table.deck_without(&self.hand).expect("every tile seen came from the deck")
    }
}
