//! What is linked into the binary, and so needs no file.

use std::collections::BTreeMap;

use hotbout_abi::TableRef;
use hotbout_referee::BuildId;

use crate::{GeneralAgent, build::Recipe, protocols::Protocol};

/// An agent that needs no file.
#[derive(Debug)]
pub struct BundledAgent {
    /// The name that users type.
    pub name: &'static str,
    /// Rises whenever its play changes, which makes it a new build in every arena.
    pub revision: u32,
    /// Its side of the plugin ABI.
    pub table: fn() -> TableRef,
    /// How it plays dropped games, if it does.
    pub general: Option<GeneralAgent>,
}

/// What the binary brings.
#[derive(Debug)]
pub struct Bundled {
    /// Its agents.
    pub agents: &'static [BundledAgent],
    /// The puzzles whose heuristics it can judge. One that names no puzzle is for the first.
    pub puzzles: &'static [&'static str],
}

impl Bundled {
    /// Nothing, for whoever only opens builds that are known by their hash.
    pub const NONE: Bundled = Bundled { agents: &[], puzzles: &[] };

    /// The agent of this name.
    pub fn find(&self, name: &str) -> Option<&'static BundledAgent> {
        self.agents.iter().find(|agent| agent.name.eq_ignore_ascii_case(name))
    }

    /// The names of the agents.
    pub fn names(&self) -> Vec<&'static str> {
        self.agents.iter().map(|agent| agent.name).collect()
    }

    /// Reads `NAME` or `NAME:key=value,...` as a build; `None` if no agent has the name.
    pub fn parse(&self, text: &str) -> Option<(BuildId, Recipe)> {
        let (name, given) = text.split_once(':').unwrap_or((text, ""));
        let agent = self.find(name.trim())?;
        let mut options = BTreeMap::new();
        for item in given.split(',').filter(|item| !item.is_empty()) {
            let (key, value) = item.split_once('=').unwrap_or((item, "true"));
            options.insert(key.trim().to_owned(), value.trim().to_owned());
        }
        // Stored games name the build by this hash.
        let content = serde_json::json!(["bundled", agent.name, agent.revision, options]);
        let id = blake3::hash(content.to_string().as_bytes()).into();
        let bundled = Some(agent.name.into());
        Some((id, Recipe { bundled, options, ..Recipe::new(Protocol::Plugin) }))
    }
}
