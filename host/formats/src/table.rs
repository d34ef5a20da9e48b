//! Tables for a terminal, a text file or a spreadsheet.

use comfy_table::{CellAlignment, Table, presets};
use hotbout_rules::text::escape;

/// Lines up rows under a header. A column of figures goes to the right, and all text is escaped.
pub fn render<H: AsRef<str>>(header: &[H], rows: &[Vec<String>]) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(header.iter().map(|cell| escape(cell.as_ref())));
    table.add_rows(rows.iter().map(|row| row.iter().map(|cell| escape(cell))));
    for (index, column) in table.column_iter_mut().enumerate() {
        let is_figure = |cell: &String| cell.chars().all(|c| "0123456789+-±.,%/ ".contains(c));
        column.set_padding((0, 2));
        if rows.iter().filter_map(|row| row.get(index)).all(is_figure) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt()
}

/// A row from values of any types that display.
#[macro_export]
macro_rules! row {
    ($($cell:expr),* $(,)?) => { ::std::vec![$($cell.to_string()),*] };
}

/// Writes rows as CSV with commas, in which no cell is a formula.
pub fn csv<H: AsRef<str>>(header: &[H], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    Separator::Comma.csv(header, rows)
}

/// What parts the cells of a CSV file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    /// `,`
    Comma,
    /// `;`, which spreadsheets expect where a comma marks decimals.
    Semicolon,
}

impl Separator {
    /// Writes rows as CSV. A cell that a spreadsheet would run as a formula gets a `'` before it,
    /// and so does such a part of a cell, as a spreadsheet may split at the other separator.
    pub fn csv<H: AsRef<str>>(
        self,
        header: &[H],
        rows: impl IntoIterator<Item = Vec<String>>,
    ) -> String {
        let (delimiter, splitters): (u8, &[char]) = match self {
            Separator::Comma => (b',', &[';']),
            Separator::Semicolon => (b';', &[';', ',']),
        };
        let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
        let header = header.iter().map(|cell| cell.as_ref().to_string()).collect();
        let guarded = |cell: &String| -> String {
            escape(cell).split_inclusive(splitters).map(never_a_formula).collect()
        };
        for row in [header].into_iter().chain(rows) {
            writer
                .write_record(row.iter().map(guarded))
                .expect("each row is as long as the header");
        }
        let bytes = writer.into_inner().expect("memory takes it all");
        String::from_utf8(bytes).expect("it is all text")
    }
}

fn never_a_formula(text: &str) -> String {
    let start = text.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
    let is_formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let is_number = text.parse::<f64>().is_ok_and(f64::is_finite);
    format!("{}{text}", if is_formula && !is_number { "'" } else { "" })
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_cell_of_a_csv_file_is_a_formula_and_numbers_stay_numbers() {
        let cells = ["=1+1", " @x", "-2+3", "a;=b", "\t=c", "a,\"b\"", "-12.5"];
        let text = super::csv(&["h"], cells.map(|cell| row![cell]));
        assert_eq!(text, "h\n'=1+1\n' @x\n'-2+3\na;'=b\n\\t=c\n\"a,\"\"b\"\"\"\n-12.5\n");
    }

    #[test]
    fn no_cell_between_semicolons_is_a_formula_at_either_separator() {
        let rows = [row!["a,=b", "87,5"], row!["c;=d", "-3"]];
        let text = super::Separator::Semicolon.csv(&["h", "i"], rows);
        assert_eq!(text, "h;i\na,'=b;87,5\n\"c;'=d\";-3\n");
    }
}
