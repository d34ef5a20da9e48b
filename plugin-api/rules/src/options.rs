//! The `key=value` options of a game.

use std::ops::RangeInclusive;

use crate::text::{quote, suggest};

/// A game name or option that cannot be used, with the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SpecError(pub String);

/// The options that a user gave, as a game reads them one by one.
///
/// ```
/// let mut options = hotbout_rules::Options::parse("pile=9")?;
/// assert_eq!(options.number("pile", 21, 1..=100)?, 9);
/// assert_eq!(options.number("take", 3, 1..=10)?, 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct Options {
    given: Vec<(String, String)>,
    known: Vec<&'static str>,
    /// The value of each known option, given or not.
    values: Vec<String>,
    /// The options that differ from their defaults, in the game's own order and spelling.
    changed: Vec<String>,
}

impl Options {
    /// Reads a list such as `k=10,line=5`.
    pub fn parse(list: &str) -> Result<Options, SpecError> {
        let mut options = Options::default();
        for item in list.split(',').map(str::trim).filter(|item| !item.is_empty()) {
            let Some((key, value)) = item.split_once('=') else {
                return Err(SpecError(format!("{} is not written as key=value", quote(item))));
            };
            let key = key.trim().to_lowercase();
            if options.given.iter().any(|(earlier, _)| *earlier == key) {
                return Err(SpecError(format!("the option {} is given twice", quote(&key))));
            }
            options.given.push((key, value.trim().into()));
        }
        Ok(options)
    }

    /// An option of any form. `read` gives the value and its plain spelling, or what is expected.
    pub fn value<T>(
        &mut self,
        key: &'static str,
        default: &str,
        read: impl Fn(&str) -> Result<(T, String), String>,
    ) -> Result<T, SpecError> {
        self.known.push(key);
        let given = self.given.iter().find(|(name, _)| name == key);
        let text = given.map_or(default, |(_, value)| value);
        let (value, spelling) = read(text)
            .map_err(|wanted| SpecError(format!("{key} must be {wanted}, not {}", quote(text))))?;
        if spelling != default {
            self.changed.push(format!("{key}={spelling}"));
        }
        self.values.push(spelling);
        Ok(value)
    }

    /// An option that is a whole number.
    pub fn number(
        &mut self,
        key: &'static str,
        default: u32,
        range: RangeInclusive<u32>,
    ) -> Result<u32, SpecError> {
        self.value(key, &default.to_string(), |text| match text.parse::<u32>() {
            Ok(number) if range.contains(&number) => Ok((number, number.to_string())),
            _ => Err(format!("a number from {} to {}", range.start(), range.end())),
        })
    }

    /// An option that is one of some words; the first is the default.
    pub fn choice<T: Copy>(
        &mut self,
        key: &'static str,
        words: &[(&str, T)],
    ) -> Result<T, SpecError> {
        self.value(key, words[0].0, |text| {
            let found = words.iter().find(|(word, _)| word.eq_ignore_ascii_case(text));
            found
                .map(|&(word, value)| (value, word.to_string()))
                .ok_or_else(|| words.iter().map(|(word, _)| *word).collect::<Vec<_>>().join(" or "))
        })
    }

    /// Each option that the game has read, with its value.
    pub(crate) fn in_force(&self) -> Vec<(&'static str, String)> {
        self.known.iter().copied().zip(self.values.iter().cloned()).collect()
    }

    /// Refuses any option that the game did not read, and gives the variant's one spelling.
    pub(crate) fn finish(self, game: &str) -> Result<String, SpecError> {
        match self.given.iter().find(|(key, _)| !self.known.contains(&key.as_str())) {
            Some((key, _)) => {
                let hint = suggest(key, &self.known);
                Err(SpecError(format!("{game} has no option {}; {hint}", quote(key))))
            }
            None if self.changed.is_empty() => Ok(game.into()),
            None => Ok(format!("{game}:{}", self.changed.join(","))),
        }
    }
}
