//! Starting and stopping an arena.

use std::thread::{
    JoinHandle, {self},
};

use crossbeam_channel::{Receiver, Sender, bounded};
use hotbout_runner::Runner;
use hotbout_store::Store;

use crate::{Arena, Error, Event, dispatcher::Dispatcher};

/// How many events wait for a listener before new ones are dropped.
const BACKLOG: usize = 4096;

impl Arena {
    /// Takes the arena, which fails if it is already running, and starts it on its own threads.
    pub fn run(&self) -> Result<Running, Error> {
        self.run_on(None)
    }

    /// Like [`Arena::run`], but a runner that is given plays the games in place of this machine's
    /// cores. Trials are still played here.
    pub fn run_on(&self, runner: Option<Box<dyn Runner>>) -> Result<Running, Error> {
        self.check_usable(&self.read_settings()?)?;
        let mut arena = self.clone();
        arena.launcher.scratch = Store::folder(&self.folder).join("scratch");
        let (sender, events) = bounded(BACKLOG);
        let (stopper, stop) = bounded(1);
        let dispatcher = Dispatcher::new(arena, runner, sender)?;
        let thread = Some(thread::spawn(move || dispatcher.run(&stop)));
        Ok(Running { events, stopper: Stopper(stopper), thread })
    }
}

/// An arena at work. Dropping it stops the arena.
pub struct Running {
    events: Receiver<Event>,
    stopper: Stopper,
    thread: Option<JoinHandle<Result<(), Error>>>,
}

/// Asks an arena to stop, from any thread.
#[derive(Clone, Debug)]
pub struct Stopper(Sender<()>);

impl Stopper {
    /// Asks the arena to stop. Games in flight are dropped, and are played at the next start.
    pub fn stop(&self) {
        let _ = self.0.try_send(());
    }
}

impl Running {
    /// What happens, in order. The channel closes when the arena has stopped.
    pub fn events(&self) -> &Receiver<Event> {
        &self.events
    }

    /// A handle for a signal handler or another thread.
    pub fn stopper(&self) -> Stopper {
        self.stopper.clone()
    }

    /// Stops the arena, and waits until every finished game is stored and every agent has gone.
    pub fn stop(mut self) -> Result<(), Error> {
        self.finish()
    }

    fn finish(&mut self) -> Result<(), Error> {
        self.stopper.stop();
        let ended = self.thread.take().map_or(Ok(Ok(())), JoinHandle::join);
        ended.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Err(error) = self.finish() {
            tracing::error!("{error}");
        }
    }
}
