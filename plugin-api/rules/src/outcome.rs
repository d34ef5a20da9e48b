//! How a game ended.

use crate::Seat;

/// The most seats that any game has.
pub const MAX_SEATS: usize = 8;

/// The scores and places of a finished game.
///
/// The two can disagree: an Ataxx game drawn by the half-move rule still counts its pieces.
///
/// ```
/// use hotbout_rules::{Outcome, Seat};
///
/// let outcome = Outcome::by_score(&[20, 29], "board-full");
/// assert_eq!(outcome.places(), [1, 0]);
/// assert_eq!(outcome.result(Seat(1)), 1);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    scores: [i32; MAX_SEATS],
    places: [u8; MAX_SEATS],
    seats: u8,
    ending: &'static str,
}

impl Outcome {
    /// An outcome in which a higher score takes a better place.
    #[inline]
    pub fn by_score(scores: &[i32], ending: &'static str) -> Outcome {
        let mut outcome = Outcome::drawn(scores, ending);
        for (place, score) in outcome.places.iter_mut().zip(scores) {
            *place = scores.iter().filter(|&other| other > score).count() as u8;
        }
        outcome
    }

    /// An outcome with an entry for each seat in both lists: its score, and how many seats
    /// finished ahead of it.
    pub fn placed(scores: &[i32], places: &[u8], ending: &'static str) -> Outcome {
        let mut outcome = Outcome::drawn(scores, ending);
        outcome.places[..places.len()].copy_from_slice(places);
        outcome
    }

    /// A two-seat game that scores 1 for its winner and 0 for the other.
    #[inline]
    pub fn won_by(winner: Seat, ending: &'static str) -> Outcome {
        Outcome::by_score(if winner == Seat(0) { &[1, 0] } else { &[0, 1] }, ending)
    }

    /// A draw among all seats, whatever their scores.
    #[inline]
    pub fn drawn(scores: &[i32], ending: &'static str) -> Outcome {
        let mut padded = [0; MAX_SEATS];
        padded[..scores.len()].copy_from_slice(scores);
        Outcome { scores: padded, places: [0; MAX_SEATS], seats: scores.len() as u8, ending }
    }

    /// Each seat's score.
    #[inline]
    pub fn scores(&self) -> &[i32] {
        &self.scores[..self.seats as usize]
    }

    /// For each seat, how many seats finished ahead of it.
    #[inline]
    pub fn places(&self) -> &[u8] {
        &self.places[..self.seats as usize]
    }

    /// The rule that ended the game, such as `board-full`.
    pub fn ending(&self) -> &'static str {
        self.ending
    }

    /// 1 if `seat` is first alone, 0 if it shares first place, and -1 otherwise.
    #[inline]
    pub fn result(&self, seat: Seat) -> i32 {
        let firsts = self.places().iter().filter(|&&place| place == 0).count();
        match (self.places[seat.index()], firsts) {
            (0, 1) => 1,
            (0, _) => 0,
            _ => -1,
        }
    }

    /// The share of its rivals that `seat` finished ahead of, a tie counting half. A seat that plays
    /// alone has no rivals, and gets a share that rises with its score.
    #[inline]
    pub fn share(&self, seat: Seat) -> f32 {
        if let [score] = *self.scores() {
            return 0.5 + 0.5 * score as f32 / (score.unsigned_abs() as f32 + 10.0);
        }
        let places = self.places();
        let ours = self.places[seat.index()];
        let halves: i32 = places.iter().map(|place| place.cmp(&ours) as i32 + 1).sum();
        (halves - 1) as f32 / (2 * (places.len() - 1)).max(1) as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_counts_the_rivals_behind_and_half_of_those_level() {
        let shares = |scores: &[i32]| -> Vec<f32> {
            let outcome = Outcome::by_score(scores, "end");
            Seat::all(scores.len()).map(|seat| outcome.share(seat)).collect()
        };
        assert_eq!(shares(&[3, 7]), [0.0, 1.0]);
        assert_eq!(shares(&[0]), [0.5]);
        assert_eq!(shares(&[10]), [0.75]);
        assert_eq!(shares(&[-10]), [0.25]);
        assert_eq!(shares(&[4, 4]), [0.5, 0.5]);
        assert_eq!(shares(&[9, 2, 9]), [0.75, 0.0, 0.75]);
    }
}
