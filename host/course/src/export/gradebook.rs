//! A teacher's CSV file, in which some cells are replaced and every other byte stays.

use std::{collections::BTreeMap, fs, ops::Range, path::Path};

use hotbout_files::{FileError, TextFile};

use crate::sheets::{MAX_SHEET, MAX_TITLE_ROWS, key};

const SEPARATORS: [char; 3] = [',', ';', '\t'];
const BYTE_ORDER_MARK: char = '\u{feff}';

pub struct Gradebook {
    /// With its own line breaks, and any byte-order mark.
    file: TextFile,
    separator: char,
    pub header: Record,
    pub rows: Vec<Record>,
    /// The end and the new text of each replaced cell, by its start and its column.
    edits: BTreeMap<(usize, usize), (usize, String)>,
}

/// One row of the file.
#[derive(Clone)]
pub struct Record {
    /// Without quotes and padding.
    pub cells: Vec<String>,
    spans: Vec<Range<usize>>,
}

impl Record {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}

impl Gradebook {
    /// The header is the first row with all the `wanted` keys. A file that is not UTF-8 becomes so,
    /// as neither system imports anything else by default.
    pub fn read(path: &Path, wanted: &[&str], advice: &str) -> Result<Gradebook, FileError> {
        let mut file = TextFile::read(path, MAX_SHEET)?;
        let as_saved = fs::read(path).ok().and_then(|bytes| String::from_utf8(bytes).ok());
        file.text = as_saved.unwrap_or(format!("{BYTE_ORDER_MARK}{}", file.text));
        Gradebook::parse(file, wanted, advice)
    }

    fn parse(file: TextFile, wanted: &[&str], advice: &str) -> Result<Gradebook, FileError> {
        let is_header =
            |row: &Record| wanted.iter().all(|it| row.cells.iter().any(|cell| key(cell) == *it));
        for separator in SEPARATORS {
            let (mut rows, open_quote) = split(&file.text, separator);
            let Some(at) = rows.iter().take(MAX_TITLE_ROWS).position(is_header) else { continue };
            if let Some(start) = open_quote {
                return Err(file.error_at(line_of(&file.text, start), "a quote is not closed"));
            }
            let header = rows.drain(..=at).next_back().expect("it was found");
            rows.retain(|row| row.cells.iter().any(|cell| !cell.is_empty()));
            let gradebook = Gradebook { file, separator, header, rows, edits: BTreeMap::new() };
            let width = gradebook.header.cells.len();
            let is_wider =
                |row: &&Record| row.cells.iter().skip(width).any(|cell| !cell.is_empty());
            return match gradebook.rows.iter().find(is_wider) {
                Some(row) => Err(gradebook.error_at(row, "the row has more cells than the header")),
                None => Ok(gradebook),
            };
        }
        let columns = wanted.join("` and `");
        Err(file.error(format!("it has no header with `{columns}`: {advice}")))
    }

    /// The column with this key, if there is one.
    pub fn column(&self, wanted: &str) -> Result<Option<usize>, FileError> {
        let titles = &self.header.cells;
        let mut found = (0..titles.len()).filter(|&at| key(&titles[at]) == wanted);
        match (found.next(), found.next()) {
            (first, None) => Ok(first),
            _ => Err(self.error_at(&self.header, format!("two columns are called `{wanted}`"))),
        }
    }

    /// Whether a number with no decimals is likely to have had a comma for them.
    pub fn has_semicolons(&self) -> bool {
        self.separator == ';'
    }

    pub fn error_at(&self, row: &Record, cause: impl std::fmt::Display) -> FileError {
        self.file.error_at(line_of(&self.file.text, row.spans[0].start), cause)
    }

    /// Replaces a cell. A row that a spreadsheet has cut short is made long enough.
    pub fn set(&mut self, row: &Record, column: usize, text: &str) {
        let needs_quotes = text.contains([self.separator, '"', '\n', '\r']);
        let cell =
            if needs_quotes { format!("\"{}\"", text.replace('"', "\"\"")) } else { text.into() };
        let spans = &row.spans;
        let end = spans.last().expect("a row has a cell").end;
        for missing in spans.len()..column {
            self.edits.entry((end, missing)).or_insert((end, self.separator.into()));
        }
        match spans.get(column) {
            Some(span) => self.edits.insert((span.start, column), (span.end, cell)),
            None => self.edits.insert((end, column), (end, format!("{}{cell}", self.separator))),
        };
    }

    /// The whole file.
    pub fn text(&self) -> String {
        let mut text = String::new();
        let mut copied = 0;
        for (&(start, _), (end, cell)) in &self.edits {
            text += &self.file.text[copied..start];
            text += cell;
            copied = *end;
        }
        text + &self.file.text[copied..]
    }
}

fn line_of(text: &str, offset: usize) -> usize {
    1 + text[..offset].matches('\n').count()
}

/// The rows, and the start of a last cell whose quote is never closed. The `csv` crate does not say
/// where a cell lies.
fn split(text: &str, separator: char) -> (Vec<Record>, Option<usize>) {
    let mut rows = Vec::new();
    let mut spans = Vec::new();
    let mut start = text.len() - text.trim_start_matches(BYTE_ORDER_MARK).len();
    let mut is_quoted = false;
    for (at, c) in text.char_indices().chain([(text.len(), '\n')]) {
        if c == '"' && text[start..].starts_with('"') {
            is_quoted = !is_quoted;
        } else if !is_quoted && [separator, '\n', '\r'].contains(&c) {
            spans.push(start..at);
            start = at + 1;
            if c != separator {
                let cells = spans.iter().map(|span| unquote(&text[span.clone()])).collect();
                rows.push(Record { cells, spans: std::mem::take(&mut spans) });
            }
        }
    }
    (rows, is_quoted.then_some(start))
}

fn unquote(cell: &str) -> String {
    let inner = cell.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.map_or_else(|| cell.into(), |inner| inner.replace("\"\"", "\"")).trim().into()
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

    use super::*;

    fn parse(text: &str) -> Result<Gradebook, FileError> {
        Gradebook::parse(TextFile { name: "g".into(), text: text.into() }, &["id", "grade"], "")
    }

    #[test]
    fn only_the_cells_that_are_set_change() {
        let mut gradebook =
            parse("\u{feff}\"ID\";Grade;Note\r\n\r\n\"1\";\"\";\"a\r\nb\"\r\n2").unwrap();
        let rows = gradebook.rows.clone();
        gradebook.set(&rows[0], 1, "7,5");
        gradebook.set(&rows[1], 1, "8");
        gradebook.set(&rows[1], 2, "a;b");
        let expected = "\u{feff}\"ID\";Grade;Note\r\n\r\n\"1\";7,5;\"a\r\nb\"\r\n2;8;\"a;b\"";
        assert_eq!(gradebook.text(), expected);
    }

    #[test]
    fn a_broken_file_is_refused_with_its_line() {
        let error = |text| parse(text).err().unwrap().to_string();
        assert_eq!(error("id,grade\n1,\n\"2,\n"), "g:3: a quote is not closed");
        assert_eq!(error("id,grade\nLee, Sam,5"), "g:2: the row has more cells than the header");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn the_csv_crate_reads_back_every_cell(
            rows in vec(vec("[a,\"é\n ]{0,4}", 2), 1..4),
            new in "[b,\"\n]{0,4}",
        ) {
            let mut table = vec![vec!["id".to_string(), "grade".into(), "note".into()]];
            table.extend(rows.into_iter().map(|row| [vec!["1".into()], row].concat()));
            let mut writer = csv::Writer::from_writer(Vec::new());
            table.iter().for_each(|row| writer.write_record(row).unwrap());
            let mut gradebook = parse(str::from_utf8(&writer.into_inner().unwrap()).unwrap()).unwrap();
            gradebook.set(&gradebook.rows[0].clone(), 1, &new);
            table[1][1] = new;
            let text = gradebook.text();
            let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
            let read: Vec<Vec<String>> = reader.deserialize().map(Result::unwrap).collect();
            prop_assert_eq!(read, table);
        }
    }
}
