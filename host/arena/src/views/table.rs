//! Tables for a terminal or a text file.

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
