//! Agents and their builds.

use std::fmt;

use hotbout_referee::BuildId;
use hotbout_store::{Store, StoreError};
use serde::Serialize;

use super::table;
use crate::row;

/// The answer of `hotbout status`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Status {
    /// How many games are stored.
    pub games: u64,
    /// Every agent, past and present, by name.
    pub agents: Vec<AgentStatus>,
}

/// One agent.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct AgentStatus {
    /// Its name.
    pub name: String,
    /// The build that plays, if any does.
    pub build: Option<BuildId>,
    /// Why the newest file was refused, if it was.
    pub rejected: Option<String>,
    /// Whether it is a bundled opponent.
    pub house: bool,
    /// Its file, unless it has none now.
    pub source: Option<String>,
    /// The league's games that the build plays.
    pub plays: Vec<String>,
}

impl Status {
    /// The status as it is stored now.
    pub fn read(store: &Store) -> Result<Status, StoreError> {
        store.atomically(|| {
            let league = store.league()?;
            let agents = store.agents()?.into_iter().map(|agent| {
                let games = league.iter().map(|contest| &contest.game);
                let plays = games.filter(|game| {
                    agent.playing.as_ref().is_some_and(|entrant| entrant.plays(game))
                });
                AgentStatus {
                    plays: plays.map(ToString::to_string).collect(),
                    build: agent.playing.map(|entrant| entrant.build),
                    name: agent.name,
                    rejected: agent.rejected,
                    house: agent.house,
                    source: agent.source,
                }
            });
            Ok(Status { agents: agents.collect(), games: store.game_count()? })
        })
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.agents.is_empty() {
            return writeln!(f, "No agents yet: start the daemon with `hotbout serve`.");
        }
        let row = |agent: &AgentStatus| {
            let from = agent.source.as_deref().unwrap_or("(retired)");
            let build = agent.build.map_or("none".into(), |build| build.short());
            row![
                agent.name,
                build,
                if agent.house { "(house)" } else { from },
                agent.plays.join(", ")
            ]
        };
        let rows: Vec<_> = self.agents.iter().map(row).collect();
        writeln!(f, "{}", table::render(&["agent", "build", "from", "plays"], &rows))?;
        for rejected in self.agents.iter().filter_map(|agent| agent.rejected.as_ref()) {
            writeln!(f, "\n{rejected}")?;
        }
        writeln!(f, "\n{} games stored", self.games)
    }
}
