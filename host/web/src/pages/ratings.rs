//! An agent's rating, build by build.
//!
//! The standings rate only playing builds. An earlier one gets the rating that best explains its
//! distinct games against the builds that still play, so that all of its points share one scale.

use std::collections::HashMap;

use hotbout_arena::{LEAGUE, views::StandingsTable};
use hotbout_referee::{BuildId, Series};
use hotbout_stats::{RatedResults, performance};
use hotbout_store::{Contest, Entrant, EntrantId, Progress, Store};
use serde::Serialize;

use super::tables::Tables;
use crate::refusal::Result;

/// How many of an agent's newest builds are rated.
const MAX_BUILDS: usize = 20;

#[derive(Serialize)]
pub struct Rated {
    build: BuildId,
    arrived_ms: i64,
    elo: f64,
    elo_error: Option<f64>,
}

pub fn over_time(
    store: &Store,
    tables: &Tables,
    table: &StandingsTable,
    agent: &str,
) -> Result<Vec<Rated>> {
    let Some(contest) = store.league()?.into_iter().find(|it| it.game == *table.game.full_name())
    else {
        return Ok(Vec::new());
    };
    let elos: HashMap<&str, f64> = table.rows.iter().map(|row| (&*row.agent, row.elo)).collect();
    let others = tables.playing.iter().filter(|(_, (name, _))| name != agent);
    let rivals = others.filter_map(|(&id, (name, _))| Some((id, *elos.get(&**name)?))).collect();
    let history = store.history(agent)?;
    let mut rated = Vec::new();
    for &Entrant { id, build, arrived, .. } in history.iter().rev().take(MAX_BUILDS).rev() {
        let rating = match table.rows.iter().find(|it| it.agent == agent && it.build == build) {
            Some(row) => (row.results.games > 0).then_some((row.elo, row.elo_error)),
            None => {
                let results = meetings(store, &contest, table.game.seats(), id, &rivals)?;
                performance(&results).map(|rating| (rating.elo, rating.error))
            }
        };
        let point = |(elo, elo_error)| Rated { build, arrived_ms: arrived, elo, elo_error };
        rated.extend(rating.map(point));
    }
    Ok(rated)
}

fn meetings(
    store: &Store,
    contest: &Contest,
    seats: usize,
    entrant: EntrantId,
    rivals: &HashMap<EntrantId, f64>,
) -> Result<Vec<RatedResults>> {
    let mut meetings = Vec::new();
    let mut count = |Progress { lineup, tally, .. }: Progress| {
        let Some(own) = lineup.iter().position(|&id| id == entrant) else { return };
        for (other, &elo) in (0..).zip(&lineup).filter_map(|(at, id)| Some((at, rivals.get(id)?))) {
            meetings.push(RatedResults::new(&tally, own, other, elo, seats));
        }
    };
    if seats == 2 {
        for &rival in rivals.keys() {
            let lineup = vec![rival.min(entrant), rival.max(entrant)];
            let series = Series { contest: contest.id, purpose: LEAGUE.into(), lineup };
            store.progress(&series)?.map(&mut count);
        }
    } else {
        let mut entrants: Vec<EntrantId> = rivals.keys().copied().chain([entrant]).collect();
        entrants.sort_unstable();
        store.each_series(contest.id, LEAGUE, &entrants, |progress| {
            count(progress);
            Ok(())
        })?;
    }
    Ok(meetings)
}
