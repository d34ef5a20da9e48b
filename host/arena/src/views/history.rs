//! An agent's builds, and what its tests made of each.

use std::fmt;

use hotbout_formats::{row, table};
use hotbout_referee::BuildId;
use hotbout_rules::text::escape;
use hotbout_store::{Against, Agent, Provenance, Store, StoreError, now};
use serde::Serialize;

use super::TestView;
use crate::regression::{Verdict, builds_of};

/// The answer of `hotbout history`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct BuildHistory {
    /// The agent.
    pub agent: String,
    /// Its builds, oldest first.
    pub builds: Vec<PastBuild>,
}

/// One arrival of a build.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PastBuild {
    /// The build.
    pub build: BuildId,
    /// A name for it in any command, until the next build comes: `AGENT~N`.
    pub name: String,
    /// Its commit, and what it calls itself.
    #[serde(flatten)]
    pub provenance: Provenance,
    /// When it came, in milliseconds since 1970.
    pub arrived_ms: i64,
    /// Whether it plays in the league now.
    pub playing: bool,
    /// The gravest verdict of its tests; none if it has had none.
    pub verdict: Option<Verdict>,
    /// Its tests, oldest first.
    pub tests: Vec<TestView>,
}

impl BuildHistory {
    /// An agent's history as it is stored now.
    pub fn read(store: &Store, agent: &Agent) -> Result<BuildHistory, StoreError> {
        let (entrants, tests) = store.atomically(|| {
            Ok::<_, StoreError>((
                builds_of(store, &agent.name)?,
                store.tests_of_agent(&agent.name)?,
            ))
        })?;
        let backs = (0..entrants.len()).rev();
        let mut builds = Vec::new();
        for (entrant, back) in entrants.iter().zip(backs) {
            builds.push(PastBuild {
                build: entrant.build,
                name: format!("{}~{back}", agent.name),
                provenance: store.provenance(entrant.id)?,
                arrived_ms: entrant.arrived,
                playing: back == 0 && agent.playing.is_some(),
                verdict: None,
                tests: Vec::new(),
            });
        }
        for test in tests.into_iter().map(TestView::from) {
            let arrivals = builds.iter_mut().filter(|build| build.build == test.build);
            // The clock can be set back, so a test that seems too early goes to the first arrival.
            let latest =
                arrivals.reduce(|a, b| if b.arrived_ms <= test.started_ms { b } else { a });
            if let Some(build) = latest {
                build.verdict = build.verdict.max(Some(test.summary.verdict));
                build.tests.push(test);
            }
        }
        Ok(BuildHistory { agent: agent.name.clone(), builds })
    }
}

fn age(time_ms: i64) -> String {
    match (now() - time_ms).max(0) / 1000 {
        seconds @ ..120 => format!("{seconds} s ago"),
        seconds @ ..7200 => format!("{} min ago", seconds / 60),
        seconds @ ..172_800 => format!("{} h ago", seconds / 3600),
        seconds => format!("{} days ago", seconds / 86_400),
    }
}

impl PastBuild {
    /// A row for each test, of which the first names the build.
    fn rows(&self) -> Vec<Vec<String>> {
        let mut head = row![self.name, self.build.short(), age(self.arrived_ms)];
        if self.tests.is_empty() {
            return vec![[head, row!["", "", "", "untested", "", "", ""]].concat()];
        }
        let row = |test: &TestView| {
            let TestView { test: number, game, old_build, against, summary, .. } = test;
            let best = if *against == Against::Best { " (best)" } else { "" };
            let old = format!("{}{best}", old_build.short());
            let lost: Vec<String> = summary.lost_games.iter().map(u64::to_string).collect();
            let cells = row![
                number,
                game,
                old,
                summary.headline(),
                summary.elo(),
                summary.games,
                lost.join(" ")
            ];
            [std::mem::replace(&mut head, row!["", "", ""]), cells].concat()
        };
        self.tests.iter().map(row).collect()
    }
}

impl fmt::Display for BuildHistory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(newest) = self.builds.last() else {
            return writeln!(f, "{} has had no good build", escape(&self.agent));
        };
        let header = [
            "name",
            "build",
            "came",
            "test",
            "game",
            "against",
            "verdict",
            "elo",
            "games",
            "lost games",
        ];
        let rows: Vec<_> = self.builds.iter().flat_map(PastBuild::rows).collect();
        writeln!(f, "{}", table::render(&header, &rows))?;
        let known = |build: &PastBuild| Some((escape(&build.name), build.provenance.line()?));
        let known: Vec<(String, String)> = self.builds.iter().filter_map(known).collect();
        if !known.is_empty() {
            writeln!(f)?;
        }
        known.iter().try_for_each(|(name, line)| writeln!(f, "{name}  {line}"))?;
        newest.tests.iter().try_for_each(|test| writeln!(f, "\n{test}"))
    }
}
