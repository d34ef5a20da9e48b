//! How well a member of a league did, as one figure that ranks and grades it.

use std::cmp::Ordering;

use hotbout_stats::Score;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Merit {
    /// Never below 0. Grades are in proportion to it.
    pub value: f64,
    /// It ranks members of equal value.
    pub tie_break: i64,
    /// What the value would gain if one game had gone better.
    pub gain: f64,
    /// What it would lose if one had gone worse.
    pub loss: f64,
}

impl Merit {
    pub fn of_wins(score: Score) -> Merit {
        Merit::of_games(score.wins as f64, 1.0, score)
    }

    /// `one_win` is what a win adds to the value.
    pub fn of_games(value: f64, one_win: f64, score: Score) -> Merit {
        let gain = if score.wins < score.games() { one_win } else { 0.0 };
        let loss = if score.wins > 0 { one_win } else { 0.0 };
        Merit { value, tie_break: score.goal_average, gain, loss }
    }

    pub fn compare(&self, other: &Merit) -> Ordering {
        self.value.total_cmp(&other.value).then(self.tie_break.cmp(&other.tie_break))
    }

    /// From 1. Level members share a rank.
    pub fn rank_in(&self, field: &[Merit]) -> usize {
        1 + field.iter().filter(|other| other.compare(self).is_gt()).count()
    }

    /// The merit if one game had gone better, and if one had gone worse.
    pub fn one_game_away(self) -> [Merit; 2] {
        [self.gain, -self.loss].map(|step| Merit { value: (self.value + step).max(0.0), ..self })
    }
}
