//! The daemon's running tests: whose turn it is, and what their games show.
//!
//! Nothing here needs saving. A test's evidence is worked out again from its stored games, the
//! first time that it is needed.

use std::{
    collections::{BTreeMap, HashMap, HashSet, VecDeque, btree_map::Entry},
    path::Path,
    sync::Arc,
    time::Duration,
};

use hotbout_files::FileError;
use hotbout_formats::book;
use hotbout_referee::{BuildId, Identity, Order, Record, Series};
use hotbout_rules::GameSpec;
use hotbout_runner::openings::Openings;
use hotbout_store::{GameId, Store, StoreError};

use super::{Evidence, Pairing, StoredTests, TEST_PURPOSE, Test};
use crate::{Event, Settings, report::describe_forfeit};

/// The pairs that a test plays in one turn, so that its processes serve for more than one.
const BLOCK: u32 = 8;

#[derive(Default)]
pub struct TestQueue {
    books: Vec<(GameSpec, Openings)>,
    tests: BTreeMap<u32, RunningTest>,
    /// Whether `tests` is the store's list of running tests.
    listed: bool,
    /// The test whose turn it is, and the pairs left in the turn.
    turn: Option<(u32, u32)>,
    pair: VecDeque<(Order, Arc<str>)>,
    /// The jobs' time that each agent's tests have had. It outlasts a test, so that an agent
    /// gains nothing by changing often.
    spent: HashMap<Arc<str>, Duration>,
    /// The games that were in flight when the cursors were last wound back.
    in_flight: HashSet<Identity>,
    benched: HashSet<BuildId>,
    /// The tests that wait for a game which cannot be played.
    held: HashSet<u32>,
}

struct RunningTest {
    test: Test,
    pairing: Pairing,
    evidence: Option<Evidence>,
    /// The first pair that has not been ordered.
    cursor: u32,
}

impl TestQueue {
    /// Reads the books that the settings name. On a failure, the last good ones stay.
    pub fn read_books(&mut self, settings: &Settings, arena: &Path) -> Result<(), FileError> {
        settings.test.warn_of_unused_books(&settings.games);
        let read = |game: &GameSpec| {
            let book = book::read(&arena.join(settings.test.book(game)?), game);
            Some(book.map(|book| (game.clone(), book.shuffled())))
        };
        self.books = settings.games.iter().filter_map(read).collect::<Result<_, _>>()?;
        Ok(())
    }

    /// The number of the test that a series belongs to.
    pub fn test_of(series: &Series) -> Option<u32> {
        series.purpose.strip_prefix(TEST_PURPOSE)?.parse().ok()
    }

    /// Notes that tests may have begun or ended.
    pub fn relist(&mut self) {
        self.listed = false;
    }

    /// Whether tests may have begun or ended since the last call for a game.
    pub fn has_news(&self) -> bool {
        !self.listed
    }

    /// Whether it is known that no test is running.
    pub fn is_empty(&self) -> bool {
        self.listed && self.tests.is_empty()
    }

    /// Forgets all evidence, after a transaction that may have held some has failed.
    pub fn forget(&mut self) {
        self.tests.values_mut().for_each(|running| running.evidence = None);
        self.listed = false;
    }

    /// Winds each test back, so that any game that was lost is ordered again.
    pub fn plan<'a>(
        &mut self,
        in_flight: impl Iterator<Item = &'a Identity>,
        benched: &HashSet<BuildId>,
    ) {
        self.in_flight = in_flight.cloned().collect();
        self.benched = benched.clone();
        self.tests.values_mut().for_each(|running| running.cursor = 0);
        self.pair.clear();
    }

    /// Has these tests wait. Games count in order, so none after one that is missing would.
    pub fn hold(&mut self, tests: impl Iterator<Item = u32>) {
        self.held = tests.collect();
    }

    fn list(&mut self, store: &Store) -> Result<(), StoreError> {
        if self.listed {
            return Ok(());
        }
        let stored: Vec<Test> = store.running_tests()?;
        // A test whose cap has changed is weighed again from its stored games.
        self.tests.retain(|id, running| {
            let found = stored.binary_search_by_key(id, |test| test.id);
            found.is_ok_and(|at| stored[at].summary.rules == running.test.summary.rules)
        });
        let least = self.tests.values().map(|running| self.spent[&*running.test.agent]).min();
        let least = least.or(self.spent.values().max().copied()).unwrap_or_default();
        for test in stored {
            // Time without a test is not saved up.
            let spent = self.spent.entry(test.agent.as_str().into()).or_default();
            *spent = least.max(*spent);
            if let Entry::Vacant(place) = self.tests.entry(test.id) {
                place.insert(RunningTest::new(test, &self.books)?);
            }
        }
        self.listed = true;
        Ok(())
    }

    /// The next game of any test, with the agent to [charge](TestQueue::charge) for it.
    pub fn next(&mut self, store: &Store) -> Result<Option<(Order, Arc<str>)>, StoreError> {
        self.list(store)?;
        while self.pair.is_empty() {
            let Some(running) = self.take_turn().and_then(|id| self.tests.get_mut(&id)) else {
                return Ok(None);
            };
            let counted = running.evidence(store)?.next_pair();
            let number = running.cursor.max(counted);
            running.cursor = number + 1;
            let evidence = running.evidence.as_ref().expect("it has just been read");
            let orders = evidence.missing_games(&running.pairing, number);
            let agent = Arc::from(&*running.test.agent);
            let wanted = |order: &Order| !self.in_flight.contains(&order.identity);
            self.pair.extend(orders.into_iter().filter(wanted).zip(std::iter::repeat(agent)));
        }
        Ok(self.pair.pop_front())
    }

    /// The agent that has had the least time goes next, with its test that has the fewest games.
    fn take_turn(&mut self) -> Option<u32> {
        let has_work = |RunningTest { test, cursor, .. }: &&RunningTest| {
            *cursor < test.summary.rules.max_games / 2
                && !self.held.contains(&test.id)
                && !self.benched.contains(&test.new.1)
                && !self.benched.contains(&test.old.1)
        };
        let goes_on =
            |&(id, left): &(u32, u32)| left > 0 && self.tests.get(&id).filter(has_work).is_some();
        let (id, left) = self.turn.filter(goes_on).or_else(|| {
            let claim = |running: &&RunningTest| (self.spent[&*running.test.agent], running.cursor);
            Some((self.tests.values().filter(has_work).min_by_key(claim)?.test.id, BLOCK))
        })?;
        self.turn = Some((id, left - 1));
        Some(id)
    }

    /// Notes the time that one of an agent's games took.
    pub fn charge(&mut self, agent: Arc<str>, wall: Duration) {
        *self.spent.entry(agent).or_default() += wall;
    }

    /// Weighs the games that have just been stored, and stores what they show.
    pub fn weigh(
        &mut self,
        records: &[Record],
        ids: &[Option<GameId>],
        stored: &mut StoredTests,
    ) -> Result<(), StoreError> {
        self.list(stored.store)?;
        let mut touched = HashSet::new();
        for (record, id) in records.iter().zip(ids) {
            let test = TestQueue::test_of(&record.order.identity.series);
            let Some(running) = test.and_then(|id| self.tests.get_mut(&id)) else { continue };
            // Even a game that was stored before can bring news: under a new cap, the stored games
            // alone may end a test.
            touched.insert(running.test.id);
            let Some(id) = *id else { continue };
            if let Some(forfeit) = running.evidence(stored.store)?.add(record, id)
                && let Some(game) = stored.store.game(id)?
            {
                let agent = running.test.agent.clone();
                let build = running.test.new.1;
                let reason = describe_forfeit(&game, forfeit);
                stored.events.push(Event::Flagged { agent, build, game: id, reason });
            }
        }
        for running in self.tests.values_mut().filter(|one| touched.contains(&one.test.id)) {
            let summary = running.evidence(stored.store)?.summary().clone();
            self.listed &= summary.is_running();
            stored.update(Test { summary, ..running.test.clone() })?;
        }
        Ok(())
    }
}

impl RunningTest {
    fn new(test: Test, books: &[(GameSpec, Openings)]) -> Result<RunningTest, StoreError> {
        let game = hotbout_games::open(&test.contest.game)?;
        let book = books.iter().find(|(own, _)| *own == game);
        let openings = book.map_or_else(|| Openings::generated(&game), |it| it.1.clone());
        let pairing = Pairing::of_test(&test, game, openings);
        Ok(RunningTest { test, pairing, evidence: None, cursor: 0 })
    }

    fn evidence(&mut self, store: &Store) -> Result<&mut Evidence, StoreError> {
        if let Some(ref mut evidence) = self.evidence {
            return Ok(evidence);
        }
        let evidence = Evidence::read(store, &self.pairing.series, self.test.summary.rules)?;
        Ok(self.evidence.insert(evidence))
    }
}

#[cfg(test)]
mod tests;
