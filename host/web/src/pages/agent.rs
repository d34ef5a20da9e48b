//! One agent: its builds, tests, ratings and faults.

use hotbout_arena::{
    Receipt,
    views::{BuildHistory, StandingsTable},
};
use hotbout_rules::text::quote;
use hotbout_store::{GameFilter, Store};
use serde_json::{Value, json};

use super::{
    games, ratings,
    tables::{Tables, encounter},
};
use crate::{HttpError, access::Access, refusal::Result, skins::Skins};

/// How many of the newest forfeited games are listed.
const FAULTS: usize = 10;
/// How many of the newest builds are listed.
const BUILDS: usize = 50;
/// How many of the newest receipts are listed.
const RECEIPTS: usize = 10;

pub fn read(
    store: &Store,
    tables: &Tables,
    skins: &Skins,
    name: &str,
    access: &Access,
) -> Result<Value> {
    let notes = tables.status.notes.iter().filter(|note| note.agent == name);
    let notes: Vec<&str> = notes.map(|note| &*note.text).collect();
    let unknown = || {
        let absence = format!("the arena has no agent {} yet", quote(name));
        HttpError::missing([&[&*absence], &notes[..]].concat().join("\n"))
    };
    let mut agent = store.agent(name)?.ok_or_else(unknown)?;
    agent.rejected.iter_mut().for_each(|reason| access.trim(name, reason));
    let agent_name = Some(name.into());
    let history = BuildHistory::read(store, &agent)?;
    let filter =
        GameFilter { agent: agent_name, forfeited: true, newest_first: true, ..Default::default() };
    let faults = store.games(&filter, FAULTS)?.into_iter().map(|it| games::view(it, access));
    let places = tables.standings.tables.iter().map(|table| place(store, tables, table, name));
    let receipts = if access.reads(name) { Receipt::read_all(store, name)? } else { Vec::new() };
    Ok(json!({
        "name": name,
        "house": agent.house,
        "build": agent.playing.map(|entrant| entrant.build),
        "rejected": agent.rejected,
        "notes": notes,
        "receipts": receipts.iter().rev().take(RECEIPTS).collect::<Vec<_>>(),
        "private": !access.reads(name),
        "skin_error": skins.read(name).and_then(Result::err),
        "builds": history.builds.iter().rev().take(BUILDS).collect::<Vec<_>>(),
        "places": places.filter_map(Result::transpose).collect::<Result<Vec<_>>>()?,
        "faults": faults.collect::<Vec<_>>(),
    }))
}

/// How the agent stands in one game, if it plays it.
fn place(
    store: &Store,
    tables: &Tables,
    table: &StandingsTable,
    name: &str,
) -> Result<Option<Value>> {
    let Some(rank) = table.rows.iter().position(|row| row.agent == name) else { return Ok(None) };
    let opponents = table.rows.iter().filter_map(|other| {
        let [points, games] = encounter(table, &table.rows[rank], other);
        (games > 0.0).then(|| json!({ "agent": other.agent, "points": points, "games": games }))
    });
    Ok(Some(json!({
        "game": table.game,
        "rank": rank + 1,
        "of": table.rows.len(),
        "row": table.rows[rank],
        "ratings": ratings::over_time(store, tables, table, name)?,
        "opponents": opponents.collect::<Vec<_>>(),
    })))
}
