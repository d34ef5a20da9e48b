//! Which tests the daemon opens, and which it calls off. All of it happens in the transaction that
//! stores the cause, so a crash cannot lose a test.

use std::collections::HashSet;

use hotbout_referee::{BuildId, seed};
use hotbout_rules::GameSpec;
use hotbout_store::{Against, EntrantId, Store, StoreError, now};

use super::{Reason, Summary, Test, Verdict, lineage::Lineage};
use crate::{Event, Settings};

/// The stored tests, open for changes.
pub struct StoredTests<'a> {
    pub store: &'a Store,
    pub settings: &'a Settings,
    pub seed: u64,
    /// What is to be announced once the transaction is through.
    pub events: &'a mut Vec<Event>,
}

impl StoredTests<'_> {
    /// Brings the tests into line with the roster and the settings, and opens one for each build
    /// whose acceptance is among the events.
    pub fn review(&mut self) -> Result<(), StoreError> {
        let arrival = |event: &Event| match event {
            Event::Accepted { agent, .. } => Some(agent.clone()),
            _ => None,
        };
        let arrivals: Vec<String> = self.events.iter().filter_map(arrival).collect();
        for mut test in self.store.running_tests::<Summary>()? {
            let current = self.is_wanted(&test, &arrivals)?;
            if current && self.has_same_conditions(&test) {
                if test.summary.rules.max_games != self.settings.test.max_games {
                    self.continue_test(test)?;
                }
                continue;
            }
            test.summary.verdict = Verdict::Superseded;
            test.finished = Some(now());
            self.store.update_test(&test)?;
            self.events.push(Event::Superseded(Box::new(test.clone().into())));
            if current {
                let game = hotbout_games::open(&test.contest.game)?;
                self.open(&test.agent, &game, [test.new, test.old], test.against)?;
            }
        }
        self.reopen_capped(&arrivals)?;
        let mut tested = arrivals.iter().filter(|_| self.settings.test.enabled).collect::<Vec<_>>();
        tested.dedup();
        tested.into_iter().try_for_each(|agent| self.test_arrival(agent))
    }

    /// Whether the test is of a build that has played ever since, at a game that is still tested.
    fn is_wanted(&self, test: &Test, arrivals: &[String]) -> Result<bool, StoreError> {
        let playing = self.store.agent(&test.agent)?.and_then(|agent| agent.playing);
        Ok(playing.is_some_and(|entrant| entrant.id == test.new.0)
            && !arrivals.contains(&test.agent)
            && self.settings.test.enabled
            && self.settings.game(&test.contest.game).is_some())
    }

    /// Whether the test's games still count under the settings: its cap on games may differ.
    fn has_same_conditions(&self, test: &Test) -> bool {
        let wanted = &self.settings.test;
        let terms = self
            .settings
            .game(&test.contest.game)
            .map(|game| wanted.terms(self.settings.terms(game)));
        // Games that were played out count under either setting.
        let has_unwanted_shortcuts = test.summary.rules.shortcuts && !wanted.shortcuts;
        !has_unwanted_shortcuts
            && terms == Some(test.contest.terms)
            && wanted.rules().sprt == test.summary.rules.sprt
    }

    /// Reopens each playing build's last test in a game, if it stopped at a cap that is now higher.
    fn reopen_capped(&mut self, arrivals: &[String]) -> Result<(), StoreError> {
        let mut seen = HashSet::new();
        for test in self.store.tests_of_playing::<Summary>()?.into_iter().rev() {
            let is_last = seen.insert((test.new.0, test.contest.game.to_string()));
            if is_last
                && test.summary.reason == Some(Reason::MaxGames)
                && !test.summary.has_played(self.settings.test.max_games)
                && self.has_same_conditions(&test)
                && self.is_wanted(&test, arrivals)?
            {
                self.continue_test(test)?;
            }
        }
        Ok(())
    }

    fn continue_test(&mut self, mut test: Test) -> Result<(), StoreError> {
        test.summary.continue_until(self.settings.test.max_games);
        if test.summary.has_played(self.settings.test.max_games) {
            test.summary.end(Reason::MaxGames);
            return self.update(test);
        }
        test.finished = None;
        self.store.update_test(&test)?;
        self.events.push(Event::Testing(Box::new(test.into())));
        Ok(())
    }

    fn test_arrival(&mut self, name: &str) -> Result<(), StoreError> {
        let agent = self.store.agent(name)?.filter(|agent| !agent.house);
        let Some(new) = agent.and_then(|agent| agent.playing) else { return Ok(()) };
        let mut earlier = self.store.history(name)?;
        let tests = self.store.tests_of_agent(name)?;
        earlier.pop();
        let returned = earlier.last().is_some_and(|last| last.id == new.id);
        for game in self.settings.games.iter().filter(|game| new.plays(game.full_name())) {
            let previous = earlier.iter().rfind(|entrant| entrant.plays(game.full_name()));
            let accepted = Lineage::of(&tests, game.full_name()).map(|lineage| lineage.accepted);
            let old = accepted.or(previous.map(|entrant| (entrant.id, entrant.build)));
            // The accepted build's file may go and come back, and that is no news.
            if let Some(old) = old.filter(|old| !(returned && old.0 == new.id)) {
                self.open(name, game, [(new.id, new.build), old], Against::Accepted)?;
            }
        }
        Ok(())
    }

    fn open(
        &mut self,
        agent: &str,
        game: &GameSpec,
        [new, old]: [(EntrantId, BuildId); 2],
        against: Against,
    ) -> Result<(), StoreError> {
        let settings = &self.settings.test;
        let contest = self.store.contest(
            game.full_name(),
            game.revision(),
            settings.terms(self.settings.terms(game)),
        )?;
        // A build that is tested again meets new openings.
        let attempt = self.store.tests_of_entrant::<Summary>(new.0)?.len() as u64;
        let mut test = Test {
            id: 0,
            agent: agent.into(),
            seed: seed::derive(self.seed, &format!("test {game} {} {}", new.0, old.0), attempt),
            contest,
            new,
            old,
            against,
            summary: Summary::new(settings.rules()),
            started: now(),
            finished: None,
        };
        self.store.add_test(&mut test)?;
        if new.1 == old.1 {
            test.summary.end(Reason::SameBuild);
            return self.update(test);
        }
        self.events.push(Event::Testing(Box::new(test.into())));
        Ok(())
    }

    /// Stores a test's progress. A pass may then have to meet the best build so far.
    pub fn update(&mut self, mut test: Test) -> Result<(), StoreError> {
        test.finished = (!test.summary.is_running()).then(now);
        self.store.update_test(&test)?;
        if test.summary.is_running() {
            return Ok(());
        }
        self.events.push(Event::Verdict(Box::new(test.clone().into())));
        let Test { agent, contest, new, old, against, summary, .. } = test;
        let every = self.settings.test.best_every;
        if (summary.verdict, against) == (Verdict::Pass, Against::Accepted)
            && every > 0
            && let Some(lineage) = Lineage::of(&self.store.tests_of_agent(&agent)?, &contest.game)
            && (summary.better || lineage.unchecked >= every)
            && ![new, old].contains(&lineage.best)
        {
            self.open(
                &agent,
                &hotbout_games::open(&contest.game)?,
                [new, lineage.best],
                Against::Best,
            )?;
        }
        Ok(())
    }
}
