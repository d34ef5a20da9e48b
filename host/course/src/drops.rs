//! Seeing that every file that came on time has had its trial.

use std::time::Duration;

use hotbout_arena::{Arena, Error, Event, Running, pending_drops};
use hotbout_referee::HostError;
use hotbout_rules::{GameSpec, text::escape};
use hotbout_sandbox::Stop;
use hotbout_store::{StoreError, now};

use crate::{course_file, deadline::Deadlines, import::Imports};

/// How often a wait looks for Ctrl-C.
const POLL: Duration = Duration::from_millis(50);

/// Takes in the files that wait; or, if a daemon runs, waits until it has tried the on-time ones.
pub fn take_in(
    arena: &Arena,
    game: &GameSpec,
    deadlines: &Deadlines,
    stop: &Stop,
) -> Result<(), Error> {
    let arena = arena.clone().course(course_file(arena.folder()));
    let imports = Imports::read(arena.folder())?;
    // Before the deadline, new files could otherwise keep a rehearsal waiting for ever.
    let started = now();
    let is_on_time = |(team, arrived): &(String, i64)| {
        let can_count = deadlines.last_chance(team).is_none_or(|last| *arrived <= last);
        *arrived <= started && (can_count || !imports.of(team).is_empty())
    };
    let mut announced = Vec::new();
    loop {
        // The daemon may stop at any time, so each round tries for its lock, which takes a second.
        match arena.clone().intake_only(game).run() {
            Err(Error::Store(StoreError::Locked(_))) => stop.check()?,
            running => return finish(running?, stop),
        }
        let pending = pending_drops(&arena)?.into_iter().filter(is_on_time);
        let teams: Vec<String> = pending.map(|(team, _)| team).collect();
        if teams.is_empty() {
            return Ok(());
        }
        if teams != announced {
            tracing::info!("waiting for the daemon's trial of {}", escape(&teams.join(", ")));
            announced = teams;
        }
    }
}

fn finish(running: Running, stop: &Stop) -> Result<(), Error> {
    loop {
        stop.check()?;
        match running.events().recv_timeout(POLL) {
            Ok(Event::Paused { cause }) => return Err(HostError::Machine(cause).into()),
            Err(waiting) if waiting.is_disconnected() => return running.stop(),
            _ => {}
        }
    }
}
