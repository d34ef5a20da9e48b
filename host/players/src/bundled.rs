//! The agents that are linked into the binary.

use std::collections::BTreeMap;

use hotbout_abi::TableRef;
use hotbout_referee::BuildId;

use crate::{Protocol, Recipe};

/// An agent that needs no file.
pub struct Bundled {
    /// The name that users type.
    pub name: &'static str,
    /// Rises whenever its play changes, which makes it a new build in every arena.
    revision: u32,
    pub(crate) table: fn() -> TableRef,
}

/// Every bundled agent.
pub const ALL: &[Bundled] = &[
    Bundled { name: "random", revision: 1, table: hotbout_levels::random },
    Bundled { name: "greedy", revision: 1, table: hotbout_levels::greedy },
    Bundled { name: "level1", revision: 1, table: hotbout_levels::level1 },
    Bundled { name: "alphabeta", revision: 1, table: hotbout_levels::alphabeta },
    Bundled { name: "mcts", revision: 1, table: hotbout_levels::mcts },
    Bundled { name: "harkonnen", revision: 1, table: hotbout_harkonnen::table },
    Bundled { name: "champion", revision: 8, table: hotbout_champion::table },
];

/// The agent that answers when none is named.
pub const STRONGEST: &str = "champion";

/// The bundled agent of this name.
pub fn find(name: &str) -> Option<&'static Bundled> {
    ALL.iter().find(|agent| agent.name.eq_ignore_ascii_case(name))
}

/// The names of the bundled agents.
pub fn names() -> Vec<&'static str> {
    ALL.iter().map(|agent| agent.name).collect()
}

/// Reads `NAME` or `NAME:key=value,...` as a build; `None` if no bundled agent has the name.
pub fn parse(text: &str) -> Option<(BuildId, Recipe)> {
    let (name, options) = text.split_once(':').unwrap_or((text, ""));
    let agent = find(name.trim())?;
    let options: BTreeMap<String, String> = (options.split(',').filter(|item| !item.is_empty()))
        .map(|item| item.split_once('=').unwrap_or((item, "true")))
        .map(|(key, value)| (key.trim().into(), value.trim().into()))
        .collect();
    let content = serde_json::json!(["bundled", agent.name, agent.revision, options]);
    let id = blake3::hash(content.to_string().as_bytes()).into();
    let recipe =
        Recipe { bundled: Some(agent.name.into()), options, ..Recipe::new(Protocol::Plugin) };
    Some((id, recipe))
}
