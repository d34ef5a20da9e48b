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
