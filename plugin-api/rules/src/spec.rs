//! A game chosen at run time, such as `tictactoe:k=10`.

use std::{fmt, str::FromStr, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::{
    Game, Guide, Limit, NotationError, Options, Position, Properties, Rng, SpecError, each_game,
    position::Erased,
    text::{quote, suggest},
};

/// A game with its options checked. It displays in one spelling, with defaults left out.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct GameSpec(Arc<Variant<dyn Starter>>);

struct Variant<S: ?Sized> {
    name: &'static str,
    text: String,
    revision: u32,
    default_limit: Limit,
    seats: usize,
    guide: Guide,
    properties: Properties,
    options: Vec<(&'static str, String)>,
    starter: S,
}

trait Starter: Send + Sync {
    fn start(&self, dice: &mut Rng) -> Box<dyn Position>;
    fn parse(&self, text: &str) -> Result<Box<dyn Position>, NotationError>;
}

struct Configured<G: Game>(G::Config);

impl<G: Game> Starter for Configured<G> {
    fn start(&self, dice: &mut Rng) -> Box<dyn Position> {
        Box::new(Erased(G::start(&self.0, dice)))
    }

    fn parse(&self, text: &str) -> Result<Box<dyn Position>, NotationError> {
        Ok(Box::new(Erased(G::parse(&self.0, text)?)))
    }
}

impl GameSpec {
    /// The game `G` with options such as `k=10,line=5`.
    pub fn of<G: Game>(options: &str) -> Result<GameSpec, SpecError> {
        let mut options = Options::parse(options)?;
        let config = G::configure(&mut options)?;
        Ok(GameSpec(Arc::new(Variant {
            name: G::NAME,
            guide: G::GUIDE,
            properties: G::properties(&config),
            options: options.in_force(),
            text: options.finish(G::NAME)?,
            revision: G::REVISION,
            default_limit: G::DEFAULT_LIMIT,
            seats: G::start(&config, &mut Rng::new(0)).seats(),
            starter: Configured::<G>(config),
        })))
    }

    /// The names of all games.
    pub fn names() -> Vec<&'static str> {
        let mut names = Vec::new();
        each_game!(G => names.push(G::NAME));
        names
    }

    /// The game's name, without options.
    pub fn name(&self) -> &'static str {
        self.0.name
    }

    /// The name and the options that differ from their defaults.
    pub fn as_str(&self) -> &str {
        &self.0.text
    }

    /// The revision of the rules.
    pub fn revision(&self) -> u32 {
        self.0.revision
    }

    /// The limit on thinking where none is given.
    pub fn default_limit(&self) -> Limit {
        self.0.default_limit
    }

    /// How many seats a game has.
    pub fn seats(&self) -> usize {
        self.0.seats
    }

    /// The rules, options and notation, for people.
    pub fn guide(&self) -> Guide {
        self.0.guide
    }

    /// Which of the textbook properties this variant has.
    pub fn properties(&self) -> Properties {
        self.0.properties
    }

    /// Each of the game's options, with its value in this variant.
    pub fn options(&self) -> &[(&'static str, String)] {
        &self.0.options
    }

    /// The first position.
    pub fn start(&self, dice: &mut Rng) -> Box<dyn Position> {
        self.0.starter.start(dice)
    }

    /// Reads a position in the game's notation.
    pub fn position(&self, text: &str) -> Result<Box<dyn Position>, NotationError> {
        self.0.starter.parse(text)
    }

    /// Reads a position as the game's own type, for code that is written for that game.
    pub fn typed<G: Game>(&self, text: &str) -> Result<G, NotationError> {
        let options = self.as_str().split_once(':').map_or("", |(_, options)| options);
        let config = Options::parse(options).and_then(|mut options| G::configure(&mut options));
        match config {
            Ok(config) if self.name() == G::NAME => G::parse(&config, text),
            _ => Err(NotationError(format!("the game is {self}, not {}", G::NAME))),
        }
    }
}

impl FromStr for GameSpec {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<GameSpec, SpecError> {
        let (name, options) = text.split_once(':').unwrap_or((text, ""));
        let name = name.trim();
        each_game!(G => if name.eq_ignore_ascii_case(G::NAME) {
            return GameSpec::of::<G>(options);
        });
        let hint = suggest(name, &GameSpec::names());
        Err(SpecError(format!("there is no game {}; {hint}", quote(name))))
    }
}

impl TryFrom<String> for GameSpec {
    type Error = SpecError;

    fn try_from(text: String) -> Result<GameSpec, SpecError> {
        text.parse()
    }
}

impl From<GameSpec> for String {
    fn from(spec: GameSpec) -> String {
        spec.as_str().into()
    }
}

impl PartialEq for GameSpec {
    fn eq(&self, other: &GameSpec) -> bool {
        self.as_str() == other.as_str()
    }
}

impl Eq for GameSpec {}

impl fmt::Display for GameSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for GameSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> String {
        text.parse::<GameSpec>().map_or_else(|error| error.0, String::from)
    }

    #[test]
    fn a_variant_has_one_spelling() {
        assert_eq!(read("Ataxx:rules=PORTO"), "ataxx");
        assert_eq!(read("tictactoe: line=5, K=010"), "tictactoe:k=10");
        assert_eq!(read("tictactoe:line=5,k=15"), "tictactoe:k=15,line=5");
    }

    #[test]
    fn mistakes_are_named_with_a_way_out() {
        assert_eq!(read("atax"), "there is no game \"atax\"; did you mean `ataxx`?");
        assert_eq!(read("ataxx:rule=uai"), "ataxx has no option \"rule\"; did you mean `rules`?");
        assert_eq!(read("tictactoe:k=33"), "k must be a number from 3 to 32, not \"33\"");
        assert_eq!(read("tictactoe:k=4,k=5"), "the option \"k\" is given twice");
    }
}
