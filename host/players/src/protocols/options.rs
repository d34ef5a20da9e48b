//! Reading the options of a protocol that has its own.

use hotbout_rules::text::{Cause, quote, suggest};

use super::adapter::AgentOptions;

pub struct Options<'a> {
    protocol: &'static str,
    given: &'a AgentOptions,
    known: Vec<&'static str>,
}

impl<'a> Options<'a> {
    pub fn new(protocol: &'static str, given: &'a AgentOptions) -> Options<'a> {
        Options { protocol, given, known: Vec::new() }
    }

    /// An option that is one of some words, in any case, and with a space or a dash between parts.
    pub fn choice<T: Copy>(
        &mut self,
        key: &'static str,
        words: &[(&str, T)],
    ) -> Result<Option<T>, Cause> {
        self.known.push(key);
        let Some((_, given)) = self.given.iter().find(|(name, _)| name.eq_ignore_ascii_case(key))
        else {
            return Ok(None);
        };
        let plain = |word: &str| {
            if word.len() > 1 { word.replace(['-', '_'], " ") } else { word.into() }.to_lowercase()
        };
        let found = words.iter().find(|(word, _)| plain(word) == plain(given));
        let choices =
            || words.iter().map(|(word, _)| format!("{word:?}")).collect::<Vec<_>>().join(" or ");
        found
            .map(|&(_, value)| Some(value))
            .ok_or_else(|| {
                format!("the option `{key}` must be {}, not {}", choices(), quote(given))
            })
            .map_err(Cause::from)
    }

    /// The number from which rows, columns and cells count.
    pub fn base(&mut self) -> Result<Option<usize>, Cause> {
        self.choice("base", &[("0", 0), ("1", 1)])
    }

    /// Refuses any option that was not read.
    pub fn finish(self) -> Result<(), Cause> {
        let unknown = self.given.keys().find(|key| !self.known.contains(&&*key.to_lowercase()));
        unknown.map_or(Ok(()), |key| {
            Err(format!(
                "the {} protocol has no option {}; {}",
                self.protocol,
                quote(key),
                suggest(key, &self.known)
            )
            .into())
        })
    }
}
