//! One game of a PGN file, from its first move to its result.

use std::time::Duration;

use hotbout_referee::{Fault, FaultKind, Record, ScoreSheet, ScoreSheetError, Terms};
use hotbout_rules::{GameSpec, Limit, Seat, Status, text::Cause};

use super::{comment, tags::Tags};
use crate::logs::result::{adjudicate, places};

pub struct GameInProgress {
    sheet: ScoreSheet,
    /// Each seat's limit, if the tags give both.
    limits: Option<[Limit; 2]>,
    /// Each seat's clock, when a comment last gave it.
    clocks: [Option<Duration>; 2],
    last_mover: Seat,
    /// The microseconds of each move.
    times: Vec<u64>,
    /// Whether its players have gone on where the rules here call a draw, as people may.
    is_cut: bool,
}

fn cause(error: ScoreSheetError) -> Cause {
    error.to_string().into()
}

impl GameInProgress {
    pub fn new(game: &GameSpec, tags: &Tags) -> Result<GameInProgress, Cause> {
        let is_chess = game.is_built_in("chess");
        let limits = tags.limits().filter(|_| is_chess);
        let terms = Terms::new(limits.map_or(game.default_limit(), |[white, _]| white));
        // Chess960 would deal its start.
        let start = tags.get("fen").or(is_chess.then_some("startpos"));
        let sheet = ScoreSheet::without_builds(game, start, terms, 0).map_err(cause)?;
        let clocks = [None; 2];
        let times = Vec::new();
        Ok(GameInProgress { sheet, limits, clocks, last_mover: Seat(0), times, is_cut: false })
    }

    pub fn is_chess(&self) -> bool {
        self.sheet.game().is_built_in("chess")
    }

    pub fn is_cut(&self) -> bool {
        self.is_cut
    }

    fn is_drawn_by_rule(&self) -> bool {
        let ending = self.sheet.record().ending.as_str();
        self.is_chess() && ["repetition", "fifty-moves", "insufficient-material"].contains(&ending)
    }

    fn cut(&mut self) -> Result<(), Cause> {
        self.is_cut = true;
        self.sheet.take_back(self.last_mover).map_err(cause)
    }

    pub fn play(&mut self, step: &str) -> Result<(), Cause> {
        if self.is_drawn_by_rule() {
            self.cut()?;
        }
        if !self.is_cut {
            self.last_mover = self.sheet.mover().unwrap_or(self.last_mover);
            self.sheet.play(step).map_err(cause)?;
            self.times.push(0);
        }
        Ok(())
    }

    /// Takes what a comment says of the last move.
    pub fn annotate(&mut self, text: &str) {
        if self.is_cut {
            return;
        }
        let comment = comment::read(text);
        if self.sheet.last_report().is_none() {
            self.sheet.add_report(comment.report);
        }
        let time = comment.clock.and_then(|clock| self.time_until(clock));
        if let Some((last, time)) = self.times.last_mut().zip(comment.time.or(time)) {
            *last = time.as_micros() as u64;
        }
    }

    /// The time that the last move took, if it left this much.
    fn time_until(&mut self, clock: Duration) -> Option<Duration> {
        let seat = self.last_mover.index();
        let before = self.clocks[seat].replace(clock);
        let Limit::Clock { base, increment } = self.limits?[seat] else { return None };
        Some((before.unwrap_or(base) + increment).saturating_sub(clock))
    }

    /// `closing` is the result that follows the moves.
    pub fn finish(mut self, tags: &Tags, closing: Option<&str>) -> Result<Record, Cause> {
        let tagged = tags.get("result").map(str::trim);
        let is_decided = tagged.is_some_and(|result| result != "*");
        if closing.is_none() && !self.sheet.is_over() && is_decided {
            return Err("the moves stop short, with no result after them".into());
        }
        for given in [closing, tagged].into_iter().flatten().filter(|&given| given != "*") {
            let given_places = places(given);
            if self.is_drawn_by_rule() && given_places.is_some_and(|places| places != [0, 0]) {
                self.cut()?;
            }
            if let Some((places, fault)) = given_places.zip(tags.fault()).filter(|_| !self.is_cut) {
                self.forfeit(places, fault, tags)?;
            }
            adjudicate(&mut self.sheet, given)?;
        }
        let mut record = self.sheet.into_record();
        if let Some([white, black]) = self.limits {
            self.times.truncate(record.times.len());
            record.times = self.times;
            record.order.seats[1].terms.limit = Some(black).filter(|_| black != white);
        }
        Ok(record)
    }

    /// Has the loser forfeit, if that gives these places. Of a draw, it is the seat to move.
    fn forfeit(&mut self, places: [u8; 2], fault: Fault, tags: &Tags) -> Result<(), Cause> {
        let loser = places.iter().position(|&place| place > 0).map(|seat| Seat(seat as u8));
        if let Some(loser) = loser.filter(|_| self.sheet.record().forfeits.is_empty())
            && tags.lists_late_move(&fault)
        {
            self.sheet.take_back(loser).map_err(cause)?;
        }
        let Some(seat) = loser.or(self.sheet.mover()).filter(|_| !self.sheet.is_over()) else {
            return Ok(());
        };
        // Programs differ on whether a flag against a bare king is a draw.
        let mut after = self.sheet.position().duplicate();
        match fault.kind {
            FaultKind::Timeout => after.run_out_of_time(seat),
            _ => after.forfeit(seat),
        }
        if matches!(after.status(), Status::Over(outcome) if outcome.places() == places) {
            self.sheet.forfeit(seat, fault, String::new()).map_err(cause)?;
        }
        Ok(())
    }
}
