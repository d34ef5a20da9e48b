//! What to play next.

mod league;
#[cfg(test)]
mod tests;

use std::{
    collections::{HashSet, VecDeque},
    time::Duration,
};

use hotbout_referee::{BuildId, Identity, Order, Record};
use hotbout_rules::Rng;
use hotbout_runner::openings::OpeningCache;
use hotbout_store::{ContestId, Store, StoreError};

use self::league::LeagueSchedule;
pub use self::league::PURPOSE as LEAGUE;

/// How long introductions may keep all other league games waiting. Past this they share the time
/// equally, so that one agent that never stops changing cannot starve the rest.
const HEAD_START: Duration = Duration::from_secs(20);

/// A kind of work, with its own claim on the jobs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    /// A new build's first games against each opponent.
    Introduction,
    /// The rest of a pair's games.
    Filling,
}

/// The plan for the whole league.
pub struct Scheduler {
    seed: u64,
    leagues: Vec<LeagueSchedule>,
    openings: OpeningCache,
    /// The rest of each lane's current block of games.
    blocks: [VecDeque<Order>; 2],
    /// How much more of the jobs' time introductions have had than filling.
    lead: Duration,
    lottery: Rng,
}

impl Scheduler {
    pub fn new(seed: u64) -> Scheduler {
        Scheduler {
            seed,
            leagues: Vec::new(),
            openings: OpeningCache::new(seed),
            blocks: Default::default(),
            lead: Duration::ZERO,
            lottery: Rng::new(seed),
        }
    }

    /// Plans afresh from the stored games and those in flight, leaving out the `benched` builds.
    pub fn plan<'a>(
        &mut self,
        store: &Store,
        games_per_pair: u32,
        in_flight: impl Iterator<Item = &'a Identity> + Clone,
        benched: &HashSet<BuildId>,
    ) -> Result<(), StoreError> {
        self.leagues.clear();
        self.blocks = Default::default();
        let agents = store.agents()?;
        for contest in store.league()? {
            let game = hotbout_games::open(&contest.game)?;
            let mut league =
                LeagueSchedule::new(contest, game, &agents, benched, games_per_pair, self.seed);
            league.resume(store, in_flight.clone())?;
            self.leagues.push(league);
        }
        Ok(())
    }

    /// Takes some contests out of the plan.
    pub fn leave_out(&mut self, contests: &HashSet<ContestId>) {
        self.leagues.retain(|league| !contests.contains(&league.contest_id()));
    }

    /// The next game, if any is left.
    pub fn next(&mut self) -> Option<(Order, Lane)> {
        let lanes = if self.lead > HEAD_START {
            [Lane::Filling, Lane::Introduction]
        } else {
            [Lane::Introduction, Lane::Filling]
        };
        lanes.into_iter().find_map(|lane| Some((self.next_in(lane)?, lane)))
    }

    fn next_in(&mut self, lane: Lane) -> Option<Order> {
        let block = &mut self.blocks[lane as usize];
        if block.is_empty() {
            let first = self.lottery.below(self.leagues.len());
            let (later, sooner) = self.leagues.split_at_mut(first);
            let mut leagues = sooner.iter_mut().chain(later);
            let next_block = |league: &mut LeagueSchedule| {
                league.next_block(lane, &mut self.lottery, &mut self.openings)
            };
            block.extend(leagues.find_map(next_block)?);
        }
        block.pop_front()
    }

    /// Notes a finished game.
    pub fn note(&mut self, record: &Record, lane: Lane, wall: Duration) {
        self.lead = match lane {
            Lane::Introduction => (self.lead + wall).min(2 * HEAD_START),
            Lane::Filling => self.lead.saturating_sub(wall),
        };
        self.leagues.iter_mut().for_each(|league| league.note(record));
    }
}
