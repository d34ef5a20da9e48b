//! A value that is worked out at a bounded cost, however many ask for it.

use std::{
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

use hotbout_os::clock::thread_cpu_time;

use crate::refusal::Result;

/// After working for some time, a cache rests for this many times as long.
const REST: u32 = 30;
/// Work that takes longer than this is done behind the request, which gets the older value.
const QUICK: Duration = Duration::from_millis(30);

pub struct PageCache<T> {
    read: Box<dyn Fn() -> Result<T> + Send + Sync>,
    lifetime: Duration,
    entry: Mutex<Option<Entry<T>>>,
    expired: AtomicBool,
    urgent: AtomicBool,
}

struct Entry<T> {
    value: Arc<T>,
    made: Instant,
    cost: Duration,
    renewing: bool,
}

impl<T: Send + Sync + 'static> PageCache<T> {
    pub fn new(
        lifetime: Duration,
        read: impl Fn() -> Result<T> + Send + Sync + 'static,
    ) -> Arc<PageCache<T>> {
        let (entry, expired, urgent) = Default::default();
        Arc::new(PageCache { read: Box::new(read), lifetime, entry, expired, urgent })
    }

    /// Notes that the value has changed.
    pub fn expire(&self) {
        self.expired.store(true, Ordering::Relaxed);
    }

    /// Has the next request work the value out again, however lately that was done.
    pub fn expire_now(&self) {
        self.urgent.store(true, Ordering::Relaxed);
    }

    pub fn get(self: &Arc<Self>) -> Result<Arc<T>> {
        let mut held = self.entry.lock().expect("no holder panics");
        match &mut *held {
            Some(entry) if !self.is_due(entry) => Ok(entry.value.clone()),
            Some(entry) if entry.cost > QUICK => {
                entry.renewing = true;
                let cache = self.clone();
                thread::spawn(move || {
                    // After a failure, the next request tries again and hears the cause.
                    let entry = cache.make().ok();
                    *cache.entry.lock().expect("no holder panics") = entry;
                });
                Ok(entry.value.clone())
            }
            _ => Ok(held.insert(self.make()?).value.clone()),
        }
    }

    fn is_due(&self, entry: &Entry<T>) -> bool {
        let age = entry.made.elapsed();
        let stale = self.expired.load(Ordering::Relaxed) || age > self.lifetime;
        !entry.renewing && (self.urgent.load(Ordering::Relaxed) || stale && age > entry.cost * REST)
    }

    fn make(&self) -> Result<Entry<T>> {
        self.expired.store(false, Ordering::Relaxed);
        self.urgent.store(false, Ordering::Relaxed);
        let before = thread_cpu_time();
        let value = Arc::new((self.read)()?);
        Ok(Entry { value, made: Instant::now(), cost: thread_cpu_time() - before, renewing: false })
    }
}
