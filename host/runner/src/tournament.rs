//! A match as a row of stages: one for a round robin or a gauntlet, and one for each Swiss round.

use std::collections::HashSet;

use hotbout_referee::Record;
use hotbout_stats::Swiss;
use serde::Serialize;

use crate::matches::{Match, Seats, Stage};

/// What is to be played next, which in a Swiss tournament depends on the results so far.
pub struct Tournament<'a> {
    contest: &'a Match,
    seats: Seats,
    swiss: Option<Swiss>,
    stages: u32,
    begun: u32,
    entrants: Vec<Entrant>,
}

#[derive(Clone, Default)]
struct Entrant {
    points: f64,
    byes: u32,
    /// Its games in the first seat, less those in the second.
    seat_balance: i64,
    opponents: Vec<usize>,
}

/// An agent's line in the result of a Swiss tournament.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SwissPlace {
    /// Its index among the match's agents.
    #[serde(skip)]
    pub agent: usize,
    /// One for a win and a half for a draw. A bye counts as winning each game of its round.
    pub points: f64,
    /// The sum of its opponents' points, which breaks ties.
    pub buchholz: f64,
    /// The rounds that it sat out.
    pub byes: u32,
}

impl<'a> Tournament<'a> {
    /// The match's own lineups, all at once.
    pub fn new(contest: &'a Match, seats: Seats) -> Tournament<'a> {
        let entrants = vec![Entrant::default(); contest.agents.len()];
        Tournament { contest, seats, swiss: None, stages: 1, begun: 0, entrants }
    }

    /// Rounds in which those who stand alike meet. The game must have two seats.
    pub fn swiss(contest: &'a Match, rounds: u32) -> Tournament<'a> {
        assert_eq!(contest.game.seats(), 2, "a Swiss round is made of pairs");
        let swiss = Some(Swiss::new(contest.agents.len()));
        Tournament { swiss, stages: rounds, ..Tournament::new(contest, Seats::Rotating) }
    }

    /// How many games there are in all.
    pub fn games(&self) -> u64 {
        let lineups = match self.swiss {
            Some(_) => self.entrants.len() / 2,
            None => self.contest.lineups().len(),
        };
        lineups as u64 * u64::from(self.stages) * u64::from(self.contest.games)
    }

    /// The next games. All of the last stage's must have been counted.
    pub fn next_stage(&mut self) -> Option<Stage<'a>> {
        if self.begun == self.stages {
            return None;
        }
        let Tournament { contest, seats, .. } = *self;
        // Each stage starts on an opening of its own, with the lineup's first in the first seat.
        let first = self.begun * contest.games.saturating_add(contest.games % 2);
        self.begun += 1;
        let lineups = self.pair().unwrap_or_else(|| contest.lineups());
        Some(Stage { contest, seats, lineups, rounds: first..first + contest.games })
    }

    fn pair(&mut self) -> Option<Vec<Vec<u32>>> {
        let points: Vec<f64> = self.entrants.iter().map(|entrant| entrant.points).collect();
        let mut pairs = self.swiss.as_mut()?.next_round(&points);
        let playing: HashSet<usize> = pairs.iter().flatten().copied().collect();
        if let Some(bye) = (0..points.len()).find(|agent| !playing.contains(agent)) {
            self.entrants[bye].byes += 1;
            self.entrants[bye].points += f64::from(self.contest.games);
        }
        for pair in &mut pairs {
            pair.sort_by_key(|&agent| self.entrants[agent].seat_balance);
            self.entrants[pair[0]].opponents.push(pair[1]);
            self.entrants[pair[1]].opponents.push(pair[0]);
        }
        Some(pairs.iter().map(|pair| pair.map(|agent| agent as u32).into()).collect())
    }

    /// Counts a finished game.
    pub fn count(&mut self, record: &Record) {
        if self.swiss.is_none() {
            return;
        }
        let seated = record.order.identity.series.entrants(&record.order.members);
        let is_draw = record.places[0] == record.places[1];
        for ((agent, &place), side) in seated.into_iter().zip(&record.places).zip([1, -1]) {
            let entrant = &mut self.entrants[agent as usize];
            entrant.points += if is_draw { 0.5 } else { f64::from(place == 0) };
            entrant.seat_balance += side;
        }
    }

    /// The agents of a Swiss tournament, best first; none in any other.
    pub fn swiss_places(&self) -> Option<Vec<SwissPlace>> {
        self.swiss.as_ref()?;
        let place = |(agent, entrant): (usize, &Entrant)| {
            let opponents = entrant.opponents.iter().map(|&other| self.entrants[other].points);
            let buchholz = opponents.fold(0.0, |sum, points| sum + points);
            SwissPlace { agent, points: entrant.points, buchholz, byes: entrant.byes }
        };
        let mut places: Vec<SwissPlace> = self.entrants.iter().enumerate().map(place).collect();
        places
            .sort_by(|a, b| b.points.total_cmp(&a.points).then(b.buchholz.total_cmp(&a.buchholz)));
        Some(places)
    }
}
