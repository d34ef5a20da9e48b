//! Whose grades differ from those of the last run.

use std::{collections::BTreeSet, fmt};

use hotbout_formats::row;
use serde::Serialize;

use super::CourseTable;
use crate::{League, Manifest, results::Results, sheets::Student};

/// A team whose league or grade is not what it was, or a student whose new team makes it so.
#[derive(Clone, Debug, Serialize)]
pub struct GradeChange {
    /// The team; empty for a student who now has none.
    program: String,
    /// The student's cells in the roster, if the change is one student's.
    student: Option<Vec<String>>,
    /// None if there was no such team.
    before: Option<Standing>,
    after: Option<Standing>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
struct Standing {
    /// None with no valid build.
    league: Option<League>,
    grade: Option<f64>,
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let grade = self.grade.map_or("no grade".into(), |grade| grade.to_string());
        let league = self.league.map_or("no valid build".into(), |league| league.to_string());
        write!(f, "{grade} ({league})")
    }
}

/// The changes from one run's results to the next's.
pub fn between(before: &Results, after: &Results) -> Vec<GradeChange> {
    let teams = before.manifest.teams.iter().chain(&after.manifest.teams);
    let names: BTreeSet<&str> = teams.map(|team| team.name.as_str()).collect();
    let mut changes = Vec::new();
    for name in names {
        changes.push(GradeChange {
            program: name.into(),
            student: None,
            before: standing(before, name),
            after: standing(after, name),
        });
    }
    for student in &after.manifest.roster.students {
        if let Some(former_team) = former_team(student, before.manifest) {
            changes.push(GradeChange {
                program: student.team.clone(),
                student: Some(student.cells.clone()),
                before: standing(before, former_team),
                after: standing(after, &student.team),
            });
        }
    }
    changes.retain(|change| change.before != change.after);
    changes
}

fn standing(results: &Results, name: &str) -> Option<Standing> {
    let team = results.manifest.teams.iter().find(|team| team.name == name)?;
    let verdict = results.verdict(team);
    Some(Standing { league: verdict.league, grade: verdict.grade })
}

/// The team that a student was in, if she has moved.
fn former_team<'a>(student: &Student, before: &'a Manifest) -> Option<&'a str> {
    let mut rows = before.roster.students.iter().filter(|row| row.cells == student.cells);
    let has_stayed = rows.clone().any(|row| row.team == student.team);
    rows.next().filter(|_| !has_stayed).map(|row| row.team.as_str())
}

pub fn table(changes: &[GradeChange]) -> CourseTable {
    let show = |standing: Option<Standing>| standing.map_or("no team".into(), |it| it.to_string());
    let row = |change: &GradeChange| {
        let who = change.student.as_ref().map_or(change.program.clone(), |cells| cells.join(", "));
        row![who, show(change.before), show(change.after)]
    };
    CourseTable {
        title: "Grades that changed since the last run".into(),
        header: row!["who", "before", "now"],
        rows: changes.iter().map(row).collect(),
    }
}
