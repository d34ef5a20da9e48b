//! Who is in which team.

use std::{collections::BTreeSet, path::Path};

use hotbout_arena::find_team;
use hotbout_files::{FileError, TextFile};
use hotbout_rules::text::{Cause, quote};
use serde::{Deserialize, Serialize};

use super::{CsvTable, Directory, Lookup, MAX_SHEET, Person, PersonColumns, Row, TEAM, key};
use crate::Config;

/// Moodle's column, whose cell lists all of a student's groups with commas between them.
const GROUPS: &str = "groups";

/// The students, with whatever the teacher's file says of each.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Roster {
    /// The titles of the file's columns, but for the team's.
    pub columns: Vec<String>,
    /// In the file's order.
    pub students: Vec<Student>,
    /// Whether semicolons part the file's cells, as they do where a comma marks decimals.
    #[serde(default)]
    pub semicolons: bool,
    /// The file's name, for messages.
    #[serde(skip)]
    file: String,
}

/// One row of a roster.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Student {
    /// A cell for each of the roster's columns, as text.
    pub cells: Vec<String>,
    /// The name of the team's agent; empty if the student has no team.
    pub team: String,
    /// The student's groups, if the file gives several. At most one of them is the team.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<String>,
    /// The final grade that the teacher gave this student, whatever her team's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mark: Option<f64>,
    /// By how many days her build was late, if she has a deadline of her own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub days_late: Option<u32>,
    /// The row's line in the file, for messages.
    #[serde(skip)]
    line: usize,
}

impl Roster {
    /// Reads a CSV file with a column `team` and at least one more.
    pub fn read(path: &Path) -> Result<Roster, FileError> {
        Roster::parse(&TextFile::read(path, MAX_SHEET)?)
    }

    pub(super) fn parse(file: &TextFile) -> Result<Roster, FileError> {
        let sheet = CsvTable::parse(file, &[TEAM])?;
        let team = sheet.required(TEAM)?;
        let lists_groups = sheet.keys[team] == GROUPS;
        let rows = without_total(without_canvas_heading(&sheet.rows), team);
        let is_used = |&at: &usize| {
            let has_text = rows.iter().any(|row| !row.cells[at].is_empty());
            at != team && (has_text || !sheet.keys[at].is_empty())
        };
        let kept: Vec<usize> = (0..sheet.keys.len()).filter(is_used).collect();
        let pick = |cells: &[String]| kept.iter().map(|&at| cells[at].clone()).collect();
        let student = |row: &Row| Student {
            cells: pick(&row.cells),
            team: row.cells[team].clone(),
            groups: if lists_groups { several_groups(&row.cells[team]) } else { Vec::new() },
            mark: None,
            days_late: None,
            line: row.line,
        };
        let roster = Roster {
            columns: pick(&sheet.titles),
            students: rows.iter().map(student).collect(),
            semicolons: sheet.separator == b';',
            file: file.name.clone(),
        };
        if roster.teams().is_empty() {
            let cause = format!("no student has a team under `{}`", sheet.titles[team]);
            return Err(sheet.header_error(cause));
        }
        Ok(roster)
    }

    /// The teams that have a student.
    pub fn teams(&self) -> BTreeSet<&str> {
        self.students.iter().map(|it| &*it.team).filter(|team| !team.is_empty()).collect()
    }

    /// The students, to look people up in.
    pub(crate) fn directory(&self) -> Directory {
        let columns = PersonColumns::of(&self.columns);
        Directory::new(self.students.iter().map(|student| columns.person(&student.cells)))
    }

    /// The row of the student whom the teacher names. The error follows the name.
    pub(crate) fn find_typed(&self, typed: &str) -> Result<usize, Cause> {
        if self.students.is_empty() {
            return Err("cannot be found, as there is no roster".into());
        }
        match self.directory().find(&Person::typed(typed)) {
            Lookup::Found(row) => Ok(row),
            Lookup::Nobody => Err("is the name, number or email of nobody in the roster".into()),
            Lookup::Several => {
                Err("fits several rows of the roster: use a number or an email".into())
            }
        }
    }

    /// Gives each team its agent's spelling, and each student with several groups one or none.
    pub(crate) fn assign_teams(
        &mut self,
        agents: &[&str],
        config: &Config,
    ) -> Result<(), FileError> {
        for student in &mut self.students {
            if let Some(agent) = find_team(&student.team, agents) {
                student.team = agent.into();
            } else if !student.groups.is_empty() {
                student.team =
                    team_among(&student.groups, agents, config).map_err(|cause| FileError {
                        name: self.file.clone(),
                        line: Some(student.line),
                        cause: cause.into(),
                    })?;
            }
        }
        Ok(())
    }
}

/// Canvas puts `Points Possible` in a row under the header, and may put a row with no name above it.
fn without_canvas_heading(rows: &[Row]) -> &[Row] {
    let nameless = rows.iter().take_while(|row| row.cells[0].is_empty()).count();
    let is_points = |row: &Row| row.cells.iter().any(|cell| key(cell) == "points_possible");
    let points = rows.iter().take(nameless + 1).position(is_points);
    points.map_or(rows, |at| &rows[at + 1..])
}

/// A last row of totals has no team.
fn without_total(rows: &[Row], team: usize) -> &[Row] {
    match rows {
        [above @ .., last] if last.says_total() && last.cells[team].is_empty() => above,
        _ => rows,
    }
}

/// The groups in a cell that lists more than one.
fn several_groups(cell: &str) -> Vec<String> {
    if !cell.contains(',') {
        return Vec::new();
    }
    cell.split(',').map(str::trim).filter(|group| !group.is_empty()).map(String::from).collect()
}

/// The one group that has an agent, or else that has a mark or an extension; empty if none has.
fn team_among(groups: &[String], agents: &[&str], config: &Config) -> Result<String, Cause> {
    let excluded: Vec<&str> = config.exclude.iter().map(String::as_str).collect();
    let graded = config.marks.keys().chain(config.extensions.keys());
    let graded: Vec<&str> = graded.map(String::as_str).collect();
    let groups = groups.iter().filter(|group| find_team(group, &excluded).is_none());
    let mut teams: BTreeSet<&str> =
        groups.clone().filter_map(|group| find_team(group, agents)).collect();
    if teams.is_empty() {
        let is_graded = |group: &&String| find_team(group, &graded).is_some();
        teams = groups.filter(is_graded).map(String::as_str).collect();
    }
    if teams.len() > 1 {
        let teams: Vec<String> = teams.into_iter().map(quote).collect();
        return Err(format!(
            "this student's team could be {}: put each that is no team under `exclude` in course.toml",
            teams.join(" or ")
        ).into());
    }
    Ok(teams.pop_first().unwrap_or_default().into())
}
