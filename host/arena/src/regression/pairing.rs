//! The games of a test.

use hotbout_referee::{Identity, Order, OrderedSeat, Series, Terms, seed};
use hotbout_rules::GameSpec;
use hotbout_runner::openings::Openings;

use super::Sides;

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
    /// A lineup for the two entrants, with a member for each seat. In a game of one seat it has
    /// both, and each plays one game of a pair.
    pub fn lineup(game: &GameSpec, entrants: Sides<u32>) -> Vec<u32> {
        [entrants.new, entrants.old].into_iter().cycle().take(game.seats().max(2)).collect()
    }

    /// A pair's games. The builds take alternate seats and then swap, and all else stays: the
    /// opening, the deal, the dice and each seat's seed. So builds that play alike play one game
    /// twice.
    pub fn pair(&self, number: u32) -> [Order; 2] {
        let start = self.openings.get(self.seed, number);
        [0, 1].map(|leg| {
            let members: Vec<u8> = (0..self.game.seats() as u8).map(|at| (at + leg) % 2).collect();
            let seat = |&member| if member == NEW { &self.seats.new } else { &self.seats.old };
            let round = 2 * number + u32::from(leg);
            Order {
                identity: Identity { series: self.series.clone(), round },
                game: self.game.full_name().clone(),
                start: start.clone(),
                seed: seed::derive(self.seed, "pair", number.into()),
                terms: self.terms,
                seats: members.iter().map(seat).cloned().collect(),
                members,
            }
        })
    }
}
