//! The one thread that owns a running arena's state, and its only writer.

mod drops;
mod hook;
mod journal;
mod roster;
mod sharing;

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
    time::{Duration, Instant},
};

use crossbeam_channel::{Receiver, Sender, at, never, select_biased};
use hotbout_referee::{BuildId, HostError, Identity, Record, seed};
use hotbout_store::{GameId, Store};

use self::{hook::Hook, journal::Journal, roster::Change, sharing::Work};
use crate::{
    Arena, Builds, Error, Event, Note, Settings,
    intake::{COURSE_FACT, Intake, REPLACED_FACT},
    regression::{Docket, Queue},
    report::Reporter,
    runner::{LocalRunner, Pipeline, Played, Runner},
    schedule::Scheduler,
    storage::Storage,
    views::WorkerStatus,
    watcher::{Arrival, SettingsSignature, Watcher},
};

/// Games are stored in batches, at least this often. One is announced only once it is stored.
const SAVE_EVERY: Duration = Duration::from_millis(100);
/// The wait after a failure of the machine.
const RETRY_AFTER: Duration = Duration::from_secs(1);
/// How long a build that this machine cannot run is left out.
const BENCH_FOR: Duration = Duration::from_secs(60);

pub struct Dispatcher {
    arena: Arena,
    settings: Arc<Settings>,
    settings_seen: SettingsSignature,
    seed: u64,
    builds: Builds,
    /// Whether the settings are yet to be stored and the files yet to be looked at under them.
    stale: bool,
    watcher: Option<Watcher>,
    /// Whether no file is in the middle of changing; none before the first scan.
    settled: Option<bool>,
    intake: Intake,
    /// Late files that wait for the trial of their agent's last file that came on time.
    held_back: HashMap<String, Arrival>,
    /// The watcher's notes; none before the first scan.
    folder_notes: Option<Vec<Note>>,
    /// The notes that are stored.
    notes: Vec<Note>,
    storage: Storage,
    scheduler: Scheduler,
    planned: bool,
    tests: Queue,
    /// How many seconds more of the jobs' time the tests have had than the league.
    tests_lead: f64,
    pipeline: Pipeline<Work>,
    benched: HashSet<BuildId>,
    /// Games that workers keep failing. Like benched builds, they wait until `bench_ends`.
    set_aside: HashSet<Identity>,
    bench_ends: Option<Instant>,
    /// What is not stored yet.
    records: Vec<Record>,
    changes: Vec<Change>,
    announcements: Vec<Event>,
    saved: Instant,
    /// When to try again after a failure. It stays set until a write succeeds.
    retry: Option<Instant>,
    idle: bool,
    journal: Journal,
    events: Sender<Event>,
    reporter: Reporter,
    hook: Hook,
    /// Declared last, so that the arena stays locked until every agent has gone.
    store: Store,
}

impl Dispatcher {
    pub fn new(
        arena: Arena,
        runner: Option<Box<dyn Runner>>,
        events: Sender<Event>,
    ) -> Result<Dispatcher, Error> {
        let settings_files = arena.settings_files(&arena.read_settings()?);
        let settings_seen = SettingsSignature::of(&arena.folder, &settings_files);
        let settings = arena.read_settings()?;
        let mut tests = Queue::default();
        tests.read_books(&settings, &arena.folder)?;
        let store = Store::open(&arena.folder)?;
        let seed = arena
            .seed
            .or(store.fact::<i64>("seed")?.map(|seed| seed as u64))
            .unwrap_or_else(seed::fresh);
        store.set_fact("seed", seed as i64)?;
        let builds = Builds::of_arena(&arena.folder);
        builds.shelf().sweep();
        arena.make_folders()?;
        let runner = runner.unwrap_or_else(|| {
            let launcher = settings.launcher(&arena.launcher);
            Box::new(LocalRunner::new(builds.clone(), &launcher, settings.jobs(), true))
        });
        WorkerStatus::save(&store, &[])?;
        store.set_fact(COURSE_FACT, arena.course.is_some())?;
        store.set_fact(REPLACED_FACT, "")?;
        let notes = Note::read_all(&store)?;
        let mut dispatcher = Dispatcher {
            reporter: Reporter::start(&arena.folder, &notes),
            hook: Hook::start(arena.folder.clone()),
            arena,
            settings: Arc::new(settings),
            settings_seen,
            seed,
            builds,
            stale: true,
            watcher: None,
            settled: None,
            intake: Intake::new(),
            held_back: HashMap::new(),
            folder_notes: None,
            notes,
            storage: Storage::default(),
            scheduler: Scheduler::new(seed),
            planned: false,
            tests,
            tests_lead: 0.0,
            pipeline: Pipeline::new(runner),
            benched: HashSet::new(),
            set_aside: HashSet::new(),
            bench_ends: None,
            records: Vec::new(),
            changes: Vec::new(),
            announcements: Vec::new(),
            saved: Instant::now(),
            retry: None,
            idle: false,
            journal: Journal::new(),
            events,
            store,
        };
        dispatcher.rescan()?;
        Ok(dispatcher)
    }

    pub fn run(mut self, stop: &Receiver<()>) -> Result<(), Error> {
        let (results, findings) =
            (self.pipeline.runner().results().clone(), self.intake.results().clone());
        let roll_calls = self.pipeline.runner().roll_calls();
        loop {
            if self.retry.is_none_or(|retry| retry <= Instant::now())
                && let Err(error) = self.advance()
            {
                if matches!(&error, Error::Store(error) if error.is_damage()) {
                    return Err(error);
                }
                self.pause(error.to_string());
            }
            if self.idle && self.arena.until_idle {
                break;
            }
            let changes =
                self.watcher.as_ref().map_or_else(never, |watcher| watcher.changes.clone());
            let handled = select_biased! {
                recv(stop) -> _ => break,
                recv(changes) -> change => self.take_change(change.expect("the watcher runs until dropped")),
                recv(findings) -> examined => self.examined(examined.expect("the intake holds a sender")),
                recv(roll_calls) -> workers => WorkerStatus::save(&self.store, &workers.unwrap_or_default()).map_err(Error::from),
                recv(results) -> played => self.played(played.expect("the runner holds a sender")),
                recv(self.deadline().map_or_else(never, at)) -> _ => Ok(()),
            };
            if let Err(error) = handled {
                // What was reported may have been dropped, so everything is looked at again.
                self.stale = true;
                self.pause(error.to_string());
            }
        }
        results.try_iter().try_for_each(|played| self.played(played))?;
        self.save()?;
        WorkerStatus::save(&self.store, &[])?;
        if self.idle && self.arena.until_idle && self.bench_ends.is_some() {
            return Err(Error::Unfinished);
        }
        Ok(())
    }

    /// When there is next something to do without any event.
    fn deadline(&self) -> Option<Instant> {
        let save = (!self.records.is_empty()).then(|| self.saved + SAVE_EVERY);
        let retry = self.retry.filter(|&retry| retry > Instant::now());
        retry.or([save, self.bench_ends, self.intake.next_look()].into_iter().flatten().min())
    }

    /// Stores what is due, and starts whatever there is room for.
    fn advance(&mut self) -> Result<(), Error> {
        if self.stale {
            self.rescan()?;
        }
        if self.bench_ends.take_if(|ends| *ends <= Instant::now()).is_some() {
            self.benched.clear();
            self.set_aside.clear();
            self.planned = false;
        }
        if !self.planned || !self.changes.is_empty() || self.saved.elapsed() >= SAVE_EVERY {
            self.save()?;
        }
        self.intake.start_waiting(|examination| {
            self.store
                .agent(&examination.name)
                .map(|agent| examination.playing = agent.and_then(|agent| agent.playing))
        })?;
        self.update_notes()?;
        let exhausted = self.fill()?;
        let quiet = self.settled == Some(true) && self.intake.is_empty();
        let idle = quiet && exhausted && self.pipeline.in_flight().len() == 0;
        if idle {
            self.save()?;
            if self.tests.has_news() && self.arena.intake_only.is_none() {
                // One verdict can open another test.
                return self.advance();
            }
            if !self.idle {
                self.reporter.finish();
                self.announce(Event::Idle);
            }
        }
        self.idle = idle;
        Ok(())
    }

    fn played(&mut self, played: Played) -> Result<(), Error> {
        let Some(work) = self.pipeline.settle(&played) else { return Ok(()) };
        match played.result {
            Ok(record) => {
                self.charge(&record, work, played.wall);
                self.records.push(record);
                return Ok(());
            }
            Err(HostError::Stopped) => {}
            Err(error @ HostError::Build(build, _)) => {
                if self.benched.insert(build) {
                    tracing::error!("{error}; its games wait");
                }
                self.bench_ends.get_or_insert(Instant::now() + BENCH_FOR);
            }
            Err(HostError::SetAside(_)) => {
                self.set_aside.insert(played.identity);
                self.bench_ends.get_or_insert(Instant::now() + BENCH_FOR);
            }
            Err(error) => self.pause(error.to_string()),
        }
        // A new plan finds the gap that the game has left, and orders it again.
        self.planned = false;
        Ok(())
    }

    /// Stores everything that waits, in one transaction, and then announces it.
    fn save(&mut self) -> Result<(), Error> {
        if self.records.is_empty() && self.changes.is_empty() {
            return Ok(());
        }
        let mut events = Vec::new();
        let ids = self.write(&mut events).inspect_err(|_| self.tests.forget())?;
        let news = !events.is_empty() || !self.changes.is_empty();
        if self.retry.take_if(|retry| *retry <= Instant::now()).is_some() {
            self.announce(Event::Resumed);
        }
        for (record, &id) in self.records.iter().zip(&ids) {
            for (forfeit, id) in record.forfeits.iter().zip(id.into_iter().cycle()) {
                self.journal.forfeit(record.order.builds[forfeit.seat.index()], id, &self.store);
            }
        }
        let mut stored = ids.into_iter().flatten();
        events.splice(
            ..0,
            stored
                .next()
                .map(|first| Event::Played { games: first..=stored.last().unwrap_or(first) }),
        );
        events.append(&mut self.announcements);
        events.into_iter().for_each(|event| self.announce(event));
        self.reporter.nudge(news);
        self.planned &= self.changes.is_empty();
        self.records.clear();
        self.changes.clear();
        self.saved = Instant::now();
        if news { self.withdraw_superseded() } else { Ok(()) }
    }

    fn write(&mut self, events: &mut Vec<Event>) -> Result<Vec<Option<GameId>>, Error> {
        let (store, settings, seed) = (&self.store, &*self.settings, self.seed);
        store.atomically(|| {
            let ids = store.add_games(&self.records)?;
            let mut docket = Docket { store, settings, seed, events };
            self.tests.weigh(&self.records, &ids, &mut docket)?;
            if !self.changes.is_empty() {
                self.changes.iter().try_for_each(|change| change.apply(store, docket.events))?;
                docket.review()?;
                self.tests.relist();
            }
            Ok(ids)
        })
    }

    fn pause(&mut self, cause: String) {
        self.idle = false;
        if self.retry.replace(Instant::now() + RETRY_AFTER).is_none() {
            self.announce(Event::Paused { cause });
        }
    }

    fn announce(&mut self, event: Event) {
        self.journal.event(&event, &self.store);
        match (&event, &self.settings.on_verdict) {
            (Event::Verdict(_), Some(command)) => self.hook.call(command, &event),
            (Event::Accepted { agent, .. }, _) => self.limit_storage(agent),
            (Event::Reconfigured, _) => {
                if let Err(error) = self.tests.read_books(&self.settings, &self.arena.folder) {
                    tracing::error!("{error}\n  the last good openings stay in force");
                }
            }
            _ => {}
        }
        // A listener that has fallen far behind misses events; it never holds up the arena.
        let _ = self.events.try_send(event);
    }
}
