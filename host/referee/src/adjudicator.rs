//! Following a game's reports, to end it as an [`Adjudication`] allows.

use hotbout_rules::{Position, Seat};

use crate::{Adjudication, Record, SearchReport};

/// For one seat, the moves in a row on which it has said each thing.
#[derive(Clone, Copy, Default)]
struct Streaks {
    winning: u32,
    losing: u32,
    level: u32,
}

/// The point at which the scores of a game for two agree on its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Agreement {
    /// How many moves have been played by then.
    pub plies: usize,
    /// The winner; none for a draw.
    pub winner: Option<Seat>,
}

impl Record {
    /// Where rules to resign or draw would have ended this game for two, going by those of its
    /// moves that have a report.
    pub fn agreement(&self, rules: Adjudication) -> Option<Agreement> {
        const BOTH: [usize; 2] = [0, 1];
        let mut adjudicator = Adjudicator::new(rules, BOTH.len());
        self.reports.iter().find_map(|reported| {
            adjudicator.hear(reported.seat, Some(&reported.search));
            let winner = adjudicator.agreed_winner(&BOTH).map(|seat| Seat(seat as u8));
            let is_agreed = winner.is_some() || adjudicator.is_agreed_draw(&BOTH);
            is_agreed.then_some(Agreement { plies: reported.ply + 1, winner })
        })
    }
}

/// The judge of one game.
pub(crate) struct Adjudicator {
    rules: Adjudication,
    streaks: Vec<Streaks>,
    /// The moves of all seats together.
    moves: u64,
}

impl Adjudicator {
    pub fn new(rules: Adjudication, seats: usize) -> Adjudicator {
        Adjudicator { rules, streaks: vec![Streaks::default(); seats], moves: 0 }
    }

    /// Notes a seat's move. One with no score breaks all of that seat's streaks.
    pub fn hear(&mut self, seat: Seat, report: Option<&SearchReport>) {
        self.moves += 1;
        let lead = report.and_then(SearchReport::lead).map(i64::from);
        let decisive = lead.zip(self.rules.resign.map(|rule| i64::from(rule.score)));
        let drawish = lead.zip(self.rules.draw.map(|rule| i64::from(rule.score)));
        let extend = |streak: u32, holds: bool| if holds { streak + 1 } else { 0 };
        let own = &mut self.streaks[seat.index()];
        own.winning = extend(own.winning, decisive.is_some_and(|(lead, least)| lead >= least));
        own.losing = extend(own.losing, decisive.is_some_and(|(lead, least)| lead <= -least));
        own.level = extend(own.level, drawish.is_some_and(|(lead, most)| lead.abs() <= most));
    }

    /// Each seat's place, if the game ends here.
    pub fn places(&self, record: &Record, position: &dyn Position) -> Option<Vec<u8>> {
        if self.rules.is_off() {
            return None;
        }
        let seats = self.streaks.len();
        let exit_of = |seat| record.forfeits.iter().position(|it| it.seat.index() == seat);
        let playing: Vec<usize> = (0..seats).filter(|&seat| exit_of(seat).is_none()).collect();
        let scores = || position.running_scores().unwrap_or(vec![0; seats]);
        let mut merits = vec![0; seats];
        if let Some(winner) = self.agreed_winner(&playing) {
            merits = scores();
            merits[winner] = i32::MAX;
        } else if self.is_too_long() {
            merits = scores();
        } else if !self.is_agreed_draw(&playing) {
            return None;
        }
        // A seat that has forfeited is behind all that lasted longer.
        let rank = |seat: usize| (exit_of(seat).unwrap_or(usize::MAX), merits[seat]);
        let place = |seat| (0..seats).filter(|&other| rank(other) > rank(seat)).count() as u8;
        Some((0..seats).map(place).collect())
    }

    fn agreed_winner(&self, playing: &[usize]) -> Option<usize> {
        let rule = self.rules.resign.filter(|_| playing.len() > 1)?;
        let winner = *playing.iter().find(|&&seat| self.streaks[seat].winning >= rule.moves)?;
        let concedes = |&seat: &usize| seat == winner || self.streaks[seat].losing >= rule.moves;
        playing.iter().all(concedes).then_some(winner)
    }

    fn is_agreed_draw(&self, playing: &[usize]) -> bool {
        let Some(rule) = self.rules.draw.filter(|_| playing.len() > 1) else { return false };
        let agrees = |&seat: &usize| self.streaks[seat].level >= rule.moves;
        self.has_reached(rule.after) && playing.iter().all(agrees)
    }

    fn is_too_long(&self) -> bool {
        self.rules.max_moves.is_some_and(|most| self.has_reached(most.get()))
    }

    fn has_reached(&self, moves_each: u32) -> bool {
        self.moves >= u64::from(moves_each) * self.streaks.len() as u64
    }
}
