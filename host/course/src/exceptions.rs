//! One student's own mark or deadline.

use std::collections::{BTreeMap, HashSet};

use hotbout_arena::Error;
use hotbout_rules::text::quote;

use crate::{Config, Team, sheets::Roster};

/// Makes the team of a name as it stands at a deadline.
type TeamAt<'a> = dyn Fn(&str, i64) -> Result<Team, Error> + 'a;

/// The teams at their `deadlines`, by name. Each student with an exception gets it in the roster.
///
/// A later deadline may give a student a build that her teammates do not get. That build then plays
/// as a team of its own.
pub fn teams(
    config: &Config,
    roster: &mut Roster,
    deadlines: &BTreeMap<String, i64>,
    team_at: &TeamAt,
) -> Result<Vec<Team>, Error> {
    let mut teams = BTreeMap::new();
    for (name, deadline) in deadlines {
        teams.insert(name.clone(), team_at(name, *deadline)?);
    }
    let mut excepted = HashSet::new();
    for (typed, exception) in &config.students {
        let mistake = |cause: &str| {
            Error::Usage(format!("course.toml: in [students], {} {cause}", quote(typed)))
        };
        let row = roster.find_typed(typed).map_err(|cause| mistake(&cause.to_string()))?;
        if !excepted.insert(row) {
            return Err(mistake("is a student who is there under another name too"));
        }
        roster.students[row].mark = exception.mark;
        let Some(deadline) = exception.deadline.map(|it| config.millis(&it)) else { continue };
        let name = roster.students[row].team.clone();
        let of_team = *deadlines.get(&name).ok_or_else(|| mistake("has a deadline and no team"))?;
        if deadline <= of_team {
            let typed = quote(typed);
            tracing::warn!(
                "course.toml: the deadline of {typed} has no effect, as it is no later than the team's"
            );
            continue;
        }
        give_own(team_at(&name, deadline)?, row, roster, &mut teams);
    }
    Ok(teams.into_values().collect())
}

/// Grades the student in `row` on `own`, which is her team as it stands at her deadline.
fn give_own(own: Team, row: usize, roster: &mut Roster, teams: &mut BTreeMap<String, Team>) {
    let members = roster.students.iter().filter(|student| student.team == own.name).count();
    if members == 1 {
        teams.insert(own.name.clone(), own);
        return;
    }
    let student = &mut roster.students[row];
    student.days_late = Some(own.days_late);
    let is_of_team = |it: &&Team| it.name == own.name || it.split_from.as_ref() == Some(&own.name);
    if let Some(same) = teams.values().filter(is_of_team).find(|it| it.build == own.build) {
        student.team = same.name.clone();
        return;
    }
    let mut names = (2..).map(|number| format!("{}+{number}", own.name));
    let name = names.find(|name| !teams.contains_key(name)).expect("numbers do not run out");
    let mut split = Team { name: name.clone(), split_from: Some(own.name.clone()), ..own };
    split.notes.push("it stands for a student with a later deadline than the team".into());
    student.team = name.clone();
    teams.insert(name, split);
}
