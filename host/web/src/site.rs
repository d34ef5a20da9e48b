//! What all requests share.

use std::{
    sync::{
        Arc, Mutex,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use hotbout_arena::{Arena, Event};
use hotbout_store::Store;
use tokio::sync::Semaphore;

use crate::{
    Refusal, Tokens,
    cache::{Cache, cpu_time},
    pages::tables::Tables,
    play::Parlour,
    refusal::Result,
    skins::Skins,
    streams::Streams,
    upload,
};

pub struct Site {
    pub arena: Arena,
    /// Whether other machines can reach the server.
    pub public: bool,
    /// The names that a request may be addressed to, in lower case.
    pub hosts: Vec<String>,
    pub tokens: Tokens,
    pub streams: Streams,
    pub parlour: Parlour,
    pub uploads: Semaphore,
    tables: Arc<Cache<Tables>>,
    skins: Arc<Cache<Skins>>,
    /// Connections that no request is using.
    stores: Mutex<Vec<Store>>,
    /// How many events there have been.
    events: AtomicU64,
    /// The microseconds of CPU that requests have taken, since this was last read.
    spent: AtomicU64,
}

impl Site {
    pub fn new(arena: &Arena, public: bool, hosts: &[String], streams: usize) -> Result<Site> {
        let machine = rustix::system::uname().nodename().to_string_lossy().into_owned();
        let own = ["localhost".into(), format!("{machine}.local"), machine];
        let [for_tables, for_skins] = [arena.clone(), arena.clone()];
        let read_tables = move || Tables::read(&for_tables, &for_tables.store()?);
        Ok(Site {
            arena: arena.clone(),
            public,
            hosts: own.iter().chain(hosts).map(|host| host.to_lowercase()).collect(),
            tokens: Tokens::of_arena(arena.folder()),
            streams: Streams::new(streams),
            parlour: Parlour::new(arena)?,
            uploads: Semaphore::new(upload::AT_ONCE),
            tables: Cache::new(Duration::from_secs(5), read_tables),
            skins: Cache::new(Duration::from_millis(500), move || Skins::find(&for_skins)),
            stores: Mutex::default(),
            events: AtomicU64::new(0),
            spent: AtomicU64::new(0),
        })
    }

    pub fn announce(&self, event: &Event) {
        // A script that has waited for the arena to be idle expects the final tables.
        self.tables.expire(*event == Event::Idle);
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
            let (before, result) = (cpu_time(), work(&site));
            site.spent.fetch_add((cpu_time() - before).as_micros() as u64, Ordering::Relaxed);
            result
        };
        tokio::task::spawn_blocking(timed).await.map_err(Refusal::failed)?
    }

    pub fn with_store<T>(&self, read: impl FnOnce(&Store) -> Result<T>) -> Result<T> {
        let spare = self.stores.lock().expect("no holder panics").pop();
        let store = spare.map_or_else(|| self.arena.store(), Ok)?;
        let answer = read(&store);
        self.stores.lock().expect("no holder panics").push(store);
        answer
    }
}
