//! Weighing a test's games.

use std::collections::BTreeMap;

use hotbout_referee::{Effort, Forfeit, Order, Record, Series};
use hotbout_rules::{Limit, Seat};
use hotbout_stats::Counts;
use hotbout_store::{Store, StoreError};

use super::{
    Calibration, Pairing, Reason, Rehearsal, Rules, Sides, Summary,
    pairing::NEW,
    repeats::{Likeness, SeenPairs},
};

/// The pairs without one different move after which two builds are taken to play identically.
/// Builds that differ in one pair of thirty get this far less than one time in twenty.
const IDENTICAL_AFTER: u32 = 100;
/// The repeated pairs in a row after which the openings have run out.
const STALE_AFTER: u32 = 32;
/// The pairs after which a test can be ended for the forfeits of both builds.
const FORFEITS_AFTER: u32 = 10;
/// The excess of forfeits by the new build, in standard deviations, that ends a test at once. Ten
/// forfeits to none are enough.
const DECISIVE_FORFEITS: f64 = 3.0;
/// How many lost games are kept to show.
const LOSSES_SHOWN: usize = 3;
/// How many stored games are read at a time.
const PAGE: usize = 500;

/// One game, reduced to what the test needs.
struct Leg {
    number: u64,
    /// The new build's: 0 for a loss, 1 for a draw and 2 for a win.
    half_points: usize,
    solo_score: Option<i32>,
    likeness: Likeness,
    rehearsal: Option<Rehearsal>,
    /// Whether the new build forfeited, and whether the old one did.
    forfeited: [bool; 2],
    search: Sides<Effort>,
}

/// Takes games in any order, and counts them pair by pair in the order that they were scheduled:
/// short games come back first, and would otherwise lean on the result.
pub struct Evidence {
    summary: Summary,
    /// The first round that is not counted yet.
    next_round: u32,
    /// Games that wait for an earlier one, by round.
    waiting: BTreeMap<u32, Leg>,
    seen: SeenPairs,
    calibration: Calibration,
    repeats_in_a_row: u32,
    /// Whether every pair has been one game, played twice.
    identical: bool,
    /// The pairs in which both builds forfeited.
    spoilt: u32,
    /// Lost games, after the half points of their pairs.
    losses: Vec<(usize, u64)>,
}

impl Evidence {
    /// No games yet.
    pub fn new(rules: Rules) -> Evidence {
        Evidence {
            summary: Summary::new(rules),
            next_round: 0,
            waiting: BTreeMap::new(),
            seen: SeenPairs::default(),
            calibration: Calibration::default(),
            repeats_in_a_row: 0,
            identical: true,
            spoilt: 0,
            losses: Vec::new(),
        }
    }

    /// What the stored games of a series show.
    pub fn read(store: &Store, series: &Series, rules: Rules) -> Result<Evidence, StoreError> {
        let mut evidence = Evidence::new(rules);
        let mut from = Some(0);
        while let Some(round) = from {
            let games = store.games_of(series, round, PAGE)?;
            for game in &games {
                evidence.add(&game.record, game.id);
            }
            from = games.last().map(|game| game.record.order.identity.round + 1);
        }
        Ok(evidence)
    }

    /// Where the test stands.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// The first pair that is not counted yet.
    pub fn next_pair(&self) -> u32 {
        self.next_round / 2
    }

    /// Whether the game of this round has been added.
    pub fn has(&self, round: u32) -> bool {
        round < self.next_round || self.waiting.contains_key(&round)
    }

    /// The games of a pair that have not been added, with any adjudication that has been learned.
    pub fn missing_games(&self, pairing: &Pairing, pair: u32) -> Vec<Order> {
        let learned = self.calibration.rules_for(pair).map(|learned| learned.adjudication);
        let mut orders = Vec::from(pairing.pair(pair));
        orders.retain(|order| !self.has(order.identity.round));
        for order in &mut orders {
            order.terms.adjudication = order.terms.adjudication.or(learned.unwrap_or_default());
        }
        orders
    }

    /// Whether a pair must wait for earlier ones, if a seed is to give one test for any number of
    /// jobs. Under a limit of time no seed does.
    pub fn must_wait_for(&self, pairing: &Pairing, pair: u32) -> bool {
        let is_repeatable = matches!(pairing.terms.limit, Limit::Nodes(_) | Limit::Depth(_));
        is_repeatable && self.summary.rules.shortcuts && self.calibration.is_behind(pair)
    }

    /// Adds a game of a [`Pairing`](super::Pairing), which people will know by `number`. If the
    /// game gets the new build flagged, its forfeit is returned.
    pub fn add<'a>(&mut self, record: &'a Record, number: u64) -> Option<&'a Forfeit> {
        let round = record.order.identity.round;
        if self.has(round) || !self.summary.is_running() {
            return None;
        }
        let flagged = self.count_forfeits(record, number);
        let mut leg = Leg::of(record, number);
        if self.summary.rules.shortcuts && Calibration::plays_out(round / 2) {
            leg.rehearsal = Rehearsal::of(record);
        }
        self.waiting.insert(round, leg);
        while self.summary.is_running() {
            let rounds = [self.next_round, self.next_round + 1];
            if !rounds.iter().all(|round| self.waiting.contains_key(round)) {
                break;
            }
            let legs = rounds.map(|round| self.waiting.remove(&round).expect("it is waiting"));
            let learned = self.calibration.rules_for(self.next_pair());
            self.summary.learned = learned.or(self.summary.learned);
            self.next_round += 2;
            self.count_pair(legs);
            self.reason_to_end().inspect(|&reason| self.summary.end(reason));
        }
        flagged
    }

    /// Forfeits do not wait their turn, as a build that crashes is news at once.
    fn count_forfeits<'a>(&mut self, record: &'a Record, number: u64) -> Option<&'a Forfeit> {
        let Summary { forfeits, flagged, .. } = &mut self.summary;
        let mut news = None;
        for forfeit in &record.forfeits {
            let kind = forfeit.fault.kind.key();
            if record.order.members[forfeit.seat.index()] != NEW {
                forfeits.old.0[kind] += 1;
                continue;
            }
            forfeits.new.0[kind] += 1;
            if flagged.is_none() && forfeits.old.0[kind] == 0 {
                *flagged = Some(number);
                news = Some(forfeit);
            }
        }
        news
    }

    fn count_pair(&mut self, mut legs: [Leg; 2]) {
        let summary = &mut self.summary;
        if let [Some(new), Some(old)] = legs.each_ref().map(|leg| leg.solo_score) {
            legs =
                legs.map(|leg| Leg { half_points: (new.cmp(&old) as isize + 1) as usize, ..leg });
        }
        let [first, second] = &legs;
        let is_new = self.seen.insert([&first.likeness, &second.likeness]);
        // The new build has the first seat in the first game of a pair.
        let seated = legs.iter().zip(Seat::all(2)).filter(|_| is_new);
        self.calibration
            .add_pair(seated.filter_map(|(leg, seat)| Some((leg.rehearsal.as_ref()?, seat))));
        if !is_new {
            summary.repeats += 2;
            self.repeats_in_a_row += 1;
            return;
        }
        self.repeats_in_a_row = 0;
        let forfeited = [0, 1].map(|side| first.forfeited[side] || second.forfeited[side]);
        self.spoilt += u32::from(forfeited == [true; 2]);
        self.identical &= first.likeness.fingerprint == second.likeness.fingerprint;
        let half_points = first.half_points + second.half_points;
        summary.pairs[half_points] += 1;
        summary.games += 2;
        for leg in &legs {
            *[&mut summary.losses, &mut summary.draws, &mut summary.wins][leg.half_points] += 1;
            summary.search.new += leg.search.new;
            summary.search.old += leg.search.old;
        }
        let lost = legs.iter().find(|leg| leg.half_points == 0 && !self.identical);
        self.losses.extend(lost.map(|leg| (half_points, leg.number)));
        self.losses.sort();
        self.losses.truncate(LOSSES_SHOWN);
        summary.lost_games = self.losses.iter().map(|&(_, number)| number).collect();
        let counts = Counts::Pairs(summary.pairs);
        let sprt = summary.rules.sprt;
        summary.llr = summary.learned.map_or(sprt, |it| it.allow_for_errors(sprt)).llr(&counts);
        summary.estimate = counts.estimate();
    }

    fn reason_to_end(&self) -> Option<Reason> {
        let Summary { rules, games, forfeits, .. } = &self.summary;
        let pairs = games / 2;
        let stale = self.repeats_in_a_row >= STALE_AFTER;
        let capped = self.next_round >= rules.max_games / 2 * 2;
        if self.next_round < rules.min_games && !capped && !stale {
            return None;
        }
        let decision = self.summary.decision();
        let decided = decision.is_some();
        if (pairs >= FORFEITS_AFTER || stale || decided) && 2 * self.spoilt > pairs {
            Some(Reason::BothForfeit)
        } else if forfeits.excess() > DECISIVE_FORFEITS {
            Some(Reason::Forfeits)
        } else if self.identical
            && (pairs >= IDENTICAL_AFTER
                || stale
                || decided
                || (capped && pairs >= IDENTICAL_AFTER / 5))
        {
            Some(Reason::IdenticalPlay)
        } else if decided {
            decision
        } else if stale {
            Some(Reason::OutOfOpenings)
        } else {
            capped.then_some(Reason::MaxGames)
        }
    }
}

impl Leg {
    fn of(record: &Record, number: u64) -> Leg {
        let is_new = |seat: usize| record.order.members[seat] == NEW;
        Leg {
            number,
            half_points: Pairing::half_points(record),
            solo_score: Pairing::solo_score(record),
            likeness: Likeness::of(record),
            rehearsal: None,
            search: Sides {
                new: Effort::of(record, |seat| is_new(seat.index())),
                old: Effort::of(record, |seat| !is_new(seat.index())),
            },
            forfeited: [true, false].map(|side| {
                record.forfeits.iter().any(|forfeit| is_new(forfeit.seat.index()) == side)
            }),
        }
    }
}

#[cfg(test)]
mod tests {
    use hotbout_referee::{BuildId, Fault, FaultKind, ReportedMove, SearchReport, Terms};
    use hotbout_rules::{GameSpec, Rng};
    use hotbout_runner::openings::Openings;
    use hotbout_stats::Sprt;

    use super::*;
    use crate::regression::Verdict;

    /// Games in which `play` gives each round's moves, and whether the new build won.
    fn games(count: u32, mut play: impl FnMut(u32) -> (u32, bool)) -> Vec<Record> {
        let pairing = Pairing {
            series: Series::default(),
            game: "ataxx".parse::<GameSpec>().unwrap(),
            terms: Terms::new(Limit::Nodes(1)),
            seats: Sides { new: BuildId([1; 32]).into(), old: BuildId([2; 32]).into() },
            openings: Openings::none(),
            seed: 0,
        };
        let record = |order: hotbout_referee::Order| {
            let (moves, won) = play(order.identity.round);
            let places = order.members.iter().map(|&member| u8::from((member == NEW) != won));
            let places = places.collect();
            let moves = moves.to_string();
            Record { places, moves, ..Record::blank(order, String::new()) }
        };
        (0..count / 2).flat_map(|pair| pairing.pair(pair)).map(record).collect()
    }

    fn weigh(bounds: [f64; 2], records: &[Record]) -> Summary {
        let sprt = Sprt { bounds, ..Sprt::default() };
        let mut evidence = Evidence::new(Rules::new(sprt, 1000));
        for record in records {
            evidence.add(record, record.order.identity.round.into());
        }
        evidence.summary
    }

    #[test]
    fn the_order_in_which_games_come_back_changes_nothing() {
        let mut rng = Rng::new(1);
        let mut records = games(1000, |round| (round, rng.below(10) < 3));
        let in_order = weigh([-10.0, 0.0], &records);
        assert_eq!((in_order.verdict, in_order.headline()), (Verdict::Fail, "regression"));
        // All the wins come back first, and some games come twice.
        records.sort_by_key(|record| Leg::of(record, 0).half_points == 0);
        records.extend_from_within(..50);
        assert_eq!(weigh([-10.0, 0.0], &records), in_order);
    }

    #[test]
    fn repeats_count_once_and_end_the_test() {
        let summary = weigh([-10.0, 0.0], &games(1000, |round| (round % 6, false)));
        assert_eq!((summary.verdict, summary.games), (Verdict::Undecided, 6));
        assert_eq!(summary.reason, Some(Reason::OutOfOpenings));
    }

    #[test]
    fn a_pair_that_is_an_earlier_one_cut_short_is_a_repeat() {
        let mut records = games(8, |_| (0, false));
        for (record, moves) in records.chunks_mut(2).zip(["a b c", "a b", "a b c d", "a x"]) {
            let search = SearchReport { score: Some(1), ..SearchReport::default() };
            for game in record {
                game.moves = moves.into();
                game.reports = vec![ReportedMove { ply: 0, seat: Seat(0), search: search.clone() }];
            }
        }
        let summary = weigh([-10.0, 0.0], &records);
        assert_eq!((summary.games, summary.repeats), (4, 4));
    }

    #[test]
    fn a_clear_loss_fails_at_once_and_a_clear_gain_waits_for_its_threshold() {
        let [lost, won] = [false, true].map(|won| weigh([-10.0, 0.0], &games(400, |it| (it, won))));
        assert_eq!((lost.headline(), lost.reason), ("regression", Some(Reason::ClearLoss)));
        assert_eq!((won.headline(), won.reason), ("better", Some(Reason::Threshold)));
        assert!(3 * lost.games < won.games, "{} and {}", lost.games, won.games);
    }

    #[test]
    fn identical_play_is_decided_as_zero_elo_under_either_kind_of_bounds() {
        let records = games(1000, |round| (round / 2, round % 2 == 0));
        for (bounds, headline) in [([-10.0, 0.0], "no worse"), ([0.0, 5.0], "no better")] {
            let summary = weigh(bounds, &records);
            assert_eq!((summary.reason, summary.games), (Some(Reason::IdenticalPlay), 200));
            assert_eq!((summary.headline(), summary.estimate.elo), (headline, 0.0));
        }
    }

    /// The verdict on a build that wins four games in five, given each build's forfeits.
    fn verdict_with_forfeits(new: &[FaultKind], old: &[FaultKind]) -> (&'static str, Reason) {
        let mut records = games(1000, |round| (round, round % 5 > 0));
        for (member, kinds) in [(NEW, new), (1 - NEW, old)] {
            let pairs = records.chunks_mut(2).skip(member.into()).step_by(2);
            for (pair, &kind) in pairs.zip(kinds) {
                pair[0].forfeits.push(Forfeit {
                    seat: Seat(member),
                    ply: 0,
                    fault: Fault { kind, detail: String::new() },
                    position: String::new(),
                    log: String::new(),
                });
            }
        }
        let summary = weigh([-10.0, 0.0], &records);
        (summary.headline(), summary.reason.unwrap())
    }

    #[test]
    fn a_stronger_build_fails_if_it_forfeits_where_the_old_one_does_not() {
        use FaultKind::{Crash, Timeout};
        let failed = ("regression", Reason::Forfeits);
        assert_eq!(verdict_with_forfeits(&[Crash], &[]), failed);
        assert_eq!(verdict_with_forfeits(&[Crash; 8], &[Crash]), failed);
        assert_eq!(verdict_with_forfeits(&[Crash; 2], &[Timeout]), failed);
        let passed = ("better", Reason::Threshold);
        assert_eq!(verdict_with_forfeits(&[], &[]), passed);
        assert_eq!(verdict_with_forfeits(&[Crash; 3], &[Crash; 2]), passed);
        assert_eq!(verdict_with_forfeits(&[Timeout], &[Crash; 5]), passed);
    }

    #[test]
    fn an_even_test_stops_undecided_at_its_cap() {
        let summary = weigh([-10.0, 0.0], &games(2000, |round| (round, round % 4 < 2)));
        assert_eq!((summary.reason, summary.games), (Some(Reason::MaxGames), 1000));
    }
}
