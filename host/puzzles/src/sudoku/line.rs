//! What one line of a file holds.

use hotbout_rules::text::{Cause, quote};

use crate::lines::{is_remark, whole_number, words};

const BLANKS: &str = ".0_-*xXoO?#·•";
/// What parts cells, beside spaces, bars and a spreadsheet's separators.
const SEPARATORS: &str = "!:+/=(){}";

pub enum Line {
    /// Nine cells, in which a blank may be a space.
    Row(String),
    /// 81 cells.
    Puzzle(String),
    Title(String),
    /// A border, a remark, the grid's size, or nothing.
    Aside,
}

pub fn classify(line: &str) -> Result<Line, Cause> {
    let tokens = tokens(line);
    let marks: String = tokens.concat();
    if is_border(line, &marks) {
        return Ok(Line::Aside);
    }
    // A size in a spreadsheet has empty fields beside it, and two givens in a row never match.
    if tokens == ["9", "9"] {
        return Ok(Line::Aside);
    }
    let row = spreadsheet_row(line).or_else(|| boxed_row(line)).or_else(|| plain_row(&marks));
    if let Some(cells) = row {
        return Ok(Line::Row(cells));
    }
    if marks.is_empty() || is_remark(line) || is_size(line) {
        return Ok(Line::Aside);
    }
    if let Some(cells) = whole_puzzle(&tokens, &marks) {
        return Ok(Line::Puzzle(cells));
    }
    let is_near_puzzle = |token: &&str| token.len() > 60 && token.matches(is_cell).count() > 16;
    let near_puzzle = tokens.iter().copied().find(is_near_puzzle);
    let letters = marks.chars().filter(|&c| c.is_alphabetic() && !is_cell(c)).count();
    let is_number = marks.trim_end_matches('.').len() <= 4 && tokens.len() == 1;
    if near_puzzle.is_none() && (letters > 2 || is_number) {
        return Ok(Line::Title(words(line).join(" ")));
    }
    let cells = near_puzzle.unwrap_or(&marks);
    Err(match cells.matches(|c| !is_cell(c)).next() {
        Some(stray) => format!("{} is no cell", quote(stray)).into(),
        None => format!("the line has {} cells", cells.chars().count()).into(),
    })
}

fn is_given(c: char) -> bool {
    ('1'..='9').contains(&c)
}

fn is_cell(c: char) -> bool {
    is_given(c) || BLANKS.contains(c)
}

fn is_box_drawing(c: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&c)
}

fn tokens(line: &str) -> Vec<&str> {
    let is_separator = |c: char| SEPARATORS.contains(c) || is_box_drawing(c);
    let parts = words(line).into_iter().flat_map(|word| word.split(is_separator));
    parts.filter(|part| !part.is_empty()).collect()
}

/// Whether a line is surely a border. Nine of one mark could be a row too, and count as one here.
fn is_border(line: &str, marks: &str) -> bool {
    if marks.contains(char::is_alphanumeric) || marks.chars().all(|c| ".·•?".contains(c)) {
        return false;
    }
    let is_uniform = |row: String| row.chars().all(|c| row.starts_with(c));
    line.contains('+') || !plain_row(marks).is_some_and(is_uniform)
}

/// Such lines as `9`, `9 9`, `3x3` and `n = 9`.
fn is_size(line: &str) -> bool {
    let lower_case = line.to_lowercase().replace(['x', '×', '*'], " ");
    let mut tokens = tokens(&lower_case);
    tokens.retain(|token| !["n", "size"].contains(token));
    (1..=3).contains(&tokens.len()) && tokens.iter().all(|token| ["3", "9"].contains(token))
}

/// Nine fields, each a cell or empty, and then only empty ones.
fn from_fields<'a>(fields: impl Iterator<Item = &'a str>) -> Option<String> {
    let cell = |field: &str| match field.trim().trim_matches(['"', '\'']).trim() {
        "" => Some(' '),
        text => whole_number(text).parse().ok().filter(|&c| is_cell(c)),
    };
    let cells: String = fields.map(cell).collect::<Option<_>>()?;
    let row: String = cells.chars().take(9).collect();
    (row.chars().count() == 9 && cells[row.len()..].trim().is_empty()).then_some(row)
}

fn spreadsheet_row(line: &str) -> Option<String> {
    from_fields(line.split([',', ';', '\t']))
}

/// A row between bars whose blanks are spaces: `| 5 | 3 |   | ...` or `| 5 3   |   7   | ...`.
fn boxed_row(line: &str) -> Option<String> {
    let is_bar = |c: char| "|│┃║".contains(c);
    let inside = line.trim().strip_prefix(is_bar)?.strip_suffix(is_bar)?;
    let boxes: Vec<&str> = inside.split(is_bar).filter(|part| !part.is_empty()).collect();
    if boxes.len() != 3 {
        return from_fields(boxes.into_iter());
    }
    let fields = boxes.iter().map(|part| match part.len() {
        3 => Some([part.get(..1)?, part.get(1..2)?, part.get(2..)?]),
        7 => Some([part.get(..2)?, part.get(2..4)?, part.get(4..)?]),
        _ => None,
    });
    from_fields(fields.collect::<Option<Vec<_>>>()?.into_iter().flatten())
}

/// Nine cells, perhaps with `*` or `#` around their boxes, or with the answer's row beside them.
fn plain_row(marks: &str) -> Option<String> {
    let marks: Vec<char> = marks.chars().collect();
    let bars: &[usize] = match marks.len() {
        9 | 18 => &[],
        11 => &[3, 7],
        13 => &[0, 4, 8, 12],
        _ => return None,
    };
    let places_of = |bar| (0..marks.len()).filter(|&at| marks[at] == bar).collect::<Vec<_>>();
    if !bars.is_empty() && places_of('*') != bars && places_of('#') != bars {
        return None;
    }
    let cells: Vec<char> =
        (0..marks.len()).filter(|at| !bars.contains(at)).map(|at| marks[at]).collect();
    let (row, answer) = cells.split_at(9);
    (row.iter().all(|&c| is_cell(c)) && is_answer(answer, row)).then(|| row.iter().collect())
}

/// Whether some cells are all digits, and keep the givens of others.
fn is_answer(answer: &[char], cells: &[char]) -> bool {
    let keeps =
        |(&digit, &cell): (&char, &char)| is_given(digit) && (cell == digit || !is_given(cell));
    answer.iter().zip(cells).all(keeps)
}

/// 81 cells, which may have a name, a rating or their answer beside them.
fn whole_puzzle(tokens: &[&str], marks: &str) -> Option<String> {
    let mut grids: Vec<String> = Vec::new();
    for text in tokens.iter().chain([&marks]) {
        let cells: Vec<char> = text.chars().collect();
        if [81, 162].contains(&cells.len()) && cells.iter().all(|&c| is_cell(c)) {
            let (puzzle, answer) = cells.split_at(81);
            grids.extend(is_answer(answer, puzzle).then(|| puzzle.iter().collect()));
        }
    }
    let with_blanks = grids.iter().find(|grid| !grid.chars().all(is_given));
    with_blanks.or(grids.first()).cloned()
}
