//! A game as orders and databases know it: by its name alone.

use std::{borrow::Cow, fmt, sync::Arc};

use serde::{Deserialize, Serialize};

/// The text `NAME[@BUILD][:OPTIONS]`, such as `tictactoe:k=10`. Reading one needs no rules.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct GameName(Arc<str>);

impl GameName {
    /// The whole text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// What names the rules: all but the options.
    pub fn rules(&self) -> &str {
        self.0.split_once(':').map_or(&self.0, |(rules, _)| rules)
    }

    /// The game, with no build and no options.
    pub fn game(&self) -> &str {
        let rules = self.rules();
        rules.split_once('@').map_or(rules, |(game, _)| game)
    }

    /// The hash of a dropped game's rules; none for a built-in game.
    pub fn build(&self) -> Option<&str> {
        self.rules().split_once('@').map(|(_, build)| build)
    }

    /// The game and its options, as people name it whichever build it has.
    pub fn without_build(&self) -> Cow<'_, str> {
        match self.build() {
            None => self.as_str().into(),
            Some(_) => [self.game(), &self.0[self.rules().len()..]].concat().into(),
        }
    }

    /// The options that differ from their defaults, such as `k=10`.
    pub fn options(&self) -> &str {
        self.0.split_once(':').map_or("", |(_, options)| options)
    }
}

impl From<String> for GameName {
    fn from(text: String) -> GameName {
        GameName(text.into())
    }
}

impl From<GameName> for String {
    fn from(name: GameName) -> String {
        name.as_str().into()
    }
}

impl fmt::Display for GameName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl fmt::Debug for GameName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_falls_into_its_parts() {
        for (text, parts) in [
            ("ataxx", ["ataxx", "ataxx", ""]),
            ("nim:pile=5", ["nim", "nim", "pile=5"]),
            ("stones@3f9a:by=a@b", ["stones", "stones@3f9a", "by=a@b"]),
        ] {
            let name = GameName::from(text.to_owned());
            assert_eq!([name.game(), name.rules(), name.options()], parts);
        }
    }
}
