//! Limits on thinking, and how they are written.

use std::{fmt, time::Duration};

use serde::{Deserialize, Serialize};

use crate::text::quote;

/// How much a seat may think. Times are CPU time.
///
/// ```
/// use std::time::Duration;
///
/// use hotbout_rules::Limit;
///
/// assert_eq!(Limit::parse_move_time("50ms")?, Limit::MoveTime(Duration::from_millis(50)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Limit {
    /// Time for the whole game, and time added after each move.
    Clock {
        /// The time at the start.
        base: Duration,
        /// The time added after each move.
        increment: Duration,
    },
    /// The same time for every move.
    MoveTime(Duration),
    /// A number of search nodes for every move, which makes play repeatable.
    Nodes(u64),
    /// A number of plies to search for every move, which makes play repeatable too.
    Depth(u32),
}

/// Text that is no length of time.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} is no time: write it like 50ms, 0.1s, 4m or 2h, up to a year", quote(.0))]
pub struct LimitError(String);

impl Limit {
    /// The limit of a game that names none.
    pub const USUAL: Limit = Limit::MoveTime(Duration::from_secs(1));

    /// Reads a clock such as `10s+0.1s` or `4m`.
    pub fn parse_clock(text: &str) -> Result<Limit, LimitError> {
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        Ok(Limit::Clock { base: positive(base)?, increment: parse_duration(increment)? })
    }

    /// Reads a time for each move, such as `50ms`.
    pub fn parse_move_time(text: &str) -> Result<Limit, LimitError> {
        positive(text).map(Limit::MoveTime)
    }

    /// The time that is safe to spend on one move, if a clock is shared among `moves`. There is
    /// none under a limit of nodes or depth.
    pub fn time_share(self, moves: u32) -> Option<Duration> {
        match self {
            Limit::Clock { base, increment } => {
                Some((base / moves.max(1) + increment * 3 / 4).min(base / 2))
            }
            Limit::MoveTime(time) => Some(time * 9 / 10),
            Limit::Nodes(_) | Limit::Depth(_) => None,
        }
    }
}

fn positive(text: &str) -> Result<Duration, LimitError> {
    Some(parse_duration(text)?).filter(|time| !time.is_zero()).ok_or(LimitError(text.into()))
}

/// Reads a time with a unit of `ms`, `s`, `m` or `h`. A bare number is seconds.
pub fn parse_duration(text: &str) -> Result<Duration, LimitError> {
    const YEAR: f64 = 366.0 * 86_400.0;
    let lower = text.trim().to_ascii_lowercase();
    let number = lower.trim_end_matches(char::is_alphabetic);
    let unit = match &lower[number.len()..] {
        "ms" => 0.001,
        "" | "s" | "sec" => 1.0,
        "m" | "min" => 60.0,
        "h" => 3600.0,
        _ => f64::NAN,
    };
    match number.trim().parse::<f64>().map(|count| count * unit) {
        Ok(seconds) if (0.0..=YEAR).contains(&seconds) => {
            Ok(Duration::from_micros((seconds * 1e6).round() as u64))
        }
        _ => Err(LimitError(text.into())),
    }
}

/// Writes a time as [`parse_duration`] reads it, to the microsecond.
pub fn format_duration(time: Duration) -> String {
    match time.as_micros() as f64 {
        micros @ 1.0..100_000.0 => format!("{}ms", micros / 1e3),
        micros => format!("{}s", micros / 1e6),
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Limit::Clock { base, increment } => {
                write!(f, "{}+{}", format_duration(base), format_duration(increment))
            }
            Limit::MoveTime(time) => write!(f, "{} a move", format_duration(time)),
            Limit::Nodes(nodes) => write!(f, "{nodes} nodes a move"),
            Limit::Depth(plies) => write!(f, "depth {plies}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clocks_read_with_any_unit_and_spacing() {
        for (text, shown) in
            [("10s+0.1s", "10s+0.1s"), ("4M", "240s+0s"), (" 2 + 20 ms", "2s+20ms")]
        {
            assert_eq!(Limit::parse_clock(text).unwrap().to_string(), shown);
        }
    }

    #[test]
    fn a_share_leaves_time_in_hand() {
        let millis = |limit: Limit, moves| limit.time_share(moves).map(|time| time.as_millis());
        let clock = Limit::parse_clock("3s+0.1s").unwrap();
        assert_eq!([30, 1, 0].map(|moves| millis(clock, moves)), [175, 1500, 1500].map(Some));
        assert_eq!(millis(Limit::parse_move_time("50ms").unwrap(), 30), Some(45));
        assert_eq!(millis(Limit::Nodes(100), 30), None);
    }

    #[test]
    fn senseless_clocks_are_refused() {
        for text in ["", "0s", "-1s", "nan", "inf", "1e99s", "10x", "1s+", "1,5s", "1s+1s+1s"] {
            assert!(Limit::parse_clock(text).is_err(), "{text}");
        }
    }
}
