//! The one thread that owns a running arena's state, and its only writer.
//!
//! Each part owns its own state. The dispatcher takes events, and passes work from part to part:
//! [`Drops`] and the [`Planner`] fill [`Unsaved`], and what that stores goes to the [`Announcer`].

mod announcer;
mod configuration;
mod drops;
mod failed_games;
mod game_news;
mod hook;
mod journal;
mod planner;
mod postponed;
mod roster;
mod unsaved;

use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender, at, never, select_biased};
use hotbout_players::Builds;
use hotbout_referee::seed;
use hotbout_runner::{LocalRunner, Played, Priority, Runner};
use hotbout_store::Store;

use self::{
    announcer::Announcer,
    configuration::Configuration,
    drops::Drops,
    game_news::GameNews,
    planner::{Planner, Settled},
    roster::Change,
    unsaved::Unsaved,
};
use crate::{
    Arena, Error, Event, Note, Settings,
    intake::{COURSE_FACT, Examined},
    regression::TestQueue,
    storage::BuildSizes,
    views::workers,
    watcher::{Arrival, FolderChange, protect_drop_folder},
};

/// The wait after a failure of the machine.
const RETRY_AFTER: Duration = Duration::from_secs(1);

pub struct Dispatcher {
    arena: Arena,
    seed: u64,
    builds: Builds,
    configuration: Configuration,
    game_news: GameNews,
    drops: Drops,
    planner: Planner,
    unsaved: Unsaved,
    storage: BuildSizes,
    announcer: Announcer,
    /// When to try again after a failure. It stays set until a write succeeds.
    retry: Option<Instant>,
    is_idle: bool,
    /// Declared last, so that the arena stays locked until every agent has gone.
    store: Store,
}

impl Dispatcher {
    pub fn new(
        arena: Arena,
        runner: Option<Box<dyn Runner>>,
        events: Sender<Event>,
    ) -> Result<Dispatcher, Error> {
        // The folder must be an arena before its games are read, so that it keeps their rules.
        let store = Store::open(&arena.folder)?;
        let configuration = Configuration::read(&arena)?;
        let settings = configuration.settings();
        let mut tests = TestQueue::default();
        tests.read_books(settings, &arena.folder)?;
        let stored_seed = store.fact::<i64>("seed")?.map(|seed| seed as u64);
        let seed = arena.seed.or(stored_seed).unwrap_or_else(seed::fresh);
        store.set_fact("seed", seed as i64)?;
        let builds = arena.builds();
        builds.snapshots().sweep();
        arena.make_folders()?;
        let runner = runner.unwrap_or_else(|| {
            let launcher = settings.launcher(&arena.launcher);
            Box::new(LocalRunner::new(builds.clone(), &launcher, settings.jobs(), Priority::Low))
        });
        workers::save(&store, &[])?;
        store.set_fact(COURSE_FACT, arena.course.is_some())?;
        let mut dispatcher = Dispatcher {
            game_news: GameNews::new(arena.games()),
            drops: Drops::new(&arena, seed, &store)?,
            planner: Planner::new(runner, tests, seed),
            announcer: Announcer::start(&arena, Note::read_all(&store)?, events),
            unsaved: Unsaved::new(),
            storage: BuildSizes::default(),
            retry: None,
            is_idle: false,
            arena,
            seed,
            builds,
            configuration,
            store,
        };
        dispatcher.rescan()?;
        Ok(dispatcher)
    }

    pub fn run(mut self, stop: &Receiver<()>) -> Result<(), Error> {
        let results = self.planner.runner().results().clone();
        let worker_lists = self.planner.runner().worker_lists();
        let findings = self.drops.findings().clone();
        loop {
            if self.retry.is_none_or(|retry| retry <= Instant::now())
                && let Err(error) = self.advance()
            {
                if matches!(&error, Error::Store(error) if error.is_damage()) {
                    return Err(error);
                }
                self.pause(&error);
            }
            if self.is_done() {
                break;
            }
            let handled = select_biased! {
                recv(stop) -> _ => break,
                recv(self.drops.changes()) -> change => self.take_change(change.expect("the watcher runs until dropped")),
                recv(self.configuration.readings()) -> read => {
                    self.take_settings(read.expect("reading the settings does not panic"));
                    Ok(())
                }
                recv(findings) -> examined => self.take_finding(examined.expect("the intake holds a sender")),
                recv(worker_lists) -> list => workers::save(&self.store, &list.unwrap_or_default()).map_err(Error::from),
                recv(results) -> played => self.take_game(played.expect("the runner holds a sender")),
                recv(self.deadline().map_or_else(never, at)) -> _ => Ok(()),
            };
            if let Err(error) = handled {
                // What was reported may have been dropped, so everything is looked at again.
                self.configuration.needs_rescan = true;
                self.pause(&error);
            }
        }
        for played in results.try_iter() {
            self.take_game(played)?;
        }
        self.save()?;
        workers::save(&self.store, &[])?;
        if self.is_done() && self.planner.has_unplayed_games() {
            return Err(Error::Unfinished);
        }
        Ok(())
    }

    fn is_done(&self) -> bool {
        self.is_idle && self.arena.until_idle
    }

    /// When there is next something to do without any event.
    fn deadline(&self) -> Option<Instant> {
        let retry = self.retry.filter(|&retry| retry > Instant::now());
        let timers =
            [self.unsaved.deadline(), self.planner.postponed_until(), self.drops.next_look()];
        retry.or(timers.into_iter().flatten().min())
    }

    /// Stores what is due, and starts whatever there is room for.
    fn advance(&mut self) -> Result<(), Error> {
        if self.configuration.needs_rescan {
            self.rescan()?;
        }
        // A plan counts the stored games, so none may be waiting when one is made.
        if self.planner.needs_plan() || self.unsaved.is_due() {
            self.save()?;
        }
        self.drops.start_examinations(&self.store)?;
        if let Some(notes) = self.drops.notes() {
            self.announcer.update_notes(notes, self.configuration.settings(), &self.store)?;
        }
        let plays_games = self.arena.intake_only.is_none();
        if plays_games && self.drops.has_scanned() {
            self.planner.fill(&self.store, self.configuration.settings().games_per_pair)?;
        }
        let is_quiet = self.drops.is_quiet() && !self.configuration.is_being_read();
        let is_idle = is_quiet && (!plays_games || self.planner.has_run_out());
        if is_idle {
            self.save()?;
            if plays_games && self.planner.tests.has_news() {
                // One verdict can open another test.
                return self.advance();
            }
            if !self.is_idle {
                self.announcer.reporter().finish();
                self.announce(Event::Idle);
            }
        }
        self.is_idle = is_idle;
        Ok(())
    }

    /// Stores the settings' games and house agents, and has every file reported again.
    fn rescan(&mut self) -> Result<(), Error> {
        protect_drop_folder(&self.arena.drop_folder())?;
        let change = Change::configure(self.configuration.settings(), &self.builds)?;
        self.unsaved.changes.push(change);
        self.unsaved.events.extend(self.game_news.of_settings(self.configuration.settings()));
        self.game_news.publish(&self.store)?;
        self.save()?;
        self.drops.watch_afresh(&self.configuration, &self.store)?;
        self.configuration.needs_rescan = false;
        Ok(())
    }

    fn take_change(&mut self, change: FolderChange) -> Result<(), Error> {
        match change {
            FolderChange::Files(arrival) => self.take_arrival(arrival)?,
            FolderChange::Scanned { settled } => self.drops.settled = Some(settled),
            FolderChange::Notes(notes) => self.drops.folder_notes = Some(notes),
            FolderChange::Settings => self.configuration.read_again(&self.arena),
        }
        Ok(())
    }

    fn take_settings(&mut self, read: Result<Settings, Error>) {
        if self.configuration.adopt(read, &self.arena) {
            let settings = self.configuration.settings();
            let launcher = settings.launcher(&self.arena.launcher);
            self.planner.runner().configure(settings.jobs(), &launcher);
            self.planner.retry_failed_games();
            self.unsaved.events.push(Event::Reconfigured);
        }
    }

    fn take_arrival(&mut self, arrival: Arrival) -> Result<(), Error> {
        // The files are compared with what is stored of their agent.
        self.save()?;
        let change =
            self.drops.take_arrival(arrival, self.configuration.settings(), &self.store)?;
        self.unsaved.changes.extend(change);
        Ok(())
    }

    fn take_finding(&mut self, examined: Examined) -> Result<(), Error> {
        let name = examined.0.name.clone();
        match self.drops.take_finding(examined) {
            Ok(change) => self.unsaved.changes.extend(change),
            Err(error) => self.pause(&error),
        }
        if let Some(later) = self.drops.release_held_back(&name) {
            self.take_arrival(later)?;
            self.drops.save_held_back(&self.store)?;
        }
        Ok(())
    }

    fn take_game(&mut self, played: Played) -> Result<(), Error> {
        match self.planner.settle(played) {
            Ok(Settled::Played(record)) => self.unsaved.records.push(*record),
            Ok(Settled::RulesFailed { game, cause }) => {
                if let Some(event) = self.game_news.of_failure(&game, &cause) {
                    self.game_news.publish(&self.store)?;
                    self.announce(event);
                }
            }
            Ok(Settled::Nothing) => {}
            Err(error) => self.pause(&error),
        }
        Ok(())
    }

    /// Stores everything that waits, in one transaction, and then announces it.
    fn save(&mut self) -> Result<(), Error> {
        let settings = self.configuration.settings();
        let Some(saved) =
            self.unsaved.save(&self.store, settings, self.seed, &mut self.planner.tests)?
        else {
            return Ok(());
        };
        if self.retry.take_if(|retry| *retry <= Instant::now()).is_some() {
            self.announce(Event::Resumed);
        }
        for (build, game) in saved.forfeits {
            self.announcer.forfeit(build, game, &self.store);
        }
        for event in saved.events {
            self.announce(event);
        }
        if saved.has_changed_roster {
            self.planner.discard_plan();
        }
        if !saved.is_news {
            self.announcer.reporter().tell_results();
            return Ok(());
        }
        self.announcer.reporter().tell_news();
        Ok(self.planner.withdraw_superseded(&self.store)?)
    }

    fn pause(&mut self, cause: &impl ToString) {
        self.is_idle = false;
        if self.retry.replace(Instant::now() + RETRY_AFTER).is_none() {
            self.announce(Event::Paused { cause: cause.to_string() });
        }
    }

    fn announce(&mut self, event: Event) {
        let settings = self.configuration.settings();
        match &event {
            Event::Accepted { agent, .. } => {
                self.storage.limit(agent, self.builds.snapshots(), &self.store, settings);
            }
            Event::Reconfigured => {
                if let Err(error) = self.planner.tests.read_books(settings, &self.arena.folder) {
                    tracing::error!("{error}\n  the last good openings stay in force");
                }
            }
            _ => {}
        }
        self.announcer.announce(event, settings, &self.store);
    }
}
