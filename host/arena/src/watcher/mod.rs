//! Noticing that files have come, changed or gone.
//!
//! An event from the kernel is only a hint to scan: `mv` and hard links give no close event, and a
//! network folder gives none at all. A file counts once it has looked the same for a moment.

mod hints;
mod scan;
mod teams;

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    thread,
    time::{Duration, Instant},
};

use crossbeam_channel::{Receiver, Sender, bounded, select, unbounded};
use hotbout_store::source::{Signature, Source};
use notify::RecursiveMode;

use self::{hints::Hints, scan::Places};
pub use self::{
    scan::{DROP_FOLDER, agent_name, copy_drop_folder, is_ignored},
    teams::{add_team, check_team_name, claim_team_folder, is_team_folder, write_report},
};
use crate::Settings;

/// How long a file must look the same.
const FILE_SETTLES: Duration = Duration::from_millis(50);
/// A folder's files arrive one by one, with pauses between.
const FOLDER_SETTLES: Duration = Duration::from_millis(1500);
/// Some tools remove a file before they write the next.
const ABSENCE_SETTLES: Duration = Duration::from_millis(500);
/// How long a file that is open for writing may stand still before it counts as finished.
const WRITER_GIVES_UP: Duration = Duration::from_secs(10);
/// The time between scans when no event comes.
const RESCAN: Duration = Duration::from_secs(2);

/// What has changed.
#[derive(Debug)]
pub enum Sighting {
    /// These files now claim the name; none if it is gone.
    Claim(String, Vec<(Source, Signature)>),
    /// The settings file differs from the one that the watcher started with.
    Settings,
    /// A scan is over. It is `settled` if nothing is still changing.
    Scanned { settled: bool },
}

/// A thread that reports each name once at the start, and again when it changes.
pub struct Watcher {
    pub sightings: Receiver<Sighting>,
    /// The thread ends when this is dropped.
    _alive: Sender<()>,
}

/// What the settings file looks like now.
pub fn settings_signature(arena: &Path) -> Signature {
    Source::named(&Settings::path(arena)).signature()
}

impl Watcher {
    /// `known` are the names that had a file when the arena last looked.
    pub fn start(
        arena: &Path,
        places: &Settings,
        settings: Signature,
        known: Vec<String>,
    ) -> Watcher {
        let ((sender, sightings), (_alive, dropped)) = (unbounded(), bounded(0));
        let long_gone = Instant::now().checked_sub(ABSENCE_SETTLES).unwrap_or_else(Instant::now);
        let gone = || Tracked { value: Vec::new(), since: long_gone, reported: None };
        let mut lookout = Lookout {
            arena: arena.into(),
            places: Places::new(arena, places),
            hints: Hints::new(arena),
            settings: Tracked {
                value: settings.clone(),
                since: long_gone,
                reported: Some(settings),
            },
            claims: known.into_iter().map(|name| (name, gone())).collect(),
            sender,
        };
        thread::spawn(move || lookout.run(&dropped));
        Watcher { sightings, _alive }
    }
}

/// A value, and how long it has been the same.
struct Tracked<T> {
    value: T,
    since: Instant,
    reported: Option<T>,
}

impl<T: Clone + PartialEq> Tracked<T> {
    fn see(&mut self, value: T) {
        if value != self.value {
            (self.value, self.since) = (value, Instant::now());
        }
    }

    /// The value, once it is news and has lasted; until then, `wake` is brought forward to it.
    fn news(&mut self, settles: Duration, wake: &mut Option<Duration>) -> Option<T> {
        if self.reported.as_ref() == Some(&self.value) {
            return None;
        }
        match settles.checked_sub(self.since.elapsed()) {
            Some(left) => *wake = Some(wake.unwrap_or(RESCAN).min(left)),
            None => return Some(self.reported.insert(self.value.clone()).clone()),
        }
        None
    }
}

struct Lookout {
    arena: PathBuf,
    places: Places,
    hints: Hints,
    settings: Tracked<Signature>,
    claims: BTreeMap<String, Tracked<Vec<(Source, Signature)>>>,
    sender: Sender<Sighting>,
}

impl Lookout {
    fn run(&mut self, dropped: &Receiver<()>) {
        let mut was_settled = None;
        loop {
            let started = Instant::now();
            let wake = self.scan();
            if was_settled.replace(wake.is_none()) != Some(wake.is_none()) {
                let _ = self.sender.send(Sighting::Scanned { settled: wake.is_none() });
            }
            // A storm of events, or a vast folder, gets a bounded share of a core.
            let rest = (started.elapsed() * 4).clamp(Duration::from_millis(5), RESCAN);
            thread::sleep(rest);
            select! {
                recv(dropped) -> _ => return,
                recv(self.hints.nudges) -> _ => {}
                default(wake.unwrap_or(RESCAN).saturating_sub(rest)) => {}
            }
        }
    }

    /// Reports what has settled, and says when the next thing will have.
    fn scan(&mut self) -> Option<Duration> {
        let mut wake = None;
        self.hints.watch(&self.arena.join(DROP_FOLDER), RecursiveMode::Recursive);
        for folder in self.places.other_folders() {
            self.hints.watch(&folder, RecursiveMode::NonRecursive);
        }
        self.settings.see(settings_signature(&self.arena));
        if self.settings.news(2 * FILE_SETTLES, &mut wake).is_some() {
            let _ = self.sender.send(Sighting::Settings);
        }
        // A folder that cannot be read may be back soon, so it retires nobody.
        let Ok(mut found) = self.places.scan() else { return wake };
        for name in found.keys() {
            let unseen =
                || Tracked { value: Vec::new(), since: Instant::now(), reported: Some(Vec::new()) };
            self.claims.entry(name.clone()).or_insert_with(unseen);
        }
        self.claims.retain(|name, claim| {
            let sources = found.remove(name).unwrap_or_default().into_iter();
            claim.see(
                sources
                    .map(|source| (source.signature(), source))
                    .map(|(seen, source)| (source, seen))
                    .collect(),
            );
            let settles = claim.value.iter().map(|(source, seen)| match seen.folder {
                _ if self.hints.is_being_written(&source.base.join(&source.path)) => {
                    WRITER_GIVES_UP
                }
                true => FOLDER_SETTLES,
                false => FILE_SETTLES,
            });
            let settles = settles.max().unwrap_or(ABSENCE_SETTLES);
            let whole = claim.value.iter().all(|(_, seen)| !seen.partial && !seen.unknown);
            if whole && let Some(sources) = claim.news(settles, &mut wake) {
                let _ = self.sender.send(Sighting::Claim(name.clone(), sources));
            }
            !claim.value.is_empty() || claim.reported.as_ref() != Some(&claim.value)
        });
        wake
    }
}
