//! The `[test]` table of `hotbout.toml`.

use std::num::NonZeroU32;
use std::{collections::BTreeMap, path::PathBuf, time::Duration};

use hotbout_referee::{Adjudication, DrawRule, ResignRule, Terms};
use hotbout_rules::{
    GameSpec, Limit, Rng,
    text::{Cause, quote},
};
use hotbout_stats::{Counts, Model, Sprt};
use serde::Deserialize;

use super::Rules;

/// How new builds are tested. `docs/regression.md` describes each key.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TestSettings {
    /// Whether the daemon tests new builds.
    pub enabled: bool,
    /// The Elo difference that should fail, and the one that should pass.
    pub bounds: [f64; 2],
    /// The scale of the bounds.
    pub model: Model,
    /// The chance of passing at the lower bound.
    pub alpha: f64,
    /// The chance of failing at the upper bound.
    pub beta: f64,
    /// The games after which a test is undecided.
    pub max_games: u32,
    /// Whether a test fails at once on a clear loss, and learns when to adjudicate.
    pub shortcuts: bool,
    /// The limit on thinking, from `clock`, `move_time`, `nodes` or `depth`.
    pub limit: Option<Limit>,
    /// When a game is won because the agents' scores agree.
    #[serde(deserialize_with = "crate::adjudication::rule")]
    pub resign: Option<ResignRule>,
    /// When a game is drawn because the agents' scores agree.
    #[serde(deserialize_with = "crate::adjudication::rule")]
    pub draw: Option<DrawRule>,
    /// The moves of each seat after which a game is ended.
    pub max_moves: Option<NonZeroU32>,
    /// A book for each game that has one, relative to the arena.
    pub openings: BTreeMap<String, PathBuf>,
    /// One accepted build in this many also plays the best so far; none does if it is 0.
    pub best_every: u32,
}

impl Default for TestSettings {
    fn default() -> TestSettings {
        let Sprt { bounds, model, alpha, beta } = Sprt::default();
        TestSettings {
            enabled: true,
            bounds,
            model,
            alpha,
            beta,
            max_games: 20_000,
            shortcuts: true,
            limit: None,
            resign: None,
            draw: None,
            max_moves: None,
            openings: BTreeMap::new(),
            best_every: 5,
        }
    }
}

impl TestSettings {
    /// Says what is wrong, if the keys make no sense together.
    pub fn check(&self) -> Result<(), Cause> {
        self.rules().sprt.check(&Counts::Pairs([0; 5]))?;
        if self.max_games < 2 {
            return Err("a test needs at least 2 games".into());
        }
        Ok(())
    }

    /// When a test ends.
    pub fn rules(&self) -> Rules {
        let TestSettings { bounds, model, alpha, beta, max_games, shortcuts, .. } = *self;
        Rules { shortcuts, ..Rules::new(Sprt { bounds, model, alpha, beta }, max_games) }
    }

    /// The book for a game, if it has one.
    pub fn book(&self, game: &GameSpec) -> Option<&PathBuf> {
        self.book_key(game).map(|key| &self.openings[key])
    }

    /// The key that names the game with its options, or else one that names it with none. That one
    /// does not serve options that change the board.
    fn book_key(&self, game: &GameSpec) -> Option<&String> {
        if game.dropped().is_some() {
            return self.openings.keys().find(|key| key.eq_ignore_ascii_case(game.typed_as()));
        }
        let start = |game: &GameSpec| game.start(&mut Rng::new(0)).to_string();
        let is_exact = |key: &&String| key.parse::<GameSpec>().is_ok_and(|named| named == *game);
        let has_same_board =
            |named: GameSpec| named.name() == game.name() && start(&named) == start(game);
        let is_general =
            |key: &&String| !key.contains(':') && key.parse().is_ok_and(has_same_board);
        self.openings.keys().find(is_exact).or_else(|| self.openings.keys().find(is_general))
    }

    /// Logs a warning for each book that serves none of the games.
    pub fn warn_of_unused_books(&self, games: &[GameSpec]) {
        let used: Vec<&String> = games.iter().filter_map(|game| self.book_key(game)).collect();
        let names: Vec<&str> = games.iter().map(GameSpec::as_str).collect();
        for key in self.openings.keys().filter(|key| !used.contains(key)) {
            tracing::warn!(
                "in [test], the openings for {} are not used: they are the book of none of {}",
                quote(key),
                names.join(", ")
            );
        }
    }

    /// The terms of a test: the league's, with a limit of its own or else the league's cut short.
    pub fn terms(&self, league: Terms) -> Terms {
        let at_most = |time: Duration, millis| time.min(Duration::from_millis(millis));
        let short = match league.limit {
            Limit::Clock { base, increment } => {
                Limit::Clock { base: at_most(base, 1000), increment: at_most(increment, 10) }
            }
            Limit::MoveTime(time) => Limit::MoveTime(at_most(time, 100)),
            Limit::Nodes(_) | Limit::Depth(_) => league.limit,
        };
        let TestSettings { resign, draw, max_moves, .. } = *self;
        let adjudication = Adjudication { resign, draw, max_moves }.or(league.adjudication);
        Terms { limit: self.limit.unwrap_or(short), adjudication, ..league }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_book_serves_each_variant_with_its_board_that_has_none_of_its_own() {
        let keys = ["ataxx", "tictactoe", "tictactoe:k=4"];
        let openings = keys.map(|key| (key.into(), key.into())).into();
        let settings = TestSettings { openings, ..TestSettings::default() };
        let book = |game: &str| settings.book(&game.parse().unwrap())?.to_str();
        assert_eq!(book("ataxx:rules=uai"), Some("ataxx"));
        assert_eq!(book("tictactoe:k=4"), Some("tictactoe:k=4"));
        assert_eq!(book("tictactoe:k=10"), None);
    }
}
