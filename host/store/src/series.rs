//! How far each series has come. Standings and the scheduler read this, and never the games.

use hotbout_referee::Series;
use hotbout_stats::Tally;
use rusqlite::{OptionalExtension, Row};

use crate::{ContestId, EntrantId, Store, codec, database::Result};

/// The stored games of one series, summed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    pub(crate) id: i64,
    /// The members.
    pub lineup: Vec<EntrantId>,
    /// One more than the highest round stored.
    pub next_round: u32,
    /// The results.
    pub tally: Tally,
}

const SERIES: &str = "SELECT id, lineup, next_round, tally FROM series
                      WHERE contest = ? AND purpose = ? AND newest = ?";

fn read(row: &Row) -> rusqlite::Result<Progress> {
    let lineup = codec::from_spaced(row, 1)?;
    let tally = codec::from_packed(row, 3)?;
    Ok(Progress { id: row.get(0)?, lineup, next_round: row.get(2)?, tally })
}

fn key(series: &Series) -> (u32, &str, Option<&u32>, String) {
    (series.contest, &series.purpose, series.lineup.iter().max(), codec::spaced(&series.lineup))
}

impl Store {
    /// Visits each series whose members are all among `entrants`, which are in rising order.
    pub fn each_series(
        &self,
        contest: ContestId,
        purpose: &str,
        entrants: &[EntrantId],
        mut visit: impl FnMut(Progress) -> Result<()>,
    ) -> Result<()> {
        // Going by the newest member passes over nearly all series of builds that are gone.
        let mut query = self.db.prepare_cached(SERIES)?;
        for newest in entrants {
            for progress in query.query_map((contest, purpose, newest), read)? {
                let progress = progress?;
                if progress.lineup.iter().all(|member| entrants.binary_search(member).is_ok()) {
                    visit(progress)?;
                }
            }
        }
        Ok(())
    }

    /// One series, if it has any games.
    pub fn progress(&self, series: &Series) -> Result<Option<Progress>> {
        let mut query = self.db.prepare_cached(&format!("{SERIES} AND lineup = ?"))?;
        Ok(query.query_row(key(series), read).optional()?)
    }

    /// The rounds below a series' next that have no game: they were in flight at a stop.
    pub fn missing_rounds(&self, progress: &Progress) -> Result<Vec<u32>> {
        if progress.tally.games() == u64::from(progress.next_round) {
            return Ok(Vec::new());
        }
        let mut query =
            self.db.prepare_cached("SELECT round FROM games WHERE series = ? ORDER BY round")?;
        let mut missing = Vec::new();
        let mut next = 0;
        for round in query.query_map([progress.id], |row| row.get::<_, u32>(0))? {
            let round = round?;
            missing.extend(next..round);
            next = round + 1;
        }
        Ok(missing)
    }

    pub(crate) fn open_series(&self, series: &Series) -> Result<Progress> {
        if let Some(progress) = self.progress(series)? {
            return Ok(progress);
        }
        let sql = "INSERT INTO series (contest, purpose, newest, lineup, next_round, tally)
                   VALUES (?, ?, ?, ?, 0, x'')";
        let id = self.db.prepare_cached(sql)?.insert(key(series))?;
        let tally = Tally::new(series.lineup.len());
        Ok(Progress { id, lineup: series.lineup.clone(), next_round: 0, tally })
    }

    pub(crate) fn save_series(&self, progress: &Progress) -> Result<()> {
        let mut update =
            self.db.prepare_cached("UPDATE series SET next_round = ?, tally = ? WHERE id = ?")?;
        update.execute((progress.next_round, codec::packed(&progress.tally), progress.id))?;
        Ok(())
    }
}
