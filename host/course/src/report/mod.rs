//! All that a course writes in its output folder.

mod causes;
mod changes;
mod feedback;
mod folder;
mod grade_sheet;
mod summary;
mod table;
mod tables;

use std::{collections::HashSet, path::Path};

use hotbout_arena::Error;
use hotbout_files::{FileError, TextFile};
use hotbout_formats::{logs, row, table::Separator};
use hotbout_referee::Record;
use hotbout_rules::text::quote;
use serde_json::json;

pub use self::{
    folder::{OutputFolder, write as write_file},
    summary::CourseSummary,
    table::CourseTable,
};
use crate::{
    Config, Manifest, Team,
    fixtures::Phase,
    manifest,
    results::{NumberedGame, Results},
    sheets::MAX_SHEET,
};

/// The grade sheet, within the output folder.
pub(crate) const GRADES: &str = "grades.csv";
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

/// Each CSV file's name and text.
pub(crate) fn spreadsheets(results: &Results) -> Vec<(String, String)> {
    let named = |(stage, table): (Phase, CourseTable)| (format!("{}.csv", stage.key()), table);
    let stages = tables::all(results).into_iter().map(named);
    let all = stages.chain([(GRADES.into(), grade_sheet::table(results))]);
    all.map(|(name, table)| (name, csv(table, results.manifest))).collect()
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
    // The roster's own columns come first, and are left as they are.
    let own = table.header.iter().rposition(|title| title == "team").unwrap_or(0);
    for (at, title) in table.header.iter().enumerate().skip(own) {
        if is_of_marks(title) {
            table.rows.iter_mut().for_each(|cells| cells[at] = cells[at].replace('.', ","));
        }
    }
    Separator::Semicolon.csv(&table.header, table.rows)
}

/// Whether a column holds grades, or what they are made of.
fn is_of_marks(title: &str) -> bool {
    ["grade", "points"].contains(&title) || title.ends_with("_part")
}

pub(crate) fn write_public_tables(results: &Results, output: &Path) -> Result<(), Error> {
    let public = |(_, table): (Phase, CourseTable)| table.only(|title| !is_of_marks(title));
    let tables: Vec<CourseTable> = tables::all(results).into_iter().map(public).collect();
    folder::write(&output.join(PUBLIC_TABLES), &json!(tables).to_string())
}

/// Writes the logs, tables, grades and feedback. `output` is the folder as a retry line names it.
pub(crate) fn write_all(
    results: &Results,
    folder: &mut OutputFolder,
    output: &Path,
) -> Result<(), Error> {
    warn_of_unused_marks(results);
    let stages = results.manifest.stages().into_iter();
    let games: Vec<_> = stages.map(|stage| (stage, results.games(stage))).collect();
    for (name, text) in spreadsheets(results) {
        // Without the mark, Excel reads any other letters as Windows-1252.
        let mark = if text.is_ascii() { "" } else { "\u{feff}" };
        folder.update(&name, &format!("{mark}{text}"))?;
    }
    let stages = tables::all(results).into_iter().map(|(_, table)| table);
    folder.update("tables.md", &markdown(stages.chain([tables::game_counts(results)])))?;
    let grades = [grade_sheet::table(results)].into_iter().chain(tables::left_out(results));
    folder.update("grades.md", &markdown(grades))?;

    let pages = feedback_pages(results.manifest);
    for (team, name) in results.manifest.teams.iter().zip(&pages) {
        folder.update(name, &feedback::page(results, &games, team, output))?;
    }
    folder.remove_outdated(FEEDBACK, &pages)?;
    for stage in Phase::ALL.into_iter().filter(|it| !results.manifest.stages().contains(it)) {
        folder.remove(&format!("{}.csv", stage.key()))?;
        folder.remove(&stage.log())?;
    }

    // The next run compares its grades with these, so they come last, and are never left edited.
    for (stage, games) in &games {
        folder.replace(&stage.log(), &games.iter().map(log).collect::<String>())?;
    }
    folder.replace(manifest::FILE, &manifest_text(results, &games))
}

/// Each team's page, within the output folder.
pub(crate) fn feedback_pages(manifest: &Manifest) -> Vec<String> {
    let mut taken = HashSet::new();
    let page = |team: &Team| format!("{FEEDBACK}/{}", page_name(&team.name, &mut taken));
    manifest.teams.iter().map(page).collect()
}

fn warn_of_unused_marks(results: &Results) {
    for team in results.manifest.teams.iter().filter(|team| team.mark.is_some()) {
        if grade_sheet::is_graded_by_games(results, team) {
            let stage = results.verdict(team).league.map_or(Phase::Ladder, Phase::League);
            tracing::warn!(
                "course.toml: the mark of {} has no effect, as its games in the {} grade it",
                quote(&team.name),
                stage.title()
            );
        }
    }
}

fn markdown(tables: impl Iterator<Item = CourseTable>) -> String {
    tables.map(|table| table.markdown()).collect()
}

fn log((number, fixture, record): &NumberedGame) -> String {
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
