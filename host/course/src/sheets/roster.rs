//! Who is in which team.

use std::{collections::BTreeSet, path::Path};

use hotbout_files::{FileError, TextFile};
use serde::{Deserialize, Serialize};

use super::{MAX_SHEET, Row, Sheet, TEAM};

/// The students, with whatever the teacher's file says of each.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Roster {
    /// The titles of the file's columns, but for the team's.
    pub columns: Vec<String>,
    /// In the file's order.
    pub students: Vec<Student>,
}

/// One row of a roster.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Student {
    /// A cell for each of the roster's columns, as text.
    pub cells: Vec<String>,
    /// The name of the team's agent; empty if the student has no team.
    pub team: String,
}

impl Roster {
    /// Reads a CSV file with a column `team` and at least one more.
    pub fn read(path: &Path) -> Result<Roster, FileError> {
        Roster::parse(&TextFile::read(path, MAX_SHEET)?)
    }

    pub(super) fn parse(file: &TextFile) -> Result<Roster, FileError> {
        let sheet = Sheet::parse(file, &[TEAM])?;
        let team = sheet.required(TEAM)?;
        let used = |&at: &usize| {
            at != team
                && (!sheet.keys[at].is_empty()
                    || sheet.rows.iter().any(|row| !row.cells[at].is_empty()))
        };
        let kept: Vec<usize> = (0..sheet.keys.len()).filter(used).collect();
        let pick = |cells: &[String]| kept.iter().map(|&at| cells[at].clone()).collect();
        let student =
            |row: &Row| Student { cells: pick(&row.cells), team: row.cells[team].clone() };
        Ok(Roster {
            columns: pick(&sheet.titles),
            students: sheet.rows.iter().map(student).collect(),
        })
    }

    /// The teams that have a student.
    pub fn teams(&self) -> BTreeSet<&str> {
        self.students.iter().map(|it| &*it.team).filter(|team| !team.is_empty()).collect()
    }

    /// Gives each team the spelling of the one agent that differs from it only in case or spacing.
    pub(crate) fn respell(&mut self, agents: &[String]) {
        let plain = |name: &str| name.to_lowercase().replace([' ', '-'], "_");
        for student in self.students.iter_mut().filter(|it| !agents.contains(&it.team)) {
            let mut alike = agents.iter().filter(|agent| plain(agent) == plain(&student.team));
            if let (Some(agent), None) = (alike.next(), alike.next()) {
                student.team = agent.clone();
            }
        }
    }
}
