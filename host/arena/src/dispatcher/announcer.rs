//! All who hear what has happened: the log, the reports, the `on_verdict` command and listeners.

use std::sync::Arc;

use crossbeam_channel::Sender;
use hotbout_referee::BuildId;
use hotbout_store::{GameId, Store, StoreError};

use super::{hook::Hook, journal::Journal};
use crate::{Arena, Event, Note, Settings, report::Reporter};

pub struct Announcer {
    /// The notes that are stored.
    notes: Vec<Note>,
    journal: Journal,
    listeners: Sender<Event>,
    reporter: Reporter,
    hook: Hook,
}

impl Announcer {
    /// `notes` are those that the last daemon left.
    pub fn start(arena: &Arena, notes: Vec<Note>, listeners: Sender<Event>) -> Announcer {
        Announcer {
            reporter: Reporter::start(arena, &notes),
            hook: Hook::start(arena.folder.clone()),
            journal: Journal::new(),
            notes,
            listeners,
        }
    }

    pub fn reporter(&self) -> &Reporter {
        &self.reporter
    }

    pub fn announce(&mut self, event: Event, settings: &Settings, store: &Store) {
        self.journal.event(&event, store);
        if let (Event::Verdict(_), Some(command)) = (&event, &settings.on_verdict) {
            self.hook.call(command, &event);
        }
        // A listener that has fallen far behind misses events; it never holds up the arena.
        let _ = self.listeners.try_send(event);
    }

    pub fn forfeit(&mut self, build: BuildId, game: GameId, store: &Store) {
        self.journal.forfeit(build, game, store);
    }

    /// Stores the notes that now hold, and announces the new ones.
    pub fn update_notes(
        &mut self,
        notes: Vec<Note>,
        settings: &Arc<Settings>,
        store: &Store,
    ) -> Result<(), StoreError> {
        self.reporter.configure(settings);
        if notes == self.notes {
            return Ok(());
        }
        Note::save_all(store, &notes)?;
        let before = std::mem::replace(&mut self.notes, notes.clone());
        for Note { agent, text, .. } in notes.into_iter().filter(|note| !before.contains(note)) {
            self.announce(Event::Note { agent, text }, settings, store);
        }
        self.reporter.tell_news();
        Ok(())
    }
}
