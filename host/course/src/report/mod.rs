//! All that a course writes in its output folder.

mod changes;
mod feedback;
mod folder;
mod table;
mod tables;

use std::{
    collections::{BTreeMap, HashSet},
    fmt,
    path::Path,
};

use hotbout_arena::Error;
use hotbout_files::{FileError, TextFile};
use hotbout_formats::{logs, row, table::Separator};
use hotbout_referee::{BuildId, Record};
use hotbout_rules::text::quote;
use serde::Serialize;
use serde_json::json;

use self::changes::GradeChange;
pub use self::{folder::OutputFolder, table::CourseTable};
use crate::{
    Config, League, LeftOut, Manifest, Team,
    fixtures::{Fixture, Phase},
    manifest,
    results::{Results, TeamResult},
    sheets::MAX_SHEET,
};

const FEEDBACK: &str = "feedback";
const PUBLIC_TABLES: &str = "tables.json";

/// The tables of an arena's course as they stand, even while it is played; none before its first run.
///
/// They hold no grade and no student's name, so anyone may see them.
pub fn tables(arena: &Path) -> Result<Vec<CourseTable>, FileError> {
    let path = Config::load(arena)?.output.join(PUBLIC_TABLES);
    if !path.exists() {
        return Ok(Vec::new());
    }
    let file = TextFile::read(&path, MAX_SHEET)?;
    serde_json::from_str(&file.text).map_err(|error| file.error_at(error.line(), error))
}

/// A finished course. It displays as its tables.
#[derive(Clone, Debug, Serialize)]
pub struct CourseSummary {
    provisional: bool,
    seed: u64,
    /// By stage.
    games: BTreeMap<&'static str, usize>,
    distinct_games: BTreeMap<&'static str, usize>,
    teams: Vec<TeamSummary>,
    left_out: Vec<LeftOut>,
    /// Since the last run; none if there is no such run to compare with.
    changes: Option<Vec<GradeChange>>,
    #[serde(skip)]
    tables: Vec<CourseTable>,
}

#[derive(Clone, Debug, Serialize)]
struct TeamSummary {
    program: String,
    build: Option<BuildId>,
    league: League,
    rank: Option<usize>,
    grade: Option<f64>,
    identical_to: Vec<String>,
    notes: Vec<String>,
}

impl CourseSummary {
    pub(crate) fn new(results: &Results) -> CourseSummary {
        let team = |team: &Team| {
            let TeamResult { league, rank, grade } = results.verdict(team);
            TeamSummary {
                program: team.name.clone(),
                build: team.build,
                league: league.unwrap_or(League::Unqualified),
                rank,
                grade,
                identical_to: team.identical_to.clone(),
                notes: tables::flags(results, team),
            }
        };
        let games = Phase::ALL.map(|stage| (stage.key(), results.games(stage).len()));
        let distinct_games = Phase::ALL.map(|stage| (stage.key(), results.distinct_games(stage)));
        let mut shown: Vec<CourseTable> = tables::all(results).into_iter().map(|it| it.1).collect();
        shown.extend([tables::game_counts(results), tables::flagged(results)]);
        shown.extend(tables::left_out(results));
        CourseSummary {
            provisional: results.manifest.provisional,
            seed: results.manifest.seed,
            games: games.into(),
            distinct_games: distinct_games.into(),
            teams: results.manifest.teams.iter().map(team).collect(),
            left_out: results.manifest.left_out.clone(),
            changes: None,
            tables: shown,
        }
    }

    /// Adds whose grades have changed.
    pub(crate) fn compare(&mut self, before: &Results, after: &Results) {
        let changes = changes::between(before, after);
        self.tables.push(changes::table(&changes));
        self.changes = Some(changes);
    }
}

impl fmt::Display for CourseSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tables.iter().try_for_each(|table| writeln!(f, "{table}"))
    }
}

/// Each CSV file's name and text.
pub(crate) fn spreadsheets(results: &Results) -> Vec<(String, String)> {
    let stages = tables::all(results).into_iter().map(|(stage, table)| (stage.key(), table));
    let all = stages.chain([("grades", tables::grade_sheet(results))]);
    all.map(|(stem, table)| (format!("{stem}.csv"), csv(table, results.manifest))).collect()
}

/// A table as the spreadsheet that saved the roster reads it.
fn csv(mut table: CourseTable, manifest: &Manifest) -> String {
    // A CSV file has no title to say this in. Format 1 did not say it.
    if manifest.provisional && manifest.format > 1 {
        table.header.push("status".into());
        table.rows.iter_mut().for_each(|cells| cells.extend(row!["provisional"]));
    }
    if !manifest.roster.semicolons {
        return table.csv();
    }
    // The roster's own columns come first, and one of them may have this title too.
    if let Some(grade) = table.header.iter().rposition(|title| title == "grade") {
        table.rows.iter_mut().for_each(|cells| cells[grade] = cells[grade].replace('.', ","));
    }
    Separator::Semicolon.csv(&table.header, table.rows)
}

pub(crate) fn write_public_tables(results: &Results, output: &Path) -> Result<(), Error> {
    let public = |(_, table): (Phase, CourseTable)| table.only(|title| title != "grade");
    let tables: Vec<CourseTable> = tables::all(results).into_iter().map(public).collect();
    folder::write(&output.join(PUBLIC_TABLES), &json!(tables).to_string())
}

/// Writes the logs, tables, grades and feedback. `output` is the folder as a retry line names it.
pub(crate) fn publish(
    results: &Results,
    folder: &mut OutputFolder,
    output: &Path,
) -> Result<(), Error> {
    warn_of_unused_marks(results);
    let games = Phase::ALL.map(|stage| (stage, results.games(stage)));
    for (name, text) in spreadsheets(results) {
        // Without the mark, Excel reads any other letters as Windows-1252.
        let mark = if text.is_ascii() { "" } else { "\u{feff}" };
        folder.update(&name, &format!("{mark}{text}"))?;
    }
    let stages = tables::all(results).into_iter().map(|(_, table)| table);
    folder.update("tables.md", &markdown(stages.chain([tables::game_counts(results)])))?;
    let grades = [tables::grade_sheet(results)].into_iter().chain(tables::left_out(results));
    folder.update("grades.md", &markdown(grades))?;

    let mut taken = HashSet::new();
    let mut pages = Vec::new();
    for team in &results.manifest.teams {
        let name = format!("{FEEDBACK}/{}", page_name(&team.name, &mut taken));
        folder.update(&name, &feedback::page(results, &games, team, output))?;
        pages.push(name);
    }
    folder.remove_outdated(FEEDBACK, &pages)?;

    // The next run compares its grades with these, so they come last, and are never left edited.
    for (stage, games) in &games {
        folder.replace(&stage.log(), &games.iter().map(log).collect::<String>())?;
    }
    folder.replace(manifest::FILE, &manifest_text(results, &games))
}

fn warn_of_unused_marks(results: &Results) {
    for team in results.manifest.teams.iter().filter(|team| team.mark.is_some()) {
        if let TeamResult { league: Some(league), rank: Some(_), .. } = results.verdict(team) {
            tracing::warn!(
                "course.toml: the mark of {} has no effect, as its games in the {league} grade it",
                quote(&team.name)
            );
        }
    }
}

fn markdown(tables: impl Iterator<Item = CourseTable>) -> String {
    tables.map(|table| table.markdown()).collect()
}

fn log((number, fixture, record): &(u64, Fixture, &Record)) -> String {
    logs::text::write(&fixture.stored_game(*number, Record::clone(record)))
}

/// The manifest, and for those who read it without hotbout, each game's seed by its number.
fn manifest_text(results: &Results, games: &feedback::Games) -> String {
    let mut manifest = json!(results.manifest);
    for (stage, games) in games {
        let seeds = games.iter().map(|(.., record)| record.order.seed);
        manifest["seeds"][stage.key()] = seeds.collect();
    }
    format!("{manifest:#}\n")
}

/// A file name that stays in its folder, and is unlike the others even where case does not count.
fn page_name(team: &str, taken: &mut HashSet<String>) -> String {
    let safe = |c: char| if c.is_alphanumeric() || c == '-' { c } else { '_' };
    let stem: String = team.chars().take(50).map(safe).collect();
    let names = (1..).map(|n| if n == 1 { format!("{stem}.md") } else { format!("{stem}.{n}.md") });
    names
        .into_iter()
        .find(|name| taken.insert(name.to_lowercase()))
        .expect("numbers do not run out")
}
