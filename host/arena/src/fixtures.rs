//! An arena's database for unit tests, with agents that are never run.

use hotbout_players::{Bundled, BundledAgent};
use hotbout_referee::{BuildId, Order, Record};
use hotbout_store::{Agent, Entrant, Entry, Store};
use tempfile::TempDir;

use crate::{Event, Settings, regression::StoredTests};

const fn never_run(name: &'static str) -> BundledAgent {
    BundledAgent {
        name,
        revision: 1,
        table: || unreachable!("no unit test runs an agent"),
        general: None,
    }
}

pub static BUNDLED: Bundled = Bundled {
    agents: &[never_run("random"), never_run("greedy"), never_run("level1")],
    puzzles: &[],
};

pub struct StoredArena {
    pub store: Store,
    pub settings: Settings,
    _folder: TempDir,
}

impl StoredArena {
    /// An arena whose league plays one game.
    pub fn new(game: &str) -> StoredArena {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(folder.path()).unwrap();
        let settings = Settings { games: vec![game.parse().unwrap()], ..Settings::default() };
        let game = &settings.games[0];
        let contest = store.contest(game.full_name(), game.revision(), settings.terms(game));
        store.set_league(&[contest.unwrap()]).unwrap();
        StoredArena { store, settings, _folder: folder }
    }

    /// Makes the build of this number an agent's, and opens the test that the daemon would.
    pub fn accept(&self, name: &str, build: u8) {
        let build = BuildId([build; 32]);
        let id = self.store.entrant(name, build).unwrap();
        let entries = vec![Entry { game: self.settings.games[0].to_string(), refusal: None }];
        let playing = Some(Entrant { id, build, arrived: 0, entries });
        self.store.save_agent(&Agent { name: name.into(), playing, ..Agent::default() }).unwrap();
        let mut events = vec![Event::Accepted { agent: name.into(), build, games: Vec::new() }];
        self.stored_tests(&mut events).review().unwrap();
    }

    pub fn stored_tests<'a>(&'a self, events: &'a mut Vec<Event>) -> StoredTests<'a> {
        StoredTests { store: &self.store, settings: &self.settings, seed: 1, events }
    }
}

/// A game, unlike any other, that the lineup's member `winner` wins.
pub fn won_by(winner: u8, order: Order) -> Record {
    let places: Vec<u8> = order.members.iter().map(|&member| u8::from(member != winner)).collect();
    let scores = places.iter().map(|&place| i32::from(place == 0)).collect();
    let moves = order.identity.round.to_string();
    Record { moves, scores, places, ..Record::blank(order, String::new()) }
}
