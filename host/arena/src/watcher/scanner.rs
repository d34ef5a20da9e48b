//! The watcher's thread: it scans, waits for what is changing to stand still, and reports.

use hotbout_games::GAMES_FOLDER;
use std::{
    collections::{BTreeMap, HashMap},
    path::{Path, PathBuf},
    thread,
    time::{Duration, Instant},
};

use crossbeam_channel::{Receiver, Sender, select};
use hotbout_rules::{format_duration, text::escape};
use hotbout_store::now;
use notify::RecursiveMode;

use super::{
    Arrival, Candidate, DROP_FOLDER, FolderChange, Outset, Places, SettingsSignature, Submission,
    hints::{OpenFiles, WRITER_GIVES_UP},
};
use crate::{Settings, notes::Note};

/// How long a file must look the same.
const FILE_SETTLES: Duration = Duration::from_millis(50);
/// A folder's files arrive one by one, with pauses between.
const FOLDER_SETTLES: Duration = Duration::from_millis(1500);
/// Some tools remove a file before they write the next.
const ABSENCE_SETTLES: Duration = Duration::from_millis(500);
/// How long a note must hold before it is told. Tools leave files of their own for less than this.
const NOTE_SETTLES: Duration = Duration::from_secs(2);
/// The time between scans when no event comes.
const RESCAN: Duration = Duration::from_secs(2);

/// A value, and how long it has been the same.
struct Tracked<T> {
    value: T,
    since: Instant,
    /// When it was last seen to be something else, in milliseconds since 1970; 0 if never.
    differed: i64,
    reported: Option<T>,
}

impl<T: Clone + PartialEq> Tracked<T> {
    fn new(value: T, reported: Option<T>) -> Tracked<T> {
        let long_ago = Instant::now().checked_sub(ABSENCE_SETTLES).unwrap_or_else(Instant::now);
        Tracked { value, since: long_ago, differed: 0, reported }
    }

    fn see(&mut self, value: T, last_scan: i64) {
        if value != self.value {
            self.value = value;
            self.since = Instant::now();
            self.differed = last_scan;
        }
    }

    fn is_news(&self) -> bool {
        self.reported.as_ref() != Some(&self.value)
    }

    /// How much longer it must stay the same; none once it has for `settles`.
    fn time_left(&self, settles: Duration) -> Option<Duration> {
        settles.checked_sub(self.since.elapsed())
    }

    fn report(&mut self) -> T {
        self.reported = Some(self.value.clone());
        self.value.clone()
    }
}

impl Tracked<Submission> {
    /// When the files came to be as they are. Their own time holds even if no daemon was looking.
    fn arrival_time(&self) -> i64 {
        let first_seen = now() - self.since.elapsed().as_millis() as i64;
        self.value.changed().unwrap_or(first_seen).max(self.differed).min(first_seen)
    }
}

pub struct FolderScanner {
    arena: PathBuf,
    places: Places,
    hints: OpenFiles,
    settings_files: Vec<PathBuf>,
    settings: Tracked<SettingsSignature>,
    submissions: BTreeMap<String, Tracked<Submission>>,
    /// Each note that held at the last scan, and when it is to be told.
    notes_due: HashMap<Note, Instant>,
    notes_told: Option<Vec<Note>>,
    /// When the last scan began, in milliseconds since 1970; 0 before the first.
    last_scan: i64,
    /// How soon the next thing that is changing will have settled.
    next_settling: Option<Duration>,
    sender: Sender<FolderChange>,
}

impl FolderScanner {
    pub fn new(
        arena: &Path,
        settings: &Settings,
        outset: Outset,
        sender: Sender<FolderChange>,
    ) -> FolderScanner {
        let Outset { settings_files, settings_signature, known_agents } = outset;
        let gone = |name| (name, Tracked::new(Submission::default(), None));
        FolderScanner {
            arena: arena.into(),
            places: Places::new(arena, settings),
            hints: OpenFiles::new(arena),
            settings_files,
            settings: Tracked::new(settings_signature.clone(), Some(settings_signature)),
            submissions: known_agents.into_iter().map(gone).collect(),
            notes_due: HashMap::new(),
            notes_told: None,
            last_scan: 0,
            next_settling: None,
            sender,
        }
    }

    /// Scans until the watcher is dropped.
    pub fn run(&mut self, dropped: &Receiver<()>) {
        let mut was_settled = None;
        loop {
            let started = Instant::now();
            self.scan();
            let settled = self.next_settling.is_none();
            if was_settled.replace(settled) != Some(settled) {
                self.send(FolderChange::Scanned { settled });
            }
            // A storm of events, or a vast folder, gets a bounded share of a core.
            let rest = (started.elapsed() * 4).clamp(Duration::from_millis(5), RESCAN);
            thread::sleep(rest);
            select! {
                recv(dropped) -> _ => return,
                recv(self.hints.nudges) -> _ => {}
                default(self.time_to_next_scan().saturating_sub(rest)) => {}
            }
        }
    }

    fn time_to_next_scan(&self) -> Duration {
        let now = Instant::now();
        let notes = self.notes_due.values().filter_map(|due| due.checked_duration_since(now));
        notes.chain(self.next_settling).fold(RESCAN, Duration::min)
    }

    fn scan(&mut self) {
        let started = now();
        self.next_settling = None;
        self.hints.watch(&self.arena.join(DROP_FOLDER), RecursiveMode::Recursive);
        self.hints.watch(&self.arena.join(GAMES_FOLDER), RecursiveMode::Recursive);
        for folder in self.places.other_folders() {
            self.hints.watch(&folder, RecursiveMode::NonRecursive);
        }
        self.scan_settings();
        // A folder that cannot be read may be back soon, so it retires nobody.
        let Ok(listing) = self.places.scan() else { return };
        let mut found = listing.submissions;
        for name in found.keys() {
            let absent = || Tracked::new(Submission::default(), Some(Submission::default()));
            self.submissions.entry(name.clone()).or_insert_with(absent);
        }
        for (name, tracked) in &mut self.submissions {
            tracked.see(found.remove(name).unwrap_or_default(), self.last_scan);
        }
        let waiting = self.report_arrivals();
        self.report_notes(listing.notes, waiting);
        self.last_scan = started;
    }

    fn scan_settings(&mut self) {
        let signature = SettingsSignature::of(&self.arena, &self.settings_files);
        self.settings.see(signature, self.last_scan);
        if !self.settings.is_news() {
            return;
        }
        self.next_settling = self.settings.time_left(2 * FILE_SETTLES);
        if self.next_settling.is_none() {
            self.settings.report();
            self.send(FolderChange::Settings);
        }
    }

    /// Reports the files that have settled, and gives a note on what each of the rest waits for.
    fn report_arrivals(&mut self) -> Vec<Note> {
        let mut waiting = Vec::new();
        for (name, tracked) in self.submissions.iter_mut().filter(|(_, it)| it.is_news()) {
            let candidates = &tracked.value.candidates;
            let waits: Vec<Wait> = candidates.iter().map(|it| Wait::of(it, &self.hints)).collect();
            let settles = waits.iter().map(|wait| wait.settles).max().unwrap_or(ABSENCE_SETTLES);
            let time_left = tracked.time_left(settles);
            let is_whole = tracked.value.is_whole();
            if is_whole && time_left.is_none() {
                let time = tracked.arrival_time();
                let arrival = Arrival { name: name.clone(), submission: tracked.report(), time };
                let _ = self.sender.send(FolderChange::Files(arrival));
                continue;
            }
            if is_whole {
                self.next_settling = self.next_settling.into_iter().chain(time_left).min();
            }
            for (candidate, wait) in candidates.iter().zip(waits) {
                let text = format!("{} is not taken yet: {}", candidate.shown, wait.cause);
                waiting.push(Note { agent: name.clone(), text, place: candidate.place });
            }
        }
        self.submissions.retain(|_, it| it.is_news() || !it.value.candidates.is_empty());
        waiting
    }

    /// Reports the notes that have lasted. What is ignored at the first scan has lasted already.
    fn report_notes(&mut self, ignored: Vec<Note>, waiting: Vec<Note>) {
        let now = Instant::now();
        let later = now + NOTE_SETTLES;
        let due_if_new = if self.notes_told.is_none() { now } else { later };
        let ignored = ignored.into_iter().map(|note| (note, due_if_new));
        let mut notes_due = HashMap::new();
        for (note, due) in ignored.chain(waiting.into_iter().map(|note| (note, later))) {
            let due = self.notes_due.get(&note).copied().unwrap_or(due);
            notes_due.insert(note, due);
        }
        self.notes_due = notes_due;
        let lasting = self.notes_due.iter().filter(|(_, due)| **due <= now);
        let mut notes: Vec<Note> = lasting.map(|(note, _)| note.clone()).collect();
        notes.sort();
        if self.notes_told.as_ref() != Some(&notes) {
            self.notes_told = Some(notes.clone());
            self.send(FolderChange::Notes(notes));
        }
    }

    fn send(&self, change: FolderChange) {
        // Nobody listens once the watcher is dropped, and the thread is then about to end.
        let _ = self.sender.send(change);
    }
}

/// How long a file or folder must stand still, and why it is not taken before.
struct Wait {
    settles: Duration,
    cause: String,
}

impl Wait {
    fn of(candidate: &Candidate, hints: &OpenFiles) -> Wait {
        let signature = &candidate.signature;
        let usual = if signature.folder { FOLDER_SETTLES } else { FILE_SETTLES };
        if let Some(partial) = &signature.partial {
            let partial = escape(&partial.to_string_lossy());
            let cause = format!("{partial} looks like an unfinished download; if not, remove it");
            Wait { settles: usual, cause }
        } else if signature.unknown {
            Wait { settles: usual, cause: "this machine is short of descriptors or memory".into() }
        } else if hints.is_being_written(&candidate.source.full_path()) {
            let cause = format!(
                "a program has it open for writing; close it, or leave it unchanged for {}",
                format_duration(WRITER_GIVES_UP)
            );
            Wait { settles: WRITER_GIVES_UP, cause }
        } else {
            Wait { settles: usual, cause: "it keeps changing".into() }
        }
    }
}
