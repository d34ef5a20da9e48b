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

/// Writes rows as CSV. A cell that a spreadsheet would run as a formula gets a `'` before it, and
/// so does such a part of a cell, as some spreadsheets split cells at semicolons.
pub fn csv<H: AsRef<str>>(header: &[H], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let inert = |part: &str| {
        let start = part.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        let formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        let number = part.parse::<f64>().is_ok_and(f64::is_finite);
        format!("{}{part}", if formula && !number { "'" } else { "" })
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    let header = header.iter().map(|cell| cell.as_ref().to_string()).collect();
    for row in [header].into_iter().chain(rows) {
        let cells =
            row.iter().map(|cell| escape(cell).split_inclusive(';').map(inert).collect::<String>());
        writer.write_record(cells).expect("each row is as long as the header");
    }
    String::from_utf8(writer.into_inner().expect("memory takes it all")).expect("it is all text")
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_cell_of_a_csv_file_is_a_formula_and_numbers_stay_numbers() {
        let cells = ["=1+1", " @x", "-2+3", "a;=b", "\t=c", "a,\"b\"", "-12.5"];
        let text = super::csv(&["h"], cells.map(|cell| row![cell]));
        assert_eq!(text, "h\n'=1+1\n' @x\n'-2+3\na;'=b\n\\t=c\n\"a,\"\"b\"\"\"\n-12.5\n");
    }
}
