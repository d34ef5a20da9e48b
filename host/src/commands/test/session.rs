//! Playing a test's games until it ends.

use std::{
    collections::{BTreeMap, HashMap},
    time::{Duration, Instant},
};

use anyhow::Result;
use hotbout_arena::regression::{Evidence, Pairing, Reason, TestOrders};
use hotbout_formats::named;
use hotbout_players::Named;
use hotbout_referee::{HostError, Order, Record};
use hotbout_store::{GameId, Provenance, Store, StoredGame};

use super::outcome::TestOutcome;
use crate::cli::{
    logs::LogFile,
    pairs::PairSetup,
    terminal::{self, ProgressLine},
};

/// Where a test's games go.
pub enum GameSink<'a> {
    /// To a file, if any.
    Log(Option<LogFile>),
    Arena(&'a Store),
}

pub struct TestSession {
    /// The new agent and the old one.
    pub agents: [Named; 2],
    pub pairing: Pairing,
    pub evidence: Evidence,
    /// By pair, the start and the seed of a game whose twin an earlier run did not finish.
    pub half_played: HashMap<u32, (String, u64)>,
    /// The lost games that the summary names, or may yet name.
    losses: BTreeMap<GameId, StoredGame>,
}

impl TestSession {
    pub fn new(agents: [Named; 2], pairing: Pairing, evidence: Evidence) -> TestSession {
        let half_played = HashMap::new();
        TestSession { agents, pairing, evidence, half_played, losses: BTreeMap::new() }
    }

    pub fn play(
        mut self,
        setup: &PairSetup,
        mut sink: GameSink,
        max_time: Option<Duration>,
    ) -> Result<TestOutcome> {
        let started = Instant::now();
        let is_one_player = self.pairing.seats.new == self.pairing.seats.old;
        if !is_one_player {
            let _alarm = max_time.map(|time| setup.host.stop_after(time));
            self.play_games(setup, &mut sink)?;
        }
        if let GameSink::Log(Some(log)) = sink {
            log.close()?;
        }
        let mut summary = self.evidence.summary().clone();
        summary.end(match max_time {
            _ if is_one_player => Reason::SameBuild,
            Some(time) if started.elapsed() >= time => Reason::MaxTime,
            _ => Reason::Interrupted,
        });
        let lost_games =
            summary.lost_games.iter().filter_map(|id| self.losses.remove(id)).collect();
        let store = setup.host.arena.store()?;
        let provenances =
            [provenance(&self.agents[0], &store)?, provenance(&self.agents[1], &store)?];
        let TestSession { agents, pairing, .. } = self;
        Ok(TestOutcome { agents, provenances, pairing, summary, lost_games })
    }

    fn play_games(&mut self, setup: &PairSetup, sink: &mut GameSink) -> Result<()> {
        let mut pipeline = setup.pipeline(&self.pairing)?;
        let mut progress = ProgressLine::new(terminal::live_text());
        let mut missing = TestOrders::default();
        while self.evidence.summary().is_running() {
            let mut orders = std::iter::from_fn(|| {
                missing.next(&self.pairing, &self.evidence).map(|order| self.like_its_twin(order))
            });
            let record = match pipeline.next_record(&mut orders) {
                Ok(Some(record)) => record,
                Ok(None) | Err(HostError::Stopped) => break,
                Err(error) => return Err(error.into()),
            };
            let game = self.keep(record, sink)?;
            self.weigh(game);
            progress.show(0, || self.evidence.summary().figures());
        }
        Ok(())
    }

    fn like_its_twin(&self, order: Order) -> Order {
        match self.half_played.get(&(order.identity.round / 2)) {
            Some((start, seed)) => Order { start: Some(start.clone()), seed: *seed, ..order },
            None => order,
        }
    }

    fn keep(&self, record: Record, sink: &mut GameSink) -> Result<StoredGame> {
        match sink {
            GameSink::Log(log) => {
                let number = u64::from(record.order.identity.round) + 1;
                let game = named::among(number, &self.agents, record);
                log.as_mut().map(|log| log.add(&game)).transpose()?;
                Ok(game)
            }
            GameSink::Arena(store) => {
                let identity = &record.order.identity;
                store.add_games(std::slice::from_ref(&record))?;
                Ok(store.games_of(&identity.series, identity.round, 1)?.remove(0))
            }
        }
    }

    /// Adds a game to the evidence.
    pub fn weigh(&mut self, game: StoredGame) {
        let record = &game.record;
        if let Some(forfeit) = self.evidence.add(record, game.id) {
            let limit = record.order.terms_of(forfeit.seat).limit;
            let retry = forfeit.retry_command(&self.agents[0].given, &self.pairing.game, limit);
            let explanation = forfeit.explain(&format!("game {}", game.id), &retry);
            tracing::warn!("the new build forfeits, and the old one has not\n{explanation}");
        }
        if Pairing::half_points(record) == 0 {
            self.losses.insert(game.id, game);
        }
        let named = &self.evidence.summary().lost_games;
        let first_uncounted = 2 * self.evidence.next_pair();
        self.losses.retain(|id, game| {
            named.contains(id) || game.record.order.identity.round >= first_uncounted
        });
    }
}

/// What the arena knows of a build, or else what the build says of itself.
fn provenance(agent: &Named, store: &Store) -> Result<Provenance> {
    let engine = agent.build.recipe.introduction.as_ref().and_then(|it| it.name.clone());
    let stored = store.provenance_of_build(agent.build.id)?;
    Ok(stored.unwrap_or(Provenance { engine, ..Provenance::default() }))
}
