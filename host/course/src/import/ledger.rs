//! What has been imported for each team, and what the system that took it said of its lateness.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use hotbout_arena::Error;
use hotbout_files::{FileError, TextFile};
use hotbout_referee::BuildId;
use hotbout_store::Store;
use serde::{Deserialize, Serialize};

use super::System;
use crate::{report, sheets::MAX_SHEET};

/// A system's word on when something was handed in. The earlier variants are the better for a team.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Timing {
    OnTime,
    /// It took the work and says no more, so the work counts as on time.
    Unstated,
    /// By this many milliseconds; by 1 if it does not say how late.
    Late(i64),
}

impl Timing {
    pub fn is_late(self) -> bool {
        matches!(self, Timing::Late(_))
    }

    /// A time of arrival that stands for it. A team's imports keep their order.
    pub fn as_time(self, deadline: i64, later_imports: usize) -> i64 {
        match self {
            Timing::OnTime | Timing::Unstated => deadline - later_imports as i64,
            Timing::Late(by) => deadline + by,
        }
    }

    /// The word that holds when the same work is imported again.
    pub fn updated(self, newer: Timing) -> Timing {
        match (self, newer) {
            (Timing::Unstated, known) | (known, Timing::Unstated) => known,
            _ => self.min(newer),
        }
    }
}

/// One team's work from one download. It is stored, so a new field needs a default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Imported {
    pub system: System,
    /// The system's id of whoever handed it in, as its gradebook has it.
    pub sender: Option<String>,
    /// None if it could not be read.
    pub build: Option<BuildId>,
    /// Why not.
    pub refusal: Option<String>,
    pub timing: Timing,
    /// When it was put in the drop folder.
    pub dropped_ms: i64,
}

impl Imported {
    /// What is shown in place of its time of arrival.
    pub fn word(&self) -> String {
        let timing = if self.timing.is_late() { "late" } else { "on time" };
        format!("{} ({timing})", self.system)
    }
}

/// Each team's imports, oldest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Imports(BTreeMap<String, Vec<Imported>>);

impl Imports {
    pub fn path(arena: &Path) -> PathBuf {
        Store::folder(arena).join("imports.json")
    }

    pub fn read(arena: &Path) -> Result<Imports, FileError> {
        let path = Imports::path(arena);
        if !path.exists() {
            return Ok(Imports::default());
        }
        let file = TextFile::read(&path, MAX_SHEET)?;
        serde_json::from_str(&file.text).map_err(|error| file.error_at(error.line(), error))
    }

    pub fn save(&self, arena: &Path) -> Result<(), Error> {
        report::write_file(&Imports::path(arena), &format!("{:#}\n", serde_json::json!(self)))
    }

    pub fn teams(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub fn of(&self, team: &str) -> &[Imported] {
        self.0.get(team).map_or(&[], Vec::as_slice)
    }

    /// The team for which the person with this id has handed something in.
    pub fn team_of_sender(&self, system: System, id: &str) -> Option<&str> {
        let is_hers = |it: &Imported| it.system == system && it.sender.as_deref() == Some(id);
        self.teams().find(|team| self.of(team).iter().any(is_hers))
    }

    /// Makes this the team's newest import. Work that was imported before keeps its one entry.
    pub fn add(&mut self, team: &str, mut imported: Imported) {
        let all = self.0.entry(team.into()).or_default();
        let is_same =
            |it: &Imported| (it.build, &it.refusal) == (imported.build, &imported.refusal);
        if let Some(at) = all.iter().position(is_same) {
            let earlier = all.remove(at);
            imported.timing = earlier.timing.updated(imported.timing);
            imported.dropped_ms = earlier.dropped_ms;
        }
        all.push(imported);
    }
}
