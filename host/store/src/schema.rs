//! The tables, as a list of migrations. A released entry never changes; a new one goes last.

use rusqlite::Connection;

/// Marks a SQLite file as an arena's: "hotb".
pub const APPLICATION_ID: i32 = 0x686f_7462;

/// Entry n takes a database from version n to version n + 1.
pub const MIGRATIONS: &[&str] = &[include_str!("schema/1.sql"), include_str!("schema/2.sql")];

/// Applies the migrations that the database lacks: all of them, or on any failure none.
pub fn migrate(db: &mut Connection, migrations: &[&str]) -> rusqlite::Result<()> {
    let change = db.transaction_with_behavior(rusqlite::TransactionBehavior::Immediate)?;
    let version: usize = change.pragma_query_value(None, "user_version", |row| row.get(0))?;
    if version < migrations.len() {
        migrations[version..].iter().try_for_each(|migration| change.execute_batch(migration))?;
        change.pragma_update(None, "application_id", APPLICATION_ID)?;
        change.pragma_update(None, "user_version", migrations.len())?;
    }
    change.commit()
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIRST: &str = "CREATE TABLE t (a); INSERT INTO t VALUES (1)";
    const SECOND: &str = "ALTER TABLE t ADD b DEFAULT 2";

    fn sum(db: &Connection) -> Option<i64> {
        db.query_row("SELECT sum(a + b) FROM t", [], |row| row.get(0)).ok()
    }

    #[test]
    fn only_missing_migrations_run_and_a_failing_one_changes_nothing() {
        let mut db = Connection::open_in_memory().unwrap();
        migrate(&mut db, &[FIRST]).unwrap();
        assert!(migrate(&mut db, &[FIRST, SECOND, "nonsense"]).is_err());
        assert_eq!(sum(&db), None);
        migrate(&mut db, &[FIRST, SECOND]).unwrap();
        assert_eq!(sum(&db), Some(3));
    }
}
