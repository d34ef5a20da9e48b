//! The rules of a game between players.

use std::{ops::ControlFlow, time::Duration};

use hotbout_rules::{MoveCode, Outcome, Position, Seat, Status};

use crate::{
    Answer, Clock, FaultKind, Forfeit, HostError, Order, Player, Record, Seating, Trouble, View,
    seed,
};

/// A move that has just been played, as an onlooker sees it.
pub struct Ply<'a> {
    /// The game so far. It has no scores yet.
    pub record: &'a Record,
    /// The position after the move.
    pub position: &'a dyn Position,
    /// The seat that moved, or none for chance.
    pub seat: Option<Seat>,
}

/// Plays one game, with a player for each seat. The onlooker may call it off after any move.
pub fn play(
    order: Order,
    players: &mut [&mut dyn Player],
    mut onlooker: impl FnMut(Ply) -> ControlFlow<()>,
) -> Result<Record, HostError> {
    let mut dice = order.dice();
    let mut game = Sheet::new(order, players.len())?;
    for (seat, player) in Seat::all(players.len()).zip(players.iter_mut()) {
        if let Err(trouble) = player.begin(&game.seating(seat)) {
            game.forfeit(seat, trouble, *player)?;
        }
    }
    loop {
        let seat = match game.position.status() {
            Status::Over(outcome) => return Ok(game.finish(&outcome, players)),
            Status::ToMove(seat) => match game.take_turn(seat, players[seat.index()]) {
                Ok(()) => Some(seat),
                Err(trouble) => {
                    game.forfeit(seat, trouble, players[seat.index()])?;
                    continue;
                }
            },
            Status::Chance => {
                let step = game.position.roll(&mut dice);
                game.play(step, Duration::ZERO).expect("chance picks from its own moves");
                None
            }
        };
        if onlooker(Ply { record: &game.record, position: &*game.position, seat }).is_break() {
            return Err(HostError::Stopped);
        }
    }
}

/// A game in progress, with its score sheet.
struct Sheet {
    position: Box<dyn Position>,
    clocks: Vec<Clock>,
    record: Record,
}

impl Sheet {
    fn new(order: Order, players: usize) -> Result<Sheet, HostError> {
        let position = order.first_position().map_err(|error| HostError::Order(error.0))?;
        if position.seats() != players {
            let seats = position.seats();
            return Err(HostError::Order(format!(
                "{} has {seats} seats, not {players}",
                order.game
            )));
        }
        let clocks = vec![Clock::new(&order.terms); players];
        Ok(Sheet { record: Record::blank(order, position.to_string()), position, clocks })
    }

    fn seating(&self, seat: Seat) -> Seating {
        let Order { game, seed, terms, .. } = &self.record.order;
        Seating { game: game.clone(), seat, seed: seed::for_seat(*seed, seat), terms: *terms }
    }

    fn take_turn(&mut self, seat: Seat, player: &mut dyn Player) -> Result<(), Trouble> {
        let rival = &self.clocks[(seat.index() + 1) % self.clocks.len()];
        let allowance = self.clocks[seat.index()].allowance(rival);
        let Answer { step, cpu } = player.act(&View::new(&*self.position, seat), &allowance)?;
        self.clocks[seat.index()].charge(cpu)?;
        self.play(step, cpu)
    }

    fn play(&mut self, step: MoveCode, cpu: Duration) -> Result<(), Trouble> {
        if !self.position.try_play(step) {
            return Err(FaultKind::illegal_move(&self.position.move_text(step)));
        }
        if !self.record.moves.is_empty() {
            self.record.moves.push(' ');
        }
        self.position.write_move(step, &mut self.record.moves);
        self.record.times.push(cpu.as_micros() as u64);
        Ok(())
    }

    fn forfeit(
        &mut self,
        seat: Seat,
        why: Trouble,
        player: &mut dyn Player,
    ) -> Result<(), HostError> {
        let fault = match why {
            Trouble::Agent(fault) => fault,
            Trouble::Host(error) => return Err(error),
        };
        player.forfeit();
        // Several seats can fail to start; the game may be decided before the last is heard.
        if !matches!(self.position.status(), Status::Over(_)) {
            let (ply, position) = (self.record.times.len(), self.position.to_string());
            self.record.forfeits.push(Forfeit {
                seat,
                ply,
                fault,
                position,
                log: player.take_log(),
            });
            self.position.forfeit(seat);
        }
        Ok(())
    }

    fn finish(mut self, outcome: &Outcome, players: &mut [&mut dyn Player]) -> Record {
        self.record.logs = players.iter_mut().map(|player| player.take_log()).collect();
        for forfeit in &self.record.forfeits {
            self.record.logs[forfeit.seat.index()].clone_from(&forfeit.log);
        }
        self.record.close(outcome);
        self.record
    }
}
