//! Which stored games repeat an earlier one of their series.

use hotbout_referee::{Fingerprint, Series};
use hotbout_stats::Tally;
use rusqlite::{Connection, Result};

use crate::codec;

/// Notes a game of a series, and says whether the series has had its like before.
pub fn note_game(db: &Connection, series: i64, fingerprint: Fingerprint) -> Result<bool> {
    let mut insert = db.prepare_cached("INSERT OR IGNORE INTO fingerprints VALUES (?, ?)")?;
    Ok(insert.execute((series, fingerprint.0))? == 0)
}

/// Notes every game of a database that has no fingerprints yet, and marks its repeats.
pub fn mark_all(db: &Connection) -> Result<()> {
    let mut query = db.prepare("SELECT id FROM series")?;
    let ids: Vec<i64> = query.query_map([], |row| row.get(0))?.collect::<Result<_>>()?;
    ids.into_iter().try_for_each(|id| mark_series(db, id))
}

fn mark_series(db: &Connection, id: i64) -> Result<()> {
    let mut query = db.prepare_cached("SELECT lineup, tally FROM series WHERE id = ?")?;
    let (lineup, mut tally): (Vec<u32>, Tally) = query
        .query_row([id], |row| Ok((codec::from_spaced(row, 0)?, codec::from_packed(row, 1)?)))?;
    let series = Series { lineup, ..Series::default() };

    let sql = "SELECT members, start, moves, places FROM games WHERE series = ?";
    let mut query = db.prepare_cached(sql)?;
    let mut games = query.query([id])?;
    while let Some(game) = games.next()? {
        let members: Vec<u8> = codec::from_spaced(game, 0)?;
        let start: String = game.get(1)?;
        let moves: String = game.get(2)?;
        let places: Vec<u8> = codec::from_spaced(game, 3)?;
        let fingerprint = Fingerprint::new(&series.entrants(&members), &start, &moves, &places);
        if note_game(db, id, fingerprint)? {
            tally.mark_repeat(&members, &places);
        }
    }

    let mut update = db.prepare_cached("UPDATE series SET tally = ? WHERE id = ?")?;
    update.execute((codec::packed(&tally), id))?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::schema::{MIGRATIONS, migrate};

    #[test]
    fn an_upgrade_finds_the_repeats_among_the_stored_games() {
        let mut db = Connection::open_in_memory().unwrap();
        db.pragma_update(None, "foreign_keys", "OFF").unwrap();
        migrate(&mut db, &MIGRATIONS[..1]).unwrap();
        let games =
            [("0 1", "a b"), ("1 0", "a b"), ("0 1", "a b"), ("0 1", "a c"), ("1 0", "a b")];
        for (round, (members, moves)) in games.into_iter().enumerate() {
            let sql = "INSERT INTO games VALUES
                       (NULL, 1, ?, ?, 0, 0, 'start', ?, x'', '1 0', '0 1', 'line', NULL, NULL, 0)";
            db.execute(sql, (round, members, moves)).unwrap();
        }
        let sql = "INSERT INTO series VALUES (1, 1, 'league', 8, '7 8', 5, ?)";
        db.execute(sql, [codec::packed(&Tally::new(2))]).unwrap();

        migrate(&mut db, MIGRATIONS).unwrap();
        let tally: Tally =
            db.query_row("SELECT tally FROM series", [], |row| codec::from_packed(row, 0)).unwrap();
        assert_eq!(tally.repeats(), 2);
        let stored_before = Fingerprint::new(&[7, 8], "start", "a c", &[0, 1]);
        assert!(note_game(&db, 1, stored_before).unwrap());
    }
}
