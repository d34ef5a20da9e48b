//! The games themselves.

use std::collections::{HashMap, hash_map::Entry};

use hotbout_referee::{BuildId, Identity, Order, OrderedSeat, Record, SeatTerms, Series};
use rusqlite::{OptionalExtension, Row, params, types::ValueRef};
use serde::Serialize;

use crate::{Store, codec, database::Result, now, repeats, reports::PackedReports};

/// A game's number in one arena. Games are numbered from 1 as they are stored, with no gaps.
pub type GameId = u64;

/// Who sat in a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Seated {
    /// The agent's name.
    pub agent: String,
    /// The build.
    pub build: BuildId,
}

/// A game as it is read back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredGame {
    /// Its number.
    pub id: GameId,
    /// Who played, by seat.
    pub seats: Vec<Seated>,
    /// When it was stored, in milliseconds since 1970.
    pub finished: i64,
    /// What happened.
    pub record: Record,
}

impl StoredGame {
    /// What to call each seat: its agent, with the build where one agent has several at the table.
    pub fn seat_names(&self) -> Vec<String> {
        let name = |seat: &Seated| {
            let is_other_build =
                |other: &Seated| other.agent == seat.agent && other.build != seat.build;
            if self.seats.iter().any(is_other_build) {
                format!("{}@{}", seat.agent, seat.build.short())
            } else {
                seat.agent.clone()
            }
        };
        self.seats.iter().map(name).collect()
    }
}

/// Which games to list.
#[derive(Clone, Debug, Default)]
pub struct GameFilter {
    /// Only those of this agent.
    pub agent: Option<String>,
    /// Only those that the agent forfeited.
    pub forfeited: bool,
    /// Only those of this game and options: under one build of its rules if that is named, or any.
    pub game: Option<String>,
    /// Only those that were played for this purpose, such as `test:3`.
    pub purpose: Option<String>,
    /// Only those of this build.
    pub build: Option<BuildId>,
    /// Only those past this one, in the order of the list.
    pub after: Option<GameId>,
    /// Only those up to this one, in the order of the list.
    pub until: Option<GameId>,
    /// Whether the list runs backwards.
    pub newest_first: bool,
}

const COLUMNS: &str = "
    games.id, contest, purpose, lineup, round, contests.game, terms, members, seed, opening, start,
    moves, times, scores, places, ending, forfeits, machine, finished, seat_terms, reports";
/// A contest's game, and for a dropped one the same without the `@` and eight digits of its build.
const GAME_NAMES: &str = "contests.game, iif(instr(contests.game, '@'), replace(contests.game,
    substr(contests.game, instr(contests.game, '@'), 9), ''), '')";
const JOINS: &str =
    "CROSS JOIN series ON series.id = series CROSS JOIN contests ON contests.id = contest";

impl Store {
    /// Stores games and adds them to their tallies, in one transaction. Each gets its number, or
    /// none if a game with its identity is stored already.
    pub fn add_games(&self, records: &[Record]) -> Result<Vec<Option<GameId>>> {
        self.atomically(|| {
            let mut touched = HashMap::new();
            let mut ids = Vec::new();
            for record in records {
                let Order { identity, members, .. } = &record.order;
                let progress = match touched.entry(&identity.series) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(place) => place.insert(self.open_series(&identity.series)?),
                };
                let id = self.insert_game(progress.id, record)?;
                if id.is_some() {
                    progress.next_round = progress.next_round.max(identity.round + 1);
                    progress.tally.add_game(members, &record.scores, &record.places);
                    if repeats::note_game(&self.db, progress.id, record.fingerprint())? {
                        progress.tally.mark_repeat(members, &record.places);
                    }
                    for forfeit in &record.forfeits {
                        let member = members[forfeit.seat.index()].into();
                        progress.tally.add_forfeit(member, forfeit.fault.kind.key());
                    }
                }
                ids.push(id);
            }
            touched.values().try_for_each(|progress| self.save_series(progress))?;
            Ok(ids)
        })
    }

    fn insert_game(&self, series: i64, record: &Record) -> Result<Option<GameId>> {
        let Record { order, forfeits, .. } = record;
        let seat_terms: Vec<&SeatTerms> = order.seats.iter().map(|seat| &seat.terms).collect();
        let is_uneven = seat_terms.iter().any(|&terms| *terms != SeatTerms::default());
        let sql = "INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
                   ON CONFLICT DO NOTHING";
        let added = self.db.prepare_cached(sql)?.execute(params![
            series,
            order.identity.round,
            codec::spaced(&order.members),
            order.seed as i64,
            order.start.is_some(),
            record.start,
            record.moves,
            codec::packed(&record.times),
            codec::spaced(&record.scores),
            codec::spaced(&record.places),
            record.ending,
            (!forfeits.is_empty()).then(|| codec::json(forfeits)),
            record.machine,
            now(),
            is_uneven.then(|| codec::json(&seat_terms)),
            PackedReports::of(record).map(|reports| codec::packed(&reports)),
        ])?;
        if added == 0 {
            return Ok(None);
        }
        let id = self.db.last_insert_rowid();
        let sql =
            "INSERT INTO appearances VALUES ((SELECT agent FROM entrants WHERE id = ?1), ?2, ?3)
                   ON CONFLICT DO UPDATE SET forfeited = forfeited OR ?3";
        let mut appear = self.db.prepare_cached(sql)?;
        for (seat, &member) in order.members.iter().enumerate() {
            let forfeited = forfeits.iter().any(|forfeit| forfeit.seat.index() == seat);
            appear.execute((order.identity.series.lineup[usize::from(member)], id, forfeited))?;
        }
        for (seat, log) in record.logs.iter().enumerate().filter(|(_, log)| !log.is_empty()) {
            self.db
                .prepare_cached("INSERT INTO logs VALUES (?, ?, ?)")?
                .execute((id, seat, log))?;
        }
        Ok(Some(id as GameId))
    }

    /// How many games are stored.
    pub fn game_count(&self) -> Result<u64> {
        Ok(self.db.query_row("SELECT coalesce(max(id), 0) FROM games", [], |row| row.get(0))?)
    }

    /// One game.
    pub fn game(&self, id: GameId) -> Result<Option<StoredGame>> {
        let mut query = self
            .db
            .prepare_cached(&format!("SELECT {COLUMNS} FROM games {JOINS} WHERE games.id = ?"))?;
        Ok(query.query_row([id as i64], |row| self.read_game(row)).optional()?)
    }

    /// The games of a series from a round on, by round; at most `limit` of them.
    pub fn games_of(
        &self,
        series: &Series,
        from_round: u32,
        limit: usize,
    ) -> Result<Vec<StoredGame>> {
        let Some(progress) = self.progress(series)? else { return Ok(Vec::new()) };
        let sql = format!(
            "SELECT {COLUMNS} FROM games {JOINS} WHERE series = ? AND round >= ? ORDER BY round LIMIT ?"
        );
        let mut query = self.db.prepare_cached(&sql)?;
        let games = query.query_map((progress.id, from_round, limit), |row| self.read_game(row))?;
        Ok(games.collect::<rusqlite::Result<_>>()?)
    }

    /// One page of games. For the next, set the filter's `after` to the last one's number.
    pub fn games(&self, filter: &GameFilter, limit: usize) -> Result<Vec<StoredGame>> {
        let (id, source, wanted) = match filter.agent {
            Some(_) => (
                "appearances.game",
                "appearances CROSS JOIN games ON games.id = appearances.game",
                "agent = (SELECT id FROM agents WHERE name = ?1)",
            ),
            None => ("games.id", "games", "?1 IS NULL"),
        };
        let faulty = match (filter.forfeited, &filter.agent) {
            (false, _) => "",
            (true, Some(_)) => "AND forfeited",
            (true, None) => "AND forfeits IS NOT NULL",
        };
        let of_build = match filter.build {
            Some(_) => {
                "EXISTS (SELECT 1 FROM entrants WHERE build = ?7
                 AND instr(' ' || lineup || ' ', ' ' || entrants.id || ' '))"
            }
            None => "?7 IS NULL",
        };
        let (past, within, direction, first) =
            if filter.newest_first { ("<", ">=", "DESC", i64::MAX) } else { (">", "<=", "", 0) };
        let mut query = self.db.prepare_cached(&format!(
            "SELECT {COLUMNS} FROM {source} {JOINS}
             WHERE {wanted} {faulty} AND {id} {past} ?2 AND (?3 IS NULL OR ?3 IN ({GAME_NAMES}))
             AND (?6 IS NULL OR purpose = ?6) AND {of_build}
             AND {id} {within} ?5 ORDER BY {id} {direction} LIMIT ?4"
        ))?;
        let after = filter.after.map_or(first, |id| id.min(i64::MAX as u64) as i64);
        let until = filter.until.map_or(i64::MAX - first, |id| id.min(i64::MAX as u64) as i64);
        let build = filter.build.map(String::from);
        let values = (&filter.agent, after, &filter.game, limit, until, &filter.purpose, build);
        let games = query.query_map(values, |row| self.read_game(row))?;
        Ok(games.collect::<rusqlite::Result<_>>()?)
    }

    fn read_game(&self, row: &Row) -> rusqlite::Result<StoredGame> {
        let id: GameId = row.get(0)?;
        let start: String = row.get(10)?;
        let series = Series {
            contest: row.get(1)?,
            purpose: row.get(2)?,
            lineup: codec::from_spaced(row, 3)?,
        };
        let members: Vec<u8> = codec::from_spaced(row, 7)?;
        let sql = "SELECT name, build FROM entrants JOIN agents ON agents.id = agent WHERE entrants.id = ?";
        let mut who = self.db.prepare_cached(sql)?;
        let seats = members.iter().map(|&member| {
            who.query_row([series.lineup.get(usize::from(member))], |row| {
                Ok(Seated { agent: row.get(0)?, build: codec::parsed(row, 1)? })
            })
        });
        let seats: Vec<Seated> = seats.collect::<rusqlite::Result<_>>()?;
        let mut log =
            self.db.prepare_cached("SELECT text FROM logs WHERE game = ? AND seat = ?")?;
        let logs = (0..seats.len()).map(|seat| {
            log.query_row((id, seat), |row| row.get(0)).optional().map(Option::unwrap_or_default)
        });
        let mut ordered_seats: Vec<OrderedSeat> =
            seats.iter().map(|seat| seat.build.into()).collect();
        let seat_terms: Option<Vec<SeatTerms>> = codec::from_json(row, 19)?;
        for (seat, terms) in ordered_seats.iter_mut().zip(seat_terms.unwrap_or_default()) {
            seat.terms = terms;
        }
        let order = Order {
            identity: Identity { series, round: row.get(4)? },
            game: codec::game(row, 5)?,
            start: row.get::<_, bool>(9)?.then(|| start.clone()),
            seed: row.get::<_, i64>(8)? as u64,
            terms: codec::from_json(row, 6)?,
            seats: ordered_seats,
            members,
        };
        let moves: String = row.get(11)?;
        let reports = match row.get_ref(20)? {
            ValueRef::Null => Vec::new(),
            _ => codec::from_packed::<PackedReports>(row, 20)?.unpack(&moves),
        };
        let record = Record {
            order,
            start,
            moves,
            reports,
            times: codec::from_packed(row, 12)?,
            scores: codec::from_spaced(row, 13)?,
            places: codec::from_spaced(row, 14)?,
            ending: row.get(15)?,
            forfeits: codec::from_json::<Option<_>>(row, 16)?.unwrap_or_default(),
            logs: logs.collect::<rusqlite::Result<_>>()?,
            machine: row.get(17)?,
        };
        Ok(StoredGame { id, seats, finished: row.get(18)?, record })
    }
}

#[cfg(test)]
mod tests {
    use hotbout_referee::Terms;
    use hotbout_rules::{GameName, Limit};

    use super::*;

    #[test]
    fn a_game_of_unknown_rules_reads_back_with_the_terms_of_each_seat() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(folder.path()).unwrap();
        let game = GameName::from("stones@3f9a:pile=9".to_owned());
        let terms = Terms::new(Limit::Nodes(5));
        let build = BuildId([7; 32]);
        let entrant = store.entrant("ana", build).unwrap();
        let contest = store.contest(&game, 1, terms).unwrap().id;
        let series = Series { contest, purpose: "odds".into(), lineup: vec![entrant; 2] };
        let odds = SeatTerms { limit: Some(Limit::Nodes(20)), ..SeatTerms::default() };
        let order = Order {
            identity: Identity { series, round: 0 },
            game,
            start: None,
            seed: 1,
            terms,
            members: vec![0, 1],
            seats: vec![build.into(), OrderedSeat { build, terms: odds }],
        };
        let record =
            Record { scores: vec![1, 0], places: vec![0, 1], ..Record::blank(order, "9".into()) };

        store.add_games(std::slice::from_ref(&record)).unwrap();

        assert_eq!(store.game(1).unwrap().unwrap().record, record);
    }
}
