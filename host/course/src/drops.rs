//! Seeing that every file that was handed in has had its trial.

use std::time::Duration;

use hotbout_arena::{Arena, Error, Event, Settings};
use hotbout_players::Stop;
use hotbout_referee::HostError;
use hotbout_store::StoreError;

use crate::Config;

/// How often a wait looks for Ctrl-C.
const POLL: Duration = Duration::from_millis(50);

/// Takes in the files that no daemon has seen. A daemon that is running has done so itself.
pub fn take_in(arena: &Arena, config: &Config, stop: &Stop) -> Result<(), Error> {
    let running = match arena.clone().intake_only(&config.game).run() {
        Err(Error::Store(StoreError::Locked(_))) => {
            if arena.read_settings()?.games.contains(&config.game) {
                return Ok(());
            }
            return Err(Error::Usage(format!(
                "the daemon tries no build at {}: add it to `games` in {}",
                config.game,
                Settings::path(arena.folder()).display()
            )));
        }
        running => running?,
    };
    loop {
        stop.check()?;
        match running.events().recv_timeout(POLL) {
            Ok(Event::Paused { cause }) => return Err(HostError::Machine(cause).into()),
            Err(waiting) if waiting.is_disconnected() => return running.stop(),
            _ => {}
        }
    }
}
