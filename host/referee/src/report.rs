//! What agents say of the searches behind their moves.

use hotbout_rules::Seat;
use serde::{Deserialize, Serialize};

use crate::Record;

/// The most moves of a line that are kept.
const MAX_LINE: usize = 32;
/// The most bytes of one move in a line.
const MAX_MOVE: usize = 64;

/// What an agent says of the search behind a move.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct SearchReport {
    /// Its evaluation for its own seat.
    pub score: Option<i32>,
    /// The moves to a forced win, or below 0 to a forced loss.
    pub mate: Option<i32>,
    /// The plies that it searched.
    pub depth: Option<u32>,
    /// The nodes that it searched.
    pub nodes: Option<u64>,
    /// The line that it expects, in the game's notation. Nobody has checked that it is legal.
    #[serde(rename = "pv")]
    pub line: Vec<String>,
}

impl SearchReport {
    /// The score, with a forced win above every other and a forced loss below. As in UCI, a mate
    /// in 0 is a loss.
    pub fn lead(&self) -> Option<i32> {
        let forced = self.mate.map(|moves| if moves > 0 { i32::MAX } else { -i32::MAX });
        forced.or(self.score.map(|score| score.max(-i32::MAX)))
    }

    /// Cuts the line at its limit, or at the first word that no game could have as a move.
    pub(crate) fn trim_line(&mut self) {
        let is_word = |step: &&String| {
            let has_gap = step.contains(|c: char| c.is_whitespace() || c.is_control());
            (1..=MAX_MOVE).contains(&step.len()) && !has_gap
        };
        let length = self.line.iter().take(MAX_LINE).take_while(is_word).count();
        self.line.truncate(length);
    }
}

/// A move that came with a report.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReportedMove {
    /// The move's index in the game, from 0.
    pub ply: usize,
    /// The seat that moved.
    pub seat: Seat,
    /// What its agent said.
    pub search: SearchReport,
}

impl Record {
    /// For each move, its report if it has one.
    pub fn reports_by_move(&self) -> Vec<Option<&SearchReport>> {
        let mut reports = self.reports.iter().peekable();
        let mut of_move = |ply| reports.next_if(|it| it.ply == ply).map(|it| &it.search);
        (0..self.times.len()).map(&mut of_move).collect()
    }

    /// The index of the move at which the scores turned: from it on, every score favours the seat
    /// that won, and the score before it did not. None unless one of two seats won.
    pub fn turning_point(&self) -> Option<usize> {
        let winner = match self.places[..] {
            [0, 1] => Seat(0),
            [1, 0] => Seat(1),
            _ => return None,
        };
        let favours_winner = |reported: &ReportedMove| {
            let lead = reported.search.lead()?;
            Some((reported.ply, if reported.seat == winner { lead > 0 } else { lead < 0 }))
        };
        let opinions: Vec<(usize, bool)> = self.reports.iter().filter_map(favours_winner).collect();
        let last_doubt = opinions.iter().rposition(|&(_, favours)| !favours)?;
        opinions.get(last_doubt + 1).map(|&(ply, _)| ply)
    }

    /// Whether each report is of a move and a seat of the game, in the order of play.
    pub(crate) fn has_orderly_reports(&self) -> bool {
        let is_of_game = |reported: &ReportedMove| {
            reported.ply < self.times.len()
                && reported.seat.index() < self.order.seats.len()
                && reported.search.line.len() <= MAX_LINE
        };
        self.reports.is_sorted_by(|a, b| a.ply < b.ply) && self.reports.iter().all(is_of_game)
    }
}
