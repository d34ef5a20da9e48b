//! Whether a returned game can be believed.

use hotbout_os::cores::Core;
use hotbout_players::{Builds, Contestant};
use hotbout_referee::{BuildId, FaultKind, Forfeit, HostError, Order, Player, Record, Ruling};
use hotbout_rules::{Seat, text::Cause};
use hotbout_sandbox::Launcher;

use crate::wire::WorkerId;

/// A build on a worker that may lack what it needs, such as a module or the right Java.
pub type Doubt = (WorkerId, BuildId);

/// What is known of a [`Doubt`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Resolution {
    /// The game is being begun again here.
    Pending,
    /// It has moved there, or it fails here too.
    Cleared,
    /// It moves here. This is forgotten once the worker has been told.
    Upheld,
}

/// Checks that a record is of the game that was ordered, and that the rules bear it out.
pub fn verify(record: &Record, order: &Order) -> Result<(), Cause> {
    let mut order = order.clone();
    if let Ok(game) = hotbout_games::open(&order.game) {
        hotbout_runner::openings::settle(&mut order, &game);
    }
    if record.order != order || record.logs.len() != order.seats.len() {
        return Err("it is not the game that was ordered".into());
    }
    let replay =
        || hotbout_games::verify(record).map_err(|error| HostError::Order(error.to_string()));
    HostError::catch(replay).map_err(|error| error.to_string()).map_err(Cause::from)
}

/// The forfeits of a verified game that came before the seat had ever moved. A machine that
/// cannot run a build looks just like that.
pub fn false_starts(record: &Record) -> Vec<&Forfeit> {
    let mut suspects: Vec<_> = record.forfeits.iter().collect();
    suspects
        .retain(|forfeit| !matches!(forfeit.fault.kind, FaultKind::Timeout | FaultKind::Illegal));
    if !suspects.is_empty() {
        let _ = hotbout_games::replay(record, |played, _| {
            let mover = played.and_then(|(seat, _)| seat);
            suspects.retain(|forfeit| Some(forfeit.seat) != mover);
        });
    }
    suspects
}

/// Begins the game on this machine, and says whether the seat makes its first move.
pub fn moves_here(order: Order, seat: Seat, builds: &Builds, launcher: &Launcher) -> bool {
    Core::lend(|| {
        let contestant = |build| Some(Contestant::new(builds.open(build).ok()?.into(), launcher));
        let seated: Option<Vec<_>> = order.builds().map(contestant).collect();
        let (Some(mut seated), Ok(game)) = (seated, hotbout_games::open(&order.game)) else {
            return false;
        };
        let mut players: Vec<_> = seated.iter_mut().map(|one| one as &mut dyn Player).collect();
        let mut moved = false;
        let _ = hotbout_referee::play(&game, order, &mut players, |ply| {
            moved = ply.seat == Some(seat);
            let out = ply.record.forfeits.iter().any(|forfeit| forfeit.seat == seat);
            if moved || out { Ruling::CallOff } else { Ruling::PlayOn }
        });
        moved
    })
}
