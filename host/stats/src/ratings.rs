//! Bradley–Terry ratings, by Newton's method on the likelihood.

use crate::{ELO_PER_LOGIT, Tally, Z_95, cholesky::Cholesky};

/// An Elo rating relative to the anchor's 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    /// The likeliest rating.
    pub elo: f64,
    /// The half-width of its 95% interval; none if no chain of games leads to the anchor.
    pub error: Option<f64>,
}

/// The points that each entrant has taken from each other.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Crosstable {
    size: usize,
    points: Vec<f64>,
    /// The part of the points that came from repeated games, which no rating counts.
    repeated: Vec<f64>,
}

/// Two entrants that met, with the first's points and the games, both weighted.
struct Meeting {
    pair: (usize, usize),
    points: f64,
    games: f64,
}

/// A faint pull towards 0, which pins down a group that never met the anchor's.
const TETHER: f64 = 1e-8;

impl Crosstable {
    /// No points yet, among `size` entrants.
    pub fn new(size: usize) -> Crosstable {
        Crosstable { size, points: vec![0.0; size * size], repeated: vec![0.0; size * size] }
    }

    /// Adds to the points that `entrant` has taken from `other`.
    pub fn add(&mut self, entrant: usize, other: usize, points: f64) {
        if entrant != other {
            self.points[entrant * self.size + other] += points;
        }
    }

    /// Adds a lineup's results; `entrants` has the entrant of each of its members.
    pub fn add_tally(&mut self, entrants: &[usize], tally: &Tally) {
        for (member, &entrant) in entrants.iter().enumerate() {
            for (rival, &other) in entrants.iter().enumerate() {
                self.add(entrant, other, tally.points(member, rival));
                if tally.repeats() > 0 && entrant != other {
                    let repeated = tally.repeated_points(member, rival);
                    self.repeated[entrant * self.size + other] += repeated;
                }
            }
        }
    }

    /// The points that `entrant` has taken from `other`.
    pub fn points(&self, entrant: usize, other: usize) -> f64 {
        self.points[entrant * self.size + other]
    }

    /// How often the two have been compared.
    pub fn games(&self, entrant: usize, other: usize) -> f64 {
        self.points(entrant, other) + self.points(other, entrant)
    }

    fn distinct_points(&self, entrant: usize, other: usize) -> f64 {
        self.points(entrant, other) - self.repeated[entrant * self.size + other]
    }

    /// Each entrant's rating, from the distinct games, which have `seats` seats.
    pub fn ratings(&self, anchor: usize, seats: usize) -> Vec<Rating> {
        let meetings = self.meetings(seats);
        let mut strengths = vec![0.0; self.size];
        for round in 0.. {
            let (mut step, curvature) = slope(&meetings, &strengths, anchor);
            curvature.solve(&mut step);
            // Far from the answer a full step can overshoot, and nothing brings it back.
            let longest = step.iter().fold(0.0_f64, |most, part| most.max(part.abs()));
            let scale = (2.0 / longest).min(1.0);
            strengths.iter_mut().zip(&step).for_each(|(strength, part)| *strength += scale * part);
            if longest < 1e-4 || round == 100 {
                let rating = |(i, strength): (usize, &f64)| {
                    let variance = if i == anchor { 0.0 } else { curvature.inverse_diagonal(i) };
                    let linked = variance * TETHER * (self.size as f64) < 0.5;
                    let error = linked.then(|| Z_95 * ELO_PER_LOGIT * variance.sqrt());
                    Rating { elo: ELO_PER_LOGIT * strength, error }
                };
                return strengths.iter().enumerate().map(rating).collect();
            }
        }
        unreachable!("the last round returns")
    }

    /// Each entrant gets one imaginary draw, shared among its opponents, which keeps an unbeaten
    /// one finite. The comparisons within one game are not independent: a place among n seats
    /// varies (n + 1) / 3 times as much as n − 1 separate games would, and is weighted to match.
    fn meetings(&self, seats: usize) -> Vec<Meeting> {
        let weight = 3.0 / (seats as f64 + 1.0);
        let met = |i| (0..self.size).filter(move |&j| self.games(i, j) > 0.0);
        let shares: Vec<f64> = (0..self.size).map(|i| 0.5 / met(i).count() as f64).collect();
        let pairs =
            (0..self.size).flat_map(|i| met(i).filter(move |&j| j < i).map(move |j| (i, j)));
        let meeting = |(i, j): (usize, usize)| {
            let points = self.distinct_points(i, j);
            let games = points + self.distinct_points(j, i);
            Meeting {
                pair: (i, j),
                points: weight * points + (shares[i] + shares[j]) / 2.0,
                games: weight * games + shares[i] + shares[j],
            }
        };
        pairs.map(meeting).collect()
    }
}

/// The gradient of the log-likelihood, and its negated Hessian, with the anchor held still.
fn slope(meetings: &[Meeting], strengths: &[f64], anchor: usize) -> (Vec<f64>, Cholesky) {
    let mut gradient: Vec<f64> = strengths.iter().map(|strength| -TETHER * strength).collect();
    let mut rows: Vec<Vec<f64>> = (1..=strengths.len()).map(|length| vec![0.0; length]).collect();
    rows.iter_mut().enumerate().for_each(|(i, row)| row[i] = TETHER);
    let odds: Vec<f64> = strengths.iter().map(|strength| strength.exp()).collect();
    for &Meeting { pair: (i, j), points, games } in meetings {
        let expected = odds[i] / (odds[i] + odds[j]);
        let information = games * expected * (1.0 - expected);
        gradient[i] += points - games * expected;
        gradient[j] -= points - games * expected;
        rows[i][i] += information;
        rows[j][j] += information;
        if i != anchor && j != anchor {
            rows[i][j] -= information;
        }
    }
    if let Some(anchored) = gradient.get_mut(anchor) {
        *anchored = 0.0;
    }
    (gradient, Cholesky::new(rows))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table(size: usize, points: &[(usize, usize, f64)]) -> Crosstable {
        let mut table = Crosstable::new(size);
        points.iter().for_each(|&(entrant, other, points)| table.add(entrant, other, points));
        table
    }

    #[test]
    fn three_wins_in_four_are_191_elo() {
        let ratings = table(2, &[(1, 0, 7500.0), (0, 1, 2500.0)]).ratings(0, 2);
        assert_eq!(ratings[0], Rating { elo: 0.0, error: Some(0.0) });
        assert!((ratings[1].elo - 190.85).abs() < 0.1, "{ratings:?}");
        assert!((ratings[1].error.unwrap() - 7.86).abs() < 0.01, "{ratings:?}");
    }

    #[test]
    fn repeats_are_in_the_points_and_change_no_rating() {
        let mut tally = Tally::new(2);
        tally.add_game(&[0, 1], &[1, 0], &[0, 1]);
        let mut once = Crosstable::new(2);
        once.add_tally(&[0, 1], &tally);
        for _ in 0..49 {
            tally.add_game(&[0, 1], &[1, 0], &[0, 1]);
            tally.mark_repeat(&[0, 1], &[0, 1]);
        }
        let mut often = Crosstable::new(2);
        often.add_tally(&[0, 1], &tally);
        assert_eq!(often.points(0, 1), 50.0);
        assert_eq!(often.ratings(0, 2), once.ratings(0, 2));
    }

    #[test]
    fn a_chain_of_unbeaten_entrants_is_finite_and_in_order() {
        let wins: Vec<_> = (0..30).flat_map(|i| (0..i).map(move |j| (i, j, 100.0))).collect();
        let ratings = table(30, &wins).ratings(0, 2);
        assert!(ratings.is_sorted_by(|a, b| a.elo + 100.0 < b.elo), "{ratings:?}");
        assert!(ratings.iter().all(|rating| rating.error.is_some_and(f64::is_finite)));
    }

    #[test]
    fn entrants_with_no_link_to_the_anchor_have_no_interval() {
        let ratings = table(4, &[(1, 2, 3.0), (2, 1, 1.0)]).ratings(0, 2);
        assert_eq!(ratings.iter().filter(|rating| rating.error.is_none()).count(), 3);
        assert!(ratings[1].elo > ratings[2].elo && ratings[3].elo == 0.0);
    }
}
