//! The games that this process knows: the built-in ones, and any that were added.
//!
//! An added game's name holds the hash of its rules, so one catalog can serve every arena.

use std::{
    collections::HashMap,
    sync::{Arc, LazyLock, RwLock},
};

use hotbout_rules::{GameName, GameSpec, SpecError};

/// Gives a game's variant for some options, such as `pile=9`.
type Configure = dyn Fn(&str) -> Result<GameSpec, SpecError> + Send + Sync;

#[derive(Default)]
struct Catalog {
    /// By [`GameName::rules`].
    added: HashMap<String, Arc<Configure>>,
    /// The variants that have been opened, since every game of a series names the same one.
    variants: HashMap<GameName, GameSpec>,
}

/// The most variants that are kept. Visitors to the pages can name any number.
const MAX_VARIANTS: usize = 1000;

static CATALOG: LazyLock<RwLock<Catalog>> = LazyLock::new(RwLock::default);

/// The rules that a name stands for.
pub fn open(name: &GameName) -> Result<GameSpec, SpecError> {
    let catalog = CATALOG.read().expect("no holder panics");
    if let Some(known) = catalog.variants.get(name) {
        return Ok(known.clone());
    }
    let added = catalog.added.get(name.rules()).cloned();
    drop(catalog);
    let game = match added {
        Some(configure) => configure(name.options())?,
        None => name.as_str().parse()?,
    };
    let variants = &mut CATALOG.write().expect("no holder panics").variants;
    if variants.len() >= MAX_VARIANTS {
        variants.clear();
    }
    variants.insert(name.clone(), game.clone());
    Ok(game)
}

/// Adds rules under a name of the form `NAME@HASH`. `configure` is given the options of a variant.
pub fn add(
    rules: &str,
    configure: impl Fn(&str) -> Result<GameSpec, SpecError> + Send + Sync + 'static,
) {
    CATALOG.write().expect("no holder panics").added.insert(rules.into(), Arc::new(configure));
}
