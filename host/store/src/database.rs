//! Opening the database, and changing it in transactions.

use std::{
    fs::{
        File, TryLockError, {self},
    },
    io,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use hotbout_os::{Rights, files, mounts::network_file_system};
use rusqlite::{
    Connection, ErrorCode, OpenFlags, OptionalExtension, ToSql, TransactionBehavior, types::FromSql,
};

use crate::schema::{
    APPLICATION_ID, MIGRATIONS, {self},
};

/// Why the store cannot do as asked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StoreError {
    /// Another process holds the arena.
    #[error("another hotbout is already running on {}: stop it, or pick another arena with -C", .0.display())]
    Locked(PathBuf),
    /// A later release has upgraded the database.
    #[error("{} has version {found}, newer than the {} that this hotbout knows: upgrade hotbout; the file is untouched", .path.display(), MIGRATIONS.len())]
    Newer {
        /// The database.
        path: PathBuf,
        /// Its version.
        found: usize,
    },
    /// The file is no whole database of an arena.
    #[error("{} is damaged ({cause}): restore a backup, or move it away to start afresh; the file is untouched", .path.display())]
    Damaged {
        /// The database.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// The database is, or would be, on a file system that several machines share.
    #[error("{} is on a network file system ({file_system}), where SQLite can lose or damage games: keep the arena, or a course's `output` folder, on a local disk; `watch` in hotbout.toml can still name a folder on the network", .path.display())]
    OnNetwork {
        /// The database.
        path: PathBuf,
        /// The type of the file system, such as `nfs4`.
        file_system: &'static str,
    },
    /// The database names a game whose rules are not to be had.
    #[error("the arena's database: {0}")]
    UnknownGame(#[from] hotbout_rules::SpecError),
    /// A file or folder cannot be used.
    #[error("{}: {}", .0.display(), .1)]
    File(PathBuf, io::Error),
    /// A statement failed, as it does on a full disk.
    #[error("the arena's database: {0}")]
    Sql(rusqlite::Error),
}

impl StoreError {
    /// Whether the database is corrupt, so that trying again can only do harm.
    pub fn is_damage(&self) -> bool {
        let corrupt = |code| matches!(code, ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt);
        matches!(self, StoreError::Sql(error) if error.sqlite_error_code().is_some_and(corrupt))
    }
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> StoreError {
        StoreError::Sql(error)
    }
}

pub(crate) type Result<T> = std::result::Result<T, StoreError>;

/// A connection to an arena's database.
pub struct Store {
    pub(crate) db: Connection,
    /// Declared last, so that the arena is held until the database has closed.
    _lock: Option<File>,
}

impl Store {
    /// The folder that holds all of an arena's state.
    pub fn folder(arena: &Path) -> PathBuf {
        arena.join(".hotbout")
    }

    /// The folder of the snapshots of an arena's builds.
    pub fn builds_folder(arena: &Path) -> PathBuf {
        Store::folder(arena).join("builds")
    }

    fn path(arena: &Path) -> PathBuf {
        Store::folder(arena).join("arena.db")
    }

    /// Takes the arena and opens its database, creating or upgrading it as needed.
    pub fn open(arena: &Path) -> Result<Store> {
        let folder = Store::make_folder(arena)?;
        let lock = File::create(folder.join("lock"))
            .map_err(|error| StoreError::File(folder.clone(), error))?;
        take_lock(&lock).map_err(|error| match error {
            TryLockError::WouldBlock => StoreError::Locked(arena.into()),
            TryLockError::Error(error) => StoreError::File(folder, error),
        })?;
        Ok(Store { db: connect_to_write(&Store::path(arena))?, _lock: Some(lock) })
    }

    /// Opens the database to add games that belong to no league or test, beside whoever holds the
    /// arena. That process waits while a transaction lasts, so each must be short.
    pub fn open_to_import(arena: &Path) -> Result<Store> {
        Store::make_folder(arena)?;
        Ok(Store { db: connect_to_write(&Store::path(arena))?, _lock: None })
    }

    fn make_folder(arena: &Path) -> Result<PathBuf> {
        require_local(&Store::path(arena))?;
        let folder = Store::folder(arena);
        files::create_private_folder(&folder)
            .and_then(|()| files::set_rights(&folder, Rights::OwnerOnly))
            .map_err(|error| StoreError::File(folder.clone(), error))?;
        Ok(folder)
    }

    /// Opens the arena's database beside its writer, if any. With none yet, it reads as empty.
    pub fn read(arena: &Path) -> Result<Store> {
        let path = Store::path(arena);
        let missing = |error| StoreError::File(arena.into(), error);
        fs::read_dir(arena).map_err(missing)?;
        let mut found = None;
        if path.try_exists().map_err(missing)? {
            require_local(&path)?;
            found = Some(inspect(&path)?);
        }
        let db = match found {
            Some((db, version)) if version == MIGRATIONS.len() => db,
            Some((_, 1..)) => connect(&path)?,
            Some((_, 0)) | None => connect(Path::new(":memory:"))?,
        };
        Ok(Store { db, _lock: None })
    }

    /// Runs `work` in one transaction: its writes all happen or none do, and its reads agree.
    pub fn atomically<T, E: From<StoreError>>(
        &self,
        work: impl FnOnce() -> std::result::Result<T, E>,
    ) -> std::result::Result<T, E> {
        if !self.db.is_autocommit() {
            return work();
        }
        let transaction = self.db.unchecked_transaction().map_err(StoreError::from)?;
        let result = work()?;
        transaction.commit().map_err(StoreError::from)?;
        Ok(result)
    }

    /// A stored fact about the whole arena, such as its seed.
    pub fn fact<T: FromSql>(&self, name: &str) -> Result<Option<T>> {
        let sql = "SELECT value FROM facts WHERE name = ?";
        Ok(self.db.query_row(sql, [name], |row| row.get(0)).optional()?)
    }

    /// Stores a fact about the whole arena.
    pub fn set_fact(&self, name: &str, value: impl ToSql) -> Result<()> {
        self.db.execute("INSERT OR REPLACE INTO facts VALUES (?, ?)", (name, value))?;
        Ok(())
    }
}

/// The processes that use SQLite's write-ahead log share an index of it in memory. Two machines
/// cannot, so one that only reads the database can damage it.
fn require_local(database: &Path) -> Result<()> {
    match network_file_system(database) {
        Ok(None) => Ok(()),
        Ok(Some(file_system)) => Err(StoreError::OnNetwork { path: database.into(), file_system }),
        Err(error) => Err(StoreError::File(database.into(), error)),
    }
}

/// A process that a killed daemon had just forked shares its lock for a moment, so this waits a little.
pub fn take_lock(lock: &File) -> std::result::Result<(), TryLockError> {
    for _ in 0..50 {
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(20)),
            settled => return settled,
        }
    }
    lock.try_lock()
}

fn connect_to_write(path: &Path) -> Result<Connection> {
    if path.exists() {
        check_whole(&inspect(path)?.0, path)?;
    }
    let mut db = connect(path)?;
    // A transaction that began by reading would fail, and not wait, if another writer came between.
    db.set_transaction_behavior(TransactionBehavior::Immediate);
    Ok(db)
}

pub(crate) fn connect(path: &Path) -> Result<Connection> {
    let mut db = Connection::open(path)?;
    db.busy_timeout(Duration::from_secs(10))?;
    db.set_prepared_statement_cache_capacity(64);
    // A commit then survives the death of the process. A power cut can undo the last few.
    db.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = OFF;
         PRAGMA journal_size_limit = 16000000; PRAGMA cache_size = -8000;",
    )?;
    schema::migrate(&mut db, MIGRATIONS)?;
    Ok(db)
}

/// Opens a database without changing it, and gives its version if this release can use it.
fn inspect(path: &Path) -> Result<(Connection, usize)> {
    let damaged = |cause: String| StoreError::Damaged { path: path.into(), cause };
    let explain = |error: rusqlite::Error| match StoreError::from(error) {
        error if error.is_damage() => damaged(error.to_string()),
        error => error,
    };
    let db =
        Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY).map_err(explain)?;
    db.busy_timeout(Duration::from_secs(10))?;
    let sql = "SELECT *, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version";
    let (application, version, tables): (i32, usize, usize) =
        db.query_row(sql, [], |row| row.try_into()).map_err(explain)?;
    if tables > 0 && application != APPLICATION_ID {
        return Err(damaged("it is not an arena's database".into()));
    }
    if version > MIGRATIONS.len() {
        return Err(StoreError::Newer { path: path.into(), found: version });
    }
    Ok((db, version))
}

/// Reads every page of a database that is small enough for that to be quick. Damage to a larger
/// one shows when the page is used.
fn check_whole(db: &Connection, path: &Path) -> Result<()> {
    if path.metadata().is_ok_and(|file| file.len() > 64 << 20) {
        return Ok(());
    }
    let cause = match db
        .query_row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0))
        .map_err(StoreError::from)
    {
        Ok(verdict) if verdict == "ok" => return Ok(()),
        Ok(verdict) => verdict.replace('\n', " "),
        Err(error) if error.is_damage() => error.to_string(),
        Err(error) => return Err(error),
    };
    Err(StoreError::Damaged { path: path.into(), cause })
}

/// The time now, in milliseconds since 1970.
pub fn now() -> i64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as i64)
}
