//! A game chosen at run time, such as `tictactoe:k=10`.

use std::{fmt, path::PathBuf, str::FromStr, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::{
    Game, GameName, Limit, Manual, NotationError, Options, Position, Properties, Rng, SpecError,
    position::Erased,
    text::{quote, suggest},
};

/// A game's rules with its options checked. It displays in one spelling, with defaults left out.
///
/// ```
/// use hotbout_rules::{GameSpec, Rng};
///
/// let game: GameSpec = "TicTacToe:k=4".parse()?;
/// assert_eq!(game.as_str(), "tictactoe:k=4");
/// assert_eq!(game.start(&mut Rng::new(0)).legal_moves().len(), 16);
/// # Ok::<(), hotbout_rules::SpecError>(())
/// ```
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct GameSpec(Arc<Parts>);

struct Parts {
    variant: Variant,
    /// The variant's name without its build.
    shown: String,
    positions: Box<dyn PositionSource>,
}

/// What is known of a game under some options, without playing it.
#[derive(Clone, Debug)]
pub struct Variant {
    /// Its name, with the options that differ from their defaults.
    pub name: GameName,
    /// The revision of the rules.
    pub revision: u32,
    /// The limit on thinking where none is given.
    pub default_limit: Limit,
    /// How many seats it has.
    pub seats: usize,
    /// The rules, options and notation, for people.
    pub manual: Manual,
    /// Which of the textbook properties it has.
    pub properties: Properties,
    /// Each option, with its value.
    pub options: Vec<(String, String)>,
    /// The most plies in a game.
    pub max_plies: u32,
    /// What sets a dropped game apart; none for a built-in one.
    pub dropped: Option<Dropped>,
}

/// What is known of a game whose rules are loaded at run time.
#[derive(Clone, Debug)]
pub struct Dropped {
    /// What a user types for it: its name or its path, and its options.
    pub typed_as: String,
    /// The library of a game in Rust, which carries the general agents too.
    pub library: Option<PathBuf>,
    /// Whether a seat can [imagine](Position::imagine) a state from its view.
    pub is_searchable: bool,
}

/// Where a variant's positions come from.
pub trait PositionSource: Send + Sync {
    /// The first position.
    fn start(&self, dice: &mut Rng) -> Box<dyn Position>;
    /// Reads a position in the game's notation.
    fn parse(&self, text: &str) -> Result<Box<dyn Position>, NotationError>;
}

struct Configured<G: Game>(G::Config);

impl<G: Game> PositionSource for Configured<G> {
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
        let in_force = options.in_force().into_iter().map(|(key, value)| (key.into(), value));
        let variant = Variant {
            options: in_force.collect(),
            name: options.finish(G::NAME)?.into(),
            revision: G::REVISION,
            default_limit: G::DEFAULT_LIMIT,
            seats: G::start(&config, &mut Rng::new(0)).seats(),
            manual: G::GUIDE.into(),
            properties: G::properties(&config),
            max_plies: G::MAX_PLIES,
            dropped: None,
        };
        Ok(GameSpec::new(variant, Configured::<G>(config)))
    }

    /// A game whose rules are no Rust type, such as one that is loaded at run time.
    pub fn new(variant: Variant, positions: impl PositionSource + 'static) -> GameSpec {
        let shown = variant.name.without_build().into();
        GameSpec(Arc::new(Parts { variant, shown, positions: Box::new(positions) }))
    }

    fn variant(&self) -> &Variant {
        &self.0.variant
    }

    /// What sets a dropped game apart; none for a built-in one.
    pub fn dropped(&self) -> Option<&Dropped> {
        self.variant().dropped.as_ref()
    }

    /// What a user types to get this variant again.
    pub fn typed_as(&self) -> &str {
        self.dropped().map_or(self.as_str(), |dropped| &dropped.typed_as)
    }

    /// Whether this is the built-in game of this name. A dropped one may have the same.
    pub fn is_built_in(&self, name: &str) -> bool {
        self.name() == name && self.dropped().is_none()
    }

    /// The most plies in a game.
    pub fn max_plies(&self) -> u32 {
        self.variant().max_plies
    }

    /// The name by which orders and databases know this variant.
    pub fn full_name(&self) -> &GameName {
        &self.variant().name
    }

    /// The names of the built-in games.
    #[allow(unused_mut, reason = "a build may hold no game")]
    pub fn names() -> Vec<&'static str> {
        let mut names = Vec::new();
        each_game!(G => names.push(G::NAME));
        names
    }

    /// The game's name, without options.
    pub fn name(&self) -> &str {
        self.full_name().game()
    }

    /// The name and the options that differ from their defaults.
    pub fn as_str(&self) -> &str {
        &self.0.shown
    }

    /// The revision of the rules.
    pub fn revision(&self) -> u32 {
        self.variant().revision
    }

    /// The limit on thinking where none is given.
    pub fn default_limit(&self) -> Limit {
        self.variant().default_limit
    }

    /// How many seats a game has.
    pub fn seats(&self) -> usize {
        self.variant().seats
    }

    /// The rules, options and notation, for people.
    pub fn guide(&self) -> &Manual {
        &self.variant().manual
    }

    /// Which of the textbook properties this variant has.
    pub fn properties(&self) -> Properties {
        self.variant().properties
    }

    /// Each of the game's options, with its value in this variant.
    pub fn options(&self) -> &[(String, String)] {
        &self.variant().options
    }

    /// The first position.
    pub fn start(&self, dice: &mut Rng) -> Box<dyn Position> {
        self.0.positions.start(dice)
    }

    /// Reads a position in the game's notation.
    pub fn position(&self, text: &str) -> Result<Box<dyn Position>, NotationError> {
        self.0.positions.parse(text)
    }

    /// Reads a position as the game's own type, for code that is written for that game.
    pub fn typed<G: Game>(&self, text: &str) -> Result<G, NotationError> {
        let options = self.full_name().options();
        let config = Options::parse(options).and_then(|mut options| G::configure(&mut options));
        match config {
            Ok(config) if self.is_built_in(G::NAME) => G::parse(&config, text),
            _ => Err(NotationError(format!("the game is {self}, not {}", G::NAME))),
        }
    }
}

impl FromStr for GameSpec {
    type Err = SpecError;

    #[allow(unused_variables, reason = "a build may hold no game")]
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
        self.full_name() == other.full_name()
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
        f.pad(self.full_name().as_str())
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
