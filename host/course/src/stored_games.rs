//! The games in a course's own database, and the orders for those that it lacks.

use std::collections::HashMap;

use hotbout_referee::{Order, Record, Series};
use hotbout_store::{ContestId, GameFilter, Store, StoreError};

use crate::{
    League, Manifest, NamedBuild,
    fixtures::{Fixture, GameKey, Ledger, Phase},
    results::Results,
};

pub struct CourseGames {
    contest: ContestId,
    /// Every stored game, whether or not the course still calls for it.
    stored: HashMap<GameKey, Record>,
    ledger: Ledger,
    /// The fixtures that each order in flight settles.
    awaited: HashMap<GameKey, Vec<Fixture>>,
}

impl CourseGames {
    /// Reads the stored games, and enters each that the manifest is known to call for.
    pub fn read(store: &Store, manifest: &Manifest) -> Result<CourseGames, StoreError> {
        let contest =
            store.contest(manifest.game.full_name(), manifest.revision, manifest.terms)?.id;
        let mut stored = HashMap::new();
        for game in store.games(&GameFilter::default(), u32::MAX as usize)? {
            if game.record.order.identity.series.contest == contest {
                stored.insert(GameKey::of(&game.record.order, manifest.seeding), game.record);
            }
        }
        let mut games =
            CourseGames { contest, stored, ledger: Ledger::new(), awaited: HashMap::new() };
        for stage in manifest.stages() {
            games.recall(manifest, stage);
        }
        Ok(games)
    }

    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    /// How many league games are stored.
    pub fn stored_in_leagues(&self, manifest: &Manifest) -> usize {
        let purposes = League::PLAYING.map(|league| manifest.purpose(Phase::League(league)));
        self.stored.keys().filter(|key| purposes.iter().any(|it| it == key.purpose())).count()
    }

    /// The orders for the games of a stage that are known and not stored; none once it is over.
    pub fn next_orders(
        &mut self,
        store: &Store,
        manifest: &Manifest,
        stage: Phase,
    ) -> Result<Option<Vec<Order>>, StoreError> {
        let mut orders = Vec::new();
        let due = self.recall(manifest, stage);
        for meeting in due.chunk_by(|one, next| one.lineup == next.lineup) {
            let entrant = |player: &NamedBuild| store.entrant(&player.name, player.build);
            let lineup = meeting[0].lineup.iter().map(entrant).collect::<Result<_, _>>()?;
            let series = Series { contest: self.contest, purpose: manifest.purpose(stage), lineup };
            for fixture in meeting {
                let order = fixture.order(manifest, series.clone());
                let sharers =
                    self.awaited.entry(GameKey::of(&order, manifest.seeding)).or_default();
                if sharers.is_empty() {
                    orders.push(order);
                }
                sharers.push(fixture.clone());
            }
        }
        Ok(Some(orders).filter(|orders| !orders.is_empty()))
    }

    /// Stores the game of one of those orders, and gives how many fixtures it settles.
    pub fn add(
        &mut self,
        store: &Store,
        manifest: &Manifest,
        record: Record,
    ) -> Result<usize, StoreError> {
        store.add_games(std::slice::from_ref(&record))?;
        let key = GameKey::of(&record.order, manifest.seeding);
        let fixtures = self.awaited.remove(&key).expect("each order has its fixtures");
        let settled = fixtures.len();
        self.ledger.extend(fixtures.into_iter().map(|fixture| (fixture, record.clone())));
        self.stored.insert(key, record);
        Ok(settled)
    }

    /// Enters a stage's stored games in the ledger, round by round, and gives the rest.
    fn recall(&mut self, manifest: &Manifest, stage: Phase) -> Vec<Fixture> {
        let series = Series { purpose: manifest.purpose(stage), ..Series::default() };
        loop {
            let unplayed = Results::new(manifest, &self.ledger).unplayed(stage);
            let mut due = Vec::new();
            for fixture in &unplayed {
                let key = GameKey::of(&fixture.order(manifest, series.clone()), manifest.seeding);
                match self.stored.get(&key) {
                    Some(record) => _ = self.ledger.insert(fixture.clone(), record.clone()),
                    None => due.push(fixture.clone()),
                }
            }
            if unplayed.is_empty() || !due.is_empty() {
                return due;
            }
        }
    }
}
