//! Standings cut in different ways, for a terminal, a spreadsheet or a script.

use hotbout_formats::{row, table};
use hotbout_referee::FaultKind;
use hotbout_stats::Score;
use serde::Serialize;

use super::{Row, Standings, StandingsTable};

/// A way to cut the standings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breakdown {
    /// Each agent's results in all.
    Totals,
    /// Each agent's results in each seat.
    BySeat,
    /// Each agent's points against each other.
    Crosstable,
}

/// What one agent has scored against another.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Encounter<'a> {
    /// The agent.
    pub agent: &'a str,
    /// The other.
    pub opponent: &'a str,
    /// 1 for each finish ahead of the other, and a half for each level with it.
    pub points: f64,
    /// How often the two were compared.
    pub games: u64,
}

impl StandingsTable {
    fn encounter<'a>(&self, row: &'a Row, other: &'a Row) -> Option<Encounter<'a>> {
        let games = self.crosstable.games(row.entrant, other.entrant) as u64;
        let points = self.crosstable.points(row.entrant, other.entrant);
        (games > 0).then_some(Encounter {
            agent: &row.agent,
            opponent: &other.agent,
            points,
            games,
        })
    }

    /// Each two agents that have met, from both sides, in the order of the table.
    pub fn encounters(&self) -> impl Iterator<Item = Encounter<'_>> {
        let against =
            move |row| self.rows.iter().filter_map(move |other| self.encounter(row, other));
        self.rows.iter().flat_map(against)
    }

    /// The table as text.
    pub fn show(&self, breakdown: Breakdown) -> String {
        let body = match breakdown {
            Breakdown::Totals => return self.to_string(),
            Breakdown::BySeat => table::render(&header(breakdown)[1..], &self.cells(breakdown)),
            Breakdown::Crosstable => self.grid(),
        };
        format!("{} ({})\n{body}\n", self.game, self.limit)
    }

    /// Points out of games, of each row against each column. A column is headed by its rank.
    pub fn grid(&self) -> String {
        let ranks = (1..=self.rows.len()).map(|rank| rank.to_string());
        let line = |(rank, row): (usize, &Row)| {
            let cells = self.rows.iter().map(|other| match self.encounter(row, other) {
                Some(Encounter { points, games, .. }) => format!("{points}/{games}"),
                None => "-".into(),
            });
            row![rank + 1, row.agent].into_iter().chain(cells).collect()
        };
        let header: Vec<String> = row!["#", "agent"].into_iter().chain(ranks).collect();
        table::render(&header, &self.rows.iter().enumerate().map(line).collect::<Vec<_>>())
    }

    /// The rows under [`header`], without the game.
    fn cells(&self, breakdown: Breakdown) -> Vec<Vec<String>> {
        let score = |score: &Score| {
            row![score.games(), score.wins, score.draws, score.losses, score.goal_average]
        };
        let totals = |(rank, row): (usize, &Row)| {
            let error = row.elo_error.map(|error| error.to_string()).unwrap_or_default();
            let forfeits = row.results.forfeits.0.map(|count| count.to_string());
            let head = row![rank + 1, row.agent, row.build, row.elo, error];
            [head, score(&row.results.score), forfeits.into(), row![row.results.repeats]].concat()
        };
        let seats = |row: &Row| {
            let seats = row.results.by_seat.iter().enumerate();
            seats
                .map(|(seat, own)| [row![row.agent, seat], score(own)].concat())
                .collect::<Vec<_>>()
        };
        let encounter = |it: Encounter| row![it.agent, it.opponent, it.points, it.games];
        match breakdown {
            Breakdown::Totals => self.rows.iter().enumerate().map(totals).collect(),
            Breakdown::BySeat => self.rows.iter().flat_map(seats).collect(),
            Breakdown::Crosstable => self.encounters().map(encounter).collect(),
        }
    }
}

fn header(breakdown: Breakdown) -> Vec<&'static str> {
    let score = ["games", "wins", "draws", "losses", "goal_average"];
    let faults = FaultKind::ALL.map(FaultKind::name);
    match breakdown {
        Breakdown::Totals => {
            let head = ["game", "rank", "agent", "build", "elo", "elo_error"];
            [&head[..], &score, &faults, &["repeats"]].concat()
        }
        Breakdown::BySeat => [&["game", "agent", "seat"][..], &score].concat(),
        Breakdown::Crosstable => vec!["game", "agent", "opponent", "points", "games"],
    }
}

impl Standings {
    /// Every table as one CSV file. No cell is like `3/4`, which a spreadsheet takes for a date.
    pub fn csv(&self, breakdown: Breakdown) -> String {
        let rows = self.tables.iter().flat_map(|table| {
            table.cells(breakdown).into_iter().map(|cells| [row![table.game], cells].concat())
        });
        table::csv(&header(breakdown), rows)
    }
}
