//! When a game may be ended before its rules end it.

use std::{fmt, num::NonZeroU32, str::FromStr};

use hotbout_rules::text::{Cause, join, quote};
use serde::{Deserialize, Serialize};

/// The ways in which a game may be ended early. By default there are none. A count of moves is
/// one for each seat, as a chess player counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Adjudication {
    /// A win that the agents agree on.
    pub resign: Option<ResignRule>,
    /// A draw that the agents agree on.
    pub draw: Option<DrawRule>,
    /// The moves after which the score so far decides, or the game is drawn if it counts none.
    pub max_moves: Option<NonZeroU32>,
}

/// One seat reports at least `score`, and each other at most its negative, for `moves` in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ResignRule {
    /// The least lead, in the agents' own units.
    pub score: u32,
    /// The moves in a row.
    pub moves: u32,
}

/// Every seat reports within `score` of 0 for `moves` in a row, and `after` moves have been played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DrawRule {
    /// The greatest lead, in the agents' own units.
    pub score: u32,
    /// The moves in a row.
    pub moves: u32,
    /// The moves before which no game is drawn.
    pub after: u32,
}

impl Adjudication {
    /// Whether every game is played to its end.
    pub fn is_off(&self) -> bool {
        *self == Adjudication::default()
    }

    /// These rules, and those of `usual` where there is none of a kind.
    pub fn or(self, usual: Adjudication) -> Adjudication {
        Adjudication {
            resign: self.resign.or(usual.resign),
            draw: self.draw.or(usual.draw),
            max_moves: self.max_moves.or(usual.max_moves),
        }
    }
}

/// As the flags that give it.
impl fmt::Display for Adjudication {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flags = [
            self.resign.map(|ResignRule { score, moves }| format!("--resign {score},{moves}")),
            self.draw.map(|it| format!("--draw {},{},{}", it.score, it.moves, it.after)),
            self.max_moves.map(|moves| format!("--max-moves {moves}")),
        ];
        f.write_str(&join(flags.into_iter().flatten(), " "))
    }
}

impl FromStr for ResignRule {
    type Err = Cause;

    fn from_str(text: &str) -> Result<ResignRule, Cause> {
        match whole_numbers(text).as_deref() {
            Some(&[score, moves]) if score > 0 && moves > 0 => Ok(ResignRule { score, moves }),
            _ => {
                Err(format!("{} is not SCORE,MOVES, both above 0, like 600,3", quote(text)).into())
            }
        }
    }
}

impl FromStr for DrawRule {
    type Err = Cause;

    fn from_str(text: &str) -> Result<DrawRule, Cause> {
        match whole_numbers(text).as_deref() {
            Some(&[score, moves, after]) if moves > 0 => Ok(DrawRule { score, moves, after }),
            _ => {
                let form = "SCORE,MOVES,AFTER, with MOVES above 0, like 10,8,40";
                Err(format!("{} is not {form}", quote(text)).into())
            }
        }
    }
}

/// Reads `600,3`, or a list of the settings, `[600, 3]`.
fn whole_numbers(text: &str) -> Option<Vec<u32>> {
    let words = text.trim().trim_matches(['[', ']']).split([',', ';', ' ']);
    words.filter(|word| !word.is_empty()).map(|word| word.parse().ok()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rules_read_as_flags_and_as_lists_and_refuse_the_senseless() {
        for text in ["600,3", " 600, 3 ", "[600, 3]", "600 3"] {
            assert_eq!(text.parse(), Ok(ResignRule { score: 600, moves: 3 }));
        }
        for text in ["", "600", "0,3", "600,0", "-600,3", "6.5,3", "600,3,1"] {
            assert!(text.parse::<ResignRule>().is_err(), "{text}");
        }
        assert_eq!("0,8,0".parse(), Ok(DrawRule { score: 0, moves: 8, after: 0 }));
        assert!("10,8".parse::<DrawRule>().is_err());
    }
}
