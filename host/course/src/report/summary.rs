//! What a run prints.

use std::{collections::BTreeMap, fmt};

use hotbout_referee::BuildId;
use serde::Serialize;

use super::{
    CourseTable,
    changes::{self, ChangedGrade, GradeChange},
    grade_sheet, tables,
};
use crate::{League, LeftOut, Team, fixtures::Phase, grades::OneGameAway, results::Results};

/// A finished course. It displays as its tables, or once it is published, as its changes.
#[derive(Clone, Debug, Serialize)]
pub struct CourseSummary {
    provisional: bool,
    /// Whether the grades in the output folder are locked.
    published: bool,
    seed: u64,
    /// By stage.
    games: BTreeMap<&'static str, usize>,
    distinct_games: BTreeMap<&'static str, usize>,
    teams: Vec<TeamSummary>,
    left_out: Vec<LeftOut>,
    /// From the grades that the output folder had; none if there are none to compare with.
    changes: Option<Vec<GradeChange>>,
    /// The same in short.
    changed: Option<Vec<ChangedGrade>>,
    #[serde(skip)]
    tables: Vec<CourseTable>,
}

#[derive(Clone, Debug, Serialize)]
struct TeamSummary {
    program: String,
    build: Option<BuildId>,
    /// None if the course has no leagues.
    league: Option<League>,
    rank: Option<usize>,
    grade: Option<f64>,
    parts: BTreeMap<String, Option<f64>>,
    days_late: u32,
    one_game_away: OneGameAway,
    identical_to: Vec<String>,
    notes: Vec<String>,
}

impl TeamSummary {
    fn new(results: &Results, team: &Team) -> TeamSummary {
        let scheme = &results.manifest.grading;
        let result = results.verdict(team);
        let parts = scheme.weights.keys().map(|name| (name.clone(), result.part(name, team)));
        TeamSummary {
            program: team.name.clone(),
            build: team.build,
            league: result.league.or(scheme.has_leagues().then_some(League::Unqualified)),
            rank: result.rank,
            grade: result.grade,
            parts: parts.collect(),
            days_late: result.days_late,
            one_game_away: results.one_game_away(team, result),
            identical_to: team.identical_to.clone(),
            notes: grade_sheet::notes(results, team, result),
        }
    }
}

impl CourseSummary {
    pub(crate) fn new(results: &Results) -> CourseSummary {
        let manifest = results.manifest;
        let by_stage = |count: &dyn Fn(Phase) -> usize| {
            manifest.stages().into_iter().map(|stage| (stage.key(), count(stage))).collect()
        };
        let mut shown: Vec<CourseTable> = tables::all(results).into_iter().map(|it| it.1).collect();
        shown.push(tables::game_counts(results));
        shown.extend(grade_sheet::final_grades(results));
        shown.extend(grade_sheet::close_calls(results));
        shown.push(grade_sheet::flagged(results));
        shown.extend(tables::left_out(results));
        CourseSummary {
            provisional: manifest.provisional,
            published: false,
            seed: manifest.seed,
            games: by_stage(&|stage| results.games(stage).len()),
            distinct_games: by_stage(&|stage| results.distinct_games(stage)),
            teams: manifest.teams.iter().map(|team| TeamSummary::new(results, team)).collect(),
            left_out: manifest.left_out.clone(),
            changes: None,
            changed: None,
            tables: shown,
        }
    }

    /// Whether the grades in the output folder are locked.
    pub fn is_published(&self) -> bool {
        self.published
    }

    /// Whether some team could still send a build.
    pub fn is_provisional(&self) -> bool {
        self.provisional
    }

    /// Adds whose grades have changed.
    pub(crate) fn compare(&mut self, before: &Results, after: &Results) {
        let changes = changes::between(before, after);
        self.tables.push(changes::table("Grades that changed since the last run", &changes));
        self.changed = Some(changes.iter().map(GradeChange::in_short).collect());
        self.changes = Some(changes);
    }

    /// The summary of a run that has left the published grades as they are.
    pub(crate) fn proposed(self) -> CourseSummary {
        self.only_changes("Grades that would change")
    }

    /// The summary of the grades that have just been published.
    pub(crate) fn published(self) -> CourseSummary {
        self.only_changes("Grades that changed")
    }

    fn only_changes(self, title: &str) -> CourseSummary {
        let tables = self.changes.iter().map(|changes| changes::table(title, changes)).collect();
        CourseSummary { published: true, tables, ..self }
    }
}

impl fmt::Display for CourseSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tables.iter().try_for_each(|table| writeln!(f, "{table}"))
    }
}
