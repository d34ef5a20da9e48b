//! What all requests share.

use std::{
    sync::{
        Arc, Mutex,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use hotbout_arena::{Arena, ArenaStore, Event, tuning::TuningView};
use hotbout_os::clock::thread_cpu_time;
use tokio::sync::Semaphore;

use crate::{
    HttpError, Tokens,
    cache::PageCache,
    open_games::OpenGames,
    pages::{tables::Tables, tuning},
    refusal::Result,
    skins::Skins,
    streams::Streams,
};

/// How many uploads may be under way.
const UPLOADS_AT_ONCE: usize = 4;

pub struct Site {
    pub arena: Arena,
    /// Whether other machines can reach the server.
    pub public: bool,
    /// The names that a request may be addressed to, in lower case.
    pub hosts: Vec<String>,
    pub tokens: Tokens,
    pub streams: Streams,
    pub open_games: OpenGames,
    pub uploads: Semaphore,
    pub tunings: Arc<PageCache<Vec<TuningView>>>,
    tables: Arc<PageCache<Tables>>,
    skins: Arc<PageCache<Skins>>,
    /// Connections that no request is using.
    stores: Mutex<Vec<ArenaStore>>,
    /// How many events there have been.
    events: AtomicU64,
    /// The microseconds of CPU that requests have taken, since this was last read.
    spent: AtomicU64,
}

impl Site {
    pub fn new(arena: &Arena, public: bool, hosts: &[String], streams: usize) -> Result<Site> {
        let machine = hotbout_os::machine::host_name();
        let own = ["localhost".into(), format!("{machine}.local"), machine];
        let [for_tables, for_skins, for_tunings] = [(); 3].map(|()| arena.clone());
        let read_tables = move || Tables::read(&for_tables, &for_tables.store()?);
        Ok(Site {
            arena: arena.clone(),
            public,
            hosts: own.iter().chain(hosts).map(|host| host.to_lowercase()).collect(),
            tokens: Tokens::of_arena(arena.folder()),
            streams: Streams::new(streams),
            open_games: OpenGames::new(arena)?,
            uploads: Semaphore::new(UPLOADS_AT_ONCE),
            tables: PageCache::new(Duration::from_secs(5), read_tables),
            skins: PageCache::new(Duration::from_millis(500), move || Skins::find(&for_skins)),
            tunings: PageCache::new(Duration::from_secs(1), move || {
                Ok(tuning::recent(&for_tunings))
            }),
            stores: Mutex::default(),
            events: AtomicU64::new(0),
            spent: AtomicU64::new(0),
        })
    }

    pub fn announce(&self, event: &Event) {
        self.tables.expire();
        // A script that has waited for the arena to be idle expects the final tables.
        if *event == Event::Idle {
            self.tables.expire_now();
        }
        self.events.fetch_add(1, Ordering::Relaxed);
        self.streams.announce(event);
    }

    pub fn event_count(&self) -> u64 {
        self.events.load(Ordering::Relaxed)
    }

    pub fn tables(&self) -> Result<Arc<Tables>> {
        self.tables.get()
    }

    pub fn skins(&self) -> Result<Arc<Skins>> {
        self.skins.get()
    }

    /// The CPU time that requests have taken since the last call.
    pub fn take_spent(&self) -> Duration {
        Duration::from_micros(self.spent.swap(0, Ordering::Relaxed))
    }

    /// Runs work that may block on a thread where that does no harm.
    pub async fn work<T: Send + 'static>(
        self: &Arc<Site>,
        work: impl FnOnce(&Site) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let site = self.clone();
        let timed = move || {
            let before = thread_cpu_time();
            let result = work(&site);
            site.spent
                .fetch_add((thread_cpu_time() - before).as_micros() as u64, Ordering::Relaxed);
            result
        };
        tokio::task::spawn_blocking(timed).await.map_err(HttpError::failed)?
    }

    pub fn with_store<T>(&self, read: impl FnOnce(&ArenaStore) -> Result<T>) -> Result<T> {
        let spare = self.stores.lock().expect("no holder panics").pop();
        let store = spare.map_or_else(|| self.arena.store(), Ok)?;
        let answer = read(&store);
        self.stores.lock().expect("no holder panics").push(store);
        answer
    }
}
