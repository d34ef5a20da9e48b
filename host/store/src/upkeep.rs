//! Backups, and freeing space. Both are safe while the daemon runs.

use std::{collections::HashSet, path::Path};

use hotbout_referee::BuildId;

use crate::{Store, codec, database::Result};

impl Store {
    /// Writes the database, as it is at one moment, to a new file.
    pub fn back_up(&self, to: &Path) -> Result<()> {
        self.db.execute("VACUUM INTO ?", [to.to_string_lossy()])?;
        Ok(())
    }

    /// The builds that must stay: each agent's playing one and its `spare` latest others, any that
    /// arrived since `since`, and any that never arrived through the drop folder.
    pub fn builds_to_keep(&self, spare: usize, since: i64) -> Result<HashSet<BuildId>> {
        let sql = "
            SELECT build FROM (
                SELECT entrants.id, build, max(time) AS arrived,
                       row_number() OVER (PARTITION BY agent ORDER BY max(arrivals.id) DESC) AS age
                FROM entrants LEFT JOIN arrivals ON entrant = entrants.id GROUP BY entrants.id)
            WHERE age <= ?1 + 1 OR arrived IS NULL OR arrived >= ?2 OR id IN (SELECT playing FROM agents)";
        let mut query = self.db.prepare(sql)?;
        Ok(query
            .query_map((spare, since), |row| codec::parsed(row, 0))?
            .collect::<rusqlite::Result<_>>()?)
    }

    /// Removes agents' output from the games that ended before a time, and says how many logs that was.
    pub fn remove_logs(&self, before: i64) -> Result<usize> {
        let Some(path) = self.db.path().filter(|path| !path.is_empty()) else { return Ok(0) };
        let db = crate::database::connect(Path::new(path))?;
        // In small steps, so that the daemon never waits long to write.
        let sql = "DELETE FROM logs WHERE rowid IN (SELECT logs.rowid FROM logs
                   JOIN games ON games.id = game WHERE finished < ? LIMIT 2000)";
        let mut removed = 0;
        while let count @ 1.. = db.execute(sql, [before])? {
            removed += count;
        }
        Ok(removed)
    }
}
