//! Boards that are drawn cell by cell, on one line or as a grid.

use hotbout_files::{FileError, TextFile};
use hotbout_rules::text::quote;

use super::{LAYOUTS, Line, red_car};
use crate::{
    Listed,
    lines::{Row, is_border, without_borders, words},
    rush_hour::Board,
};

/// The gaps that are also used to draw a border.
const BORDER_MARKS: &str = "-_";

/// Whether a line is a row or a whole board, with no prose beside it.
pub fn has_cells(line: &str) -> bool {
    !line.contains(|c: char| c.is_lowercase() && !"ox".contains(c))
        && (parse_row(line).is_some() || whole_board(line).is_some())
}

pub fn read(
    file: &TextFile,
    lines: &[Line],
    red: Option<char>,
) -> Result<Vec<Listed<Board>>, FileError> {
    let mut puzzles = Vec::new();
    let mut title = None;
    let mut lines = content_lines(lines).into_iter();
    while let Some((number, line)) = lines.next() {
        let board = if let Some(cells) = whole_board(line) {
            let is_name = |word: &&str| *word != cells && word.parse::<f64>().is_err();
            title = words(line).into_iter().find(is_name).map(String::from).or(title);
            let board = parse_board(&cells.replace('/', ""), red, None);
            board.map_err(|(_, cause)| file.error_at(number, cause))?
        } else if let Some(first) = parse_row(line) {
            let later = lines.by_ref().take(first.len() - 1);
            let rows: Vec<Line> = [(number, line)].into_iter().chain(later).collect();
            read_grid(file, &rows, first.len(), red)?
        } else {
            title = Some(words(line).join(" "));
            continue;
        };
        puzzles.push(Listed::new(title.take().as_deref(), number, board));
    }
    Ok(puzzles)
}

/// The lines, less the borders that could be taken for rows.
fn content_lines<'a>(lines: &[Line<'a>]) -> Vec<Line<'a>> {
    let width = |line: &Line| parse_row(line.1).map(|cells| cells.len());
    let mut kept = Vec::new();
    for run in lines.chunk_by(|above, below| width(above) == width(below)) {
        let Some(width) = width(&run[0]) else {
            kept.extend(run);
            continue;
        };
        let row = |&(line, text): &Line| Some(Row { line, cells: parse_row(text)? });
        let rows: Vec<Row> = run.iter().filter_map(row).collect();
        let rows = without_borders(&rows, width, BORDER_MARKS);
        let is_row = |line: &&Line| rows.binary_search_by_key(&line.0, |row| row.line).is_ok();
        kept.extend(run.iter().filter(is_row));
    }
    kept
}

fn read_grid(
    file: &TextFile,
    rows: &[Line],
    size: usize,
    red: Option<char>,
) -> Result<Board, FileError> {
    let first = rows[0].0;
    let mut cells = String::new();
    for &(number, line) in rows {
        cells += &parse_row(line).filter(|row| row.len() == size).ok_or_else(|| {
            let cause = format!("is no row of {size} cells, like the one on line {first}");
            file.error_at(number, format!("{} {cause}. {LAYOUTS}", quote(line)))
        })?;
    }
    if rows.len() < size {
        let cause = format!("the grid is {size} wide but {} high. {LAYOUTS}", rows.len());
        return Err(file.error_at(first, cause));
    }
    let arrow_row = rows.iter().position(|(_, line)| without_arrow(line) != line.trim_end());
    parse_board(&cells, red, arrow_row)
        .map_err(|(cell, cause)| file.error_at(rows[cell / size].0, cause))
}

fn whole_board(line: &str) -> Option<&str> {
    let is_rule = is_border(line) || line.trim().chars().all(|c| "#_".contains(c));
    words(line).into_iter().find(|word| !is_rule && is_whole_board(word))
}

fn is_cell(c: char) -> bool {
    c.is_ascii_alphanumeric() || "._-#".contains(c)
}

/// Whether a word is prose: a board's letters are of one case, but for `o` and `x`.
fn is_prose(word: &str) -> bool {
    let is_small = |c: char| c.is_lowercase() && !"ox".contains(c);
    word.contains(is_small) && word.contains(char::is_uppercase) && !word.contains("..")
}

/// A word this long is meant as a board, so it is refused if it is none.
fn is_whole_board(word: &str) -> bool {
    let repeats = word.as_bytes().windows(2).filter(|pair| pair[0] == pair[1]).count();
    word.len() >= 16 && repeats >= 4 || word.len() == 36 && word.chars().all(is_cell)
}

fn without_arrow(line: &str) -> &str {
    let line = line.trim_end();
    line.strip_suffix("=>").or(line.strip_suffix('>')).unwrap_or(line)
}

/// The cells of a grid's row, together or apart, with or without an arrow at the exit.
fn parse_row(line: &str) -> Option<String> {
    let words = words(without_arrow(line));
    let cells = words.concat();
    let is_spaced_evenly = words.len() == 1 || words.len() == cells.len();
    let fits = (2..16).contains(&cells.len()) && cells.chars().all(is_cell);
    (is_spaced_evenly && fits && !is_prose(&cells)).then_some(cells)
}

/// A board from cells as people write them, or the index of a faulty cell and the cause.
fn parse_board(
    cells: &str,
    red: Option<char>,
    arrow_row: Option<usize>,
) -> Result<Board, (usize, String)> {
    let is_upper_case = !cells.contains(|c: char| c.is_lowercase() || "._-0".contains(c));
    let is_lower_case = !cells.contains(char::is_uppercase);
    let is_x_red = red == Some('X') && !cells.contains('X');
    let plain = |c: char| match c {
        '.' | '_' | '-' | '0' => 'o',
        '#' => 'x',
        'O' | 'X' if is_upper_case && red != Some(c) => c.to_ascii_lowercase(),
        'x' if is_x_red => 'X',
        'o' | 'x' => c,
        _ if is_lower_case => c.to_ascii_uppercase(),
        _ => c,
    };
    let cells: String = cells.chars().map(plain).collect();
    red_car::parse(&cells, red, arrow_row)
}
