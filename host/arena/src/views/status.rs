//! Agents and their builds.

use hotbout_rules::GameName;
use std::fmt;

use hotbout_formats::{row, table};
use hotbout_referee::BuildId;
use hotbout_runner::WorkerStatus;
use hotbout_store::{Store, StoreError};
use serde::Serialize;

use super::{TestView, workers};
use crate::{Note, league_games::GameNote, regression::Verdict};

/// The answer of `hotbout status`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Status {
    /// How many games are stored.
    pub games: u64,
    /// Every agent, past and present, by name.
    pub agents: Vec<AgentStatus>,
    /// The drops that are ignored, or that wait for something.
    pub notes: Vec<Note>,
    /// What is wrong with the games that have been dropped.
    pub game_notes: Vec<String>,
    /// The machines that play for the running daemon, by name.
    pub workers: Vec<WorkerStatus>,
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
    /// The gravest verdict of the build's tests; none if it has had none.
    pub verdict: Option<Verdict>,
    /// The build's tests in those games.
    pub tests: Vec<TestView>,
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
                let plays: Vec<&GameName> = plays.collect();
                let tests = agent.playing.as_ref().map(|build| TestView::current(store, build));
                let mut tests = tests.transpose()?.unwrap_or_default();
                tests.retain(|test| plays.contains(&&test.game));
                Ok(AgentStatus {
                    verdict: tests.iter().map(|test| test.summary.verdict).max(),
                    tests,
                    plays: plays.iter().map(|game| game.without_build().into()).collect(),
                    build: agent.playing.map(|entrant| entrant.build),
                    name: agent.name,
                    rejected: agent.rejected,
                    house: agent.house,
                    source: agent.source,
                })
            });
            Ok(Status {
                agents: agents.collect::<Result<_, StoreError>>()?,
                games: store.game_count()?,
                notes: Note::read_all(store)?,
                game_notes: GameNote::read_all(store)?,
                workers: workers::read(store)?,
            })
        })
    }

    /// The tests in which a playing build has turned out to be a regression.
    pub fn regressions(&self) -> impl Iterator<Item = &TestView> {
        let tests = self.agents.iter().flat_map(|agent| &agent.tests);
        tests.filter(|test| test.summary.is_regression())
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
        for test in self.agents.iter().flat_map(|agent| &agent.tests) {
            writeln!(f, "\n{test}")?;
        }
        for rejected in self.agents.iter().filter_map(|agent| agent.rejected.as_ref()) {
            writeln!(f, "\n{rejected}")?;
        }
        self.game_notes.iter().try_for_each(|note| writeln!(f, "\n{note}"))?;
        if !self.notes.is_empty() {
            writeln!(f)?;
        }
        self.notes.iter().try_for_each(|note| writeln!(f, "note: {}", note.text))?;
        workers::list(&self.workers, f)?;
        writeln!(f, "\n{} games stored", self.games)
    }
}
