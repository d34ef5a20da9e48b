//! Whose grades differ from those in the output folder.

use std::{collections::BTreeSet, fmt};

use hotbout_formats::row;
use serde::Serialize;

use super::{CourseTable, causes};
use crate::{League, Manifest, grades::TeamResult, results::Results, sheets::Student};

/// A team whose league or grade is not what it was, or a student for whom alone that is so.
#[derive(Clone, Debug, Serialize)]
pub struct GradeChange {
    /// The team; empty for a student who now has none.
    program: String,
    /// The student's cells in the roster, if the change is one student's.
    student: Option<Vec<String>>,
    /// None if there was no such team.
    before: Option<Standing>,
    after: Option<Standing>,
    cause: String,
}

/// A change of grade with no word of leagues.
#[derive(Clone, Debug, Serialize)]
pub struct ChangedGrade {
    team: String,
    student: Option<Vec<String>>,
    was: Option<f64>,
    now: Option<f64>,
    cause: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
struct Standing {
    /// None with no valid build, or no leagues.
    league: Option<League>,
    grade: Option<f64>,
}

impl From<TeamResult> for Standing {
    fn from(result: TeamResult) -> Standing {
        Standing { league: result.league, grade: result.grade }
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.grade.map_or("no grade".into(), |grade| grade.to_string()))?;
        self.league.iter().try_for_each(|league| write!(f, " ({league})"))
    }
}

impl GradeChange {
    pub fn in_short(&self) -> ChangedGrade {
        ChangedGrade {
            team: self.program.clone(),
            student: self.student.clone(),
            was: self.before.and_then(|standing| standing.grade),
            now: self.after.and_then(|standing| standing.grade),
            cause: self.cause.clone(),
        }
    }
}

/// The changes from one run's results to the next's.
pub fn between(before: &Results, after: &Results) -> Vec<GradeChange> {
    let teams = before.manifest.teams.iter().chain(&after.manifest.teams);
    let names: BTreeSet<&str> = teams.map(|team| team.name.as_str()).collect();
    let mut changes = Vec::new();
    for name in names {
        let [was, now] = [before, after].map(|results| team_standing(results, name));
        if was != now {
            let cause = causes::of_team(before, after, name);
            let program = name.into();
            changes.push(GradeChange { program, student: None, before: was, after: now, cause });
        }
    }
    for student in &after.manifest.roster.students {
        let Some(former) = former_row(student, before.manifest) else { continue };
        let Some(cause) = causes::of_student(former, student) else { continue };
        let was = student_standing(before, former);
        let now = student_standing(after, student);
        if was != now {
            let program = student.team.clone();
            let student = Some(student.cells.clone());
            changes.push(GradeChange { program, student, before: was, after: now, cause });
        }
    }
    changes
}

fn team_standing(results: &Results, name: &str) -> Option<Standing> {
    results.manifest.team(name).map(|team| results.verdict(team).into())
}

fn student_standing(results: &Results, student: &Student) -> Option<Standing> {
    let is_graded = student.mark.is_some() || results.manifest.team(&student.team).is_some();
    is_graded.then(|| results.student_verdict(student).into())
}

/// A student's row in the earlier roster. Of several alike, it is the one with her team.
fn former_row<'a>(student: &Student, before: &'a Manifest) -> Option<&'a Student> {
    let mut rows = before.roster.students.iter().filter(|row| row.cells == student.cells);
    rows.clone().find(|row| row.team == student.team).or_else(|| rows.next())
}

pub fn table(title: &str, changes: &[GradeChange]) -> CourseTable {
    let show = |standing: Option<Standing>| standing.map_or("no team".into(), |it| it.to_string());
    let row = |change: &GradeChange| {
        let who = change.student.as_ref().map_or(change.program.clone(), |cells| cells.join(", "));
        row![who, show(change.before), show(change.after), change.cause]
    };
    CourseTable {
        title: title.into(),
        header: row!["who", "before", "now", "why"],
        rows: changes.iter().map(row).collect(),
    }
}
