//! The tables of a course. Their columns are those that `course place` and `course grade` read.

use hotbout_formats::row;
use hotbout_stats::Score;

use super::CourseTable;
use crate::{
    Graded, League, Team,
    fixtures::Phase,
    results::{Member, Qualifier, Results, TeamResult},
    sheets::Student,
};

const NO_BUILD: &str = "No valid build";

/// Qualification, and each league once its members are known.
pub fn all(results: &Results) -> Vec<(Phase, CourseTable)> {
    let leagues = results.leagues.iter();
    let leagues = leagues.map(|(it, lines)| (Phase::League(*it), league(results, *it, lines)));
    [(Phase::Qualification, qualification(results))].into_iter().chain(leagues).collect()
}

fn title(results: &Results, name: &str) -> String {
    format!("{name}{}", if results.manifest.provisional { " (provisional)" } else { "" })
}

fn totals(score: Score) -> Vec<String> {
    row![score.wins, score.draws, score.losses, score.goal_average]
}

fn qualification(results: &Results) -> CourseTable {
    let mut header = row!["program", "wins", "draws", "losses", "goal_average"];
    for opponent in &results.manifest.opponents {
        header.extend(["w", "l"].map(|column| format!("{}_{column}", opponent.name)));
    }
    header.push("league".into());
    let row = |Qualifier { player, series, total, league }: &Qualifier| {
        let series = series.iter().flat_map(|score| row![score.wins, score.losses]).collect();
        [row![player.name], totals(*total), series, row![or_blank(*league)]].concat()
    };
    let rows = results.qualifiers.iter().map(row).collect();
    CourseTable { title: title(results, "Qualification"), header, rows }
}

fn league(results: &Results, league: League, lines: &[Graded<Member>]) -> CourseTable {
    let mut header = row!["rank", "program", "wins", "draws", "losses", "goal_average"];
    for seat in ["first", "second"] {
        header.extend(["w", "l", "ga"].map(|column| format!("{seat}_{column}")));
    }
    header.push("grade".into());
    let row = |Graded { member, rank, grade }: &Graded<Member>| {
        let seats = member.by_seat.iter().flat_map(|it| row![it.wins, it.losses, it.goal_average]);
        let grade = row![results.manifest.grading.show(*grade)];
        [row![rank, member.player.name], totals(member.total()), seats.collect(), grade].concat()
    };
    CourseTable {
        title: title(results, &league.to_string()),
        header,
        rows: lines.iter().map(row).collect(),
    }
}

/// A row for each student, and then one for each team that has none.
pub fn grade_sheet(results: &Results) -> CourseTable {
    let roster = &results.manifest.roster;
    let teams = &results.manifest.teams;
    let mut rows = Vec::new();
    for student in &roster.students {
        let mut cells = match teams.iter().find(|team| team.name == student.team) {
            Some(team) => team_cells(results, team),
            None => row!["", "", "", "", format!("mark by hand; {}", why_no_team(student))],
        };
        if roster.students.iter().filter(|other| other.cells == student.cells).count() > 1 {
            let notes = cells.last_mut().expect("the notes come last");
            *notes += if notes.is_empty() { "" } else { "; " };
            *notes += "the roster lists this student more than once";
        }
        rows.push([student.cells.clone(), cells].concat());
    }
    let listed = roster.teams();
    let nobody = vec![String::new(); roster.columns.len()];
    let unlisted = teams.iter().filter(|team| !listed.contains(&*team.name));
    rows.extend(unlisted.map(|team| [nobody.clone(), team_cells(results, team)].concat()));
    let header =
        [roster.columns.clone(), row!["team", "league", "rank", "grade", "notes"]].concat();
    CourseTable { title: title(results, "Grades"), header, rows }
}

fn why_no_team(student: &Student) -> String {
    if student.groups.is_empty() {
        return "the roster gives no team".into();
    }
    format!("none of the student's groups ({}) handed in an agent", student.groups.join(", "))
}

/// How many games each stage had. From one start, agents that use no chance repeat theirs.
pub fn game_counts(results: &Results) -> CourseTable {
    let row = |stage: Phase| {
        row![stage.title(), results.games(stage).len(), results.distinct_games(stage)]
    };
    CourseTable {
        title: "Games".into(),
        header: row!["stage", "games", "distinct"],
        rows: Phase::ALL.map(row).into(),
    }
}

/// The agents that are no team, if there are any.
pub fn left_out(results: &Results) -> Option<CourseTable> {
    let rows: Vec<_> = results.manifest.left_out.iter().map(|it| row![it.name, it.why]).collect();
    let table = CourseTable { title: "Left out".into(), header: row!["agent", "why"], rows };
    (!table.rows.is_empty()).then_some(table)
}

/// The teams that a teacher must look at.
pub fn flagged(results: &Results) -> CourseTable {
    let cells = results.manifest.teams.iter().map(|team| team_cells(results, team));
    let rows = cells.filter(|cells| !cells[4].is_empty()).collect();
    let header = row!["team", "league", "rank", "grade", "notes"];
    CourseTable { title: "Flagged".into(), header, rows }.only(|title| title != "rank")
}

fn team_cells(results: &Results, team: &Team) -> Vec<String> {
    let TeamResult { league, rank, grade } = results.verdict(team);
    row![
        team.name,
        league.map_or(NO_BUILD.into(), |league| league.to_string()),
        or_blank(rank),
        or_blank(grade.map(|grade| results.manifest.grading.show(grade))),
        flags(results, team).join("; "),
    ]
}

pub fn flags(results: &Results, team: &Team) -> Vec<String> {
    let by_hand = match results.verdict(team) {
        TeamResult { rank: Some(_), .. } => {
            team.mark.map(|_| "it qualified, so its mark is unused".into())
        }
        TeamResult { grade: Some(_), .. } => Some("marked by hand".into()),
        _ => Some(format!("mark by hand, below {}", results.manifest.grading.honor[0])),
    };
    let twins = Some(&team.identical_to).filter(|twins| !twins.is_empty());
    let twins =
        twins.map(|twins| format!("its build is identical to that of {}", twins.join(", ")));
    by_hand.into_iter().chain(twins).chain(team.notes.iter().cloned()).collect()
}

fn or_blank(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}
