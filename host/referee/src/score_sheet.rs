//! A game that is written down move by move, by the referee or from a file.

use std::time::Duration;

use hotbout_rules::{
    GameSpec, MoveCode, NotationError, Position, Rng, RulesFault, Seat, Status, text::quote,
};

use crate::{
    BuildId, Clocks, Fault, Forfeit, History, HostError, Order, Player, PlayerError, Record,
    ReplayError, ReportedMove, SearchReport, Terms, take_turn,
};

/// The most moves of a game that is read from text.
const MAX_MOVES: usize = 100_000;

/// What a score sheet will not take.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ScoreSheetError {
    /// The first position is unreadable.
    #[error(transparent)]
    Start(#[from] NotationError),
    /// The first position is for another number of seats than the game or the order.
    #[error("the position has {found} seats, and this game of {game} has {wanted}")]
    Seats {
        /// The game.
        game: String,
        /// The seats that were ordered.
        wanted: usize,
        /// The seats of the position.
        found: usize,
    },
    /// The move of this number is unreadable or illegal.
    #[error("move {0}: {1}")]
    Move(usize, NotationError),
    /// This move comes after the end.
    #[error("{} comes after the end of the game", quote(.0))]
    AfterTheEnd(String),
    /// The game has too many moves.
    #[error("the game is longer than the limit of {MAX_MOVES} moves")]
    TooLong,
    /// This seat is out of the game, or there is no such seat.
    #[error("seat {0} is not playing, so it cannot forfeit")]
    NotPlaying(Seat),
    /// The game's own rules have failed.
    #[error("{}", .0.for_terminal())]
    Rules(#[from] RulesFault),
    /// The game so far does not replay.
    #[error(transparent)]
    Replay(#[from] ReplayError),
}

impl From<ScoreSheetError> for HostError {
    fn from(error: ScoreSheetError) -> HostError {
        match error {
            ScoreSheetError::Rules(fault) => fault.into(),
            error => HostError::Order(error.to_string()),
        }
    }
}

/// A position and the record that leads to it. It takes only what the rules allow.
pub struct ScoreSheet {
    game: GameSpec,
    position: Box<dyn Position>,
    status: Status,
    /// The seat that made the last move; none for chance.
    last_mover: Option<Seat>,
    record: Record,
}

impl ScoreSheet {
    /// The sheet for an order. `game` has the rules that the order names.
    pub fn new(game: &GameSpec, order: Order) -> Result<ScoreSheet, ScoreSheetError> {
        let position = order.first_position(game)?;
        position.check_rules()?;
        if position.seats() != order.seats.len() {
            return Err(ScoreSheetError::Seats {
                game: game.to_string(),
                wanted: order.seats.len(),
                found: position.seats(),
            });
        }
        let record = Record::blank(order, position.to_string());
        let mut sheet = ScoreSheet {
            game: game.clone(),
            position,
            status: Status::Chance,
            last_mover: None,
            record,
        };
        sheet.update_status();
        Ok(sheet)
    }

    /// The sheet for a game whose builds are unknown, from a position or else from the first one
    /// that the seed gives.
    pub fn without_builds(
        game: &GameSpec,
        start: Option<&str>,
        terms: Terms,
        seed: u64,
    ) -> Result<ScoreSheet, ScoreSheetError> {
        let builds = vec![BuildId([0; 32]); game.seats()];
        let order = Order::single(game, &builds, terms, seed);
        ScoreSheet::new(game, Order { start: start.map(Into::into), ..order })
    }

    /// The rules.
    pub fn game(&self) -> &GameSpec {
        &self.game
    }

    /// The position as it stands.
    pub fn position(&self) -> &dyn Position {
        &*self.position
    }

    /// The game so far. It has scores once it is over.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The game so far, for good.
    pub fn into_record(self) -> Record {
        self.record
    }

    /// Whether the game has ended, by the rules or by adjudication.
    pub fn is_over(&self) -> bool {
        !self.record.scores.is_empty()
    }

    /// The seat that the rules have move next; none for chance, or after their end.
    pub fn mover(&self) -> Option<Seat> {
        match self.status {
            Status::ToMove(seat) => Some(seat),
            Status::Chance | Status::Over(_) => None,
        }
    }

    /// Has the seat that is to move take its turn.
    pub(crate) fn take_turn(
        &mut self,
        seat: Seat,
        player: &mut dyn Player,
        clocks: &mut Clocks,
    ) -> Result<(), PlayerError> {
        let history = History { start: &self.record.start, moves: &self.record.moves };
        let is_public = self.game.properties().complete_information && !self.position.hides_moves();
        let history = is_public.then_some(history);
        let answer = take_turn(player, &mut *self.position, seat, clocks, history)?;
        self.write_down(answer.step, answer.cpu);
        if let Some(report) = answer.report {
            self.add_report(*report);
        }
        Ok(())
    }

    /// Has chance move.
    pub(crate) fn roll(&mut self, dice: &mut Rng) -> Result<(), HostError> {
        let step = self.position.roll(dice);
        let is_legal = self.position.try_play(step);
        self.position.check_rules()?;
        if !is_legal {
            return Err(HostError::Rules("chance made an illegal move".into()));
        }
        self.write_down(step, Duration::ZERO);
        Ok(())
    }

    /// Plays a move of a seat or of chance, given in the game's notation.
    pub fn play(&mut self, text: &str) -> Result<(), ScoreSheetError> {
        let number = self.record.times.len() + 1;
        if self.is_over() {
            return Err(ScoreSheetError::AfterTheEnd(text.into()));
        }
        if number > MAX_MOVES {
            return Err(ScoreSheetError::TooLong);
        }
        let played = self.position.play_text(text);
        let step = played.map_err(|error| ScoreSheetError::Move(number, error))?;
        self.write_down(step, Duration::ZERO);
        Ok(())
    }

    /// Keeps a report with the last move, in place of any that it had. Chance has none.
    pub fn add_report(&mut self, mut search: SearchReport) {
        let Some(seat) = self.last_mover else { return };
        let ply = self.record.times.len() - 1;
        search.trim_line();
        self.record.reports.pop_if(|last| last.ply == ply);
        if search != SearchReport::default() {
            self.record.reports.push(ReportedMove { ply, seat, search });
        }
    }

    /// The report of the last move, if it has one.
    pub fn last_report(&self) -> Option<&SearchReport> {
        let last = self.record.reports.last()?;
        (last.ply + 1 == self.record.times.len()).then_some(&last.search)
    }

    /// Takes back the last move of a game that was read from text, if this seat made it.
    pub fn take_back(&mut self, seat: Seat) -> Result<(), ScoreSheetError> {
        if self.last_mover != Some(seat) {
            return Ok(());
        }
        let mut earlier = ScoreSheet::new(&self.game, self.record.order.clone())?;
        for step in self.record.moves().take(self.record.times.len() - 1) {
            earlier.play(step)?;
        }
        let moves = earlier.record.times.len();
        earlier.record.reports = std::mem::take(&mut self.record.reports);
        earlier.record.reports.retain(|reported| reported.ply < moves);
        *self = earlier;
        Ok(())
    }

    /// Takes a seat out of the game. `log` is the end of what its agent had printed.
    pub fn forfeit(
        &mut self,
        seat: Seat,
        fault: Fault,
        log: String,
    ) -> Result<(), ScoreSheetError> {
        let is_out = self.record.forfeits.iter().any(|forfeit| forfeit.seat == seat);
        if self.is_over() || is_out || seat.index() >= self.position.seats() {
            return Err(ScoreSheetError::NotPlaying(seat));
        }
        let ply = self.record.times.len();
        let position = self.position.to_string();
        let forfeit = Forfeit { seat, ply, fault, position, log };
        forfeit.apply(&mut *self.position);
        self.record.forfeits.push(forfeit);
        self.position.check_rules()?;
        self.update_status();
        Ok(())
    }

    /// Ends the game with these places, one for each seat, unless it is over already.
    pub fn adjudicate(&mut self, places: &[u8]) {
        if !self.is_over() {
            self.record.close_early(&*self.position, places);
        }
    }

    fn write_down(&mut self, step: MoveCode, cpu: Duration) {
        self.last_mover = self.mover();
        if !self.record.moves.is_empty() {
            self.record.moves.push(' ');
        }
        self.position.write_move(step, &mut self.record.moves);
        self.record.times.push(cpu.as_micros() as u64);
        self.update_status();
    }

    fn update_status(&mut self) {
        self.status = self.position.status();
        if let Status::Over(outcome) = &self.status {
            self.record.close(&*self.position, outcome);
        }
    }
}
