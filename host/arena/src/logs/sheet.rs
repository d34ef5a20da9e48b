//! A game that is written down move by move.

use hotbout_referee::{BuildId, Fault, Forfeit, Order, Record, Terms};
use hotbout_rules::{GameSpec, Outcome, Position, Seat, Status, games::ataxx::Ataxx, text::quote};
use hotbout_store::{GameId, Seated, StoredGame};

/// The ending of a game that someone decided before the rules did.
pub(super) const ADJUDICATED: &str = "adjudicated";
/// The most moves in one game.
const MAX_MOVES: usize = 100_000;

/// A score sheet that takes only what the rules allow. Each error is the cause, for people.
pub struct Sheet {
    position: Box<dyn Position>,
    record: Record,
}

/// The places of two seats that a result such as `1-0` gives.
pub(super) fn places(result: &str) -> Option<[u8; 2]> {
    match result {
        "1-0" => Some([0, 1]),
        "0-1" => Some([1, 0]),
        "1/2-1/2" | "½-½" | "0.5-0.5" => Some([0, 0]),
        _ => None,
    }
}

/// A two-seat game's result, such as `1-0`; `*` if it is not over.
pub(super) fn result(record: &Record) -> &'static str {
    match record.places[..] {
        [0, 0] => "1/2-1/2",
        [0, _] => "1-0",
        [_, 0] => "0-1",
        _ => "*",
    }
}

impl Sheet {
    /// A game from a given position, or else from the first one that the seed gives.
    pub fn new(
        game: GameSpec,
        start: Option<&str>,
        terms: Terms,
        seed: u64,
    ) -> Result<Sheet, String> {
        let builds = vec![BuildId([0; 32]); game.seats()];
        let order =
            Order { start: start.map(Into::into), ..Order::single(game, builds, terms, seed) };
        let position = order.first_position().map_err(|error| error.0)?;
        if position.seats() != order.builds.len() {
            return Err(format!(
                "the position has {} seats, unlike {}",
                position.seats(),
                order.game
            ));
        }
        let mut sheet = Sheet { record: Record::blank(order, position.to_string()), position };
        sheet.close_if_over();
        Ok(sheet)
    }

    /// The position as it stands.
    pub fn position(&self) -> &dyn Position {
        &*self.position
    }

    /// The game so far. It has scores once it is over.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// Whether the game has ended.
    pub fn is_over(&self) -> bool {
        !self.record.scores.is_empty()
    }

    /// Plays a move of a seat or of chance.
    pub fn play(&mut self, text: &str) -> Result<(), String> {
        let number = self.record.times.len() + 1;
        if self.is_over() {
            return Err(format!("{} comes after the end of the game", quote(text)));
        } else if number > MAX_MOVES {
            return Err(format!("the game is longer than the limit of {MAX_MOVES} moves"));
        }
        let step =
            self.position.play_text(text).map_err(|error| format!("move {number}: {error}"))?;
        if number > 1 {
            self.record.moves.push(' ');
        }
        self.position.write_move(step, &mut self.record.moves);
        self.record.times.push(0);
        self.close_if_over();
        Ok(())
    }

    /// Takes back the last move, if this seat made it.
    pub(super) fn take_back(&mut self, seat: Seat) -> Result<(), String> {
        let mut last_mover = None;
        let replayed = self.record.replay(|played, _| last_mover = played.and_then(|(by, _)| by));
        replayed.map_err(|error| error.to_string())?;
        if last_mover != Some(seat) {
            return Ok(());
        }
        let Record { order, times, .. } = &self.record;
        let mut earlier =
            Sheet::new(order.game.clone(), order.start.as_deref(), order.terms, order.seed)?;
        self.record.moves().take(times.len() - 1).try_for_each(|step| earlier.play(step))?;
        *self = earlier;
        Ok(())
    }

    /// Takes a seat out of the game.
    pub fn forfeit(&mut self, seat: Seat, fault: Fault) -> Result<(), String> {
        let out = self.record.forfeits.iter().any(|forfeit| forfeit.seat == seat);
        if self.is_over() || out || seat.index() >= self.position.seats() {
            return Err(format!("seat {seat} is not playing, so it cannot forfeit"));
        }
        let (ply, position) = (self.record.times.len(), self.position.to_string());
        self.record.forfeits.push(Forfeit { seat, ply, fault, position, log: String::new() });
        self.position.forfeit(seat);
        self.close_if_over();
        Ok(())
    }

    /// Gives a two-seat game a result such as `1-0`, which must be the rules' if they give one.
    pub fn adjudicate(&mut self, given: &str) -> Result<(), String> {
        let Some(places) = places(given).filter(|_| self.position.seats() == 2) else {
            return Err(format!(
                "{} is no result for two seats, like 1-0 or 1/2-1/2",
                quote(given)
            ));
        };
        if !self.is_over() {
            let scores = match self.record.order.game.typed::<Ataxx>(&self.position.to_string()) {
                Ok(game) => [0, 1].map(|seat| game.board().pieces(Seat(seat)).len() as i32),
                Err(_) => places.map(|place| i32::from(place == 0)),
            };
            self.record.close(&Outcome::drawn(&scores, ADJUDICATED));
            self.record.places = places.into();
        }
        match self.record.places == places {
            true => Ok(()),
            false => Err(format!("the moves give {}, not {given}", result(&self.record))),
        }
    }

    fn close_if_over(&mut self) {
        if let Status::Over(outcome) = self.position.status() {
            self.record.close(&outcome);
        }
    }

    /// The game, with a name for each seat that `players` leaves without one.
    pub fn finish(self, id: GameId, players: &[String]) -> StoredGame {
        let seat = |(seat, &build): (usize, &BuildId)| {
            let given = players.get(seat).filter(|name| !name.is_empty());
            Seated { agent: given.cloned().unwrap_or(format!("seat {seat}")), build }
        };
        let seats = self.record.order.builds.iter().enumerate().map(seat).collect();
        StoredGame { id, seats, finished: 0, record: self.record }
    }
}
