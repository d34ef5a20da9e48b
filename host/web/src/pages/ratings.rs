//! An agent's rating, build by build.
//!
//! The standings rate only playing builds. An earlier one gets the rating that best explains its
//! distinct games against the builds that still play, so that all of its points share one scale.

use std::collections::HashMap;

use hotbout_arena::{LEAGUE, views::Table};
use hotbout_referee::{BuildId, Series};
use hotbout_stats::Tally;
use hotbout_store::{Contest, Entrant, EntrantId, Progress, Store};
use serde::Serialize;

use super::tables::Tables;
use crate::refusal::Result;

/// How many of an agent's newest builds are rated.
const MAX_BUILDS: usize = 20;
const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;

#[derive(Serialize)]
pub struct Rated {
    build: BuildId,
    arrived_ms: i64,
    elo: f64,
    elo_error: Option<f64>,
}

/// The results against one opponent.
struct Meeting {
    elo: f64,
    points: f64,
    games: f64,
}

impl Meeting {
    /// As in the standings, no repeat counts, and the comparisons within one game of many seats
    /// count for less than separate games would.
    fn new(tally: &Tally, own: usize, other: usize, elo: f64, seats: usize) -> Meeting {
        let weight = 3.0 / (seats as f64 + 1.0);
        let taken = |by, from| weight * (tally.points(by, from) - tally.repeated_points(by, from));
        let points = taken(own, other);
        Meeting { elo, points, games: points + taken(other, own) }
    }
}

pub fn over_time(store: &Store, tables: &Tables, table: &Table, agent: &str) -> Result<Vec<Rated>> {
    let Some(contest) = store.league()?.into_iter().find(|it| it.game == table.game) else {
        return Ok(Vec::new());
    };
    let elos: HashMap<&str, f64> = table.rows.iter().map(|row| (&*row.agent, row.elo)).collect();
    let others = tables.playing.iter().filter(|(_, (name, _))| name != agent);
    let rivals = others.filter_map(|(&id, (name, _))| Some((id, *elos.get(&**name)?))).collect();
    let (history, mut rated) = (store.history(agent)?, Vec::new());
    for &Entrant { id, build, arrived, .. } in history.iter().rev().take(MAX_BUILDS).rev() {
        let rating = match table.rows.iter().find(|it| it.agent == agent && it.build == build) {
            Some(row) => (row.results.games > 0).then_some((row.elo, row.elo_error)),
            None => performance(&meetings(store, &contest, id, &rivals)?),
        };
        let point = |(elo, elo_error)| Rated { build, arrived_ms: arrived, elo, elo_error };
        rated.extend(rating.map(point));
    }
    Ok(rated)
}

fn meetings(
    store: &Store,
    contest: &Contest,
    entrant: EntrantId,
    rivals: &HashMap<EntrantId, f64>,
) -> Result<Vec<Meeting>> {
    let mut meetings = Vec::new();
    let mut count = |Progress { lineup, tally, .. }: Progress| {
        let Some(own) = lineup.iter().position(|&id| id == entrant) else { return };
        for (other, &elo) in (0..).zip(&lineup).filter_map(|(at, id)| Some((at, rivals.get(id)?))) {
            meetings.push(Meeting::new(&tally, own, other, elo, contest.game.seats()));
        }
    };
    if contest.game.seats() == 2 {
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

/// The likeliest rating and its 95% error. One added draw keeps a clean sweep finite.
fn performance(meetings: &[Meeting]) -> Option<(f64, Option<f64>)> {
    let games = Some(meetings.iter().map(|it| it.games).sum::<f64>()).filter(|&it| it > 0.0)?;
    let share = (meetings.iter().map(|it| it.points).sum::<f64>() + 0.5) / (games + 1.0);
    let chance = |elo: f64, it: &Meeting| 1.0 / (1.0 + ((it.elo - elo) / ELO_PER_LOGIT).exp());
    let (mut low, mut high) = (-20_000.0, 20_000.0);
    while high - low > 0.05 {
        let middle = (low + high) / 2.0;
        let expected: f64 = meetings.iter().map(|it| it.games * chance(middle, it)).sum();
        *(if expected < share * games { &mut low } else { &mut high }) = middle;
    }
    let variance = |it: &Meeting| it.games * chance(low, it) * (1.0 - chance(low, it));
    Some((low, Some(1.96 * ELO_PER_LOGIT / meetings.iter().map(variance).sum::<f64>().sqrt())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_win_and_one_loss_with_49_repeats_of_the_win_are_two_games() {
        let mut tally = Tally::new(2);
        tally.add_game(&[0, 1], &[0, 1], &[1, 0]);
        tally.add_game(&[0, 1], &[1, 0], &[0, 1]);
        for _ in 0..49 {
            tally.add_game(&[0, 1], &[1, 0], &[0, 1]);
            tally.mark_repeat(&[0, 1], &[0, 1]);
        }
        let meeting = Meeting::new(&tally, 0, 1, 100.0, 2);
        assert_eq!((meeting.points, meeting.games), (1.0, 2.0));
        assert_eq!(performance(&[meeting]).unwrap().0.round(), 100.0);
    }

    #[test]
    fn three_points_in_four_are_worth_191_elo_and_a_sweep_is_finite() {
        let against = |points, games| performance(&[Meeting { elo: 100.0, points, games }]);
        let (elo, error) = against(7500.0, 10_000.0).unwrap();
        assert_eq!((elo.round(), error.unwrap().round()), (291.0, 8.0));
        assert_eq!(against(10.0, 10.0).unwrap().0.round(), 629.0);
        assert_eq!(against(0.0, 0.0), None);
    }
}
