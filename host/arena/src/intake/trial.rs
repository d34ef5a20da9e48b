//! A few short games that show whether a build can play at all.

use std::{
    ops::ControlFlow,
    sync::Arc,
    time::{Duration, Instant},
};

use hotbout_players::{Build, Contestant, Core, Launcher};
use hotbout_referee::{
    Allowance, Answer, FaultKind, HostError, Order, Player, Ply, Seating, Terms, Trouble, View,
    seed,
};
use hotbout_rules::{GameSpec, Limit, Rng, Seat};

use crate::Settings;

/// The time that the agent is told it has for each move.
const MOVE_TIME: Duration = Duration::from_millis(5);
/// An agent that is slower than it was told passes once a game has gone well for this long.
const ENOUGH: Duration = Duration::from_millis(400);

pub struct Trial<'a> {
    pub build: &'a Arc<Build>,
    pub game: &'a GameSpec,
    pub launcher: &'a Launcher,
    pub settings: &'a Settings,
    pub seed: u64,
    /// The agent's path, for the command that repeats a fault.
    pub shown: &'a str,
}

impl Trial<'_> {
    /// Plays from the first seat and from the last. Gives the account of the first fault, if any.
    pub fn run(&self) -> Result<Option<String>, HostError> {
        let (_core, seats) = (Core::claim(), self.game.seats());
        let mut contestant = Contestant::new(self.build.clone(), self.launcher);
        let usual = self.settings.terms(self.game);
        let terms =
            Terms { limit: Limit::MoveTime(MOVE_TIME), margin: self.settings.trial_time, ..usual };
        for seat in [0, seats - 1] {
            let seed = seed::derive(self.seed, "trial", seat as u64);
            let order = Order::single(self.game.clone(), vec![self.build.id; seats], terms, seed);
            let mut sparring: Vec<_> = (1..seats).map(|_| Sparring(Rng::new(0))).collect();
            let mut players: Vec<_> =
                sparring.iter_mut().map(|one| one as &mut dyn Player).collect();
            players.insert(seat, &mut contestant);
            let mut first_move = None;
            let onlooker = |ply: Ply| {
                let moved = ply.seat == Some(Seat(seat as u8)) && ply.record.forfeits.is_empty();
                match moved && first_move.get_or_insert_with(Instant::now).elapsed() > ENOUGH {
                    true => ControlFlow::Break(()),
                    false => ControlFlow::Continue(()),
                }
            };
            let forfeits = match hotbout_referee::play(order, &mut players, onlooker) {
                Err(HostError::Stopped) => self.launcher.stop.check().map(|()| Vec::new())?,
                played => played?.forfeits,
            };
            if let Some(mut forfeit) = forfeits.into_iter().next() {
                if forfeit.fault.kind == FaultKind::Timeout {
                    forfeit.fault.detail += "\nit seems to hang; if it is only slow, raise `trial_time` in hotbout.toml";
                }
                let retry = forfeit.retry_command(self.shown, self.game, usual.limit);
                return Ok(Some(
                    forfeit
                        .explain(&format!("a trial game of {} against random", self.game), &retry),
                ));
            }
        }
        Ok(None)
    }
}

/// Random moves, with no process to start.
struct Sparring(Rng);

impl Player for Sparring {
    fn begin(&mut self, seating: &Seating) -> Result<(), Trouble> {
        self.0 = Rng::new(seating.seed);
        Ok(())
    }

    fn act(&mut self, view: &View, _: &Allowance) -> Result<Answer, Trouble> {
        let step = self.0.pick(&view.legal_moves()).expect("a seat that is to move has a move");
        Ok(Answer { step, cpu: Duration::ZERO })
    }
}
