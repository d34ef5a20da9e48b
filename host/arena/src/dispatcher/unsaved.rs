//! What has happened and is not stored yet. It waits in memory, so a full disk loses nothing.

use std::time::{Duration, Instant};

use hotbout_referee::{BuildId, Record};
use hotbout_store::{GameId, Store, StoreError};

use super::roster::Change;
use crate::{
    Event, Settings,
    regression::{StoredTests, TestQueue},
};

/// Games are stored in batches, at least this often. One is announced only once it is stored.
const SAVE_EVERY: Duration = Duration::from_millis(100);

pub struct Unsaved {
    pub records: Vec<Record>,
    pub changes: Vec<Change>,
    /// To be announced after the next save.
    pub events: Vec<Event>,
    last_save: Instant,
}

/// What one save has stored.
pub struct Saved {
    pub events: Vec<Event>,
    /// The build and the game of each forfeit.
    pub forfeits: Vec<(BuildId, GameId)>,
    pub has_changed_roster: bool,
    /// Whether there is more to it than results.
    pub is_news: bool,
}

impl Unsaved {
    pub fn new() -> Unsaved {
        Unsaved {
            records: Vec::new(),
            changes: Vec::new(),
            events: Vec::new(),
            last_save: Instant::now(),
        }
    }

    /// When the games that wait must be stored.
    pub fn deadline(&self) -> Option<Instant> {
        (!self.records.is_empty()).then(|| self.last_save + SAVE_EVERY)
    }

    pub fn is_due(&self) -> bool {
        !self.changes.is_empty() || self.last_save.elapsed() >= SAVE_EVERY
    }

    /// Stores all that waits in one transaction, with what it means for the tests; none if nothing
    /// waits. After a failure it all still waits.
    pub fn save(
        &mut self,
        store: &Store,
        settings: &Settings,
        seed: u64,
        tests: &mut TestQueue,
    ) -> Result<Option<Saved>, StoreError> {
        if self.records.is_empty() && self.changes.is_empty() {
            return Ok(None);
        }
        let mut news = Vec::new();
        let mut stored = StoredTests { store, settings, seed, events: &mut news };
        let written = store.atomically(|| self.write(&mut stored, tests));
        let ids = written.inspect_err(|_| tests.forget())?;

        let has_changed_roster = !self.changes.is_empty();
        let is_news = has_changed_roster || !news.is_empty();
        let mut events = Vec::from_iter(played(&ids));
        events.append(&mut news);
        events.append(&mut self.events);
        let mut forfeits = Vec::new();
        for (record, id) in self.records.drain(..).zip(ids) {
            let Some(id) = id else { continue };
            let seats = record.forfeits.iter().map(|forfeit| forfeit.seat.index());
            forfeits.extend(seats.map(|seat| (record.order.seats[seat].build, id)));
        }
        self.changes.clear();
        self.last_save = Instant::now();
        Ok(Some(Saved { events, forfeits, has_changed_roster, is_news }))
    }

    fn write(
        &self,
        stored: &mut StoredTests,
        tests: &mut TestQueue,
    ) -> Result<Vec<Option<GameId>>, StoreError> {
        let ids = stored.store.add_games(&self.records)?;
        tests.weigh(&self.records, &ids, stored)?;
        if !self.changes.is_empty() {
            for change in &self.changes {
                change.apply(stored.store, stored.events)?;
            }
            stored.review()?;
            tests.relist();
        }
        Ok(ids)
    }
}

fn played(ids: &[Option<GameId>]) -> Option<Event> {
    let first = ids.iter().flatten().min()?;
    let last = ids.iter().flatten().max()?;
    Some(Event::Played { games: *first..=*last })
}
