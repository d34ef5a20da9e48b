//! Sequential tests. The store keeps each one's summary without looking inside it.

use hotbout_referee::BuildId;
use rusqlite::{Params, Row};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{Contest, EntrantId, Store, codec, database::Result};

/// What a test's old build is to its agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Against {
    /// The last build that passed.
    Accepted,
    /// The best build so far.
    Best,
}

/// A test of one of an agent's builds against another.
#[derive(Clone, Debug, PartialEq)]
pub struct StoredTest<Summary> {
    /// Its number; [`Store::add_test`] gives it one.
    pub id: u32,
    /// The agent.
    pub agent: String,
    /// The game and its terms.
    pub contest: Contest,
    /// The build under test.
    pub new: (EntrantId, BuildId),
    /// The build that it is compared with.
    pub old: (EntrantId, BuildId),
    /// What the old build is to the agent.
    pub against: Against,
    /// The source of its openings and its games' seeds.
    pub seed: u64,
    /// Where it stands.
    pub summary: Summary,
    /// When it began, in milliseconds since 1970.
    pub started: i64,
    /// When it ended, if it has.
    pub finished: Option<i64>,
}

impl Store {
    /// Stores a new test, and numbers it.
    pub fn add_test<S: Serialize>(&self, test: &mut StoredTest<S>) -> Result<()> {
        let sql = "INSERT INTO tests VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id";
        let against = codec::json(&test.against);
        let summary = codec::json(&test.summary);
        let StoredTest { contest, new, old, seed, started, finished, .. } = &*test;
        let values = (contest.id, new.0, old.0, against, *seed as i64, summary, started, finished);
        test.id = self.db.query_row(sql, values, |row| row.get(0))?;
        Ok(())
    }

    /// Stores a test's summary, and its end.
    pub fn update_test<S: Serialize>(&self, test: &StoredTest<S>) -> Result<()> {
        let sql = "UPDATE tests SET summary = ?, finished = ? WHERE id = ?";
        let values = (codec::json(&test.summary), test.finished, test.id);
        self.db.prepare_cached(sql)?.execute(values)?;
        Ok(())
    }

    /// The test of this number.
    pub fn test<S: DeserializeOwned>(&self, id: u32) -> Result<Option<StoredTest<S>>> {
        Ok(self.tests_where("tests.id = ?", [id])?.pop())
    }

    /// The tests that have not ended, oldest first.
    pub fn running_tests<S: DeserializeOwned>(&self) -> Result<Vec<StoredTest<S>>> {
        self.tests_where("finished IS NULL", [])
    }

    /// Every test of an agent's builds, oldest first.
    pub fn tests_of_agent<S: DeserializeOwned>(&self, name: &str) -> Result<Vec<StoredTest<S>>> {
        self.tests_where("name = ?", [name])
    }

    /// Every test of the builds that play now, oldest first.
    pub fn tests_of_playing<S: DeserializeOwned>(&self) -> Result<Vec<StoredTest<S>>> {
        self.tests_where("candidate IN (SELECT playing FROM agents)", [])
    }

    /// Every test of one build, oldest first.
    pub fn tests_of_entrant<S: DeserializeOwned>(
        &self,
        id: EntrantId,
    ) -> Result<Vec<StoredTest<S>>> {
        self.tests_where("candidate = ?", [id])
    }

    fn tests_where<S: DeserializeOwned>(
        &self,
        condition: &str,
        values: impl Params,
    ) -> Result<Vec<StoredTest<S>>> {
        let mut query = self.db.prepare_cached(&format!(
            "SELECT tests.id, name, contest, game, terms, candidate, n.build, baseline, o.build,
                    against, seed, summary, started, finished
             FROM tests JOIN contests ON contests.id = contest
             JOIN entrants n ON n.id = candidate JOIN entrants o ON o.id = baseline
             JOIN agents ON agents.id = n.agent WHERE {condition} ORDER BY tests.id"
        ))?;
        Ok(query.query_map(values, read)?.collect::<rusqlite::Result<_>>()?)
    }
}

fn read<S: DeserializeOwned>(row: &Row) -> rusqlite::Result<StoredTest<S>> {
    let game = codec::game(row, 3)?;
    let terms = codec::from_json(row, 4)?;
    Ok(StoredTest {
        id: row.get(0)?,
        agent: row.get(1)?,
        contest: Contest { id: row.get(2)?, game, terms },
        new: (row.get(5)?, codec::parsed(row, 6)?),
        old: (row.get(7)?, codec::parsed(row, 8)?),
        against: codec::from_json(row, 9)?,
        seed: row.get::<_, i64>(10)? as u64,
        summary: codec::from_json(row, 11)?,
        started: row.get(12)?,
        finished: row.get(13)?,
    })
}
