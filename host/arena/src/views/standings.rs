//! A table for each game, from the games between current builds.

use std::fmt;

use hotbout_formats::{row, table};
use hotbout_referee::BuildId;
use hotbout_rules::GameSpec;
use hotbout_stats::{Crosstable, Score, Tally};
use hotbout_store::{Agent, Contest, Store, StoreError};
use serde::Serialize;

use super::Ranking;
use crate::{ArenaStore, forfeits::Forfeits, schedule::LEAGUE};

/// The answer of `hotbout standings`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Standings {
    /// One for each game of the league.
    pub tables: Vec<StandingsTable>,
    /// One for each puzzle for which a heuristic has been dropped.
    pub heuristics: Vec<Ranking>,
}

/// The standings in one game.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct StandingsTable {
    /// The game and its options.
    pub game: GameSpec,
    /// The start of the hash of a dropped game's rules.
    pub game_build: Option<String>,
    /// The limit on thinking.
    pub limit: String,
    /// The agent whose rating is 0.
    pub anchor: Option<String>,
    /// The agents, best first.
    pub rows: Vec<Row>,
    /// The points between agents, by each row's [`Row::entrant`].
    #[serde(skip)]
    pub crosstable: Crosstable,
}

/// One agent in a [`StandingsTable`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Row {
    /// Its name.
    pub agent: String,
    /// Its build.
    pub build: BuildId,
    /// Its results.
    #[serde(flatten)]
    pub results: Achievement,
    /// Its rating.
    pub elo: f64,
    /// The half-width of the rating's 95% interval; none while no games link it to the anchor.
    pub elo_error: Option<f64>,
    /// Its mean score, by which a game of one seat is ranked; none in any other.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mean_score: Option<f64>,
    /// Its index in the crosstable, and in the list that the table was made from.
    #[serde(skip)]
    pub entrant: usize,
}

/// What one entrant has scored.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Achievement {
    /// Games played.
    pub games: u64,
    /// How many of them repeated an earlier game move for move. No rating counts those.
    pub repeats: u64,
    /// Its wins, draws, losses and goal average.
    #[serde(flatten)]
    pub score: Score,
    /// The same for each seat.
    pub by_seat: Vec<Score>,
    /// The games that it forfeited.
    pub forfeits: Forfeits,
}

impl Achievement {
    /// Adds what one member of a lineup scored.
    pub fn add(&mut self, tally: &Tally, member: usize) {
        let by_seat = tally.by_seat(member);
        self.by_seat.resize(by_seat.len(), Score::default());
        for (total, &score) in self.by_seat.iter_mut().zip(by_seat) {
            *total += score;
            self.score += score;
        }
        self.games = self.score.games();
        self.repeats += tally.repeats();
        for &(_, kind, count) in tally.forfeits().iter().filter(|entry| entry.0 == member) {
            self.forfeits.0[kind] += count;
        }
    }
}

impl Standings {
    /// The standings as they are stored now.
    pub fn read(store: &ArenaStore) -> Result<Standings, StoreError> {
        store.atomically(|| {
            let agents = store.agents()?;
            let anchor = store.fact::<String>("anchor")?;
            let table = |contest| StandingsTable::read(store, contest, &agents, anchor.as_deref());
            let tables = store.league()?.iter().map(table).collect::<Result<_, _>>()?;
            let mut heuristics = Vec::new();
            for &judge in store.judges() {
                heuristics.extend(Ranking::read(store, judge)?);
            }
            Ok(Standings { tables, heuristics })
        })
    }
}

impl StandingsTable {
    /// A table with no games yet. Its rows stay in the order given until [`StandingsTable::rate`].
    pub fn new(
        game: &GameSpec,
        limit: String,
        entrants: impl Iterator<Item = (String, BuildId)>,
    ) -> StandingsTable {
        let row = |(entrant, (agent, build))| Row {
            agent,
            build,
            results: Achievement::default(),
            elo: 0.0,
            elo_error: None,
            mean_score: None,
            entrant,
        };
        let rows: Vec<Row> = entrants.enumerate().map(row).collect();
        StandingsTable {
            game: game.clone(),
            game_build: game.full_name().build().map(String::from),
            limit,
            anchor: None,
            crosstable: Crosstable::new(rows.len()),
            rows,
        }
    }

    /// Adds a lineup's results; `entrants` has the row of each of its members.
    pub fn add(&mut self, entrants: &[usize], tally: &Tally) {
        self.crosstable.add_tally(entrants, tally);
        for (member, &entrant) in entrants.iter().enumerate() {
            self.rows[entrant].results.add(tally, member);
        }
    }

    /// Works out the ratings, with one row's as 0, and puts the best first.
    pub fn rate(&mut self, anchor: usize) {
        if self.game.seats() == 1 {
            return self.rank_by_score();
        }
        let tenths = |value: f64| (value * 10.0).round() / 10.0 + 0.0;
        self.anchor = self.rows.get(anchor).map(|row| row.agent.clone());
        let ratings = self.crosstable.ratings(anchor, self.game.seats());
        for (row, rating) in self.rows.iter_mut().zip(ratings) {
            row.elo = tenths(rating.elo);
            row.elo_error = rating.error.map(tenths);
        }
        let played = |row: &Row| row.results.games > 0;
        self.rows.sort_by(|a, b| {
            played(b).cmp(&played(a)).then(b.elo.total_cmp(&a.elo)).then(a.agent.cmp(&b.agent))
        });
    }

    /// A seat that plays alone has no rival, so its goals are its score.
    fn rank_by_score(&mut self) {
        for Row { results, mean_score, .. } in &mut self.rows {
            let mean = results.score.goal_average as f64 / results.games as f64;
            *mean_score = (results.games > 0).then_some(mean);
        }
        let mean = |row: &Row| row.mean_score.unwrap_or(f64::NEG_INFINITY);
        self.rows.sort_by(|a, b| mean(b).total_cmp(&mean(a)).then(a.agent.cmp(&b.agent)));
    }

    fn title(&self) -> String {
        let build = self.game_build.as_ref().map(|build| format!(", build {build}"));
        format!("{} ({}{})", self.game, self.limit, build.unwrap_or_default())
    }

    fn solo_excerpt(&self, wanted: impl Fn(usize, &Row) -> bool) -> String {
        let line = |(rank, row): (usize, &Row)| {
            let mean = row.mean_score.map_or("-".into(), |mean| format!("{mean:.2}"));
            row![
                rank + 1,
                row.agent,
                row.build.short(),
                mean,
                row.results.games,
                row.results.forfeits
            ]
        };
        let header = ["#", "agent", "build", "mean score", "games", "forfeits"];
        let rows = self.rows.iter().enumerate().filter(|(rank, row)| wanted(*rank, row));
        format!(
            "{}\n{}\n",
            self.title(),
            table::render(&header, &rows.map(line).collect::<Vec<_>>())
        )
    }

    fn read(
        store: &Store,
        contest: &Contest,
        agents: &[Agent],
        anchor: Option<&str>,
    ) -> Result<StandingsTable, StoreError> {
        let playing =
            agents.iter().filter_map(|agent| Some((agent.playing.as_ref()?, &agent.name)));
        let mut playing: Vec<_> =
            playing.filter(|(entrant, _)| entrant.plays(&contest.game)).collect();
        playing.sort_by_key(|(entrant, _)| entrant.id);
        let ids: Vec<_> = playing.iter().map(|(entrant, _)| entrant.id).collect();
        let entrants = playing.iter().map(|&(entrant, name)| (name.clone(), entrant.build));
        let mut table = StandingsTable::new(
            &hotbout_games::open(&contest.game)?,
            contest.terms.limit.to_string(),
            entrants,
        );
        store.each_series(contest.id, LEAGUE, &ids, |progress| {
            let rows = progress.lineup.iter().filter_map(|id| ids.binary_search(id).ok());
            table.add(&rows.collect::<Vec<_>>(), &progress.tally);
            Ok(())
        })?;
        table.rate(playing.iter().position(|(_, name)| Some(name.as_str()) == anchor).unwrap_or(0));
        Ok(table)
    }

    /// The table as text, with only the rows that `wanted` picks by rank, from 0, and content.
    pub fn excerpt(&self, wanted: impl Fn(usize, &Row) -> bool) -> String {
        if self.game.seats() == 1 {
            return self.solo_excerpt(wanted);
        }
        let has_repeats = self.rows.iter().any(|row| row.results.repeats > 0);
        let line = |(rank, row): (usize, &Row)| {
            let Achievement { games, repeats, score, forfeits, .. } = &row.results;
            let Score { wins, draws, losses, goal_average } = score;
            let elo = format!("{:+}", row.elo.round() as i64);
            let error = row.elo_error.map_or("-".into(), |error| format!("{error:.0}"));
            let mut cells = row![rank + 1, row.agent, row.build.short(), elo, error, games];
            cells.extend(has_repeats.then(|| repeats.to_string()));
            cells.extend(row![wins, draws, losses, format!("{goal_average:+}"), forfeits]);
            cells
        };
        let mut header = vec!["#", "agent", "build", "elo", "±95%", "games"];
        header.extend(has_repeats.then_some("repeats"));
        header.extend(["won", "drawn", "lost", "goals", "forfeits"]);
        let rows = self.rows.iter().enumerate().filter(|(rank, row)| wanted(*rank, row));
        let body = table::render(&header, &rows.map(line).collect::<Vec<_>>());
        let mut text = format!("{}\n{body}\n", self.title());
        if has_repeats {
            text += "A repeat is an earlier game again, move for move. No rating counts it.\n";
        }
        text
    }
}

impl fmt::Display for StandingsTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.excerpt(|_, _| true))
    }
}

impl fmt::Display for Standings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.tables.is_empty() && self.heuristics.is_empty() {
            return writeln!(f, "No standings yet: start the daemon with `hotbout serve`.");
        }
        let rankings = self.heuristics.iter().map(Ranking::to_string);
        let parts: Vec<_> =
            self.tables.iter().map(StandingsTable::to_string).chain(rankings).collect();
        f.write_str(&parts.join("\n"))
    }
}
