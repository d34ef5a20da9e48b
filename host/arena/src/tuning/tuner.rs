//! The games of a tuning run, and what their results do to its values.

use std::collections::{BTreeMap, HashMap, VecDeque};

use hotbout_referee::{Order, OrderedSeat, Record};

use super::TuningRun;
use crate::regression::{Pairing, Sides};

/// One iteration in this many may be in play at once.
const OVERLAP: u32 = 50;
/// This many pairs may be in play at once, however short the run.
const LEAST_PAIRS_IN_PLAY: u32 = 8;

/// Gives orders, and takes their records in any order.
///
/// An iteration starts from the values as they stood a fixed number of iterations before it. So
/// many machines can play at once, and a seed gives the same run whoever plays it.
pub struct Tuner {
    run: TuningRun,
    /// The agent in both seats, with the options that are not tuned.
    pairing: Pairing,
    /// The values after each of the last few iterations, the newest last.
    recent: VecDeque<Vec<f64>>,
    next_iteration: u32,
    unsent: VecDeque<Order>,
    in_play: BTreeMap<u32, IterationResults>,
}

#[derive(Default)]
struct IterationResults {
    games: u32,
    lead: i32,
    forfeits: u32,
    /// By round, the scores of games for one seat whose twins are still in play.
    solo_scores: HashMap<u32, i32>,
}

impl IterationResults {
    fn add(&mut self, record: &Record) {
        self.games += 1;
        self.forfeits += u32::from(!record.forfeits.is_empty());
        let round = record.order.identity.round;
        let Some(score) = Pairing::solo_score(record) else {
            self.lead += Pairing::half_points(record) as i32 - 1;
            return;
        };
        let Some(twin) = self.solo_scores.remove(&(round ^ 1)) else {
            self.solo_scores.insert(round, score);
            return;
        };
        let [first, second] = if round.is_multiple_of(2) { [score, twin] } else { [twin, score] };
        self.lead += 2 * first.cmp(&second) as i32;
    }
}

impl Tuner {
    /// Goes on from where the run has got to.
    pub fn new(run: TuningRun, pairing: Pairing) -> Tuner {
        let done = run.leads.len() as u32;
        let mut tuner = Tuner {
            recent: [run.starts()].into(),
            pairing: Pairing { seed: run.seed, ..pairing },
            run,
            next_iteration: done,
            unsent: VecDeque::new(),
            in_play: BTreeMap::new(),
        };
        (0..done).for_each(|iteration| tuner.advance(iteration));
        tuner
    }

    /// The plan, and the results so far.
    pub fn run(&self) -> &TuningRun {
        &self.run
    }

    /// The games, before any option is tuned.
    pub fn pairing(&self) -> &Pairing {
        &self.pairing
    }

    /// Each parameter's value now.
    pub fn values(&self) -> &[f64] {
        self.recent.back().expect("the first values are there from the start")
    }

    /// The most iterations in play at once.
    fn window(&self) -> u32 {
        (self.run.iterations() / OVERLAP)
            .max(LEAST_PAIRS_IN_PLAY.div_ceil(self.run.pairs_each))
            .max(2)
    }

    /// The next game; none while it must wait for results, and once all are ordered.
    pub fn next_order(&mut self) -> Option<Order> {
        let done = self.run.leads.len() as u32;
        if self.unsent.is_empty() && self.next_iteration < self.run.iterations() {
            let basis = (self.next_iteration + 1).saturating_sub(self.window());
            let age = done.checked_sub(basis)? as usize;
            self.unsent =
                self.orders(self.next_iteration, &self.recent[self.recent.len() - 1 - age]);
            self.next_iteration += 1;
        }
        self.unsent.pop_front()
    }

    fn orders(&self, iteration: u32, values: &[f64]) -> VecDeque<Order> {
        let tried = self.run.perturb(iteration, values);
        let seat = |values: Vec<f64>| -> OrderedSeat {
            let mut seat = self.pairing.seats.new.clone();
            seat.terms.options.extend(self.run.options(values));
            seat
        };
        let new = seat(tried.iter().map(|it| it.plus).collect());
        let old = seat(tried.iter().map(|it| it.minus).collect());
        let pairing = Pairing { seats: Sides { new, old }, ..self.pairing.clone() };
        let pairs = self.run.games_in(iteration) / 2..self.run.games_in(iteration + 1) / 2;
        pairs.flat_map(|pair| pairing.pair(pair)).collect()
    }

    /// Counts a game.
    pub fn add(&mut self, record: &Record) {
        let iteration = record.order.identity.round / 2 / self.run.pairs_each;
        self.in_play.entry(iteration).or_default().add(record);
        loop {
            let next = self.run.leads.len() as u32;
            let games = self.run.games_in(next + 1) - self.run.games_in(next);
            let Some(results) = self.in_play.get(&next).filter(|it| it.games == games) else {
                return;
            };
            self.run.leads.push(results.lead);
            self.run.forfeits += results.forfeits;
            self.in_play.remove(&next);
            self.advance(next);
        }
    }

    fn advance(&mut self, iteration: u32) {
        let mut values = self.values().to_vec();
        self.run.advance(iteration, &mut values);
        self.recent.push_back(values);
        if self.recent.len() > self.window() as usize {
            self.recent.pop_front();
        }
    }
}
