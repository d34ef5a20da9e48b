//! Agents, their builds, and the games that each build has entered.

use hotbout_referee::BuildId;
use hotbout_rules::GameName;
use rusqlite::Row;

use crate::{Store, codec, database::Result};

/// The number of an [`Entrant`] in one arena. A later entrant has a higher one.
pub type EntrantId = u32;

/// A name in the arena.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Agent {
    /// The name.
    pub name: String,
    /// Whether it is a bundled opponent.
    pub house: bool,
    /// The build that plays; none if the agent is retired or has never had a good one.
    pub playing: Option<Entrant>,
    /// The path at which its file was last seen; none once that is gone.
    pub source: Option<String>,
    /// What the source looked like when it was last examined.
    pub signature: Option<String>,
    /// Why the newest file was refused.
    pub rejected: Option<String>,
}

/// One build under one agent's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entrant {
    /// Its number.
    pub id: EntrantId,
    /// The build.
    pub build: BuildId,
    /// When it became the playing build, in milliseconds since 1970.
    pub arrived: i64,
    /// The outcome of each of its trials.
    pub entries: Vec<Entry>,
}

/// The outcome of a build's trial in one game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The game and its options.
    pub game: String,
    /// Why the build does not play it; none if it does.
    pub refusal: Option<String>,
}

impl Entrant {
    /// The outcome of its trial in a game, if it has had one. It holds for any build of the rules.
    pub fn entry(&self, game: &GameName) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.game == game.without_build())
    }

    /// Whether it passed its trial in a game.
    pub fn plays(&self, game: &GameName) -> bool {
        self.entry(game).is_some_and(|entry| entry.refusal.is_none())
    }
}

const AGENTS: &str = "
    SELECT playing, build, (SELECT max(time) FROM arrivals WHERE entrant = playing),
           name, house, source, signature, rejected
    FROM agents LEFT JOIN entrants ON entrants.id = playing";

impl Store {
    /// Every agent, past and present, by name.
    pub fn agents(&self) -> Result<Vec<Agent>> {
        let mut query = self.db.prepare_cached(&format!("{AGENTS} ORDER BY name"))?;
        Ok(query.query_map([], |row| self.read_agent(row))?.collect::<rusqlite::Result<_>>()?)
    }

    /// The agent of this name.
    pub fn agent(&self, name: &str) -> Result<Option<Agent>> {
        let mut query = self.db.prepare_cached(&format!("{AGENTS} WHERE name = ?"))?;
        Ok(query.query_map([name], |row| self.read_agent(row))?.next().transpose()?)
    }

    /// Each arrival of a good build of an agent, oldest first.
    pub fn history(&self, name: &str) -> Result<Vec<Entrant>> {
        let sql = "SELECT entrant, build, time FROM agents JOIN entrants ON agent = agents.id
                   JOIN arrivals ON entrant = entrants.id WHERE name = ? ORDER BY arrivals.id";
        let mut query = self.db.prepare_cached(sql)?;
        Ok(query
            .query_map([name], |row| self.read_entrant(row))?
            .collect::<rusqlite::Result<_>>()?)
    }

    /// The number of a build under a name. The agent and the entrant are added if they are new.
    pub fn entrant(&self, name: &str, build: BuildId) -> Result<EntrantId> {
        self.db.execute("INSERT OR IGNORE INTO agents (name) VALUES (?)", [name])?;
        let sql = "INSERT INTO entrants (agent, build) SELECT id, ?2 FROM agents WHERE name = ?1
                   ON CONFLICT DO UPDATE SET build = build RETURNING id";
        Ok(self.db.query_row(sql, (name, build.to_string()), |row| row.get(0))?)
    }

    /// Stores an agent as given. The entrant that plays must have its number from [`Store::entrant`].
    pub fn save_agent(&self, agent: &Agent) -> Result<()> {
        let Agent { name, house, playing, source, signature, rejected } = agent;
        if let Some(Entrant { id, arrived, entries, .. }) = playing {
            let sql = "INSERT INTO arrivals (entrant, time)
                       SELECT ?1, ?2 FROM agents WHERE name = ?3 AND playing IS NOT ?1";
            self.db.execute(sql, (id, arrived, name))?;
            for Entry { game, refusal } in entries {
                self.db.execute(
                    "INSERT OR REPLACE INTO entries VALUES (?, ?, ?)",
                    (id, game, refusal),
                )?;
            }
        }
        let sql = "INSERT INTO agents (name, house, playing, source, signature, rejected)
                   VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT DO UPDATE
                   SET house = ?2, playing = ?3, source = ?4, signature = ?5, rejected = ?6";
        let playing = playing.as_ref().map(|entrant| entrant.id);
        self.db.execute(sql, (name, house, playing, source, signature, rejected))?;
        Ok(())
    }

    fn read_agent(&self, row: &Row) -> rusqlite::Result<Agent> {
        let playing = row.get::<_, Option<EntrantId>>(0)?.map(|_| self.read_entrant(row));
        Ok(Agent {
            playing: playing.transpose()?,
            name: row.get(3)?,
            house: row.get(4)?,
            source: row.get(5)?,
            signature: row.get(6)?,
            rejected: row.get(7)?,
        })
    }

    fn read_entrant(&self, row: &Row) -> rusqlite::Result<Entrant> {
        let id = row.get(0)?;
        let mut query =
            self.db.prepare_cached("SELECT game, refusal FROM entries WHERE entrant = ?")?;
        let entries =
            query.query_map([id], |row| Ok(Entry { game: row.get(0)?, refusal: row.get(1)? }))?;
        let entries = entries.collect::<rusqlite::Result<_>>()?;
        Ok(Entrant { id, build: codec::parsed(row, 1)?, arrived: row.get(2)?, entries })
    }
}
