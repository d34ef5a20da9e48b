//! What the kernel says about the watched folders.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use crossbeam_channel::{Receiver, Sender, bounded};
use hotbout_builds::source::is_litter;
use hotbout_os::{files::FileId, handle::TELLS_OF_CLOSES};
use notify::{
    Config, Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher,
    event::ModifyKind,
};

/// How long a file that is open for writing may stand still before it counts as finished.
pub const WRITER_GIVES_UP: Duration = Duration::from_secs(10);

/// Files that have been written to and not closed since, with the time of the last write.
type Open = Arc<Mutex<HashMap<PathBuf, Instant>>>;

pub struct OpenFiles {
    /// Holds a message when something may have changed.
    pub nudges: Receiver<()>,
    /// Keeps the channel open where the kernel has no watches to give.
    _nudge: Sender<()>,
    watcher: Option<RecommendedWatcher>,
    /// The folder that each watch is on.
    watched: HashMap<PathBuf, FileId>,
    open: Open,
}

impl OpenFiles {
    pub fn new(arena: &Path) -> OpenFiles {
        let (nudge, nudges) = bounded(1);
        let open = Open::default();
        let sender = nudge.clone();
        let written = open.clone();
        let handler = move |event: notify::Result<Event>| {
            if event.is_err() || event.is_ok_and(|event| note(&event, &written)) {
                let _ = sender.try_send(());
            }
        };
        let kinds = EventKindMask::CORE | EventKindMask::ACCESS_CLOSE;
        let config = Config::default().with_follow_symlinks(false).with_event_kinds(kinds);
        let watcher = RecommendedWatcher::new(handler, config).inspect_err(|error| {
            tracing::warn!("no file events ({error}); scanning on a timer alone")
        });
        let mut hints = OpenFiles {
            nudges,
            _nudge: nudge,
            watcher: watcher.ok(),
            watched: HashMap::new(),
            open,
        };
        hints.watch(arena, RecursiveMode::NonRecursive);
        hints
    }

    /// Watches a folder, afresh if it has been replaced.
    pub fn watch(&mut self, folder: &Path, mode: RecursiveMode) {
        let (Some(watcher), Some(found)) = (&mut self.watcher, FileId::of(folder)) else {
            self.watched.remove(folder);
            return;
        };
        if self.watched.insert(folder.into(), found.clone()) != Some(found)
            && let Err(error) = watcher.watch(folder, mode)
        {
            tracing::debug!("no file events from {}: {error}", folder.display());
        }
    }

    /// Whether the file, or any below the folder, is in the middle of being written.
    pub fn is_being_written(&self, path: &Path) -> bool {
        let mut open = self.open.lock().expect("no holder panics");
        open.retain(|_, written| written.elapsed() < WRITER_GIVES_UP);
        open.keys().any(|file| file.starts_with(path))
    }
}

/// Follows writes and closes, and says whether the event could matter.
fn note(event: &Event, open: &Open) -> bool {
    let mut open = open.lock().expect("no holder panics");
    let mut matters = event.need_rescan();
    for path in &event.paths {
        matters |= path.file_name().is_none_or(|name| !is_litter(&name.to_string_lossy()));
        match event.kind {
            EventKind::Modify(ModifyKind::Data(_)) if TELLS_OF_CLOSES && open.len() < 10_000 => {
                open.insert(path.clone(), Instant::now());
            }
            EventKind::Modify(ModifyKind::Metadata(_)) => {}
            _ => drop(open.remove(path)),
        }
    }
    matters
}
