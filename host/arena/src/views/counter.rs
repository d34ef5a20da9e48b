//! Standings from games that no arena stores.

use hotbout_rules::text::join;
use std::collections::HashSet;

use hotbout_referee::{Fingerprint, Record};
use hotbout_runner::matches::Match;
use hotbout_stats::Tally;

use super::standings::StandingsTable;

impl StandingsTable {
    /// A table with a row for each agent of a match, and no games yet.
    pub fn of_match(contest: &Match) -> StandingsTable {
        let entrants = contest.agents.iter().map(|agent| (agent.name.clone(), agent.build.id));
        let odds: Option<Vec<_>> = contest.agents.iter().map(|agent| agent.terms.limit).collect();
        let limits = join(odds.unwrap_or(vec![contest.terms.limit]), " against ");
        StandingsTable::new(&contest.game, limits, entrants)
    }
}

/// Adds games to a table, and knows a repeat of one that it has added before.
#[derive(Debug, Default)]
pub struct GameCounter {
    seen: HashSet<Fingerprint>,
    repeats: u64,
}

impl GameCounter {
    /// Adds a game whose lineup holds rows of the table, as those of a [`Match`] do.
    pub fn add(&mut self, table: &mut StandingsTable, record: &Record) {
        let mut tally = tally(record);
        if !self.seen.insert(record.fingerprint()) {
            tally.mark_repeat(&record.order.members, &record.places);
            self.repeats += 1;
        }
        let lineup = &record.order.identity.series.lineup;
        let rows: Vec<usize> = lineup.iter().map(|&row| row as usize).collect();
        table.add(&rows, &tally);
    }

    /// How many of the games were repeats.
    pub fn repeats(&self) -> u64 {
        self.repeats
    }
}

fn tally(record: &Record) -> Tally {
    let members = &record.order.members;
    let mut tally = Tally::new(members.len());
    tally.add_game(members, &record.scores, &record.places);
    for forfeit in &record.forfeits {
        tally.add_forfeit(members[forfeit.seat.index()].into(), forfeit.fault.kind.key());
    }
    tally
}
