//! Tables and rosters, read as spreadsheets save them.

mod number;
mod people;
mod results;
mod roster;

use hotbout_files::{FileError, TextFile};

pub(crate) use self::people::{Directory, Lookup, Person, PersonColumns, letters};
pub use self::{
    results::{read_league, read_qualification},
    roster::{Roster, Student},
};

/// The most bytes in a table or a roster. Neither nests.
pub const MAX_SHEET: u64 = 10_000_000;
/// How far down a header is looked for.
pub(crate) const MAX_TITLE_ROWS: usize = 30;
const MAX_COLUMNS: usize = 1000;
const MAX_ROWS: usize = 20_000;

/// The keys by which a column is known, the usual one first.
pub(crate) type Column = &'static [&'static str];

pub(crate) const TEAM: Column =
    &["team", "program", "agent", "team_name", "program_name", "group", "group_name", "groups"];

/// The rows of a file under its header. Each has a cell for each column.
pub(crate) struct CsvTable<'a> {
    pub file: &'a TextFile,
    pub separator: u8,
    pub header_line: usize,
    /// The header as written.
    pub titles: Vec<String>,
    /// The header in lower case, with `_` between words.
    pub keys: Vec<String>,
    pub rows: Vec<Row>,
}

pub(crate) struct Row {
    pub line: usize,
    pub cells: Vec<String>,
}

impl<'a> CsvTable<'a> {
    /// The header is the first row that, with some separator, has all of the `wanted` columns.
    pub fn parse(file: &'a TextFile, wanted: &[Column]) -> Result<CsvTable<'a>, FileError> {
        if file.text.starts_with("PK\x03\x04") || file.text.starts_with("ÐÏ\x11") {
            return Err(file.error("it is a workbook: save the sheet as CSV"));
        }
        let is_header = |row: &Row| {
            let has = |names: &Column| row.cells.iter().any(|cell| names.contains(&&*key(cell)));
            row.filled() > 1 && wanted.iter().all(has)
        };
        let headers = [b',', b';', b'\t', b'|'].into_iter().filter_map(|separator| {
            Some((rows(file, separator).take(MAX_TITLE_ROWS).find(is_header)?, separator))
        });
        let Some((header, separator)) = headers.max_by_key(|(header, _)| header.filled()) else {
            let names: Vec<&str> = wanted.iter().map(|names| names[0]).collect();
            let names = names.join("` and `");
            return Err(file.error(format!("it needs a header of several columns, with `{names}`")));
        };
        let keys = header.cells.iter().map(|cell| key(cell)).collect();
        let mut sheet = CsvTable {
            file,
            separator,
            header_line: header.line,
            titles: header.cells,
            keys,
            rows: Vec::new(),
        };
        let body = rows(file, separator).filter(|row| row.line > header.line);
        body.into_iter().try_for_each(|row| sheet.push(row))?;
        Ok(sheet)
    }

    fn push(&mut self, mut row: Row) -> Result<(), FileError> {
        let width = self.keys.len();
        let rule = row.cells.iter().all(|cell| cell.chars().all(|c| "-:=`".contains(c)));
        let comment = row.filled() == 1 && row.cells[0].starts_with('#');
        if rule || comment || row.cells.iter().map(|cell| key(cell)).eq(self.keys.iter().cloned()) {
            return Ok(());
        }
        let cause = if width > MAX_COLUMNS || self.rows.len() == MAX_ROWS {
            format!("the limit is {MAX_ROWS} rows of {MAX_COLUMNS} columns")
        } else if row.cells.iter().skip(width).any(|cell| !cell.is_empty()) {
            "the row has more cells than the header: put quotes around a cell with a separator"
                .into()
        } else if row.cells.len() < width && row.cells.iter().any(|cell| cell.contains('\n')) {
            "a quote is not closed".into()
        } else {
            row.cells.resize(width, String::new());
            self.rows.push(row);
            return Ok(());
        };
        Err(self.file.error_at(row.line, cause))
    }

    /// The column with the first of these keys that is there.
    pub fn column(&self, names: &[&str]) -> Result<Option<usize>, FileError> {
        let found = names.iter().find_map(|name| self.keys.iter().position(|key| key == name));
        match found.filter(|&at| self.keys[at + 1..].contains(&self.keys[at])) {
            Some(at) => {
                Err(self.header_error(format!("two columns are called `{}`", self.keys[at])))
            }
            None => Ok(found),
        }
    }

    pub fn required(&self, names: &[&str]) -> Result<usize, FileError> {
        self.column(names)?.ok_or_else(|| self.header_error(format!("no column is `{}`", names[0])))
    }

    pub fn header_error(&self, cause: impl std::fmt::Display) -> FileError {
        self.file.error_at(self.header_line, cause)
    }
}

impl Row {
    fn says_total(&self) -> bool {
        let first = self.cells.iter().find(|cell| !cell.is_empty());
        first.is_some_and(|cell| ["total", "totals", "sum", "grand_total"].contains(&&*key(cell)))
    }

    fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }
}

fn rows(file: &TextFile, separator: u8) -> impl Iterator<Item = Row> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    builder.from_reader(file.text.as_bytes()).into_records().flatten().map(|record| {
        let start = record.position().expect("a record that was read has a place");
        // The reader counts the blank lines before a record as part of it.
        let blank = file.text.bytes().skip(start.byte() as usize).take_while(|&it| it == b'\n');
        Row {
            line: start.line() as usize + blank.count(),
            cells: record.iter().map(clean).collect(),
        }
    })
}

/// A cell without its padding, and without the marks that keep a spreadsheet from changing it.
fn clean(cell: &str) -> String {
    let cell = cell.trim_matches(|c: char| c.is_whitespace() || "\u{200b}\u{feff}".contains(c));
    let padded = cell.strip_prefix('=').unwrap_or(cell);
    let quoted = padded.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let guarded = cell.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@']));
    quoted.filter(|inner| !inner.contains('"')).or(guarded).unwrap_or(cell).replace('\u{a0}', " ")
}

/// `Goal Average`, `goal-average` and `goalAverage` are all `goal_average`.
pub(crate) fn key(title: &str) -> String {
    let mut spaced = String::new();
    let mut last = ' ';
    for c in title.chars() {
        if c.is_uppercase() && (last.is_lowercase() || last.is_numeric()) {
            spaced.push(' ');
        }
        spaced.extend(c.to_lowercase());
        last = c;
    }
    let words = spaced.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_")
}

#[cfg(test)]
mod tests;
