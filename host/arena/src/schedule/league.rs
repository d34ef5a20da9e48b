//! One game's league: everyone meets everyone, at tables of any number of seats.

use std::collections::{BTreeSet, HashMap, HashSet};

use hotbout_referee::{BuildId, Identity, Order, Record, Series, seed};
use hotbout_rules::{GameSpec, Rng};
use hotbout_runner::{openings::OpeningCache, seating};
use hotbout_stats::Crosstable;
use hotbout_store::{Agent, Contest, ContestId, EntrantId, Store, StoreError};

use super::Lane;

/// The purpose of a league's orders.
pub const PURPOSE: &str = "league";
/// The games against each opponent that give a new build its first rank.
const INTRODUCTION: u32 = 2;
/// The games that a seat which plays alone has in a row.
const SOLO_BLOCK: u32 = 16;

/// A member is an index into `entrants`. A pair belongs to its newer, higher member.
pub struct LeagueSchedule {
    contest: Contest,
    game: GameSpec,
    seed: u64,
    /// In rising order.
    entrants: Vec<EntrantId>,
    builds: Vec<BuildId>,
    /// For each lane, the meetings after which a pair has no more work in it.
    targets: [u32; 2],
    /// For each member and each older one, their games so far, stored or ordered.
    met: Vec<Vec<u32>>,
    /// For each lane and member, how many of the member's pairs have work.
    open: [Vec<usize>; 2],
    results: Crosstable,
    next_rounds: HashMap<Vec<EntrantId>, u32>,
    /// Games that were ordered once and never stored.
    missing: Vec<(Vec<EntrantId>, u32)>,
}

impl LeagueSchedule {
    pub fn new(
        contest: Contest,
        game: GameSpec,
        agents: &[Agent],
        benched: &HashSet<BuildId>,
        games_per_pair: u32,
        seed: u64,
    ) -> LeagueSchedule {
        let mut members: Vec<_> = (agents.iter().filter_map(|agent| agent.playing.as_ref()))
            .filter(|entrant| entrant.plays(&contest.game) && !benched.contains(&entrant.build))
            .map(|entrant| (entrant.id, entrant.build))
            .collect();
        members.sort();
        let size = members.len();
        let full = if games_per_pair == 0 { u32::MAX } else { games_per_pair };
        let (entrants, builds) = members.into_iter().unzip();
        LeagueSchedule {
            seed: seed::derive(seed, contest.game.as_str(), 0),
            contest,
            game,
            entrants,
            builds,
            targets: [INTRODUCTION.min(full), full],
            met: (0..size).map(|older| vec![0; older]).collect(),
            open: [(0..size).collect(), vec![0; size]],
            results: Crosstable::new(size),
            next_rounds: HashMap::new(),
            missing: Vec::new(),
        }
    }

    pub fn contest_id(&self) -> ContestId {
        self.contest.id
    }

    /// Counts the games that are stored or in flight, and finds those that were lost between.
    pub fn resume<'a>(
        &mut self,
        store: &Store,
        in_flight: impl Iterator<Item = &'a Identity>,
    ) -> Result<(), StoreError> {
        let mut missing = BTreeSet::new();
        let seats = self.game.seats() as u32;
        store.each_series(self.contest.id, PURPOSE, &self.entrants.clone(), |progress| {
            let members = self.members(&progress.lineup).expect("the store gives only these");
            self.results.add_tally(&members, &progress.tally);
            missing.extend(
                store
                    .missing_rounds(&progress)?
                    .into_iter()
                    .map(|round| (progress.lineup.clone(), round)),
            );
            self.next_rounds.insert(progress.lineup, progress.next_round);
            Ok(())
        })?;
        let ours = |game: &&Identity| {
            self.owns(&game.series) && self.members(&game.series.lineup).is_some()
        };
        for Identity { series, round } in in_flight.filter(ours).collect::<BTreeSet<_>>() {
            let next = self.next_rounds.entry(series.lineup.clone()).or_default();
            missing.extend((*next..*round).map(|round| (series.lineup.clone(), round)));
            missing.remove(&(series.lineup.clone(), *round));
            *next = (*next).max(round + 1);
        }
        let mut next_rounds = std::mem::take(&mut self.next_rounds);
        for (lineup, next) in &mut next_rounds {
            let whole = if seats > 2 { next.next_multiple_of(seats) } else { *next };
            missing.extend((*next..whole).map(|round| (lineup.clone(), round)));
            *next = whole;
            self.meet(&self.members(lineup).expect("it was checked"), whole);
        }
        self.next_rounds = next_rounds;
        self.missing = missing.into_iter().collect();
        Ok(())
    }

    /// Some games of one lineup, so that its processes serve for more than one.
    pub fn next_block(
        &mut self,
        lane: Lane,
        lottery: &mut Rng,
        openings: &mut OpeningCache,
    ) -> Option<Vec<Order>> {
        if lane == Lane::Introduction && !self.missing.is_empty() {
            let missing = std::mem::take(&mut self.missing);
            let order = |(lineup, round)| self.order(lineup, round, openings);
            return Some(missing.into_iter().map(order).collect());
        }
        if self.game.seats() == 1 {
            return self.next_solo_block(lane, openings);
        }
        let (newer, older) = self.pick_pair(lane, lottery)?;
        let met = self.met[newer][older];
        let seats = self.game.seats();
        let games = match seats {
            2 => (self.targets[lane as usize] - met).min(met.clamp(8, 64).next_multiple_of(2)),
            _ => seats as u32,
        };
        let members = self.fill_table(vec![older, newer], lottery);
        self.meet(&members, games);
        let lineup: Vec<EntrantId> = members.iter().map(|&member| self.entrants[member]).collect();
        let next = self.next_rounds.entry(lineup.clone()).or_default();
        let first = std::mem::replace(next, *next + games);
        Some(
            (first..first + games)
                .map(|round| self.order(lineup.clone(), round, openings))
                .collect(),
        )
    }

    /// In a game of one seat, some games of whoever has had the fewest.
    fn next_solo_block(&mut self, lane: Lane, openings: &mut OpeningCache) -> Option<Vec<Order>> {
        let played =
            |entrant: EntrantId| self.next_rounds.get(&[entrant][..]).copied().unwrap_or(0);
        let (first, entrant) = self.entrants.iter().map(|&it| (played(it), it)).min()?;
        let end = self.targets[lane as usize].min(first.saturating_add(SOLO_BLOCK));
        if first >= end {
            return None;
        }
        self.next_rounds.insert(vec![entrant], end);
        Some((first..end).map(|round| self.order(vec![entrant], round, openings)).collect())
    }

    /// Notes the result of a game, if it is this league's.
    pub fn note(&mut self, record: &Record) {
        let series = &record.order.identity.series;
        if let Some(members) = self.members(&series.lineup).filter(|_| self.owns(series)) {
            let mut tally = hotbout_stats::Tally::new(members.len());
            tally.add_game(&record.order.members, &record.scores, &record.places);
            self.results.add_tally(&members, &tally);
        }
    }

    /// Draws a member by its open pairs, so that each pair has the same claim however often its
    /// agent changes, and then takes that member's pair whose next game would tell most.
    fn pick_pair(&self, lane: Lane, lottery: &mut Rng) -> Option<(usize, usize)> {
        let open = &self.open[lane as usize];
        let mut ticket = lottery.below(open.iter().sum());
        let newer = open
            .iter()
            .position(|&pairs| ticket.checked_sub(pairs).map(|rest| ticket = rest).is_none())?;
        let worth = |&older: &usize| {
            let share = (self.results.points(newer, older) + 1.0)
                / (self.results.games(newer, older) + 2.0);
            share * (1.0 - share) / f64::from(self.met[newer][older] + 1)
        };
        let pairs = (0..newer).filter(|&older| self.lane_of(self.met[newer][older]) == Some(lane));
        Some((newer, pairs.max_by(|a, b| worth(a).total_cmp(&worth(b)))?))
    }

    /// Gives each other seat to whoever has met the table least. A member takes a second seat only
    /// when all have one.
    fn fill_table(&self, mut table: Vec<usize>, lottery: &mut Rng) -> Vec<usize> {
        while table.len() < self.game.seats() {
            let familiarity = |&member: &usize| {
                let others = table.iter().filter(|&&other| other != member);
                let meetings: u64 = others
                    .map(|&other| u64::from(self.met[member.max(other)][member.min(other)]))
                    .sum();
                let seated = table.iter().filter(|&&other| other == member).count();
                (seated, if seated == 0 { meetings } else { 0 }, lottery.bits())
            };
            table.extend((0..self.entrants.len()).min_by_key(familiarity));
        }
        table.sort();
        table
    }

    /// Counts games for each two different members of a sorted table.
    fn meet(&mut self, table: &[usize], games: u32) {
        let mut table = table.to_vec();
        table.dedup();
        for (at, &newer) in table.iter().enumerate() {
            for &older in &table[..at] {
                let met = self.met[newer][older];
                self.met[newer][older] = met.saturating_add(games);
                self.lane_of(met).inspect(|&lane| self.open[lane as usize][newer] -= 1);
                self.lane_of(met.saturating_add(games))
                    .inspect(|&lane| self.open[lane as usize][newer] += 1);
            }
        }
    }

    fn lane_of(&self, met: u32) -> Option<Lane> {
        [Lane::Introduction, Lane::Filling]
            .into_iter()
            .find(|&lane| met < self.targets[lane as usize])
    }

    fn owns(&self, series: &Series) -> bool {
        series.contest == self.contest.id && series.purpose == PURPOSE
    }

    fn members(&self, lineup: &[EntrantId]) -> Option<Vec<usize>> {
        lineup.iter().map(|entrant| self.entrants.binary_search(entrant).ok()).collect()
    }

    /// The games of one rotation of the seats share their opening, deal and dice.
    fn order(&self, lineup: Vec<EntrantId>, round: u32, openings: &mut OpeningCache) -> Order {
        let rotation = round / lineup.len() as u32;
        let table = self.members(&lineup).expect("a lineup has only members");
        // Seats that play alone all get the same deals.
        let seed = lineup
            .iter()
            .filter(|_| lineup.len() > 1)
            .fold(self.seed, |seed, &entrant| seed::derive(seed, "entrant", entrant.into()));
        let members = seating(seed, lineup.len(), round);
        let series = Series { contest: self.contest.id, purpose: PURPOSE.into(), lineup };
        Order {
            identity: Identity { series, round },
            game: self.contest.game.clone(),
            start: openings.get(&self.game, rotation),
            seed: seed::derive(seed, "rotation", rotation.into()),
            terms: self.contest.terms,
            seats: members
                .iter()
                .map(|&member| self.builds[table[usize::from(member)]].into())
                .collect(),
            members,
        }
    }
}
