//! The files that were refused, so that a course can say what a team handed in last.

use crate::{Store, database::Result};

/// How many of an agent's rejections are kept, so that no team can fill the disk with them.
const KEPT: usize = 1000;

/// A file that was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rejection {
    /// When it arrived, in milliseconds since 1970.
    pub arrived: i64,
    /// The whole message, safe for a terminal.
    pub reason: String,
    /// When a good file next arrived, if one has.
    pub mended: Option<i64>,
}

impl Store {
    /// Notes a rejection for an agent that is stored.
    pub fn add_rejection(&self, name: &str, arrived: i64, reason: &str) -> Result<()> {
        let insert = "INSERT INTO rejections (agent, time, reason)
                      SELECT id, ?, ? FROM agents WHERE name = ?";
        self.db.execute(insert, (arrived, reason, name))?;
        let trim = "DELETE FROM rejections WHERE id IN (
                        SELECT rejections.id FROM rejections JOIN agents ON agents.id = agent
                        WHERE name = ? ORDER BY rejections.id DESC LIMIT -1 OFFSET ?)";
        self.db.execute(trim, (name, KEPT))?;
        Ok(())
    }

    /// Notes that a good file of an agent has arrived.
    pub fn mend_rejections(&self, name: &str, arrived: i64) -> Result<()> {
        let sql = "UPDATE rejections SET mended = ?
                   WHERE mended IS NULL AND agent = (SELECT id FROM agents WHERE name = ?)";
        self.db.execute(sql, (arrived, name))?;
        Ok(())
    }

    /// An agent's refused files, oldest first.
    pub fn rejections(&self, name: &str) -> Result<Vec<Rejection>> {
        let sql = "SELECT time, reason, mended FROM rejections JOIN agents ON agents.id = agent
                   WHERE name = ? ORDER BY rejections.id";
        let mut query = self.db.prepare_cached(sql)?;
        let rows = query.query_map([name], |row| {
            Ok(Rejection { arrived: row.get(0)?, reason: row.get(1)?, mended: row.get(2)? })
        })?;
        Ok(rows.collect::<rusqlite::Result<_>>()?)
    }
}
