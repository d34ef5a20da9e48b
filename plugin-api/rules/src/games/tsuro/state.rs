//! The whole state, hidden tiles included, and what each kind of move does to it.

use super::{Fate, Move, PublicState, Rules, Tile};
use crate::{Rng, Seat};

/// A game of Tsuro.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tsuro {
    pub(super) table: PublicState,
    /// Every tile in a hand, in order of seat and number.
    pub(super) hands: Vec<(Seat, Tile)>,
    /// In order of number, which tells nothing of the order of drawing.
    pub(super) pile: Vec<Tile>,
}

fn insert_in_order<T: Ord>(items: &mut Vec<T>, item: T) {
    items.insert(items.partition_point(|other| *other < item), item);
}

impl Tsuro {
    /// All that is public.
    pub fn table(&self) -> &PublicState {
        &self.table
    }

    /// A seat's tiles, in order of number.
    pub fn hand(&self, seat: Seat) -> impl Iterator<Item = Tile> {
        self.hands.iter().filter(move |(holder, _)| *holder == seat).map(|&(_, tile)| tile)
    }

    /// The tiles that are still to be drawn, in order of number.
    pub fn pile(&self) -> &[Tile] {
        &self.pile
    }

    pub(super) fn free_marks(&self) -> impl Iterator<Item = u8> {
        let stones = &self.table.stones;
        (0..self.table.board.marks()).filter(|&mark| stones.iter().all(|s| s.mark != Some(mark)))
    }

    pub(super) fn is_fatal(&self, seat: Seat, step: Move) -> bool {
        matches!(step, Move::Lay(tile) if !self.table.is_safe(seat, tile))
    }

    pub(super) fn list_placements(&self, seat: Seat, moves: &mut Vec<Move>) {
        // A deck of several sets can put two of a tile in one hand.
        for alike in self.hands.chunk_by(PartialEq::eq).filter(|alike| alike[0].0 == seat) {
            moves.extend(alike[0].1.rotations().map(Move::Lay));
        }
        let safe = |step: &Move| !self.is_fatal(seat, *step);
        if self.table.rules == Rules::Published && moves.iter().any(safe) {
            moves.retain(safe);
        }
    }

    pub(super) fn place_stone(&mut self, mark: u8) {
        let seat = self.table.unplaced().expect("a seat has yet to start");
        let stone = &mut self.table.stones[seat.index()];
        stone.mark = Some(mark);
        stone.place = Some(self.table.board.entrance(mark));
    }

    pub(super) fn lay(&mut self, tile: Tile) {
        let mover = self.table.mover().expect("a seat has a tile");
        let seats = self.table.stones.len();
        let cell = self.table.stones[mover.index()].place.expect("every stone has started");
        let held = self.hands.binary_search(&(mover, tile.unturned()));
        self.hands.remove(held.expect("the tile is in the hand"));
        self.table.board.lay(cell, tile);
        self.table.waiting.push(mover);
        self.table.turn = Seat((mover.0 + 1) % seats as u8);
        for seat in Seat::all(seats) {
            let board = &self.table.board;
            let stone = &mut self.table.stones[seat.index()];
            let Some(place) = stone.place.filter(|place| place.shares_cell(cell)) else { continue };
            let end = board.destination(place, cell, tile);
            stone.place = Some(end);
            if stone.fate == Fate::Playing && !board.contains(end) {
                self.retire(seat, Fate::Out(board.laid() as u8));
            }
        }
    }

    pub(super) fn deal(&mut self, tile: Tile) {
        let seat = self.table.waiting.remove(0);
        self.pile.remove(self.pile.binary_search(&tile).expect("the tile is in the pile"));
        insert_in_order(&mut self.hands, (seat, tile));
    }

    /// Takes a seat out of the game, and returns its tiles to the pile.
    pub(super) fn retire(&mut self, seat: Seat, fate: Fate) {
        self.table.stones[seat.index()].fate = fate;
        self.table.waiting.retain(|&other| other != seat);
        for (_, tile) in self.hands.extract_if(.., |(holder, _)| *holder == seat) {
            insert_in_order(&mut self.pile, tile);
        }
    }

    /// Tops each hand up from the pile to the size that the table shows, if the pile has enough.
    pub(super) fn fill_hidden_hands(&mut self, rng: &mut Rng) -> Option<()> {
        for seat in Seat::all(self.table.stones.len()) {
            for _ in self.hand(seat).count()..self.table.held(seat) {
                let index = Some(rng.below(self.pile.len())).filter(|_| !self.pile.is_empty())?;
                insert_in_order(&mut self.hands, (seat, self.pile.remove(index)));
            }
        }
        Some(())
    }
}
