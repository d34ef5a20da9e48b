//! Noticing that files have come, changed or gone.
//!
//! An event from the kernel is only a hint to scan: `mv` and hard links give no close event, and a
//! network folder gives none at all. A file counts once it has looked the same for a moment.

mod data_files;
mod hints;
mod names;
mod scan;
mod scanner;
mod submission;
mod teams;

use hotbout_games::{ArenaGames, GameFile, GameFiles};
use std::{
    path::{Path, PathBuf},
    thread,
};

use crossbeam_channel::{Receiver, Sender, bounded, unbounded};
use hotbout_builds::source::{Signature, Source};
use hotbout_os::access::is_open_to_others;

use self::scanner::FolderScanner;
pub use self::{
    data_files::with_networks,
    names::{DROP_FOLDER, agent_name, is_ignored},
    scan::{Places, copy_drop_folder},
    submission::{Candidate, Submission},
    teams::{add_team, check_team_name, is_team_folder, protect_drop_folder, with_report_path},
};
use crate::{Settings, notes::Note};

/// What has changed.
#[derive(Debug)]
pub enum FolderChange {
    /// An agent's files have come, changed or gone.
    Files(Arrival),
    /// These are all the notes that now hold.
    Notes(Vec<Note>),
    /// The settings may differ from those that the watcher started with.
    Settings,
    /// A scan is over. It is `settled` if nothing is still changing.
    Scanned { settled: bool },
}

/// An agent's files, once they have stood still.
#[derive(Debug)]
pub struct Arrival {
    pub name: String,
    pub submission: Submission,
    /// When they came to be as they are, in milliseconds since 1970.
    pub time: i64,
}

/// What everything that the settings are read from looks like at one moment.
#[derive(Clone, Debug, PartialEq)]
pub struct SettingsSignature {
    files: Vec<Signature>,
    /// Each entry of `games/` by name, and what it looks like.
    games: Vec<(String, Signature)>,
    is_open_to_others: bool,
}

impl SettingsSignature {
    pub fn of(arena: &Path, files: &[PathBuf]) -> SettingsSignature {
        let GameFiles { games, ignored } = ArenaGames::of(arena).files();
        let signed = |file: GameFile| (file.shown(), Source::named(&file.path).signature());
        SettingsSignature {
            games: games.into_iter().chain(ignored).map(signed).collect(),
            files: files.iter().map(|file| Source::named(file).signature()).collect(),
            is_open_to_others: is_open_to_others(&arena.join(DROP_FOLDER)),
        }
    }
}

/// What a watcher starts from.
pub struct Outset {
    /// The files that the settings are read from.
    pub settings_files: Vec<PathBuf>,
    /// What they looked like before they were read.
    pub settings_signature: SettingsSignature,
    /// The names that had a file when the arena last looked.
    pub known_agents: Vec<String>,
}

/// A thread that reports each name once at the start, and again when it changes.
pub struct Watcher {
    pub changes: Receiver<FolderChange>,
    /// The thread ends when this is dropped.
    _alive: Sender<()>,
}

impl Watcher {
    pub fn start(arena: &Path, settings: &Settings, outset: Outset) -> Watcher {
        let (sender, changes) = unbounded();
        let (_alive, dropped) = bounded(0);
        let mut scanner = FolderScanner::new(arena, settings, outset, sender);
        thread::spawn(move || scanner.run(&dropped));
        Watcher { changes, _alive }
    }
}
