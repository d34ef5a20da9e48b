//! The tables, as a list of migrations. A released entry never changes; a new one goes last.

use rusqlite::Connection;

use crate::repeats;

/// Marks a SQLite file as an arena's: "hotb".
pub const APPLICATION_ID: i32 = 0x686f_7462;

/// One step from a version to the next.
pub struct Migration {
    sql: &'static str,
    /// Works out what the new tables hold of the games that are stored already.
    fill: Option<fn(&Connection) -> rusqlite::Result<()>>,
}

/// Entry n takes a database from version n to version n + 1.
pub const MIGRATIONS: &[Migration] = &[
    Migration { sql: include_str!("schema/1.sql"), fill: None },
    Migration { sql: include_str!("schema/2.sql"), fill: Some(repeats::mark_all) },
];

/// Applies the migrations that the database lacks: all of them, or on any failure none.
pub fn migrate(db: &mut Connection, migrations: &[Migration]) -> rusqlite::Result<()> {
    let change = db.transaction_with_behavior(rusqlite::TransactionBehavior::Immediate)?;
    let version: usize = change.pragma_query_value(None, "user_version", |row| row.get(0))?;
    if version < migrations.len() {
        for migration in &migrations[version..] {
            change.execute_batch(migration.sql)?;
            if let Some(fill) = migration.fill {
                fill(&change)?;
            }
        }
        change.pragma_update(None, "application_id", APPLICATION_ID)?;
        change.pragma_update(None, "user_version", migrations.len())?;
    }
    change.commit()
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIRST: Migration =
        Migration { sql: "CREATE TABLE t (a); INSERT INTO t VALUES (1)", fill: None };
    const SECOND: Migration = Migration { sql: "ALTER TABLE t ADD b DEFAULT 2", fill: None };
    const FAILING: Migration = Migration { sql: "nonsense", fill: None };

    fn sum(db: &Connection) -> Option<i64> {
        db.query_row("SELECT sum(a + b) FROM t", [], |row| row.get(0)).ok()
    }

    #[test]
    fn only_missing_migrations_run_and_a_failing_one_changes_nothing() {
        let mut db = Connection::open_in_memory().unwrap();
        migrate(&mut db, &[FIRST]).unwrap();
        assert!(migrate(&mut db, &[FIRST, SECOND, FAILING]).is_err());
        assert_eq!(sum(&db), None);
        migrate(&mut db, &[FIRST, SECOND]).unwrap();
        assert_eq!(sum(&db), Some(3));
    }
}
