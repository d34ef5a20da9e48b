//! An appeal: every logged game is replayed against the rules, and every grade worked out again.

use std::path::Path;

use hotbout_files::{FileError, TextFile};
use hotbout_rules::text::quote;
use serde::Serialize;

use crate::{
    Manifest,
    fixtures::Ledger,
    published,
    report::{
        CourseSummary, {self},
    },
    results::Results,
    sheets::{
        CsvTable, {self},
    },
};

/// What a check of an output folder found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Audit {
    /// How many games were replayed.
    pub games: usize,
    /// The course as the logs give it; none if they are at fault.
    pub results: Option<CourseSummary>,
    /// All that does not agree, safe for a terminal.
    pub problems: Vec<String>,
}

/// Checks an output folder from its manifest and logs alone. No agent is run.
pub fn verify(output: &Path) -> Result<Audit, FileError> {
    let manifest = Manifest::read(output)?;
    let mut ledger = Ledger::new();
    if let Err(error) = published::read_logs(output, &manifest, &mut ledger) {
        let problems = vec![error.to_string()];
        return Ok(Audit { games: ledger.len(), results: None, problems });
    }
    let results = Results::new(&manifest, &ledger);
    let mut problems = Vec::new();
    for (name, text) in report::spreadsheets(&results) {
        let found = compare(&output.join(name), text).unwrap_or_else(|error| vec![error]);
        problems.extend(found.iter().map(FileError::to_string));
    }
    Ok(Audit { games: ledger.len(), results: Some(CourseSummary::new(&results)), problems })
}

/// The cells of a file that differ from those in `text`. A spreadsheet may have saved it since.
fn compare(path: &Path, text: String) -> Result<Vec<FileError>, FileError> {
    let file = TextFile::read(path, sheets::MAX_SHEET)?;
    let sheet = CsvTable::parse(&file, &[sheets::TEAM])?;
    // What was written is what counts: a cell that looks like a formula was changed on its way.
    let wanted = TextFile { name: file.name.clone(), text };
    let wanted = CsvTable::parse(&wanted, &[sheets::TEAM])?;
    if sheet.rows.len() != wanted.rows.len() || sheet.keys.len() < wanted.keys.len() {
        let rows = wanted.rows.len();
        let columns = wanted.keys.len();
        return Err(file.error(format!("it should have {rows} rows of {columns} columns")));
    }
    let team = wanted.required(sheets::TEAM)?;
    let mut problems = Vec::new();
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
