//! One of the daemon's sequential tests.

use std::fmt;

use hotbout_referee::BuildId;
use hotbout_rules::{GameName, text::escape};
use hotbout_store::{Against, Entrant, Store, StoreError};
use serde::Serialize;

use crate::regression::{Summary, Test};

/// A test's progress between its bounds, or its result.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TestView {
    /// Its number. Its games have the purpose `test:NUMBER`.
    pub test: u32,
    /// The agent.
    pub agent: String,
    /// The game and its options.
    pub game: GameName,
    /// The limit on thinking.
    pub limit: String,
    /// The build under test.
    pub build: BuildId,
    /// The build that it is compared with.
    pub old_build: BuildId,
    /// What the old build is to the agent.
    pub against: Against,
    /// The verdict as people are shown it, such as `no worse` or `regression`.
    pub headline: &'static str,
    /// The verdict, the counts and the figures.
    #[serde(flatten)]
    pub summary: Summary,
    /// When it began, in milliseconds since 1970.
    pub started_ms: i64,
    /// When it ended, if it has.
    pub finished_ms: Option<i64>,
}

impl From<Test> for TestView {
    fn from(test: Test) -> TestView {
        TestView {
            test: test.id,
            agent: test.agent,
            limit: test.contest.terms.limit.to_string(),
            game: test.contest.game,
            build: test.new.1,
            old_build: test.old.1,
            against: test.against,
            headline: test.summary.headline(),
            summary: test.summary,
            started_ms: test.started,
            finished_ms: test.finished,
        }
    }
}

impl TestView {
    /// The tests of a playing build since it arrived, but for those that were called off.
    pub fn current(store: &Store, playing: &Entrant) -> Result<Vec<TestView>, StoreError> {
        let tests = store.tests_of_entrant(playing.id)?.into_iter().map(TestView::from);
        let live = |test: &TestView| test.summary.is_running() || test.summary.reason.is_some();
        Ok(tests.filter(|test| test.started_ms >= playing.arrived && live(test)).collect())
    }

    /// Who plays whom, and at what. It is safe for a terminal.
    pub fn title(&self) -> String {
        let best = if self.against == Against::Best { ", the best so far," } else { "" };
        let agent = escape(&self.agent);
        let new = self.build.short();
        let old = self.old_build.short();
        format!("{agent}: build {new} against {old}{best} at {}", self.game.without_build())
    }

    /// The commands that show the games worth a look.
    pub fn pointers(&self) -> Vec<String> {
        let Summary { flagged, lost_games, .. } = &self.summary;
        let flagged = flagged.map(|id| format!("flagged for a new forfeit: hotbout replay {id}"));
        let mut lost = lost_games.iter().map(u64::to_string);
        let lost = lost.next().map(|first| {
            let others = lost.collect::<Vec<_>>().join(" and ");
            let others = if others.is_empty() { others } else { format!(" (also {others})") };
            format!("lost games: hotbout replay {first}{others}")
        });
        flagged.into_iter().chain(lost).collect()
    }
}

impl fmt::Display for TestView {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.title(), self.summary)?;
        self.pointers().iter().try_for_each(|pointer| write!(f, "\n  {pointer}"))
    }
}
