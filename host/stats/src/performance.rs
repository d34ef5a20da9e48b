//! The rating that best explains some results against opponents who have ratings.

use crate::{ELO_PER_LOGIT, Rating, Tally, Z_95};

/// The results against one opponent, whose rating is known.
#[derive(Clone, Copy, Debug)]
pub struct RatedResults {
    elo: f64,
    points: f64,
    games: f64,
}

impl RatedResults {
    /// As in the standings, no repeat counts, and the comparisons within one game of many seats
    /// count for less than separate games would.
    pub fn new(tally: &Tally, own: usize, other: usize, elo: f64, seats: usize) -> RatedResults {
        let weight = 3.0 / (seats as f64 + 1.0);
        let taken = |by, from| weight * (tally.points(by, from) - tally.repeated_points(by, from));
        let points = taken(own, other);
        RatedResults { elo, points, games: points + taken(other, own) }
    }
}

/// The likeliest rating; none with no games. One added draw keeps a clean sweep finite.
pub fn performance(results: &[RatedResults]) -> Option<Rating> {
    let games = Some(results.iter().map(|it| it.games).sum::<f64>()).filter(|&it| it > 0.0)?;
    let share = (results.iter().map(|it| it.points).sum::<f64>() + 0.5) / (games + 1.0);
    let chance = |elo: f64, it: &RatedResults| 1.0 / (1.0 + ((it.elo - elo) / ELO_PER_LOGIT).exp());
    let mut low = -20_000.0;
    let mut high = 20_000.0;
    while high - low > 0.05 {
        let middle = (low + high) / 2.0;
        let expected: f64 = results.iter().map(|it| it.games * chance(middle, it)).sum();
        if expected < share * games {
            low = middle;
        } else {
            high = middle;
        }
    }
    let variance = |it: &RatedResults| it.games * chance(low, it) * (1.0 - chance(low, it));
    let information: f64 = results.iter().map(variance).sum();
    Some(Rating { elo: low, error: Some(Z_95 * ELO_PER_LOGIT / information.sqrt()) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_win_and_one_loss_with_49_repeats_of_the_win_are_two_games() {
        let mut tally = Tally::new(2);
        tally.add_game(&[0, 1], &[0, 1], &[1, 0]);
        tally.add_game(&[0, 1], &[1, 0], &[0, 1]);
        for _ in 0..49 {
            tally.add_game(&[0, 1], &[1, 0], &[0, 1]);
            tally.mark_repeat(&[0, 1], &[0, 1]);
        }
        let meeting = RatedResults::new(&tally, 0, 1, 100.0, 2);
        assert_eq!((meeting.points, meeting.games), (1.0, 2.0));
        assert_eq!(performance(&[meeting]).unwrap().elo.round(), 100.0);
    }

    #[test]
    fn three_points_in_four_are_worth_191_elo_and_a_sweep_is_finite() {
        let against = |points, games| performance(&[RatedResults { elo: 100.0, points, games }]);
        let Rating { elo, error } = against(7500.0, 10_000.0).unwrap();
        assert_eq!((elo.round(), error.unwrap().round()), (291.0, 8.0));
        assert_eq!(against(10.0, 10.0).unwrap().elo.round(), 629.0);
        assert!(against(0.0, 0.0).is_none());
    }
}
