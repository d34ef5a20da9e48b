//! The games that this process knows: the built-in ones, and dropped ones by their builds.
//!
//! A dropped game's name holds the hash of its rules, so one catalog can serve every arena.

use std::{
    collections::HashMap,
    sync::{Arc, LazyLock, RwLock},
};

use hotbout_players::Build;
use hotbout_rules::{GameName, GameSpec, SpecError};
use hotbout_sandbox::Launcher;

use crate::{
    dropped::{Description, Rules},
    folder,
};

#[derive(Default)]
struct Catalog {
    /// The variants that have been opened, since every game of a series names the same one.
    built_in: HashMap<GameName, GameSpec>,
    dropped: HashMap<GameName, (GameSpec, Arc<Rules>)>,
}

/// The most built-in variants that are kept. Visitors to the pages can name any number.
const MAX_VARIANTS: usize = 1000;

static CATALOG: LazyLock<RwLock<Catalog>> = LazyLock::new(RwLock::default);

/// The rules that a name stands for.
pub fn open(name: &GameName) -> Result<GameSpec, SpecError> {
    if name.build().is_some() {
        return open_dropped(name).map(|(game, _)| game);
    }
    if let Some(known) = CATALOG.read().expect("no holder panics").built_in.get(name) {
        return Ok(known.clone());
    }
    let game: GameSpec = name.as_str().parse()?;
    let built_in = &mut CATALOG.write().expect("no holder panics").built_in;
    if built_in.len() >= MAX_VARIANTS {
        built_in.clear();
    }
    built_in.insert(name.clone(), game.clone());
    Ok(game)
}

pub(crate) fn open_dropped(name: &GameName) -> Result<(GameSpec, Arc<Rules>), SpecError> {
    let known =
        |name: &GameName| CATALOG.read().expect("no holder panics").dropped.get(name).cloned();
    match known(name) {
        Some(known) => Ok(known),
        None => Ok(known(folder::find_build(name)?.full_name()).expect("it has just been added")),
    }
}

/// Makes these the rules of their name.
pub(crate) fn add(rules: Arc<Rules>) -> GameSpec {
    let game = rules.spec();
    let dropped = &mut CATALOG.write().expect("no holder panics").dropped;
    dropped.insert(game.full_name().clone(), (game.clone(), rules));
    game
}

/// What another machine needs to play a dropped game.
pub struct Shipment {
    /// The build of its rules.
    pub build: Build,
    /// What its trial has shown, for [`add_shipped`].
    pub description: String,
}

/// None for a built-in game.
pub fn shipment_of(name: &GameName) -> Result<Option<Shipment>, SpecError> {
    let Some(_) = name.build() else { return Ok(None) };
    let (_, rules) = open_dropped(name)?;
    Ok(Some(Shipment { build: rules.build.clone(), description: rules.description.to_json() }))
}

/// Adds a game that has come from another machine, where it has passed its trial.
pub fn add_shipped(shipment: Shipment, launcher: &Launcher) -> Result<(), SpecError> {
    let description = Description::from_json(&shipment.description)?;
    let launcher = launcher.clone();
    let launcher = Arc::new(move || Ok(launcher.clone()));
    add(Arc::new(Rules::new(description, shipment.build, launcher)));
    Ok(())
}

/// Ends the calling thread's rules, and removes the copies that no arena keeps. Call it last.
pub fn close() {
    crate::end_workers();
    folder::remove_temporary();
}

/// Has serde write a game with its build, so that it reads back as the very same rules.
pub mod with_build {
    use hotbout_rules::{GameName, GameSpec};
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    /// Writes the game's full name.
    pub fn serialize<S: Serializer>(game: &GameSpec, output: S) -> Result<S::Ok, S::Error> {
        game.full_name().serialize(output)
    }

    /// Opens the game of a full name.
    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<GameSpec, D::Error> {
        super::open(&GameName::deserialize(input)?).map_err(D::Error::custom)
    }
}
