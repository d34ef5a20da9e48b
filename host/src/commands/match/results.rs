//! The sum of a match's games.

use std::{cmp::Reverse, collections::BTreeMap};

use anyhow::Result;
use hotbout_arena::views::{GameCounter, Row, StandingsTable};
use hotbout_formats::{row, table};
use hotbout_referee::{Effort, Record};
use hotbout_rules::text::escape;
use hotbout_runner::{
    matches::{Match, Seats},
    tournament::SwissPlace,
};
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
    /// For each agent, what it has reported of its searches.
    efforts: Vec<Effort>,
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
            efforts: vec![Effort::default(); contest.agents.len()],
        }
    }

    /// Counts a game, and gives its number.
    pub fn add(&mut self, record: &Record) -> u64 {
        self.counter.add(&mut self.table, record);
        *self.endings.entry(record.ending.clone()).or_default() += 1;
        let entrants = record.order.identity.series.entrants(&record.order.members);
        for (seat, entrant) in entrants.into_iter().enumerate() {
            self.efforts[entrant as usize] += Effort::of(record, |own| own.index() == seat);
        }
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

    pub fn print(mut self, swiss: Option<Vec<SwissPlace>>, global: &Global) -> Result<()> {
        self.table.rate(self.contest.agents.len() - 1);
        let mut answer = self.to_json();
        let mut text = String::new();
        if let Some(places) = swiss {
            for (rank, place) in (1..).zip(&places) {
                answer["agents"][place.agent]["swiss"] = json!(place);
                answer["agents"][place.agent]["swiss"]["rank"] = json!(rank);
            }
            text = self.swiss_table(&places);
        }
        global.print(&answer, text + &self.to_text())
    }

    fn swiss_table(&self, places: &[SwissPlace]) -> String {
        let line = |(rank, place): (usize, &SwissPlace)| {
            let name = &self.contest.agents[place.agent].name;
            row![rank, name, place.points, place.buchholz, place.byes]
        };
        let rows: Vec<_> = (1..).zip(places).map(line).collect();
        format!("{}\n\n", table::render(&["#", "agent", "points", "Buchholz", "byes"], &rows))
    }

    fn to_json(&self) -> Value {
        let mut given: Vec<&Row> = self.table.rows.iter().collect();
        given.sort_by_key(|row| row.entrant);
        let agent = |row: &Row| {
            let mut fields = json!(row);
            fields["name"] = json!(row.agent);
            let own = &self.contest.agents[row.entrant].terms;
            fields["limit"] = json!(own.limit.unwrap_or(self.contest.terms.limit).to_string());
            fields["search"] = json!(self.efforts[row.entrant]);
            fields
        };
        json!({
            "games": self.games,
            "repeats": self.counter.repeats(),
            "moves": self.moves,
            "endings": self.endings,
            "crosstable": self.table.encounters().collect::<Vec<_>>(),
            "seed": self.contest.seed,
            "agents": given.into_iter().map(agent).collect::<Vec<_>>(),
        })
    }

    fn to_text(&self) -> String {
        let MatchResults { table, games, moves, contest, .. } = self;
        let mut text = table.to_string();
        if contest.agents.len() > 2 && contest.game.seats() > 1 {
            text += &format!("\n{}\n\n", table.grid());
        }
        for (agent, effort) in contest.agents.iter().zip(&self.efforts) {
            if !effort.is_empty() {
                text += &format!("{}: {effort}\n", escape(&agent.name));
            }
        }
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
