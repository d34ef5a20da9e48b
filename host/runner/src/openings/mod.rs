//! Where games start: positions made from a seed, or taken from a book.

mod balance;
mod cache;
mod generate;

use std::sync::Arc;

use hotbout_referee::seed;
use hotbout_rules::{GameSpec, Position, Rng, Status};

pub use self::cache::OpeningCache;
use self::generate::generate;

/// The most plies in an opening.
const MAX_PLIES: usize = 8;

/// A numbered, endless supply of first positions. The same number always gives the same one.
#[derive(Clone, Debug)]
pub struct Openings(Supply);

#[derive(Clone, Debug)]
enum Supply {
    /// The game's own start. A deal or dice vary it, if anything does.
    Own,
    Generated {
        game: GameSpec,
        plies: usize,
    },
    Book {
        positions: Arc<[String]>,
        shuffled: bool,
    },
}

impl Openings {
    /// Every game from the game's own start.
    pub fn none() -> Openings {
        Openings(Supply::Own)
    }

    /// Short random openings, as balanced as the game allows. A game with a deal or dice is
    /// varied by those instead.
    pub fn generated(game: &GameSpec) -> Openings {
        const SAMPLES: u64 = 8;
        let usual = game.start(&mut Rng::new(SAMPLES)).to_string();
        let mut plies = 0;
        for mut rng in (0..SAMPLES).map(Rng::new) {
            let mut position = game.start(&mut rng);
            let dealt = position.to_string() != usual;
            plies += wander(&mut *position, 4 * MAX_PLIES, &mut rng);
            if dealt || position.status() == Status::Chance {
                return Openings::none();
            }
        }
        let plies = plies.div_ceil(2 * SAMPLES as usize).min(MAX_PLIES);
        Openings(Supply::Generated { game: game.clone(), plies })
    }

    /// These positions, in turn. There must be at least one.
    pub fn from_book(positions: Vec<String>) -> Openings {
        assert!(!positions.is_empty(), "a book has a position");
        Openings(Supply::Book { positions: positions.into(), shuffled: false })
    }

    /// The same openings, with a book in an order that the seed picks: books are often sorted.
    pub fn shuffled(mut self) -> Openings {
        if let Supply::Book { shuffled, .. } = &mut self.0 {
            *shuffled = true;
        }
        self
    }

    /// The opening of this number; none for the game's own start. A book starts again at its end.
    pub fn get(&self, seed: u64, number: u32) -> Option<String> {
        match &self.0 {
            Supply::Own => None,
            Supply::Generated { game, plies } => {
                generate(game, *plies, &mut Rng::new(seed::derive(seed, "opening", number.into())))
            }
            Supply::Book { positions, shuffled } => {
                // A prime stride visits every line once before it visits any twice.
                let (first, stride) = if *shuffled { (seed >> 1, 1_000_000_007) } else { (0, 1) };
                let line = (first + u64::from(number) * stride) % positions.len() as u64;
                Some(positions[line as usize].clone())
            }
        }
    }
}

/// Plays random moves, until chance is to move or the game is over. Gives how many.
fn wander(position: &mut dyn Position, plies: usize, rng: &mut Rng) -> usize {
    let step = |_: &usize| {
        matches!(position.status(), Status::ToMove(_))
            && rng.pick(&position.legal_moves()).is_some_and(|step| position.try_play(step))
    };
    (0..plies).take_while(step).count()
}

#[cfg(test)]
mod tests;
