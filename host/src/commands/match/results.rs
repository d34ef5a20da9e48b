//! The sum of a match's games.

use std::{cmp::Reverse, collections::BTreeMap};

use anyhow::Result;
use hotbout_arena::views::{GameCounter, Row, StandingsTable};
use hotbout_referee::Record;
use hotbout_rules::text::escape;
use hotbout_runner::matches::{Match, Seats};
use serde_json::{Value, json};

use crate::cli::Global;

pub struct MatchResults<'a> {
    contest: &'a Match,
    seats: Seats,
    table: StandingsTable,
    counter: GameCounter,
    games: u64,
    moves: usize,
    /// How many games each rule has ended.
    endings: BTreeMap<String, u64>,
}

impl<'a> MatchResults<'a> {
    pub fn new(contest: &'a Match, seats: Seats) -> MatchResults<'a> {
        MatchResults {
            contest,
            seats,
            table: StandingsTable::of_match(contest),
            counter: GameCounter::default(),
            games: 0,
            moves: 0,
            endings: BTreeMap::new(),
        }
    }

    /// Counts a game, and gives its number.
    pub fn add(&mut self, record: &Record) -> u64 {
        self.counter.add(&mut self.table, record);
        *self.endings.entry(record.ending.clone()).or_default() += 1;
        self.moves += record.times.len();
        self.games += 1;
        self.games
    }

    /// The first agent's results so far.
    pub fn progress(&self) -> String {
        let first = &self.table.rows[0];
        let score = first.results.score;
        format!("{}: +{} ={} -{}", escape(&first.agent), score.wins, score.draws, score.losses)
    }

    pub fn print(mut self, global: &Global) -> Result<()> {
        self.table.rate(self.contest.agents.len() - 1);
        global.print(&self.to_json(), self.to_text())
    }

    fn to_json(&self) -> Value {
        let mut given: Vec<&Row> = self.table.rows.iter().collect();
        given.sort_by_key(|row| row.entrant);
        let agent = |row: &Row| {
            let mut fields = json!(row);
            fields["name"] = json!(row.agent);
            fields
        };
        json!({
            "games": self.games,
            "repeats": self.counter.repeats(),
            "moves": self.moves,
            "endings": self.endings,
            "seed": self.contest.seed,
            "agents": given.into_iter().map(agent).collect::<Vec<_>>(),
        })
    }

    fn to_text(&self) -> String {
        let MatchResults { table, games, moves, contest, .. } = self;
        let mut text = table.to_string();
        let repeats = self.counter.repeats();
        if repeats > 0 && contest.openings.is_none() && contest.start.is_none() {
            let distinct = games - repeats;
            text += &format!("Distinct games: {distinct} of {games}. --varied gives more.\n");
        }
        if self.seats == Seats::Fixed {
            text += "The seats were fixed, so the ratings include any advantage of a seat.\n";
        }
        let mut endings: Vec<_> = self.endings.iter().collect();
        endings.sort_by_key(|&(_, count)| Reverse(count));
        let endings: Vec<String> =
            endings.iter().map(|(ending, count)| format!("{count} {ending}")).collect();
        if !endings.is_empty() {
            text += &format!("endings: {}\n", endings.join(", "));
        }
        text + &format!("{games} games, {moves} moves, seed {}", contest.seed)
    }
}
