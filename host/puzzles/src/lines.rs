//! What the line-based puzzle files have in common.

/// The words of a line, whether spaces, bars or a spreadsheet's separators part them.
pub fn words(line: &str) -> Vec<&str> {
    let parts = |c: char| c.is_whitespace() || ",;|\"'[]│┃║\u{200b}\u{feff}".contains(c);
    line.split(parts).filter(|word| !word.is_empty()).collect()
}

/// Whether a line is the border of a drawn grid, such as `+---+---+`.
pub fn is_border(line: &str) -> bool {
    let draws = |c: char| "-+=|*: \t".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c);
    line.chars().all(draws) && (line.contains("--") || line.contains("==") || line.contains('─'))
}

/// Whether a line is a remark.
pub fn is_remark(line: &str) -> bool {
    ["#", "//", "%", "sep=", "```"].iter().any(|mark| line.trim_start().starts_with(mark))
}

/// A field less the `.0` that a spreadsheet may put after a whole number.
pub fn whole_number(field: &str) -> &str {
    field.strip_suffix(".0").filter(|digits| digits.parse::<u8>().is_ok()).unwrap_or(field)
}

/// A line of a grid.
pub struct Row {
    /// The line's number.
    pub line: usize,
    /// A character for each cell.
    pub cells: String,
}

/// Takes the borders out of the rows of some grids, each `height` high.
///
/// A line of one mark, such as `------`, may be a border or a row of blanks. Such lines are rows
/// if the grids are too short without them, or if the other rows use the mark and the count fits.
pub fn without_borders<'a>(rows: &'a [Row], height: usize, marks: &str) -> Vec<&'a Row> {
    let is_doubtful = |row: &Row| marks.chars().any(|mark| row.cells.chars().all(|c| c == mark));
    let (doubtful, certain): (Vec<&Row>, Vec<&Row>) = rows.iter().partition(|row| is_doubtful(row));
    let is_blank = |mark: char| {
        doubtful.iter().any(|row| row.cells.starts_with(mark))
            && certain.iter().any(|row| row.cells.contains(mark))
    };
    let may_be_rows = marks.chars().any(is_blank) || !certain.len().is_multiple_of(height);
    match rows {
        _ if !may_be_rows => certain,
        _ if rows.len().is_multiple_of(height) => rows.iter().collect(),
        [top, inner @ .., bottom]
            if is_doubtful(top) && is_doubtful(bottom) && inner.len().is_multiple_of(height) =>
        {
            inner.iter().collect()
        }
        _ => certain,
    }
}
