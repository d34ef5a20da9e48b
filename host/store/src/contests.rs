//! The games of an arena, each with its terms.

use hotbout_referee::Terms;
use hotbout_rules::GameName;

use crate::{Store, codec, database::Result, terms_key::terms_key};

/// The number of a [`Contest`] in one arena.
pub type ContestId = u32;

/// A game under fixed terms. Results are comparable only within one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contest {
    /// Its number.
    pub id: ContestId,
    /// The game and its options.
    pub game: GameName,
    /// The conditions of play.
    pub terms: Terms,
}

impl Store {
    /// The contest for a revision of a game's rules and some terms, which is added if it is new.
    pub fn contest(&self, game: &GameName, revision: u32, terms: Terms) -> Result<Contest> {
        let sql = "INSERT INTO contests (game, revision, terms) VALUES (?, ?, ?)
                   ON CONFLICT DO UPDATE SET game = game RETURNING id";
        let key = (game.as_str(), revision, terms_key(terms));
        Ok(Contest {
            id: self.db.query_row(sql, key, |row| row.get(0))?,
            game: game.clone(),
            terms,
        })
    }

    /// Makes these the contests of the league, in this order.
    pub fn set_league(&self, contests: &[Contest]) -> Result<()> {
        self.db.execute("UPDATE contests SET rank = NULL", [])?;
        for (rank, contest) in contests.iter().enumerate() {
            self.db.execute("UPDATE contests SET rank = ? WHERE id = ?", (rank, contest.id))?;
        }
        Ok(())
    }

    /// The contests of the league.
    pub fn league(&self) -> Result<Vec<Contest>> {
        let sql = "SELECT id, game, terms FROM contests WHERE rank IS NOT NULL ORDER BY rank";
        let mut query = self.db.prepare_cached(sql)?;
        let rows = query.query_map([], |row| {
            Ok(Contest {
                id: row.get(0)?,
                game: codec::game(row, 1)?,
                terms: codec::from_json(row, 2)?,
            })
        })?;
        Ok(rows.collect::<rusqlite::Result<_>>()?)
    }
}
