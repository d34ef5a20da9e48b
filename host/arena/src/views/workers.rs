//! The other machines that play an arena's games.

use std::fmt;

use hotbout_formats::{row, table};
use hotbout_rules::text::escape;
use hotbout_runner::WorkerStatus;
use hotbout_store::{Store, StoreError, now};

const FACT: &str = "workers";
/// The milliseconds after which a list is taken to be that of a daemon that was killed.
const STALE_AFTER: i64 = 60_000;

pub fn save(store: &Store, workers: &[WorkerStatus]) -> Result<(), StoreError> {
    let list = match workers {
        [] => String::new(),
        _ => serde_json::json!([now(), workers]).to_string(),
    };
    // An arena with no workers writes nothing, and so can stop on a full disk.
    if store.fact::<String>(FACT)?.unwrap_or_default() == list {
        Ok(())
    } else {
        store.set_fact(FACT, list)
    }
}

/// The workers of the daemon that is running now.
pub fn read(store: &Store) -> Result<Vec<WorkerStatus>, StoreError> {
    let list = store.fact::<String>(FACT)?.unwrap_or_default();
    let (saved, workers): (i64, _) = serde_json::from_str(&list).unwrap_or_default();
    Ok(if now() - saved < STALE_AFTER { workers } else { Vec::new() })
}

pub fn list(workers: &[WorkerStatus], f: &mut fmt::Formatter<'_>) -> fmt::Result {
    if workers.is_empty() {
        return Ok(());
    }
    let row = |worker: &WorkerStatus| {
        let busy = format!("{}/{}", worker.busy, worker.jobs);
        let rate = format!("{:.1}", worker.games_per_minute);
        row![worker.name, busy, worker.games, rate, format!("{:.2}", worker.clock_factor)]
    };
    let header = ["worker", "busy", "games", "a minute", "clock factor"];
    writeln!(f, "\n{}", table::render(&header, &Vec::from_iter(workers.iter().map(row))))?;
    for WorkerStatus { name, trouble, .. } in workers {
        if let Some(trouble) = trouble {
            writeln!(f, "{} {}", escape(name), escape(trouble))?;
        }
    }
    Ok(())
}
