//! The sum of the games of one lineup.

use std::{iter::Sum, ops::AddAssign};

use serde::{Deserialize, Serialize};

/// One entrant's results. A win is first place alone, and a draw is first place shared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    /// Games won.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games lost.
    pub losses: u64,
    /// Its own score less the best other seat's, summed over the games.
    pub goal_average: i64,
}

impl Score {
    /// The result of one seat in one game.
    pub fn of_seat(seat: usize, scores: &[i32], places: &[u8]) -> Score {
        let others = || (0..scores.len()).filter(|&other| other != seat);
        let first = places[seat] == 0;
        let shared = others().any(|other| places[other] == 0);
        let best_other = others().map(|other| scores[other]).max().unwrap_or(0);
        Score {
            wins: (first && !shared).into(),
            draws: (first && shared).into(),
            losses: (!first).into(),
            goal_average: i64::from(scores[seat]) - i64::from(best_other),
        }
    }

    /// The same as a win, a draw or a loss against each other seat. With two seats it is no different.
    pub fn against_each(seat: usize, scores: &[i32], places: &[u8]) -> Score {
        let count = |order| places.iter().filter(|it| places[seat].cmp(it) == order).count() as u64;
        Score {
            wins: count(std::cmp::Ordering::Less),
            draws: count(std::cmp::Ordering::Equal) - 1,
            losses: count(std::cmp::Ordering::Greater),
            ..Score::of_seat(seat, scores, places)
        }
    }

    /// Games played.
    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }
}

impl AddAssign for Score {
    fn add_assign(&mut self, other: Score) {
        self.wins += other.wins;
        self.draws += other.draws;
        self.losses += other.losses;
        self.goal_average += other.goal_average;
    }
}

impl Sum for Score {
    fn sum<I: Iterator<Item = Score>>(scores: I) -> Score {
        let mut total = Score::default();
        scores.for_each(|score| total += score);
        total
    }
}

/// The results of a lineup, whose members take the seats in turn. It is stored as a list of its
/// fields, so a new field goes last and has a default.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    size: usize,
    /// By member, then seat.
    scores: Vec<Score>,
    /// By member, then member: 2 for each finish ahead of the other, and 1 for each level with it.
    half_points: Vec<u64>,
    /// Each member that forfeited, with the kind of fault and a count.
    forfeits: Vec<(usize, usize, u64)>,
    /// The games that repeated an earlier one.
    #[serde(default)]
    repeats: u64,
    /// The part of `half_points` that came from repeats; empty while there are none.
    #[serde(default)]
    repeated_half_points: Vec<u64>,
}

/// Adds one game to a square table of half points, by member and then member.
fn add_half_points(half_points: &mut [u64], members: &[u8], places: &[u8]) {
    for (&member, own_place) in members.iter().zip(places) {
        let row = usize::from(member) * members.len();
        for (&other, place) in members.iter().zip(places).filter(|(other, _)| **other != member) {
            half_points[row + usize::from(other)] += (place.cmp(own_place) as i64 + 1) as u64;
        }
    }
}

impl Tally {
    /// No games yet, among `size` members.
    pub fn new(size: usize) -> Tally {
        Tally {
            size,
            scores: vec![Score::default(); size * size],
            half_points: vec![0; size * size],
            forfeits: Vec::new(),
            repeats: 0,
            repeated_half_points: Vec::new(),
        }
    }

    /// Counts a game. Each list has an entry for each seat.
    pub fn add_game(&mut self, members: &[u8], scores: &[i32], places: &[u8]) {
        for (seat, &member) in members.iter().enumerate() {
            let row = usize::from(member) * self.size;
            self.scores[row + seat] += Score::of_seat(seat, scores, places);
        }
        add_half_points(&mut self.half_points, members, places);
    }

    /// Marks a game that has been counted as the repeat of an earlier one, which no rating counts.
    pub fn mark_repeat(&mut self, members: &[u8], places: &[u8]) {
        self.repeats += 1;
        self.repeated_half_points.resize(self.half_points.len(), 0);
        add_half_points(&mut self.repeated_half_points, members, places);
    }

    /// Counts a forfeit of a numbered kind.
    pub fn add_forfeit(&mut self, member: usize, kind: usize) {
        match self.forfeits.iter_mut().find(|entry| (entry.0, entry.1) == (member, kind)) {
            Some(entry) => entry.2 += 1,
            None => self.forfeits.push((member, kind, 1)),
        }
    }

    /// A member's results in each seat.
    pub fn by_seat(&self, member: usize) -> &[Score] {
        &self.scores[member * self.size..][..self.size]
    }

    /// A member's results in all.
    pub fn score(&self, member: usize) -> Score {
        self.by_seat(member).iter().copied().sum()
    }

    /// Games played.
    pub fn games(&self) -> u64 {
        self.score(0).games()
    }

    /// A member's points against another: 1 for finishing ahead, and a half for finishing level.
    pub fn points(&self, member: usize, other: usize) -> f64 {
        self.half_points[member * self.size + other] as f64 / 2.0
    }

    /// The games that repeated an earlier one.
    pub fn repeats(&self) -> u64 {
        self.repeats
    }

    /// The part of a member's [points](Tally::points) against another that came from repeats.
    pub fn repeated_points(&self, member: usize, other: usize) -> f64 {
        let half_points = self.repeated_half_points.get(member * self.size + other);
        half_points.map_or(0.0, |&half_points| half_points as f64 / 2.0)
    }

    /// Each member that forfeited, with the kind of fault and a count.
    pub fn forfeits(&self) -> &[(usize, usize, u64)] {
        &self.forfeits
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_follow_the_member_from_seat_to_seat() {
        let mut tally = Tally::new(2);
        tally.add_game(&[0, 1], &[30, 19], &[0, 1]);
        tally.add_game(&[1, 0], &[20, 25], &[0, 0]);
        assert_eq!(tally.score(0), Score { wins: 1, draws: 1, losses: 0, goal_average: 16 });
        assert_eq!(tally.by_seat(1)[1], Score { wins: 0, draws: 0, losses: 1, goal_average: -11 });
        assert_eq!((tally.games(), tally.points(0, 1), tally.points(1, 0)), (2, 1.5, 0.5));
    }

    #[test]
    fn with_many_seats_second_place_loses_but_scores_against_third() {
        let mut tally = Tally::new(3);
        tally.add_game(&[2, 0, 1], &[9, 5, 1], &[0, 1, 2]);
        assert_eq!(tally.score(0), Score { wins: 0, draws: 0, losses: 1, goal_average: -4 });
        assert_eq!((tally.points(0, 1), tally.points(0, 2)), (1.0, 0.0));
    }
}
