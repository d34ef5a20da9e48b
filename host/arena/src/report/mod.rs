//! `NAME.report.txt`: what a student reads beside the file that they dropped.

mod text;
mod writer;

use std::{
    sync::Arc,
    thread::{
        JoinHandle, {self},
    },
    time::{Duration, Instant},
};

use crossbeam_channel::{Receiver, Sender, bounded, unbounded};

pub use self::text::describe_forfeit;
use self::writer::Writer;
use crate::{Arena, Note, Settings};

enum Nudge {
    /// Results have changed, which can wait a moment.
    Results,
    /// A file has been accepted or refused, or a test has ended, which cannot.
    News,
    /// Reports are to follow these settings. None is written before the first have come.
    Settings(Arc<Settings>),
    /// The sender is dropped once every report is current.
    Finish(#[expect(dead_code, reason = "only its drop matters")] Sender<()>),
}

/// A thread that keeps the reports current, and writes each only when it changes.
pub struct Reporter {
    nudges: Option<Sender<Nudge>>,
    settings: Option<Arc<Settings>>,
    thread: Option<JoinHandle<()>>,
}

impl Reporter {
    /// `notes` are those in the reports that the last daemon left.
    pub fn start(arena: &Arena, notes: &[Note]) -> Reporter {
        let (nudges, inbox) = unbounded();
        let writer = Writer::new(arena, notes);
        let thread = thread::spawn(move || run(writer, &inbox));
        Reporter { nudges: Some(nudges), settings: None, thread: Some(thread) }
    }

    /// Call it once the drop folder has been scanned: a report changes the time of its folder.
    pub fn configure(&mut self, settings: &Arc<Settings>) {
        if !self.settings.as_ref().is_some_and(|known| Arc::ptr_eq(known, settings)) {
            self.settings = Some(settings.clone());
            self.send(Nudge::Settings(settings.clone()));
        }
    }

    /// Has the reports written at once: a file has been accepted or refused, or a test has ended.
    pub fn tell_news(&self) {
        self.send(Nudge::News);
    }

    /// Has the reports written soon.
    pub fn tell_results(&self) {
        self.send(Nudge::Results);
    }

    /// Waits until every report is current.
    pub fn finish(&self) {
        let (done, wait) = bounded(0);
        self.send(Nudge::Finish(done));
        let _ = wait.recv();
    }

    fn send(&self, nudge: Nudge) {
        let _ = self.nudges.as_ref().map(|nudges| nudges.send(nudge));
    }
}

impl Drop for Reporter {
    fn drop(&mut self) {
        self.nudges = None;
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

fn run(mut writer: Writer, inbox: &Receiver<Nudge>) {
    let mut cost = Duration::ZERO;
    let mut settings = None;
    while let Ok(mut nudge) = inbox.recv() {
        // However large the arena, results take a fiftieth of a core and news a fifth.
        let nudged = Instant::now();
        let mut wait = Duration::from_secs(1).max(cost * 50);
        loop {
            match &nudge {
                Nudge::Results => {}
                Nudge::News => wait = cost * 4,
                Nudge::Settings(new) => {
                    settings = Some(new.clone());
                    wait = cost * 4;
                }
                Nudge::Finish(_) => break,
            }
            match inbox.recv_deadline(nudged + wait) {
                Ok(next) => nudge = next,
                Err(_) => break,
            }
        }
        let started = Instant::now();
        if let Some(settings) = &settings
            && let Err(error) = writer.write_all(settings)
        {
            tracing::warn!("cannot update the reports: {error}");
        }
        cost = started.elapsed();
    }
}
