//! Each student's grade, and what the teacher should know of it.

use hotbout_formats::row;
use hotbout_rules::text::join;

use super::{
    CourseTable,
    tables::{or_blank, title},
};
use crate::{
    Scheme, Team,
    grades::{OneGameAway, TeamResult},
    results::Results,
    scheme::{LADDER_PART, LEAGUE_PART},
    sheets::Student,
};

const NO_BUILD: &str = "No valid build";

/// One row of the sheet, after the roster's own cells.
struct SheetRow<'a> {
    team: Option<&'a Team>,
    result: TeamResult,
    notes: Vec<String>,
    one_game_away: OneGameAway,
}

impl<'a> SheetRow<'a> {
    fn of_team(results: &Results, team: &'a Team) -> SheetRow<'a> {
        SheetRow::new(results, team, results.verdict(team))
    }

    fn new(results: &Results, team: &'a Team, result: TeamResult) -> SheetRow<'a> {
        let one_game_away = results.one_game_away(team, result);
        SheetRow { team: Some(team), result, notes: notes(results, team, result), one_game_away }
    }

    fn of_student(results: &Results<'a>, student: &Student) -> SheetRow<'a> {
        let result = results.student_verdict(student);
        let team = results.manifest.team(&student.team);
        let alone = |note: String| SheetRow {
            team,
            result,
            notes: vec![note],
            one_game_away: OneGameAway::default(),
        };
        let mut row = match team {
            _ if student.mark.is_some() => alone("the teacher gave this student a mark".into()),
            Some(team) => SheetRow::new(results, team, result),
            None => alone(format!("mark by hand; {}", why_no_team(student))),
        };
        if student.days_late.is_some() {
            row.notes.push("the teacher gave this student a later deadline".into());
        }
        let students = &results.manifest.roster.students;
        if students.iter().filter(|other| other.cells == student.cells).count() > 1 {
            row.notes.push("the roster lists this student more than once".into());
        }
        row
    }

    fn cells(&self, scheme: &Scheme) -> Vec<String> {
        let SheetRow { team, result, .. } = self;
        let show = |mark: Option<f64>| or_blank(mark.map(|mark| scheme.show(mark)));
        let no_build = team.filter(|team| team.build.is_none()).map(|_| NO_BUILD.into());
        let league = result.league.map(|league| league.to_string()).or(no_build);
        let mut cells =
            row![or_blank(team.map(|it| &it.name)), or_blank(league), or_blank(result.rank)];
        for part in shown_parts(scheme) {
            cells.push(show(team.and_then(|team| result.part(part, team))));
        }
        let one_game_away = describe(&self.one_game_away, scheme);
        [cells, row![show(result.grade), self.notes.join("; "), one_game_away]].concat()
    }
}

/// A grade of one part needs no column for it.
fn shown_parts(scheme: &Scheme) -> impl Iterator<Item = &String> {
    scheme.weights.keys().filter(|_| scheme.weights.len() > 1)
}

fn header(scheme: &Scheme) -> Vec<String> {
    let parts = shown_parts(scheme).map(|part| format!("{part}_part")).collect();
    [row!["team", "league", "rank"], parts, row!["grade", "notes", "one_game_away"]].concat()
}

/// A row for each student, and then one for each team that has none.
pub fn table(results: &Results) -> CourseTable {
    let manifest = results.manifest;
    let scheme = &manifest.grading;
    let roster = &manifest.roster;
    let mut rows = Vec::new();
    for student in &roster.students {
        rows.push(
            [student.cells.clone(), SheetRow::of_student(results, student).cells(scheme)].concat(),
        );
    }
    let listed = roster.teams();
    let nobody = vec![String::new(); roster.columns.len()];
    for team in manifest.teams.iter().filter(|team| !listed.contains(&*team.name)) {
        rows.push([nobody.clone(), SheetRow::of_team(results, team).cells(scheme)].concat());
    }
    let header = [roster.columns.clone(), header(scheme)].concat();
    let table = CourseTable { title: title(results, "Grades"), header, rows };
    table.only(|title| manifest.one_game_away || title != "one_game_away")
}

fn why_no_team(student: &Student) -> String {
    if student.groups.is_empty() {
        return "the roster gives no team".into();
    }
    format!("none of the student's groups ({}) handed in an agent", student.groups.join(", "))
}

/// The teams that `wanted` picks, with all the sheet's columns.
fn teams(results: &Results, title: &str, wanted: impl Fn(&SheetRow) -> bool) -> CourseTable {
    let scheme = &results.manifest.grading;
    let all = results.manifest.teams.iter().map(|team| SheetRow::of_team(results, team));
    let rows = all.filter(wanted).map(|row| row.cells(scheme)).collect();
    CourseTable { title: title.into(), header: header(scheme), rows }
}

/// The teams that a teacher must look at.
pub fn flagged(results: &Results) -> CourseTable {
    let table = teams(results, "Flagged", |row| !row.notes.is_empty());
    table.only(|title| ["team", "league", "grade", "notes"].contains(&title))
}

/// Each team's grade, unless the leagues' tables show it.
pub fn final_grades(results: &Results) -> Option<CourseTable> {
    let scheme = &results.manifest.grading;
    let is_league_alone =
        scheme.weights.len() == 1 && scheme.has_leagues() && scheme.late_days == 0;
    let is_shown = |title: &str| ["team", "grade"].contains(&title) || title.ends_with("_part");
    (!is_league_alone).then(|| teams(results, "Grades", |_| true).only(is_shown))
}

/// The teams for which one game decided a league or a rung, if there are any.
pub fn close_calls(results: &Results) -> Option<CourseTable> {
    let is_close = |row: &SheetRow| {
        !(row.one_game_away.leagues.is_empty() && row.one_game_away.rungs.is_empty())
    };
    let table = teams(results, "One game away", is_close);
    let table = table.only(|title| ["team", "grade", "one_game_away"].contains(&title));
    (!table.rows.is_empty()).then_some(table)
}

fn describe(away: &OneGameAway, scheme: &Scheme) -> String {
    let mut parts: Vec<String> = away.leagues.iter().map(ToString::to_string).collect();
    if let Some([low, high]) = away.grades {
        parts.push(format!("{} to {}", scheme.show(low), scheme.show(high)));
    }
    if !away.rungs.is_empty() {
        parts.push(format!("the ladder's {}", join(&away.rungs, ", ")));
    }
    parts.join("; ")
}

/// Whether the team needs no mark under `[marks]`.
pub fn is_graded_by_games(results: &Results, team: &Team) -> bool {
    if results.manifest.grading.has_leagues() {
        results.verdict(team).rank.is_some()
    } else {
        team.build.is_some()
    }
}

/// `result` is the team's, or that of one of its students.
pub fn notes(results: &Results, team: &Team, result: TeamResult) -> Vec<String> {
    let scheme = &results.manifest.grading;
    let mut notes = Vec::new();
    match (is_graded_by_games(results, team), team.mark) {
        (true, None) => {}
        (true, Some(_)) => notes.push("it qualified, so its mark is unused".into()),
        (false, Some(_)) => notes.push("marked by hand".into()),
        (false, None) if scheme.has_leagues() => {
            notes.push(format!("mark by hand, below {}", scheme.honor[0]));
        }
        (false, None) => notes.push("mark by hand".into()),
    }
    for part in scheme.weights.keys().filter(|it| ![LEAGUE_PART, LADDER_PART].contains(&&***it)) {
        if !team.parts.contains_key(part) {
            notes.push(format!("it has no mark under [parts.{part}]"));
        }
    }
    notes.extend(lateness(scheme, result));
    if !team.identical_to.is_empty() {
        notes.push(format!("its build is identical to that of {}", team.identical_to.join(", ")));
    }
    [notes, team.notes.clone()].concat()
}

/// What a late build has cost.
pub fn lateness(scheme: &Scheme, result: TeamResult) -> Option<String> {
    let days = result.days_late;
    let unit = if days == 1 { "day" } else { "days" };
    let penalty = f64::from(days) * scheme.late_penalty;
    (days > 0).then(|| format!("{days} {unit} late, which costs {penalty} points"))
}
