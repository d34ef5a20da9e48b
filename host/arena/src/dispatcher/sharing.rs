//! How the league and the tests share the jobs.

use std::{collections::HashSet, sync::Arc, time::Duration};

use hotbout_referee::{Identity, Order};

use super::Dispatcher;
use crate::{
    Error,
    regression::{Queue, Test},
    schedule::{LEAGUE, Lane},
};

/// Who asked for a game.
pub enum Work {
    League(Lane),
    /// A test of this agent.
    Test(Arc<str>),
}

impl Dispatcher {
    /// Fills the pipeline, and says whether the games ran out before the room did.
    pub(super) fn fill(&mut self) -> Result<bool, Error> {
        if self.arena.intake_only.is_some() {
            return Ok(true);
        }
        while self.settled.is_some() && self.pipeline.has_room() {
            if !self.planned {
                let in_flight = self.pipeline.in_flight().chain(&self.set_aside);
                let games = self.settings.games_per_pair;
                self.scheduler.plan(&self.store, games, in_flight.clone(), &self.benched)?;
                self.tests.plan(in_flight, &self.benched);
                self.planned = true;
            }
            let tests_first = self.is_turn_of_tests();
            let mut next = self.next_game(tests_first)?;
            if next.is_none() {
                // Time that one side has no use for is not owed to it later.
                self.tests_lead = 0.0;
                next = self.next_game(!tests_first)?;
            }
            match next {
                Some((order, work)) => self.pipeline.submit(order, work),
                None => return Ok(true),
            }
        }
        Ok(false)
    }

    /// Takes back the games of builds that no longer play, and of tests that have ended.
    pub(super) fn withdraw_superseded(&mut self) -> Result<(), Error> {
        let playing = self.store.agents()?.into_iter().filter_map(|agent| agent.playing);
        let playing: HashSet<_> = playing.map(|entrant| entrant.id).collect();
        let (league, tests): (_, Vec<Test>) = (self.store.league()?, self.store.running_tests()?);
        self.pipeline.withdraw(|Identity { series, .. }| match Queue::test_of(series) {
            Some(id) => tests.iter().all(|test| test.id != id),
            None if series.purpose == LEAGUE => {
                league.iter().all(|contest| contest.id != series.contest)
                    || series.lineup.iter().any(|entrant| !playing.contains(entrant))
            }
            None => false,
        });
        Ok(())
    }

    /// Tests may hold half of the jobs, rounded down; or of a single job, half of its time.
    fn is_turn_of_tests(&mut self) -> bool {
        match self.pipeline.runner().slots() {
            _ if self.tests.is_empty() => false,
            0 | 1 => self.tests_lead <= 0.0,
            jobs => self.pipeline.jobs_held(|work| matches!(work, Work::Test(_))) < jobs / 2,
        }
    }

    fn next_game(&mut self, of_test: bool) -> Result<Option<(Order, Work)>, Error> {
        Ok(match of_test {
            true => self.tests.next(&self.store)?.map(|(order, agent)| (order, Work::Test(agent))),
            false => self.scheduler.next().map(|(order, lane)| (order, Work::League(lane))),
        })
    }

    /// Notes a finished game, and the time that it held a job.
    pub(super) fn charge(&mut self, record: &hotbout_referee::Record, work: Work, wall: Duration) {
        match work {
            Work::League(lane) => {
                self.tests_lead -= if self.tests.is_empty() { 0.0 } else { wall.as_secs_f64() };
                self.scheduler.note(record, lane, wall);
            }
            Work::Test(agent) => {
                self.tests_lead += wall.as_secs_f64();
                self.tests.charge(agent, wall);
            }
        }
    }
}
