//! The state of a game, and the questions that an agent can ask of it.

use serde::{Deserialize, Serialize};

use super::{Field, PRICE, Resource, SITES, Site, map::Island};
use crate::{MAX_SEATS, Outcome, Seat};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Player {
    /// A bit for each site that it owns.
    pub villages: u64,
    /// Its wood and its stone.
    pub stock: [u32; 2],
    pub forfeited: bool,
}

/// A game of Settlers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settlers {
    pub(super) island: Island,
    pub(super) players: Vec<Player>,
    pub(super) goal: u32,
    /// The seat that rolled last; before the first roll, the last seat.
    pub(super) roller: Seat,
    pub(super) roll: Option<u8>,
}

impl Settlers {
    /// The fields, by number: see [`Site::fields`].
    pub fn fields(&self) -> &[Field] {
        &self.island.fields
    }

    /// Whose village is on a site, if anyone's.
    pub fn owner(&self, site: Site) -> Option<Seat> {
        let owns = |player: &Player| player.villages & site.bit() != 0;
        self.players.iter().position(owns).map(|seat| Seat(seat as u8))
    }

    /// The sites of a seat's villages.
    pub fn villages(&self, seat: Seat) -> impl Iterator<Item = Site> {
        Site::each(self.players[seat.index()].villages)
    }

    /// The units that a seat holds. A village is paid for as it is placed.
    pub fn stock(&self, seat: Seat, resource: Resource) -> u32 {
        self.players[seat.index()].stock[resource as usize]
    }

    /// The units that a seat's villages expect from 36 rolls.
    pub fn income(&self, seat: Seat, resource: Resource) -> u32 {
        self.island.income(self.players[seat.index()].villages)[resource as usize]
    }

    /// The villages that win.
    pub fn goal(&self) -> u32 {
        self.goal
    }

    /// A bit for each site with no village.
    #[inline]
    pub(super) fn free(&self) -> u64 {
        self.players.iter().fold((1 << SITES) - 1, |free, player| free & !player.villages)
    }

    /// The seats that have not forfeited, once round the table from `first`.
    #[inline]
    fn round_from(&self, first: u8) -> impl DoubleEndedIterator<Item = (Seat, &Player)> {
        let seats = (first..self.players.len() as u8).chain(0..first).map(Seat);
        seats
            .map(|seat| (seat, &self.players[seat.index()]))
            .filter(|(_, player)| !player.forfeited)
    }

    /// The seat that is due a free village: the first in seat order, and the second in reverse.
    #[inline]
    fn founder(&self) -> Option<Seat> {
        let first = self.round_from(0).find(|(_, player)| player.villages == 0);
        let second = || self.round_from(0).rfind(|(_, player)| player.villages.is_power_of_two());
        first.or_else(second).map(|(seat, _)| seat)
    }

    /// The seat that must place a village before the next roll.
    #[inline]
    pub(super) fn builder(&self) -> Option<Seat> {
        let can_pay = |player: &Player| player.stock.iter().all(|&units| units >= PRICE);
        let mut buyers = self.round_from(self.roller.0).filter(|(_, player)| can_pay(player));
        self.founder().or_else(|| buyers.next().map(|(seat, _)| seat))
    }

    /// Whether each seat lacks a resource that none of its villages yields.
    #[inline]
    pub(super) fn is_stalled(&self) -> bool {
        self.round_from(0).all(|(_, player)| {
            let mut resources = player.stock.iter().zip(self.island.yielding);
            resources.any(|(&units, sites)| units < PRICE && player.villages & sites == 0)
        })
    }

    #[inline]
    pub(super) fn is_abandoned(&self) -> bool {
        self.round_from(0).nth(1).is_none()
    }

    pub(super) fn outcome(&self, ending: &'static str) -> Outcome {
        let mut scores = [0; MAX_SEATS];
        let at_least = if self.is_abandoned() { self.goal } else { 0 };
        for (seat, player) in self.round_from(0) {
            scores[seat.index()] = player.villages.count_ones().max(at_least) as i32;
        }
        Outcome::by_score(&scores[..self.players.len()], ending)
    }

    pub(super) fn build(&mut self, site: Site) {
        let seat = self.builder().expect("a seat is due a village");
        let player = &mut self.players[seat.index()];
        if player.villages.count_ones() >= 2 {
            player.stock = player.stock.map(|units| units - PRICE);
        }
        player.villages |= site.bit();
    }

    #[inline]
    pub(super) fn next_roller(&self) -> Seat {
        self.round_from(self.roller.0 + 1).next().map_or(self.roller, |(seat, _)| seat)
    }

    pub(super) fn harvest(&mut self, sum: u8) {
        self.roller = self.next_roller();
        self.roll = Some(sum);
        for (field, sites) in self.island.with_sites().filter(|(field, _)| field.number == sum) {
            for player in self.players.iter_mut().filter(|player| !player.forfeited) {
                let units = &mut player.stock[field.resource as usize];
                *units = units.saturating_add((player.villages & sites).count_ones());
            }
        }
    }

    /// The evaluation of a set of villages. Buying takes both resources, so the scarcer counts more.
    pub(super) fn worth(&self, villages: u64) -> i32 {
        let [wood, stone] = self.island.income(villages);
        (10 * villages.count_ones() + wood + stone + 3 * wood.min(stone)) as i32
    }
}
