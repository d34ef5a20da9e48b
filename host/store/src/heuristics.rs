//! What the judge found out about each heuristic.

use hotbout_referee::BuildId;
use serde::{Serialize, de::DeserializeOwned};

use crate::{Store, codec, database::Result};

impl Store {
    /// Stores a build's verdict under one revision of a puzzle's judge, in place of any earlier.
    pub fn save_heuristic(
        &self,
        build: BuildId,
        (puzzle, revision): (&str, u32),
        verdict: &impl Serialize,
    ) -> Result<()> {
        let row = (build.to_string(), puzzle, revision, codec::json(verdict));
        self.db.execute("INSERT OR REPLACE INTO heuristics VALUES (?, ?, ?, ?)", row)?;
        Ok(())
    }

    /// The name, build and verdict of each agent whose current build has been judged so.
    pub fn heuristics<V: DeserializeOwned>(
        &self,
        puzzle_and_revision: (&str, u32),
    ) -> Result<Vec<(String, BuildId, V)>> {
        let sql = "SELECT name, build, verdict FROM agents JOIN entrants ON entrants.id = playing
                   JOIN heuristics USING (build) WHERE puzzle = ? AND revision = ? ORDER BY name";
        let mut query = self.db.prepare_cached(sql)?;
        let rows = query.query_map(puzzle_and_revision, |row| {
            Ok((row.get(0)?, codec::parsed(row, 1)?, codec::from_json(row, 2)?))
        })?;
        Ok(rows.collect::<rusqlite::Result<_>>()?)
    }
}
