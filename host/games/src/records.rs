//! Going through a record under the rules that it names.

use hotbout_referee::{Record, ReplayError};
use hotbout_rules::{GameSpec, Position, Seat};

use crate::catalog;

fn rules_of(record: &Record) -> Result<GameSpec, ReplayError> {
    catalog::open(&record.order.game).map_err(|error| ReplayError { ply: 0, cause: error.0 })
}

/// As [`Record::replay`].
pub fn replay(
    record: &Record,
    visit: impl FnMut(Option<(Option<Seat>, &str)>, &dyn Position),
) -> Result<Box<dyn Position>, ReplayError> {
    record.replay(&rules_of(record)?, visit)
}

/// As [`Record::verify`].
pub fn verify(record: &Record) -> Result<(), ReplayError> {
    record.verify(&rules_of(record)?)
}

/// The position after a number of moves, or after all of them and any forfeit.
pub fn position_at(record: &Record, ply: Option<usize>) -> Result<Box<dyn Position>, ReplayError> {
    let mut plies = 0;
    let mut found = None;
    let last = replay(record, |played, position| {
        plies += usize::from(played.is_some());
        if ply == Some(plies) {
            found = Some(position.duplicate());
        }
    })?;
    match ply {
        Some(_) => found.ok_or(ReplayError { ply: plies, cause: "the game has no more".into() }),
        None => Ok(last),
    }
}
