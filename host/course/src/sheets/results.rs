//! Tables of results, for `course place` and `course grade`.

use std::collections::HashSet;

use hotbout_files::{FileError, TextFile};
use hotbout_rules::text::quote;
use hotbout_stats::Score;

use super::{Column, CsvTable, Row, number};

const PROGRAM: Column = &["program", "team", "agent", "name", "program_name", "team_name", "group"];
const WINS: Column = &["wins", "w", "won", "win"];
const LOSSES: Column = &["losses", "l", "lost", "loss"];
const GOALS: Column = &["goal_average", "ga", "goalaverage", "goal_avg", "goal_difference", "gd"];
/// Columns like `first_w` sum games by seat, and are no opponent's.
const NO_OPPONENT: [&str; 4] = ["first", "second", "total", "all"];

/// Each program's series. An opponent has two columns, such as `greedy_w` and `greedy_l`.
pub fn read_qualification(file: &TextFile) -> Result<Vec<(String, Vec<Score>)>, FileError> {
    let sheet = CsvTable::parse(file, &[PROGRAM])?;
    let columns = series_columns(&sheet)?;
    let totals = [sheet.column(WINS)?, sheet.column(LOSSES)?];
    let read = |(name, row): (String, &Row)| {
        let score = |&[wins, losses]: &[usize; 2]| {
            let wins = count(&sheet, row, wins)?;
            let losses = count(&sheet, row, losses)?;
            Ok(Score { wins, losses, ..Score::default() })
        };
        let series: Vec<Score> = columns.iter().map(score).collect::<Result<_, FileError>>()?;
        let total: Score = series.iter().copied().sum();
        for (column, sum) in totals.into_iter().zip([total.wins, total.losses]) {
            let Some(column) = column.filter(|&at| !row.cells[at].is_empty()) else { continue };
            if count(&sheet, row, column)? != sum {
                return Err(cell_error(&sheet, row, column, &format!("is not the series' {sum}")));
            }
        }
        Ok((name, series))
    };
    programs(&sheet, columns[0][0])?.into_iter().map(read).collect()
}

/// Each program's wins, and its goal average if the table has that column.
pub fn read_league(file: &TextFile) -> Result<Vec<(String, Score)>, FileError> {
    let sheet = CsvTable::parse(file, &[PROGRAM, WINS])?;
    let wins = sheet.required(WINS)?;
    let goals = sheet.column(GOALS)?;
    if goals.is_none() {
        tracing::warn!("{}", sheet.header_error("no column is `goal_average`, so ties stay ties"));
    }
    let read = |(name, row): (String, &Row)| {
        let goal_average = goals.map(|at| whole(&sheet, row, at)).transpose()?.unwrap_or(0);
        Ok((name, Score { wins: count(&sheet, row, wins)?, goal_average, ..Score::default() }))
    };
    programs(&sheet, wins)?.into_iter().map(read).collect()
}

/// For each opponent, the columns of wins and of losses.
fn series_columns(sheet: &CsvTable) -> Result<Vec<[usize; 2]>, FileError> {
    let mut columns = Vec::new();
    for (opponent, ending) in sheet.keys.iter().filter_map(|key| key.rsplit_once('_')) {
        if !(WINS.contains(&ending) || LOSSES.contains(&ending)) || NO_OPPONENT.contains(&opponent)
        {
            continue;
        }
        let find = |endings: Column| {
            let keys: Vec<String> = endings.iter().map(|it| format!("{opponent}_{it}")).collect();
            sheet.required(&keys.iter().map(String::as_str).collect::<Vec<_>>())
        };
        let pair = [find(WINS)?, find(LOSSES)?];
        columns.extend(Some(pair).filter(|pair| !columns.contains(pair)));
    }
    if columns.is_empty() {
        let cause = "it needs two columns for each opponent, like `greedy_w` and `greedy_l`";
        return Err(sheet.header_error(cause));
    }
    Ok(columns)
}

/// The rows with their programs' names. A note or a row of sums at the foot is passed over.
fn programs<'a>(sheet: &'a CsvTable, summed: usize) -> Result<Vec<(String, &'a Row)>, FileError> {
    let column = sheet.required(PROGRAM)?;
    let mut rows = &sheet.rows[..];
    while let [above @ .., last] = rows
        && is_footer(last, above, column, summed)
    {
        tracing::warn!("{}", sheet.file.error_at(last.line, "this row is taken for a footer"));
        rows = above;
    }
    let mut seen = HashSet::new();
    let named = |row: &'a Row| match &*row.cells[column] {
        "" => Err(sheet.file.error_at(row.line, "the row names no program")),
        name if !seen.insert(name) => Err(cell_error(sheet, row, column, "is listed twice")),
        name => Ok((name.into(), row)),
    };
    rows.iter().map(named).collect()
}

/// A lone word may be a program whose results are missing, and a program may be called Total.
fn is_footer(row: &Row, above: &[Row], name: usize, summed: usize) -> bool {
    let value = |row: &Row| number::whole(&row.cells[summed]).ok();
    let adds_up = above.len() > 1 && above.iter().map(value).sum::<Option<i64>>() == value(row);
    let is_note = row.filled() == 1 && row.cells.iter().any(|cell| cell.contains(' '));
    is_note
        || row.says_total() && (adds_up || value(row).is_none())
        || adds_up && row.cells[name].is_empty()
}

fn whole(sheet: &CsvTable, row: &Row, column: usize) -> Result<i64, FileError> {
    number::whole(&row.cells[column]).map_err(|cause| cell_error(sheet, row, column, cause))
}

fn count(sheet: &CsvTable, row: &Row, column: usize) -> Result<u64, FileError> {
    u64::try_from(whole(sheet, row, column)?)
        .map_err(|_| cell_error(sheet, row, column, "is below zero"))
}

fn cell_error(sheet: &CsvTable, row: &Row, column: usize, cause: &str) -> FileError {
    let title = &sheet.titles[column];
    let cell = quote(&row.cells[column]);
    sheet.file.error_at(row.line, format!("under `{title}`, {cell} {cause}"))
}
