//! An appeal: every logged game is replayed against the rules, and every grade worked out again.

use std::path::Path;

use hotbout_arena::logs;
use hotbout_files::{FileError, TextFile};
use hotbout_referee::Record;
use hotbout_rules::text::{escape, quote};
use hotbout_store::StoredGame;
use serde::Serialize;

use crate::{
    Manifest, Table,
    fixtures::{Fixture, Ledger, Stage},
    manifest,
    report::{self, Summary},
    results::Results,
    sheets::{self, Sheet},
};

const MAX_MANIFEST: u64 = 100_000_000;

/// What a check of an output folder found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Audit {
    /// How many games were replayed.
    pub games: usize,
    /// The course as the logs give it; none if they are at fault.
    pub results: Option<Summary>,
    /// All that does not agree, safe for a terminal.
    pub problems: Vec<String>,
}

/// Checks an output folder from its manifest and logs alone. No agent is run.
pub fn verify(output: &Path) -> Result<Audit, FileError> {
    let file = TextFile::read(&output.join(manifest::FILE), MAX_MANIFEST)?;
    let manifest: Manifest =
        serde_json::from_str(&file.text).map_err(|error| file.error_at(error.line(), error))?;
    check(&manifest).map_err(|cause| file.error(cause))?;
    let mut ledger = Ledger::new();
    for stage in Stage::ALL {
        let fixtures = Results::new(&manifest, &ledger).fixtures(stage);
        if let Err(error) = replay(&output.join(stage.log()), fixtures, &manifest, &mut ledger) {
            return Ok(Audit {
                games: ledger.len(),
                results: None,
                problems: vec![error.to_string()],
            });
        }
    }
    let results = Results::new(&manifest, &ledger);
    let mut problems = Vec::new();
    for (name, table) in report::spreadsheets(&results) {
        let found = compare(&output.join(name), &table).unwrap_or_else(|error| vec![error]);
        problems.extend(found.iter().map(FileError::to_string));
    }
    Ok(Audit { games: ledger.len(), results: Some(Summary::new(&results)), problems })
}

/// A manifest is a file like any other, and may have been edited.
fn check(manifest: &Manifest) -> Result<(), String> {
    let Manifest { game, revision, hotbout, roster, .. } = manifest;
    if *revision != game.revision() {
        return Err(format!("the rules of {game} have changed since: use hotbout {hotbout}"));
    }
    let players = (manifest.teams.len() + manifest.opponents.len()) as f64;
    let games = f64::from(manifest.qualification_games.max(manifest.league_games));
    if game.seats() != 2 || players * players * games > 2e7 {
        return Err("it describes no course that hotbout plays".into());
    }
    if roster.students.iter().any(|student| student.cells.len() != roster.columns.len()) {
        return Err("a student does not fit the roster's columns".into());
    }
    manifest.grading.check()
}

fn replay(
    path: &Path,
    fixtures: Vec<Fixture>,
    manifest: &Manifest,
    ledger: &mut Ledger,
) -> Result<(), FileError> {
    let file = TextFile::read(path, logs::MAX_LOG)?;
    let games = logs::text::read(&file)?;
    if games.len() != fixtures.len() {
        let (found, due) = (games.len(), fixtures.len());
        return Err(file.error(format!("it has {found} games, and the course calls for {due}")));
    }
    for (number, (game, fixture)) in (1..).zip(games.into_iter().zip(fixtures)) {
        let record = accept(game, &fixture, manifest)
            .map_err(|cause| file.error(format!("game {number}: {cause}")))?;
        ledger.insert(fixture, record);
    }
    Ok(())
}

fn accept(game: StoredGame, fixture: &Fixture, manifest: &Manifest) -> Result<Record, String> {
    let (StoredGame { seats, mut record, .. }, due) = (game, fixture.seated());
    if !seats.iter().map(|seat| seat.agent.trim()).eq(due.map(|it| escape(it.name.trim()))) {
        return Err(format!("it should be {} against {}", due[0].name, due[1].name));
    }
    let order = &mut record.order;
    if (&order.game, order.seed, order.terms.limit)
        != (&manifest.game, fixture.seed(manifest), manifest.terms.limit)
    {
        return Err("its game, seed or limit is not the manifest's".into());
    }
    order.start.clone_from(&manifest.start);
    record.verify().map_err(|error| error.to_string())?;
    Ok(record)
}

/// The cells of a file that differ from a table's. A spreadsheet may have saved it since.
fn compare(path: &Path, table: &Table) -> Result<Vec<FileError>, FileError> {
    let file = TextFile::read(path, sheets::MAX_SHEET)?;
    let sheet = Sheet::parse(&file, &[sheets::TEAM])?;
    // What was written is what counts: a cell that looks like a formula was changed on its way.
    let wanted = TextFile { name: file.name.clone(), text: table.csv() };
    let wanted = Sheet::parse(&wanted, &[sheets::TEAM])?;
    if sheet.rows.len() != wanted.rows.len() || sheet.keys.len() < wanted.keys.len() {
        let (rows, columns) = (wanted.rows.len(), wanted.keys.len());
        return Err(file.error(format!("it should have {rows} rows of {columns} columns")));
    }
    let (team, mut problems) = (wanted.required(sheets::TEAM)?, Vec::new());
    for (row, due) in sheet.rows.iter().zip(&wanted.rows) {
        for ((found, right), title) in row.cells.iter().zip(&due.cells).zip(&wanted.titles) {
            let number = |cell: &str| cell.replace(',', ".").parse::<f64>().ok();
            if found != right && number(right).is_none_or(|right| number(found) != Some(right)) {
                let [team, found, right] = [&due.cells[team], found, right].map(|it| quote(it));
                let cause = format!("{title} of {team} is {found}, and the games give {right}");
                problems.push(file.error_at(row.line, cause));
            }
        }
    }
    Ok(problems)
}
