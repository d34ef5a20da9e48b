//! Learning when a test's games may be ended early.
//!
//! Each agent has its own units, and in some games no lead is safe. So a test plays some pairs out,
//! tries many rules on them, and takes those that save most, seldom change a result, and favour
//! neither build.

use std::{fmt, sync::LazyLock};

use hotbout_referee::{Adjudication, DrawRule, Record, ResignRule};
use hotbout_rules::Seat;
use hotbout_stats::Sprt;
use serde::{Deserialize, Serialize};

/// Rules are chosen after this many pairs, and again each time that the count has doubled.
const LEARNED_AFTER: u32 = 100;
/// The first pair that they hold for; it doubles likewise. The pairs between keep the jobs busy.
const APPLIED_FROM: u32 = 125;
/// Of the later pairs, one in this many is played out.
const PLAYED_OUT_EVERY: u32 = 16;
/// The half points that the rules may get wrong, for each game.
const MOST_ERROR: f64 = 0.05;
/// The half points that one rule may get wrong, for each game that it ends.
const MOST_ERROR_OF_ENDED: f64 = 0.2;
/// How far a rule's errors may lean to one build, in standard deviations. Seven to none are too many.
const MOST_LEAN: f64 = 2.5;
/// The errors that are added to those of the rules, which were chosen for having few in these games.
const UNSEEN_ERRORS: u32 = 2;
/// The least share of the search that is worth any error.
const LEAST_SAVING: f64 = 0.1;

/// No rule at all, and then each rule to resign and to draw, by scores that rise by about a quarter.
static CANDIDATES: LazyLock<Vec<Adjudication>> = LazyLock::new(|| {
    let mut scores: Vec<u32> = (0..=48).map(|step| (f64::from(step) / 3.0).exp2() as u32).collect();
    scores.dedup();
    let none = Adjudication::default();
    let resign = |&score| Adjudication { resign: Some(ResignRule { score, moves: 3 }), ..none };
    let draw =
        |&score| Adjudication { draw: Some(DrawRule { score, moves: 8, after: 20 }), ..none };
    let draws = [0].iter().chain(scores.iter().step_by(2)).map(draw);
    [none].into_iter().chain(scores.iter().map(resign)).chain(draws).collect()
});

/// What one rule would have done to some games.
#[derive(Clone, Copy, Debug, Default)]
struct Effect {
    ended: u32,
    /// The half points that it would have got wrong.
    errors: u32,
    /// The sum of each game's error squared.
    squares: u32,
    /// The half points that it would have given in error, less those that it would have withheld:
    /// from the first seat in one game, and from the new build in a sum.
    lean: i32,
    /// The search that it would have saved.
    saved: f64,
}

impl Effect {
    fn favours_a_build(&self) -> bool {
        f64::from(self.lean.abs()) > MOST_LEAN * f64::from(self.squares).sqrt()
    }
}

/// What each rule would have done to one game that was played out.
#[derive(Clone, Debug)]
pub struct Rehearsal {
    cost: f64,
    effects: Vec<Effect>,
}

impl Rehearsal {
    /// None unless it is a game for two with scores, which had no such rule and no forfeit.
    pub fn of(record: &Record) -> Option<Rehearsal> {
        let &[first, second] = &record.places[..] else { return None };
        let Adjudication { resign, draw, .. } = record.order.terms.adjudication;
        let is_played_out = resign.is_none() && draw.is_none() && record.forfeits.is_empty();
        if record.reports.is_empty() || !is_played_out {
            return None;
        }
        // Nodes stand for time, which would make the choice differ from run to run.
        let cost_from = |plies: usize| -> f64 {
            let later = record.reports.iter().filter(|reported| reported.ply >= plies);
            later.map(|reported| reported.search.nodes.unwrap_or(1) as f64).sum()
        };
        let half_points = second.cmp(&first) as i32 + 1;
        let effect = |&rules: &Adjudication| {
            let Some(agreed) = record.agreement(rules) else { return Effect::default() };
            let given = agreed.winner.map_or(1, |seat| if seat.0 == 0 { 2 } else { 0 });
            let lean: i32 = given - half_points;
            let errors = lean.unsigned_abs();
            Effect {
                ended: 1,
                errors,
                squares: errors * errors,
                lean,
                saved: cost_from(agreed.plies),
            }
        };
        Some(Rehearsal { cost: cost_from(0), effects: CANDIDATES.iter().map(effect).collect() })
    }
}

/// The rules that a test has chosen, and how they did on the games that were played out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LearnedRules {
    /// When a game is ended.
    pub adjudication: Adjudication,
    /// The games that they were tried on.
    pub games: u32,
    /// The half points that they got wrong there.
    pub errors: u32,
}

impl LearnedRules {
    /// The share of a difference in strength that still shows in the results.
    fn fidelity(&self) -> f64 {
        1.0 - f64::from(self.errors + UNSEEN_ERRORS) / f64::from(self.games)
    }

    /// The test with its bounds drawn towards 0, as wrong results do that to any difference.
    pub fn allow_for_errors(&self, sprt: Sprt) -> Sprt {
        Sprt { bounds: sprt.bounds.map(|bound| bound * self.fidelity()), ..sprt }
    }
}

impl fmt::Display for LearnedRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let LearnedRules { adjudication, games, errors } = self;
        let points = f64::from(*errors) / 2.0;
        write!(f, "it learned {adjudication}; points wrong in {games} whole games: {points}")
    }
}

/// Takes a test's pairs in their order, and says how each later pair is to be adjudicated.
#[derive(Default)]
pub struct Calibration {
    pairs: u32,
    games: u32,
    cost: f64,
    effects: Vec<Effect>,
    /// What was chosen each time.
    choices: Vec<Option<LearnedRules>>,
}

impl Calibration {
    /// Whether the games of this pair go to their end, whatever has been learned.
    pub fn plays_out(pair: u32) -> bool {
        pair < APPLIED_FROM || pair.is_multiple_of(PLAYED_OUT_EVERY)
    }

    /// Counts the next pair. Each game that was played out comes with the new build's seat in it.
    pub fn add_pair<'a>(&mut self, games: impl IntoIterator<Item = (&'a Rehearsal, Seat)>) {
        for (rehearsal, seat) in games {
            self.games += 1;
            self.cost += rehearsal.cost;
            self.effects.resize(CANDIDATES.len(), Effect::default());
            for (sum, effect) in self.effects.iter_mut().zip(&rehearsal.effects) {
                sum.ended += effect.ended;
                sum.errors += effect.errors;
                sum.squares += effect.squares;
                sum.lean += if seat == Seat(0) { effect.lean } else { -effect.lean };
                sum.saved += effect.saved;
            }
        }
        self.pairs += 1;
        if self.pairs == LEARNED_AFTER << self.choices.len() {
            self.choices.push(self.choose());
        }
    }

    /// Whether the choice that holds for this pair is still to be made.
    pub fn is_behind(&self, pair: u32) -> bool {
        Calibration::choice_for(pair).is_some_and(|choice| choice >= self.choices.len())
    }

    /// The rules for a pair; the newest, if its own are still to be chosen.
    pub fn rules_for(&self, pair: u32) -> Option<LearnedRules> {
        let choice = Calibration::choice_for(pair).filter(|_| !Calibration::plays_out(pair))?;
        *self.choices.get(choice).or(self.choices.last())?
    }

    fn choice_for(pair: u32) -> Option<usize> {
        (pair / APPLIED_FROM).checked_ilog2().map(|choice| choice as usize)
    }

    fn choose(&self) -> Option<LearnedRules> {
        let most_errors = MOST_ERROR * f64::from(self.games);
        let is_sound = |(_, effect): &(&Adjudication, &Effect)| {
            let most_of_ended = MOST_ERROR_OF_ENDED * f64::from(effect.ended);
            f64::from(effect.errors) <= most_errors.min(most_of_ended)
        };
        let sound = CANDIDATES.iter().zip(&self.effects).filter(is_sound);
        // If one build is worse at winning what it should, adjudication would hide just that.
        let would_hide_a_change = sound.clone().any(|(_, effect)| effect.favours_a_build());
        if self.games < LEARNED_AFTER || would_hide_a_change {
            return None;
        }
        let mut best = None;
        let mut least_cost = (1.0 - LEAST_SAVING) * self.cost;
        for (&to_resign, resigning) in sound.clone().filter(|(rules, _)| rules.draw.is_none()) {
            for (&to_draw, drawing) in sound.clone().filter(|(rules, _)| rules.resign.is_none()) {
                // Few games meet both rules, so their effects are simply added.
                let errors = resigning.errors + drawing.errors;
                let adjudication = to_resign.or(to_draw);
                let rules = LearnedRules { adjudication, games: self.games, errors };
                // A smaller difference takes more games to show.
                let cost = (self.cost - resigning.saved - drawing.saved) / rules.fidelity().powi(2);
                if cost < least_cost && f64::from(errors) <= most_errors {
                    best = Some(rules);
                    least_cost = cost;
                }
            }
        }
        best
    }
}

#[cfg(test)]
mod tests {
    use hotbout_referee::{BuildId, Order, ReportedMove, SearchReport, Terms};
    use hotbout_rules::Limit;

    use super::*;

    /// A game that the first seat wins, in which both give it each of these leads for ten moves.
    fn won_after(leads: [i32; 3]) -> Rehearsal {
        let terms = Terms::new(Limit::Nodes(1));
        let order = Order::single(&"ataxx".parse().unwrap(), &[BuildId([0; 32]); 2], terms, 0);
        let report = |ply: usize| {
            let score = if ply.is_multiple_of(2) { leads[ply / 20] } else { -leads[ply / 20] };
            let search = SearchReport { score: Some(score), ..SearchReport::default() };
            ReportedMove { ply, seat: Seat(ply as u8 % 2), search }
        };
        let reports = (0..60).map(report).collect();
        let blank = Record::blank(order, String::new());
        Rehearsal::of(&Record { reports, places: vec![0, 1], ..blank }).unwrap()
    }

    fn add_pairs(calibration: &mut Calibration, count: u32, games: [&Rehearsal; 2]) {
        (0..count).for_each(|_| calibration.add_pair(games.into_iter().zip(Seat::all(2))));
    }

    #[test]
    fn the_least_lead_that_is_never_lost_ends_later_games_but_those_that_check_it() {
        let mut calibration = Calibration::default();
        add_pairs(
            &mut calibration,
            100,
            [&won_after([50, 900, 900]), &won_after([-300, 600, 900])],
        );
        let learned = calibration.rules_for(125).unwrap();
        assert_eq!((&*learned.adjudication.to_string(), learned.errors), ("--resign 322,3", 0));
        assert_eq!([124, 128].map(|pair| calibration.rules_for(pair)), [None; 2]);
        assert_eq!([249, 250].map(|pair| calibration.is_behind(pair)), [false, true]);
    }

    #[test]
    fn rules_are_dropped_once_their_errors_are_many_or_all_favour_one_build() {
        let [sure, thrown] = [won_after([900; 3]), won_after([-900, -900, 0])];
        let has_rules_after = |count, games| {
            let mut calibration = Calibration::default();
            add_pairs(&mut calibration, 200 - count, [&sure, &sure]);
            add_pairs(&mut calibration, count, games);
            assert!(calibration.rules_for(249).is_some());
            calibration.rules_for(250).is_some()
        };
        assert!(has_rules_after(4, [&thrown, &thrown]));
        assert!(!has_rules_after(8, [&sure, &thrown]));
        assert!(!has_rules_after(6, [&thrown, &thrown]));
    }
}
