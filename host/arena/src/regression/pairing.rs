//! The games of a test.

use hotbout_referee::{Identity, Order, OrderedSeat, Record, Series, Terms, seed};
use hotbout_rules::GameSpec;
use hotbout_runner::openings::Openings;

use super::{Sides, TEST_PURPOSE, Test};

/// The member of a test's lineup that is the new build. The old one is member 1.
pub(super) const NEW: u8 = 0;

/// Two builds, and the pairs of games between them. Rounds 2n and 2n + 1 are a pair.
#[derive(Clone, Debug)]
pub struct Pairing {
    /// The series of the games, with a lineup from [`Pairing::lineup`].
    pub series: Series,
    /// The game.
    pub game: GameSpec,
    /// The conditions of play.
    pub terms: Terms,
    /// The builds, each with its own options and limit.
    pub seats: Sides<OrderedSeat>,
    /// Where the pairs start.
    pub openings: Openings,
    /// The source of the openings and of each pair's seed.
    pub seed: u64,
}

impl Pairing {
    /// The games of one of the daemon's tests.
    pub fn of_test(test: &Test, game: GameSpec, openings: Openings) -> Pairing {
        let Test { id, contest, new, old, seed, .. } = test;
        let lineup = Pairing::lineup(&game, Sides { new: new.0, old: old.0 });
        Pairing {
            series: Series { contest: contest.id, purpose: format!("{TEST_PURPOSE}{id}"), lineup },
            game,
            terms: contest.terms,
            seats: Sides { new: new.1.into(), old: old.1.into() },
            openings,
            seed: *seed,
        }
    }

    /// A lineup for the two entrants, with a member for each seat. In a game of one seat it has
    /// both, and each plays one game of a pair.
    pub fn lineup(game: &GameSpec, entrants: Sides<u32>) -> Vec<u32> {
        [entrants.new, entrants.old].into_iter().cycle().take(game.seats().max(2)).collect()
    }

    /// What the new build got from one of the games: 0 for a loss, 1 for a draw and 2 for a win.
    /// With more than two seats, the build with the best-placed seat wins.
    pub fn half_points(record: &Record) -> usize {
        let best_place = |member: u8| {
            let seats = record.order.members.iter().zip(&record.places);
            seats.filter(|(own, _)| **own == member).map(|(_, place)| place).min()
        };
        (best_place(1 - NEW).cmp(&best_place(NEW)) as isize + 1) as usize
    }

    /// The score of a seat that played alone, which wins by beating the other game of its pair.
    pub fn solo_score(record: &Record) -> Option<i32> {
        record.scores.first().copied().filter(|_| record.scores.len() == 1)
    }

    /// A pair's games. The builds take alternate seats and then swap, and all else stays: the
    /// opening, the deal, the dice and each seat's seed. So builds that play alike play one game
    /// twice.
    pub fn pair(&self, number: u32) -> [Order; 2] {
        let start = self.openings.get(self.seed, number);
        [0, 1].map(|leg| self.order(2 * number + leg, start.clone()))
    }

    /// The game of one round, from this start.
    pub fn order(&self, round: u32, start: Option<String>) -> Order {
        let leg = (round % 2) as u8;
        let members: Vec<u8> = (0..self.game.seats() as u8).map(|at| (at + leg) % 2).collect();
        let seat = |&member| if member == NEW { &self.seats.new } else { &self.seats.old };
        Order {
            identity: Identity { series: self.series.clone(), round },
            game: self.game.full_name().clone(),
            start,
            seed: seed::derive(self.seed, "pair", (round / 2).into()),
            terms: self.terms,
            seats: members.iter().map(seat).cloned().collect(),
            members,
        }
    }
}
