//! Cutting lines into a square of cells.

use hotbout_rules::games::tictactoe::MAX_SIZE;

use super::{Problem, lines::Line};

/// Separators between which nothing is a blank cell.
const STRICT: [char; 5] = ['|', '│', ';', ',', '\t'];
const BLANKS: [&str; 4] = ["_", "-", ".", "0"];
/// What only ever surrounds cells.
const WRAPPING: [char; 8] = [' ', '\u{a0}', '"', '\'', '[', ']', '(', ')'];

#[derive(Clone, Copy)]
pub struct Cell<'a> {
    pub line: usize,
    pub text: &'a str,
}

pub struct Grid<'a> {
    pub size: usize,
    pub cells: Vec<Cell<'a>>,
}

type Rows<'a> = Vec<Vec<Cell<'a>>>;

/// Every square that the lines can be read as; at least one.
pub fn cut<'a>(lines: &[Line<'a>], size: Option<usize>) -> Result<Vec<Grid<'a>>, Problem> {
    let separator = STRICT
        .into_iter()
        .find(|&mark| lines.iter().any(|line| line.text.trim_matches(' ').contains(mark)));
    let mut ways = Vec::new();
    if let Some(separator) = separator {
        let lines: Vec<Line> =
            lines.iter().copied().filter(|line| !is_rule(line.text, separator)).collect();
        let rows = split(&lines, |text| {
            text.split(separator).map(|cell| cell.trim_matches(WRAPPING).trim()).collect()
        });
        // A border adds an empty cell at each end of each row, and a closing separator adds one.
        ways.extend([(0, 0), (0, 1), (1, 1)].into_iter().filter_map(|ends| trimmed(&rows, ends)));
        ways.push(padded_table(rows));
    }
    ways.push(split(lines, |text| if is_rule(text, ' ') { Vec::new() } else { loose(text) }));
    ways.extend(spaces_as_blanks(lines, size));
    let likeliest = ways[0].clone();
    let mut grids: Vec<Grid> =
        ways.into_iter().filter_map(|rows| square(without_coordinates(rows))).collect();
    // Where blanks have a mark, empty cells are only a spreadsheet's padding.
    let has =
        |grid: &Grid, marks: &[&str]| grid.cells.iter().any(|cell| marks.contains(&cell.text));
    let consistent = |grid: &Grid| !(has(grid, &[""]) && has(grid, &BLANKS));
    if grids.iter().any(consistent) {
        grids.retain(consistent);
    }
    if grids.is_empty() { Err(not_square(&likeliest)) } else { Ok(grids) }
}

fn split<'a>(lines: &[Line<'a>], cut: impl Fn(&'a str) -> Vec<&'a str>) -> Rows<'a> {
    let filled = lines.iter().filter(|line| !line.text.trim_matches(WRAPPING).is_empty());
    let rows = filled.map(|line| {
        cut(line.text).into_iter().map(|text| Cell { line: line.number, text }).collect()
    });
    rows.filter(|row: &Vec<Cell>| !row.is_empty()).collect()
}

/// Whether a line only divides rows. A row of dashes is blank cells unless bars part the cells.
fn is_rule(line: &str, separator: char) -> bool {
    let drawn = |c: char| "+=".contains(c) || (('\u{2500}'..='\u{257f}').contains(&c) && c != '│');
    let barred = "|│".contains(separator)
        && (line.contains("--") || line.contains("__") || !line.contains(separator));
    line.chars().all(|c| drawn(c) || "-_|│:# ".contains(c)) && (line.contains(drawn) || barred)
}

/// Cells that stand apart or run together, as in `X _ O` and `X_O/___/___`.
fn loose(line: &str) -> Vec<&str> {
    let words = line.split(|c: char| {
        c.is_whitespace() || c == '/' || STRICT.contains(&c) || WRAPPING.contains(&c)
    });
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let number = |word: &str| word.parse::<i32>().is_ok() || word.eq_ignore_ascii_case("none");
    let apart = words.len() > 1 && words.iter().any(|word| word.chars().count() == 1);
    let cells = |word| if apart && number(word) { vec![word] } else { characters(word) };
    words.iter().copied().flat_map(cells).collect()
}

fn characters(text: &str) -> Vec<&str> {
    text.split_inclusive(|_| true).collect()
}

fn trimmed<'a>(rows: &Rows<'a>, (front, back): (usize, usize)) -> Option<Rows<'a>> {
    let inner = |row: &Vec<Cell<'a>>| {
        let (body, tail) = row.split_at(row.len().checked_sub(back)?);
        let (head, body) = body.split_at_checked(front)?;
        head.iter().chain(tail).all(|cell| cell.text.is_empty()).then(|| body.to_vec())
    };
    rows.iter().map(inner).collect()
}

/// A spreadsheet saves empty rows and columns around a board whose blanks have a mark.
fn padded_table(mut rows: Rows) -> Rows {
    if !rows.iter().flatten().any(|cell| BLANKS.contains(&cell.text)) {
        return Vec::new();
    }
    rows.iter_mut().for_each(|row| row.retain(|cell| !cell.text.is_empty()));
    rows.retain(|row| !row.is_empty());
    rows
}

/// Rows of nothing but marks and spaces. An editor may have cut the spaces from their ends, so
/// short rows are filled out where k is known.
fn spaces_as_blanks<'a>(lines: &[Line<'a>], size: Option<usize>) -> Option<Rows<'a>> {
    if !lines.iter().all(|line| line.text.chars().all(|c| "xXoO ".contains(c))) {
        return None;
    }
    let cells = |line: &Line<'a>, width: usize| -> Vec<Cell<'a>> {
        let filling = std::iter::repeat_n("", width.saturating_sub(line.text.len()));
        characters(line.text)
            .into_iter()
            .chain(filling)
            .map(|text| Cell { line: line.number, text })
            .collect()
    };
    let whole: Rows =
        lines.iter().filter(|line| !line.text.is_empty()).map(|line| cells(line, 0)).collect();
    let cut_short = size == Some(lines.len()) && square(whole.clone()).is_none();
    Some(if cut_short {
        lines.iter().map(|line| cells(line, lines.len())).collect()
    } else {
        whole
    })
}

/// Drops a row of column names, and a name at the start of each row.
fn without_coordinates(mut rows: Rows) -> Rows {
    let counts = |names: &mut dyn Iterator<Item = &str>| {
        let value = |name: &str| match name.as_bytes() {
            [letter] if letter.is_ascii_alphabetic() => {
                Some(i32::from(letter.to_ascii_lowercase()) - 97)
            }
            _ => name.parse().ok(),
        };
        let values = names.filter(|name| !name.is_empty()).map(value).collect::<Option<Vec<i32>>>();
        values.is_some_and(|values| {
            let steps =
                |step| values.windows(2).all(|pair| pair[1].checked_sub(pair[0]) == Some(step));
            values.len() >= 3 && values.iter().min() <= Some(&1) && (steps(1) || steps(-1))
        })
    };
    let is_heading = |row: &Vec<Cell>| {
        row.iter().filter(|cell| !cell.text.is_empty()).count() + 1 == rows.len()
            && counts(&mut row.iter().map(|cell| cell.text))
    };
    if let Some(heading) = [0, rows.len().saturating_sub(1)]
        .into_iter()
        .find(|&at| rows.get(at).is_some_and(is_heading))
    {
        rows.remove(heading);
    }
    if rows.iter().all(|row| row.len() == rows.len() + 1)
        && counts(&mut rows.iter().map(|row| row[0].text))
    {
        rows.iter_mut().for_each(|row| _ = row.remove(0));
    }
    rows
}

fn square(rows: Rows) -> Option<Grid> {
    let count: usize = rows.iter().map(Vec::len).sum();
    let size = count.isqrt();
    let shaped =
        rows.len() == 1 || [1, size].iter().any(|&width| rows.iter().all(|row| row.len() == width));
    (size * size == count && (3..=MAX_SIZE).contains(&size) && shaped)
        .then(|| Grid { size, cells: rows.concat() })
}

fn not_square(rows: &Rows) -> Problem {
    let count: usize = rows.iter().map(Vec::len).sum();
    let width = rows.first().map_or(0, Vec::len);
    match rows.iter().find(|row| row.len() != width) {
        _ if count == 0 => (None, "the file holds no board".into()),
        Some(odd) => (
            odd.first().map(|cell| cell.line),
            format!("this row has {} cells, and the first has {width}", odd.len()),
        ),
        None if count.isqrt().pow(2) == count && (rows.len() == 1 || rows.len() == width) => (
            None,
            format!("the board is {0}×{0}, and k must be from 3 to {MAX_SIZE}", count.isqrt()),
        ),
        None if rows.len() == 1 => (None, format!("{count} cells do not make a square board")),
        None => (None, format!("{} rows of {width} cells do not make a square board", rows.len())),
    }
}
