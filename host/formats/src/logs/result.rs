//! Results such as `1-0`.

use hotbout_referee::{Record, ScoreSheet};
use hotbout_rules::text::{Cause, quote};

/// The places of two seats that a result such as `1-0` gives.
pub(super) fn places(result: &str) -> Option<[u8; 2]> {
    match result {
        "1-0" => Some([0, 1]),
        "0-1" => Some([1, 0]),
        "1/2-1/2" | "½-½" | "0.5-0.5" => Some([0, 0]),
        _ => None,
    }
}

/// A two-seat game's result, such as `1-0`; `*` if it is not over.
pub(super) fn result(record: &Record) -> &'static str {
    match record.places[..] {
        [0, 0] => "1/2-1/2",
        [0, _] => "1-0",
        [_, 0] => "0-1",
        _ => "*",
    }
}

/// Gives a two-seat game a result such as `1-0`, which must be the rules' if they give one.
pub(super) fn adjudicate(sheet: &mut ScoreSheet, given: &str) -> Result<(), Cause> {
    let Some(places) = places(given).filter(|_| sheet.position().seats() == 2) else {
        return Err(
            format!("{} is no result for two seats, like 1-0 or 1/2-1/2", quote(given)).into()
        );
    };
    sheet.adjudicate(&places);
    if sheet.record().places != places {
        return Err(format!("the moves give {}, not {given}", result(sheet.record())).into());
    }
    Ok(())
}
