//! The standings and the status, read once for all who ask.

use std::collections::HashMap;

use axum::body::Bytes;
use hotbout_arena::{
    Arena, ArenaStore,
    tuning::TuningFile,
    views::{AgentStatus, Ranked, Row, Standings, StandingsTable, Status, TestView},
};
use hotbout_referee::BuildId;
use hotbout_store::EntrantId;
use serde_json::{Value, json};

use crate::{access::Access, refusal::Result};

/// The most agents in a crosstable. An agent's own page has all of its opponents.
const MAX_CROSSTABLE: usize = 24;

pub struct Tables {
    pub status: Status,
    pub standings: Standings,
    /// The name and the build of each entrant that plays.
    pub playing: HashMap<EntrantId, (String, BuildId)>,
    pub has_course: bool,
    /// The names of the tuning runs.
    pub tunings: Vec<String>,
    /// The first page's JSON, which holds nothing private.
    pub overview: Bytes,
    pub digest: blake3::Hash,
}

impl Tables {
    pub fn read(arena: &Arena, store: &ArenaStore) -> Result<Tables> {
        let status = Status::read(store)?;
        let standings = Standings::read(store)?;
        let playing = store.agents()?.into_iter().filter_map(|agent| {
            agent.playing.map(|entrant| (entrant.id, (agent.name, entrant.build)))
        });
        // A mistake in the course's files is for `course run` to explain, and takes no other page down.
        let course = hotbout_course::tables(arena.folder()).unwrap_or_default();
        let mut tables = Tables {
            status,
            standings,
            playing: playing.collect(),
            has_course: !course.is_empty(),
            tunings: TuningFile::names(arena.folder()),
            overview: Bytes::new(),
            digest: [0; 32].into(),
        };
        tables.overview = tables.summarise(&course).to_string().into();
        tables.digest = blake3::hash(&tables.overview);
        Ok(tables)
    }

    /// The tests that have no verdict yet.
    pub fn tests(&self) -> impl Iterator<Item = &TestView> {
        let tests = self.status.agents.iter().flat_map(|agent| &agent.tests);
        tests.filter(|test| test.summary.is_running())
    }

    /// The rows of the Rush Hour ranking.
    pub fn ranked(&self) -> impl Iterator<Item = &Ranked> {
        self.standings.heuristics.iter().flat_map(|ranking| &ranking.rows)
    }

    pub fn status_for(&self, access: &Access) -> Status {
        let mut status = self.status.clone();
        // They can quote the rules' source, and what those have printed.
        if access.guarded {
            status.game_notes.clear();
        }
        for AgentStatus { name, rejected, .. } in &mut status.agents {
            rejected.iter_mut().for_each(|reason| access.trim(name, reason));
        }
        status
    }

    fn summarise(&self, course: &[hotbout_course::CourseTable]) -> Value {
        let agent = |agent: &AgentStatus| {
            json!({
                "name": agent.name,
                "playing": agent.build.is_some(),
                "rejected": agent.rejected.is_some(),
                "house": agent.house,
                "regression": agent.tests.iter().any(|test| test.summary.is_regression()),
            })
        };
        let heuristic = |Ranked { rank, agent, build, assessment, .. }: &Ranked| {
            json!({
                "rank": rank,
                "agent": agent,
                "build": build,
                "expanded": assessment.expanded,
                "ebf": assessment.ebf,
                "admissible": assessment.admissible,
                "consistent": assessment.consistent,
            })
        };
        json!({
            "heuristics": self.ranked().map(heuristic).collect::<Vec<_>>(),
            "course": course,
            "tunings": self.tunings,
            "notes": self.status.notes,
            "workers": self.status.workers,
            "games": self.status.games,
            "agents": self.status.agents.iter().map(agent).collect::<Vec<_>>(),
            "tables": self.standings.tables.iter().map(with_crosstable).collect::<Vec<_>>(),
            "tests": self.tests().collect::<Vec<_>>(),
        })
    }
}

/// The points that one row has taken from another, and out of how many.
pub fn encounter(table: &StandingsTable, row: &Row, other: &Row) -> [f64; 2] {
    let crosstable = &table.crosstable;
    let own = row.entrant;
    let other = other.entrant;
    [crosstable.points(own, other), crosstable.games(own, other)]
}

fn with_crosstable(table: &StandingsTable) -> Value {
    let best = &table.rows[..table.rows.len().min(MAX_CROSSTABLE)];
    let line = |row| best.iter().map(|other| encounter(table, row, other)).collect::<Vec<_>>();
    let mut fields = json!(table);
    fields["crosstable"] = json!(best.iter().map(line).collect::<Vec<_>>());
    fields
}
