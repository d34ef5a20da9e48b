//! Where games start: positions made from a seed, or read from a book.

mod balance;
mod cache;
mod generate;

use std::{collections::HashSet, path::Path, sync::Arc};

use hotbout_files::{FileError, TextFile};
use hotbout_referee::seed;
use hotbout_rules::{GameSpec, Position, Rng, Status, text::quote};

pub(crate) use self::cache::OpeningCache;
use self::generate::generate;

/// The most bytes in a book.
pub const MAX_BOOK: u64 = 64_000_000;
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
        let (usual, mut plies) = (game.start(&mut Rng::new(SAMPLES)).to_string(), 0);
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

    /// Reads a book: a position on each line, with comments after `#`, `;` or `//`.
    pub fn read(path: &Path, game: &GameSpec) -> Result<Openings, FileError> {
        Openings::parse(&TextFile::read(path, MAX_BOOK)?, game)
    }

    /// As [`Openings::read`], from text. A position that is given twice counts once.
    pub fn parse(file: &TextFile, game: &GameSpec) -> Result<Openings, FileError> {
        let (mut positions, mut seen) = (Vec::new(), HashSet::new());
        let lines = file.lines().map(|(number, line)| (number, line.trim()));
        let lines = lines.filter(|(_, line)| !uncommented(line).is_empty());
        for (index, (number, line)) in lines.enumerate() {
            let bare = uncommented(line).trim_matches([',', '"']);
            let position = match game.position(line).or_else(|_| game.position(bare)) {
                Ok(position) => position,
                Err(_) if index == 0 && is_title(bare) => {
                    tracing::warn!("{}", file.error_at(number, "this line is taken as a title"));
                    continue;
                }
                Err(error) => return Err(file.error_at(number, error)),
            };
            if let Status::Over(_) = position.status() {
                return Err(file.error_at(number, format!("the game is over in {}", quote(bare))));
            }
            let text = position.to_string();
            positions.extend(seen.insert(text.clone()).then_some(text));
        }
        match positions.is_empty() {
            true => Err(file.error(format!("it has no position of {game}"))),
            false => Ok(Openings(Supply::Book { positions: positions.into(), shuffled: false })),
        }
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

fn uncommented(line: &str) -> &str {
    let starts = ["#", ";", "//"].into_iter().filter_map(|mark| line.find(mark));
    line[..starts.min().unwrap_or(line.len())].trim()
}

/// Whether a line is words, and so not a position with a slip in it.
fn is_title(line: &str) -> bool {
    let letters = line.to_lowercase().chars().filter(|c| c.is_alphabetic()).collect::<HashSet<_>>();
    !line.contains('/') && (letters.len() > 4 || line.eq_ignore_ascii_case("fen"))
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
