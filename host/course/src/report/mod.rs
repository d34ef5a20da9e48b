//! All that a course writes in its output folder.

mod feedback;
mod table;
mod tables;

use std::{collections::HashSet, fmt, fs, path::Path};

use hotbout_arena::{Error, logs};
use hotbout_files::{FileError, TextFile, write_atomically};
use hotbout_referee::{BuildId, Record};
use hotbout_store::{Seated, StoreError, StoredGame};
use serde::Serialize;
use serde_json::json;

pub use self::table::Table;
use crate::{
    Config, League, Team,
    fixtures::{Fixture, Stage},
    manifest,
    results::{Results, Verdict},
    sheets::MAX_SHEET,
};

const PUBLIC_TABLES: &str = "tables.json";

/// The tables of an arena's course as they stand, even while it is played; none before its first run.
///
/// They hold no grade and no student's name, so anyone may see them.
pub fn tables(arena: &Path) -> Result<Vec<Table>, FileError> {
    let path = Config::load(arena)?.output.join(PUBLIC_TABLES);
    if !path.exists() {
        return Ok(Vec::new());
    }
    let file = TextFile::read(&path, MAX_SHEET)?;
    serde_json::from_str(&file.text).map_err(|error| file.error_at(error.line(), error))
}

/// A finished course. It displays as its tables.
#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    provisional: bool,
    seed: u64,
    /// By stage.
    games: serde_json::Map<String, serde_json::Value>,
    teams: Vec<TeamSummary>,
    #[serde(skip)]
    tables: Vec<Table>,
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

impl Summary {
    pub(crate) fn new(results: &Results) -> Summary {
        let team = |team: &Team| {
            let Verdict { league, rank, grade } = results.verdict(team);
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
        let games = Stage::ALL.map(|stage| (stage.key().into(), results.games(stage).len().into()));
        let tables = tables::all(results).into_iter().map(|(_, table)| table);
        Summary {
            provisional: results.manifest.provisional,
            seed: results.manifest.seed,
            games: games.into_iter().collect(),
            teams: results.manifest.teams.iter().map(team).collect(),
            tables: tables.chain([tables::flagged(results)]).collect(),
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tables.iter().try_for_each(|table| writeln!(f, "{table}"))
    }
}

/// Each CSV file's name and table.
pub(crate) fn spreadsheets(results: &Results) -> Vec<(String, Table)> {
    let stages = tables::all(results).into_iter().map(|(stage, table)| (stage.key(), table));
    let all = stages.chain([("grades", tables::grade_sheet(results))]);
    all.map(|(stem, table)| (format!("{stem}.csv"), table)).collect()
}

pub(crate) fn write_public_tables(results: &Results, output: &Path) -> Result<(), Error> {
    let public = |(_, table): (Stage, Table)| table.only(|title| title != "grade");
    let tables: Vec<Table> = tables::all(results).into_iter().map(public).collect();
    write(&output.join(PUBLIC_TABLES), &json!(tables).to_string())
}

pub(crate) fn publish(results: &Results, output: &Path) -> Result<Summary, Error> {
    let (summary, games) = (Summary::new(results), Stage::ALL.map(|it| (it, results.games(it))));
    write_public_tables(results, output)?;
    for (stage, games) in &games {
        write(&output.join(stage.log()), &games.iter().map(log).collect::<String>())?;
    }
    for (name, table) in spreadsheets(results) {
        // Without the mark, Excel reads any other letters as Windows-1252.
        let text = table.csv();
        write(&output.join(name), &if text.is_ascii() { text } else { format!("\u{feff}{text}") })?;
    }
    let markdown: String = tables::all(results).iter().map(|(_, table)| table.markdown()).collect();
    write(&output.join("tables.md"), &markdown)?;
    write(&output.join("grades.md"), &tables::grade_sheet(results).markdown())?;
    let mut taken = HashSet::new();
    for team in &results.manifest.teams {
        let path = output.join("feedback").join(page_name(&team.name, &mut taken));
        write(&path, &feedback::page(results, &games, team))?;
    }
    write(&output.join(manifest::FILE), &manifest_text(results, &games))?;
    Ok(summary)
}

fn log((number, fixture, record): &(u64, Fixture, &Record)) -> String {
    let seats = fixture.seated().map(|it| Seated { agent: it.name.clone(), build: it.build });
    let record = Record::clone(record);
    logs::text::write(&StoredGame { id: *number, seats: seats.into(), finished: 0, record })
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

fn write(path: &Path, text: &str) -> Result<(), Error> {
    fs::create_dir_all(path.parent().expect("it is inside the output folder"))
        .and_then(|()| write_atomically(path, text.as_bytes()))
        .map_err(|error| StoreError::File(path.into(), error).into())
}
