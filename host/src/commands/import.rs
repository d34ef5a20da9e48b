use std::{collections::BTreeMap, path::PathBuf};

use anyhow::Result;
use hotbout_arena::{matches, views::Table};
use hotbout_referee::{BuildId, Identity, Record, Series};
use hotbout_store::{Store, StoreError, StoredGame};
use serde_json::json;

use crate::cli::{Exit, Global, logs};

/// The purpose of imported games, before the hash of those that came together.
pub const PURPOSE: &str = "import:";

/// Store the games of an Ataxx PGN file or a log, and rate their players
///
/// They count in no league. The daemon must be stopped, except with --dry-run.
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
    let added = if args.dry_run { 0 } else { store(&Store::open(&global.arena)?, &games)? };
    let (read, unfinished) = (games.len(), unfinished.len());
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
        let contest = store.contest(&record.order.game, record.order.terms)?.id;
        let lineup = seats.iter().map(|seat| store.entrant(&seat.agent, seat.build));
        let lineup = lineup.collect::<Result<_, _>>()?;
        let series = Series { contest, purpose: purpose.clone(), lineup };
        record.order.identity = Identity { series, round };
        Ok(record)
    };
    store.atomically(|| {
        let records: Result<Vec<Record>, StoreError> = (0..).zip(games).map(identified).collect();
        Ok(store.add_games(&records?)?.into_iter().flatten().count())
    })
}

/// The most players in one table, whose ratings take memory by the square of their number.
const MAX_PLAYERS: usize = 2000;

/// A table for each kind of game, anchored on its first player.
fn rate(games: &[StoredGame]) -> Result<Vec<Table>> {
    let mut kinds = BTreeMap::<&str, Vec<&StoredGame>>::new();
    games
        .iter()
        .for_each(|game| kinds.entry(game.record.order.game.as_str()).or_default().push(game));
    let table = |games: Vec<&StoredGame>| {
        let mut players = Vec::new();
        let mut lineups = Vec::new();
        for game in &games {
            let mut row = |seat| {
                players.iter().position(|known| *known == seat).unwrap_or_else(|| {
                    players.push(seat);
                    players.len() - 1
                })
            };
            lineups.push(game.seats.iter().map(&mut row).collect::<Vec<usize>>());
            anyhow::ensure!(players.len() <= MAX_PLAYERS, "the limit is {MAX_PLAYERS} players");
        }
        let entrants = players.iter().map(|seat| (seat.agent.clone(), seat.build));
        let mut table = Table::new(&games[0].record.order.game, "imported".into(), entrants);
        for (game, lineup) in games.iter().zip(lineups) {
            table.add(&lineup, &matches::tally(&game.record));
        }
        table.rate(0);
        Ok(table)
    };
    kinds.into_values().map(table).collect()
}
