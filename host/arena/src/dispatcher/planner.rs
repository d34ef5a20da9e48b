//! Keeping the runner busy, with its jobs shared between the league and the tests.

use hotbout_rules::GameName;
use std::{collections::HashSet, sync::Arc, time::Duration};

use hotbout_referee::{HostError, Identity, Order, Record};
use hotbout_runner::{Pipeline, Played, Runner};
use hotbout_store::{Store, StoreError};

use super::{failed_games::FailedGames, postponed::Postponed};
use crate::{
    regression::{Test, TestQueue},
    schedule::{LEAGUE, Lane, Scheduler},
};

/// Who asked for a game.
enum Issuer {
    League(Lane),
    /// A test of this agent.
    Test(Arc<str>),
}

/// What an answer of the runner comes to.
pub enum Settled {
    Played(Box<Record>),
    RulesFailed {
        game: GameName,
        cause: String,
    },
    /// The game is played again, or was answered before.
    Nothing,
}

pub struct Planner {
    league: Scheduler,
    pub tests: TestQueue,
    pipeline: Pipeline<(Issuer, GameName)>,
    postponed: Postponed,
    failed: FailedGames,
    is_planned: bool,
    /// Whether the games ran out before the room did, when the pipeline was last filled.
    is_exhausted: bool,
    /// How many seconds more of the jobs' time the tests have had than the league.
    tests_lead: f64,
}

impl Planner {
    pub fn new(runner: Box<dyn Runner>, tests: TestQueue, seed: u64) -> Planner {
        Planner {
            league: Scheduler::new(seed),
            tests,
            pipeline: Pipeline::new(runner),
            postponed: Postponed::default(),
            failed: FailedGames::default(),
            is_planned: false,
            is_exhausted: false,
            tests_lead: 0.0,
        }
    }

    pub fn runner(&mut self) -> &mut dyn Runner {
        self.pipeline.runner()
    }

    /// When the games that could not be played are tried again, if there are any.
    pub fn postponed_until(&self) -> Option<std::time::Instant> {
        self.postponed.until()
    }

    /// Whether any game has been left out because it could not be played.
    pub fn has_unplayed_games(&self) -> bool {
        self.postponed.until().is_some() || !self.failed.games.is_empty()
    }

    /// Has the games in which the rules failed tried again.
    pub fn retry_failed_games(&mut self) {
        self.failed = FailedGames::default();
        self.discard_plan();
    }

    /// Whether the next [`Planner::fill`] plans afresh, from the stored games.
    pub fn needs_plan(&mut self) -> bool {
        if self.postponed.is_over() {
            self.postponed = Postponed::default();
            self.discard_plan();
        }
        !self.is_planned
    }

    pub fn discard_plan(&mut self) {
        self.is_planned = false;
    }

    /// Whether every game has been played.
    pub fn has_run_out(&self) -> bool {
        self.is_exhausted && self.pipeline.in_flight().len() == 0
    }

    /// Orders games for as long as the runner has room.
    pub fn fill(&mut self, store: &Store, games_per_pair: u32) -> Result<(), StoreError> {
        self.is_exhausted = false;
        while self.pipeline.has_room() && !self.is_exhausted {
            if !self.is_planned {
                let taken = self.pipeline.in_flight().chain(&self.postponed.games);
                let taken = taken.chain(&self.failed.games);
                self.league.plan(store, games_per_pair, taken.clone(), &self.postponed.builds)?;
                self.league.leave_out(&self.failed.contests);
                self.tests.plan(taken, &self.postponed.builds);
                self.tests
                    .hold(self.failed.games.iter().filter_map(|it| TestQueue::test_of(&it.series)));
                self.is_planned = true;
            }
            match self.next_game(store)? {
                Some((order, issuer)) => {
                    let game = order.game.clone();
                    self.pipeline.submit(order, (issuer, game));
                }
                None => self.is_exhausted = true,
            }
        }
        Ok(())
    }

    fn next_game(&mut self, store: &Store) -> Result<Option<(Order, Issuer)>, StoreError> {
        let is_turn_of_tests = self.is_turn_of_tests();
        let due = if is_turn_of_tests { self.next_of_tests(store)? } else { self.next_of_league() };
        if due.is_some() {
            return Ok(due);
        }
        // Time that one side has no use for is not owed to it later.
        self.tests_lead = 0.0;
        if is_turn_of_tests { Ok(self.next_of_league()) } else { self.next_of_tests(store) }
    }

    fn next_of_tests(&mut self, store: &Store) -> Result<Option<(Order, Issuer)>, StoreError> {
        Ok(self.tests.next(store)?.map(|(order, agent)| (order, Issuer::Test(agent))))
    }

    fn next_of_league(&mut self) -> Option<(Order, Issuer)> {
        self.league.next().map(|(order, lane)| (order, Issuer::League(lane)))
    }

    /// Tests may hold half of the jobs, rounded down; or of a single job, half of its time.
    fn is_turn_of_tests(&mut self) -> bool {
        match self.pipeline.runner().slots() {
            _ if self.tests.is_empty() => false,
            0 | 1 => self.tests_lead <= 0.0,
            jobs => {
                self.pipeline.jobs_held(|(issuer, _)| matches!(issuer, Issuer::Test(_))) < jobs / 2
            }
        }
    }

    /// Takes the runner's answer to an order. It fails if the
    /// machine has, so that play should pause.
    pub fn settle(&mut self, played: Played) -> Result<Settled, HostError> {
        let Some((issuer, game)) = self.pipeline.settle(&played) else {
            return Ok(Settled::Nothing);
        };
        let error = match played.result {
            Ok(record) => {
                self.charge(&record, issuer, played.wall);
                return Ok(Settled::Played(Box::new(record)));
            }
            Err(error) => error,
        };
        // A new plan finds the gap that the game has left, and orders it again.
        self.discard_plan();
        match error {
            HostError::Stopped => {}
            HostError::Build(build, _) => {
                if self.postponed.add_build(build) {
                    tracing::error!("{error}; its games wait");
                }
            }
            HostError::SetAside(_) => self.postponed.add_game(played.identity),
            HostError::Rules(cause) => {
                self.failed.add(played.identity, played.wall);
                return Ok(Settled::RulesFailed { game, cause });
            }
            error => return Err(error),
        }
        Ok(Settled::Nothing)
    }

    /// Notes a finished game, and the time that it held a job.
    fn charge(&mut self, record: &Record, issuer: Issuer, wall: Duration) {
        match issuer {
            Issuer::League(lane) => {
                if !self.tests.is_empty() {
                    self.tests_lead -= wall.as_secs_f64();
                }
                self.league.note(record, lane, wall);
            }
            Issuer::Test(agent) => {
                self.tests_lead += wall.as_secs_f64();
                self.tests.charge(agent, wall);
            }
        }
    }

    /// Takes back the games of builds that no longer play, and of tests that have ended.
    pub fn withdraw_superseded(&mut self, store: &Store) -> Result<(), StoreError> {
        let playing = store.agents()?.into_iter().filter_map(|agent| agent.playing);
        let playing: HashSet<_> = playing.map(|entrant| entrant.id).collect();
        let league = store.league()?;
        let tests: Vec<Test> = store.running_tests()?;
        self.pipeline.withdraw(|Identity { series, .. }| match TestQueue::test_of(series) {
            Some(id) => tests.iter().all(|test| test.id != id),
            None if series.purpose == LEAGUE => {
                league.iter().all(|contest| contest.id != series.contest)
                    || series.lineup.iter().any(|entrant| !playing.contains(entrant))
            }
            None => false,
        });
        Ok(())
    }
}
