//! Sudoku: a variable for each cell, and all-different on each row, column and box.

use hotbout_files::{FileError, TextFile};
use hotbout_rules::text::quote;
use hotbout_search::csp::{Domain, Model, Value};

use crate::{
    Listed,
    lines::{is_border, is_remark, words},
};

/// The givens by rows; 0 is a blank.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sudoku([u8; 81]);

/// Each row, column and box, with its cells.
fn units() -> impl Iterator<Item = (String, [usize; 9])> {
    type CellOf = fn(usize, usize) -> usize;
    let kinds: [(&str, CellOf); 3] = [
        ("row", |row, at| 9 * row + at),
        ("column", |column, at| 9 * at + column),
        ("box", |block, at| 9 * (block / 3 * 3 + at / 3) + block % 3 * 3 + at % 3),
    ];
    kinds.into_iter().flat_map(|(kind, cell)| {
        let cells = move |unit| std::array::from_fn(|at| cell(unit, at));
        (0..9).map(move |unit| (format!("{kind} {}", unit + 1), cells(unit)))
    })
}

fn cell_name(cell: usize) -> String {
    format!("r{}c{}", cell / 9 + 1, cell % 9 + 1)
}

impl Sudoku {
    /// The puzzle as variables and constraints.
    pub fn model(&self) -> Model {
        let mut model = Model::default();
        for (cell, &given) in self.0.iter().enumerate() {
            let variable = model.variable(cell_name(cell), 1..=9);
            if given > 0 {
                model.restrict(variable, Domain::only(usize::from(given) - 1));
            }
        }
        units().for_each(|(name, cells)| model.all_different(format!("{name} all differ"), cells));
        model
    }

    /// A solution of the model, as 81 digits.
    pub fn solution(values: &[Value]) -> String {
        values.iter().map(|value| (value + 1).to_string()).collect()
    }

    /// The later of two givens that clash, and what is wrong.
    fn clash(&self) -> Option<(usize, String)> {
        units().find_map(|(unit, cells)| {
            let mut pairs = (0..9).flat_map(|b| (0..b).map(move |a| (cells[a], cells[b])));
            let (a, b) = pairs.find(|&(a, b)| self.0[a] > 0 && self.0[a] == self.0[b])?;
            let (digit, first, second) = (self.0[a], cell_name(a), cell_name(b));
            Some((b, format!("the givens clash: {unit} has {digit} at both {first} and {second}")))
        })
    }
}

/// Reads every puzzle in a file: 81 cells on a line, or nine rows of nine.
pub fn read(file: &TextFile) -> Result<Vec<Listed<Sudoku>>, FileError> {
    let has_empty_fields = file.lines().any(|(_, line)| {
        fields(line).is_some_and(|row| row.contains(&"") && row.iter().any(|cell| !cell.is_empty()))
    });
    let (mut puzzles, mut title) = (Vec::new(), None);
    // The cells of the puzzle so far, each with its line.
    let mut cells: Vec<(u8, usize)> = Vec::new();
    for (number, line) in file.lines().filter(|(_, line)| !is_remark(line)) {
        match cells_of(line, has_empty_fields).map_err(|cause| file.error_at(number, cause))? {
            Some(found) if cells.len() + found.len() > 81 => return Err(cut_short(file, &cells)),
            Some(found) => cells.extend(found.into_iter().map(|cell| (cell, number))),
            None if cells.is_empty() => title = Some(words(line).join(" ")),
            None => return Err(cut_short(file, &cells)),
        }
        if cells.len() == 81 {
            let sudoku = Sudoku(std::array::from_fn(|cell| cells[cell].0));
            if let Some((cell, cause)) = sudoku.clash() {
                return Err(file.error_at(cells[cell].1, cause));
            }
            let title = title.take().filter(|_| cells[0].1 != number);
            puzzles.push(Listed::new(title.as_deref(), cells[0].1, sudoku));
            cells.clear();
        }
    }
    match (cells.is_empty(), puzzles.is_empty()) {
        (false, _) => Err(cut_short(file, &cells)),
        (_, true) => Err(file.error("there is no puzzle: give 81 cells on a line, or 9 rows of 9")),
        _ => Ok(puzzles),
    }
}

fn cut_short(file: &TextFile, cells: &[(u8, usize)]) -> FileError {
    file.error_at(cells[0].1, format!("this grid has only {} of its 9 rows", cells.len() / 9))
}

fn parse_cell(c: char) -> Option<u8> {
    if "._*".contains(c) { Some(0) } else { c.to_digit(10).map(|digit| digit as u8) }
}

/// The nine fields of a spreadsheet's row, in which a blank may be empty.
fn fields(line: &str) -> Option<Vec<&str>> {
    let fields: Vec<_> = line.split([',', ';', '\t']).map(|f| f.trim().trim_matches('"')).collect();
    let is_cell = |field: &&str| field.len() <= 1 && field.chars().all(|c| parse_cell(c).is_some());
    (fields.len() == 9 && fields.iter().all(is_cell)).then_some(fields)
}

/// The cells on a line, or `None` for a title.
fn cells_of(line: &str, has_empty_fields: bool) -> Result<Option<Vec<u8>>, String> {
    if let Some(fields) = fields(line).filter(|_| has_empty_fields) {
        return Ok(Some(fields.iter().map(|field| field.parse().unwrap_or(0)).collect()));
    }
    let words = if is_border(line) { Vec::new() } else { words(line) };
    // A whole puzzle may have a name, a rating or its solution beside it.
    let long = words
        .iter()
        .find(|word| word.len() > 60 && word.chars().filter_map(parse_cell).count() > 16);
    let text = long.map_or_else(|| words.concat(), |word| word.to_string());
    let cells: Vec<u8> = text.chars().filter_map(parse_cell).collect();
    match text.chars().find(|&c| parse_cell(c).is_none()) {
        Some(_) if text.chars().filter(|c| c.is_alphabetic()).count() > 2 && long.is_none() => {
            Ok(None)
        }
        Some(stray) => {
            let stray = quote(&stray.to_string());
            Err(format!("{stray} is no cell: use 1 to 9, and ., 0 or _ for a blank"))
        }
        None if [0, 9, 81].contains(&cells.len()) => Ok(Some(cells)),
        None => Err(format!("the line has {} cells; a row has 9, and a puzzle 81", cells.len())),
    }
}
