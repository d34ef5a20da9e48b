//! Which build is which, in its author's terms.

use hotbout_referee::BuildId;
use hotbout_rules::text::{escape, join};
use serde::{Deserialize, Serialize};

use crate::{EntrantId, Store, codec, database::Result};

/// Where a build came from, and what it calls itself. It is stored as JSON.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Provenance {
    /// The git commit that was checked out where the build first arrived.
    pub commit: Option<String>,
    /// That commit's subject.
    pub subject: Option<String>,
    /// Whether tracked files then differed from the commit.
    pub modified: bool,
    /// The engine's own `id name`.
    pub engine: Option<String>,
}

impl Provenance {
    /// The start of the commit's hash, with a `+` if files differed from it.
    pub fn short_commit(&self) -> Option<String> {
        let digits: String = self.commit.as_ref()?.chars().take(8).collect();
        Some(digits + if self.modified { "+" } else { "" })
    }

    /// All that is known, in one line that is safe for a terminal.
    pub fn line(&self) -> Option<String> {
        let subject = self.subject.as_deref().unwrap_or_default();
        let commit = self.short_commit().map(|commit| format!("commit {commit} {subject}"));
        let engine = self.engine.as_ref().map(|name| format!("calls itself {name}"));
        let line = join(commit.into_iter().chain(engine), "; ");
        (!line.is_empty()).then(|| escape(&line))
    }
}

impl Store {
    /// What is known of an entrant's build; it is empty if nothing is.
    pub fn provenance(&self, entrant: EntrantId) -> Result<Provenance> {
        let mut query = self.db.prepare_cached("SELECT provenance FROM entrants WHERE id = ?")?;
        let stored: Option<Provenance> =
            query.query_row([entrant], |row| codec::from_json(row, 0))?;
        Ok(stored.unwrap_or_default())
    }

    /// What is known of a build, from the first agent under which anything was.
    pub fn provenance_of_build(&self, build: BuildId) -> Result<Option<Provenance>> {
        let sql = "SELECT provenance FROM entrants WHERE build = ? AND provenance IS NOT NULL
                   ORDER BY id";
        let mut query = self.db.prepare_cached(sql)?;
        let mut known = query.query_map([build.to_string()], |row| codec::from_json(row, 0))?;
        Ok(known.next().transpose()?)
    }

    /// Stores what is known of an entrant's build.
    pub fn set_provenance(&self, entrant: EntrantId, provenance: &Provenance) -> Result<()> {
        let json = (*provenance != Provenance::default()).then(|| codec::json(provenance));
        self.db.execute("UPDATE entrants SET provenance = ? WHERE id = ?", (json, entrant))?;
        Ok(())
    }

    /// The builds whose hash, or whose commit's, starts with these digits.
    pub fn builds_starting(&self, digits: &str) -> Result<Vec<BuildId>> {
        let sql = "SELECT DISTINCT build FROM entrants
                   WHERE instr(build, ?1) = 1 OR instr(provenance ->> 'commit', ?1) = 1";
        let mut query = self.db.prepare_cached(sql)?;
        let builds = query.query_map([digits], |row| codec::parsed(row, 0))?;
        Ok(builds.collect::<rusqlite::Result<_>>()?)
    }
}
