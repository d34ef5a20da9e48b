//! All that is known of a dropped game without running it.

use std::collections::BTreeMap;

use hotbout_referee::BuildId;
use hotbout_rules::{GameName, Limit, Manual, Properties, Seat, SpecError};
use serde::{Deserialize, Serialize};

use super::program::Abilities;

/// One variant of one build, as its rules describe it and as its trial found it. It is stored, so
/// a new field needs a default.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Description {
    /// `NAME@BUILD[:OPTIONS]`.
    pub name: GameName,
    pub build: BuildId,
    /// What a user types for it.
    pub typed_as: String,
    pub seats: usize,
    pub default_limit: Limit,
    pub max_plies: u32,
    pub manual: Manual,
    pub properties: Properties,
    /// Each option, with its value.
    pub options: Vec<(String, String)>,
    /// What the rules can do, if they are a program; none for a plugin.
    pub program: Option<Abilities>,
    pub marks: Marks,
    /// The score of a seat that plays alone and forfeits.
    pub forfeit_score: i32,
}

/// What the cells of a board stand for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marks {
    /// The seat whose moves write each mark.
    pub owners: BTreeMap<String, Seat>,
    /// The mark of a free cell, if it is none of the usual ones.
    pub blank: Option<String>,
}

impl Description {
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a description is plain data")
    }

    pub fn from_json(text: &str) -> Result<Description, SpecError> {
        serde_json::from_str(text)
            .map_err(|error| SpecError(format!("a game's description is unreadable: {error}")))
    }
}

/// The name of a variant, from the options that differ from their defaults.
pub fn full_name(game: &str, build: BuildId, options: &str) -> GameName {
    let colon = if options.is_empty() { "" } else { ":" };
    format!("{game}@{}{colon}{options}", build.short()).into()
}
