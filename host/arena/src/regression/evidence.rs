//! Weighing a test's games.

use std::{
    collections::{BTreeMap, HashSet},
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
};

use hotbout_referee::{Effort, Forfeit, Record, Series};
use hotbout_stats::Counts;
use hotbout_store::{Store, StoreError};

use super::{Pairing, Reason, Rules, Sides, Summary, pairing::NEW};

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
#[derive(Clone, Copy)]
struct Leg {
    number: u64,
    /// The new build's: 0 for a loss, 1 for a draw and 2 for a win.
    half_points: usize,
    solo_score: Option<i32>,
    /// A hash of the start, the moves and the places.
    fingerprint: u64,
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
    seen: HashSet<[u64; 2]>,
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
            seen: HashSet::new(),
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

    /// Adds a game of a [`Pairing`](super::Pairing), which people will know by `number`. If the
    /// game gets the new build flagged, its forfeit is returned.
    pub fn add<'a>(&mut self, record: &'a Record, number: u64) -> Option<&'a Forfeit> {
        let round = record.order.identity.round;
        if self.has(round) || !self.summary.is_running() {
            return None;
        }
        let flagged = self.count_forfeits(record, number);
        self.waiting.insert(round, Leg::of(record, number));
        while self.summary.is_running() {
            let rounds = [self.next_round, self.next_round + 1];
            let [Some(&first), Some(&second)] = rounds.map(|round| self.waiting.get(&round)) else {
                break;
            };
            self.waiting = self.waiting.split_off(&(self.next_round + 2));
            self.next_round += 2;
            self.count_pair([first, second]);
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
        if let [Some(new), Some(old)] = legs.map(|leg| leg.solo_score) {
            legs =
                legs.map(|leg| Leg { half_points: (new.cmp(&old) as isize + 1) as usize, ..leg });
        }
        let [first, second] = legs;
        if !self.seen.insert([first.fingerprint, second.fingerprint]) {
            summary.repeats += 2;
            self.repeats_in_a_row += 1;
            return;
        }
        self.repeats_in_a_row = 0;
        let forfeited = [0, 1].map(|side| first.forfeited[side] || second.forfeited[side]);
        self.spoilt += u32::from(forfeited == [true; 2]);
        self.identical &= first.fingerprint == second.fingerprint;
        let half_points = first.half_points + second.half_points;
        summary.pairs[half_points] += 1;
        summary.games += 2;
        for leg in legs {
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
        summary.llr = summary.rules.sprt.llr(&counts);
        summary.estimate = counts.estimate();
    }

    fn reason_to_end(&self) -> Option<Reason> {
        let Summary { rules, games, llr, forfeits, .. } = &self.summary;
        let pairs = games / 2;
        let stale = self.repeats_in_a_row >= STALE_AFTER;
        let capped = self.next_round >= rules.max_games / 2 * 2;
        if self.next_round < rules.min_games && !capped && !stale {
            return None;
        }
        let decided = rules.sprt.passes(*llr).is_some();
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
            Some(Reason::Threshold)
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
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        Leg {
            number,
            half_points: Pairing::half_points(record),
            solo_score: Pairing::solo_score(record),
            fingerprint: hasher.hash_one((&record.start, &record.moves, &record.places)),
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
    use hotbout_referee::{BuildId, Fault, FaultKind, Terms};
    use hotbout_rules::{GameSpec, Limit, Rng, Seat};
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
