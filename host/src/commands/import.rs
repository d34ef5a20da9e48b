use std::{
    collections::{BTreeMap, HashMap},
    path::PathBuf,
    time::Duration,
};

use anyhow::Result;
use hotbout_arena::views::{GameCounter, StandingsTable};
use hotbout_referee::{BuildId, Identity, Record, Series};
use hotbout_store::{Store, StoreError, StoredGame};
use serde_json::json;

use crate::cli::{Exit, Global, logs};

/// The purpose of imported games, before the hash of those that came together.
pub const PURPOSE: &str = "import:";

/// The games that are stored in one transaction, for which a running daemon has to wait.
const BATCH: usize = 1000;
/// The pause between two batches, in which the daemon can store its own games.
const PAUSE: Duration = Duration::from_millis(20);

/// Store the games of a PGN file or a log, and rate their players
///
/// They count in no league.
#[derive(clap::Args)]
pub struct Args {
    /// The file
    file: PathBuf,
    /// Check and rate the games, and store nothing
    #[arg(long)]
    dry_run: bool,
}

pub fn run(args: Args, global: &Global) -> Result<Exit> {
    let (mut games, unfinished): (Vec<_>, Vec<_>) =
        logs::read(&args.file, None)?.into_iter().partition(|game| !game.record.scores.is_empty());
    for seat in games.iter_mut().flat_map(|game| &mut game.seats) {
        seat.build = BuildId::from(blake3::hash(format!("{PURPOSE}{}", seat.agent).as_bytes()));
    }
    let tables = rate(&games)?;
    let added =
        if args.dry_run { 0 } else { store(&Store::open_to_import(&global.arena)?, &games)? };
    let read = games.len();
    let unfinished = unfinished.len();
    let mut text: String = tables.iter().map(|table| format!("{table}\n")).collect();
    text += &format!("{read} games read, {added} newly stored");
    if unfinished > 0 {
        text += &format!("; {unfinished} more are unfinished, and were left out");
    }
    let answer =
        json!({ "games": read, "stored": added, "unfinished": unfinished, "tables": tables });
    global.print(&answer, text)?;
    Ok(Exit::Success)
}

/// The same games, imported again, have the same identities and so are not stored twice.
fn store(store: &Store, games: &[StoredGame]) -> Result<usize, StoreError> {
    let mut hasher = blake3::Hasher::new();
    for StoredGame { seats, record, .. } in games {
        hasher.update(
            json!([seats, record.start, record.moves, record.places]).to_string().as_bytes(),
        );
    }
    let purpose = format!("{PURPOSE}{}", &hasher.finalize().to_hex()[..16]);
    let identified = |(round, StoredGame { seats, record, .. }): (u32, &StoredGame)| {
        let mut record = record.clone();
        let contest = store
            .contest(
                &record.order.game,
                hotbout_games::open(&record.order.game)?.revision(),
                record.order.terms,
            )?
            .id;
        let lineup = seats.iter().map(|seat| store.entrant(&seat.agent, seat.build));
        let lineup = lineup.collect::<Result<_, _>>()?;
        let series = Series { contest, purpose: purpose.clone(), lineup };
        record.order.identity = Identity { series, round };
        Ok(record)
    };
    let mut added = 0;
    for (first, batch) in (0..).step_by(BATCH).zip(games.chunks(BATCH)) {
        if first > 0 {
            std::thread::sleep(PAUSE);
        }
        let ids = store.atomically(|| {
            let records = (first..).zip(batch).map(identified);
            store.add_games(&records.collect::<Result<Vec<Record>, StoreError>>()?)
        })?;
        added += ids.into_iter().flatten().count();
    }
    Ok(added)
}

/// The most players in one table, whose ratings take memory by the square of their number.
const MAX_PLAYERS: usize = 2000;

/// A table for each kind of game, anchored on its first player.
fn rate(games: &[StoredGame]) -> Result<Vec<StandingsTable>> {
    let mut kinds = BTreeMap::<&str, Vec<&StoredGame>>::new();
    games
        .iter()
        .for_each(|game| kinds.entry(game.record.order.game.as_str()).or_default().push(game));
    kinds.values().map(|games| rate_one_kind(games)).collect()
}

fn rate_one_kind(games: &[&StoredGame]) -> Result<StandingsTable> {
    let mut players = Vec::new();
    let mut rows = HashMap::new();
    for seat in games.iter().flat_map(|game| &game.seats) {
        rows.entry(&seat.agent).or_insert_with(|| {
            players.push((seat.agent.clone(), seat.build));
            players.len() as u32 - 1
        });
    }
    anyhow::ensure!(players.len() <= MAX_PLAYERS, "the limit is {MAX_PLAYERS} players");

    let mut table = StandingsTable::new(
        &hotbout_games::open(&games[0].record.order.game)?,
        "imported".into(),
        players.into_iter(),
    );
    let mut counter = GameCounter::default();
    for game in games {
        let mut record = game.record.clone();
        let lineup = game.seats.iter().map(|seat| rows[&seat.agent]);
        record.order.identity.series.lineup = lineup.collect();
        counter.add(&mut table, &record);
    }
    table.rate(0);
    Ok(table)
}
