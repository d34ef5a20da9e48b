//! Boards as people write them.
//!
//! Reading has three steps: `lines` sets titles and notes aside, `grid` cuts the rest into square
//! grids of cells, and `marks` gives the cells their meaning. Each step offers every reading that
//! fits, and a board is taken only if exactly one position comes out.

mod grid;
mod json;
mod lines;
mod marks;

use std::ops::Range;

use hotbout_rules::{Seat, games::ataxx};

use self::{grid::Grid, lines::Notes};
use crate::{FileError, TextFile};

/// A tic-tac-toe board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Marks {
    /// k, the number of rows and of columns.
    pub size: usize,
    /// `X`, `O` or `_` for each cell, row by row.
    pub cells: String,
    /// The side to move: the one with fewer marks. When level it is X, unless the file says O.
    pub mover: Seat,
    /// Where each cell stands in the file's text; none for a JSON board.
    spans: Vec<Range<usize>>,
}

impl Marks {
    /// The board in the game's notation. Where O moves from level, the two sides change marks.
    pub fn position(&self) -> String {
        let level = self.cells.matches('X').count() == self.cells.matches('O').count();
        let swap = |mark| match mark {
            'X' => 'O',
            'O' => 'X',
            blank => blank,
        };
        if level && self.mover == Seat(1) {
            self.cells.chars().map(swap).collect()
        } else {
            self.cells.clone()
        }
    }

    /// The text of `file` with the mover's mark on a cell: in the same layout where that reads
    /// back right, and otherwise as one plain line.
    pub fn with_move(&self, file: &TextFile, cell: usize) -> String {
        let mut plain = self.cells.clone();
        plain.replace_range(cell..=cell, ["X", "O"][self.mover.index()]);
        let in_place = |mark: &str| {
            let mut edited = file.clone();
            edited.text.replace_range(self.spans.get(cell)?.clone(), mark);
            let read = tictactoe(&edited, Some(self.size)).ok()?;
            (read.cells == plain && read.mover != self.mover).then_some(edited.text)
        };
        let mut marks = [["X", "x", "1"], ["O", "o", "2"]][self.mover.index()];
        let marked = |span: &Range<usize>| &file.text[span.clone()];
        let lower = self.spans.iter().map(marked).any(|mark| mark == "x" || mark == "o");
        marks.rotate_left(lower.into());
        marks.into_iter().find_map(in_place).unwrap_or(format!("{plain}\n"))
    }
}

/// Reads a tic-tac-toe board. `size` is k where something else has given it, and must agree.
pub fn tictactoe(file: &TextFile, size: Option<usize>) -> Result<Marks, FileError> {
    let marks = only_reading(file, size, |grid, notes| {
        let (cells, mover) = marks::tictactoe(grid, notes.side)?;
        Ok((grid.size, cells, mover))
    });
    let ((found, cells, mover), spans) = marks?;
    match size {
        Some(size) if size != found => {
            Err(file.error(format!("k is given as {size}, but the board is {found}×{found}")))
        }
        _ => Ok(Marks { size: found, cells, mover, spans }),
    }
}

/// The Ataxx FEN in a file, if it holds a line that is meant as one.
pub fn ataxx_fen(file: &TextFile) -> Option<Result<ataxx::Board, FileError>> {
    let meant = |line: &str| {
        let counted = |word: &str| {
            word.matches('/').count() >= 5 && word.contains(|c: char| c.is_ascii_digit())
        };
        line.split_whitespace().any(counted) || line.trim().eq_ignore_ascii_case("startpos")
    };
    let mut fens =
        file.lines().filter(|(_, line)| meant(line) && !line.trim_start().starts_with('#'));
    let (number, line) = fens.next()?;
    if let Some((second, _)) = fens.next() {
        return Some(Err(file.error_at(second, "there is more than one position")));
    }
    let words = line.split_whitespace().skip_while(|word| !meant(word));
    let fen = words.collect::<Vec<_>>().join(" ");
    Some(
        fen.trim_matches(['"', '\'', ';', ','])
            .parse()
            .map_err(|error| file.error_at(number, error)),
    )
}

/// Reads an Ataxx board: a FEN, or a grid. In a grid x moves unless a line says otherwise.
pub fn ataxx(file: &TextFile) -> Result<ataxx::Board, FileError> {
    let plain_fen = || file.text.parse().ok().map(Ok);
    ataxx_fen(file).or_else(plain_fen).unwrap_or_else(|| {
        only_reading(file, Some(7), |grid, notes| marks::ataxx(grid, notes.side))
            .map(|(board, _)| board)
    })
}

/// What is wrong with one reading, and the line.
type Problem = (Option<usize>, String);

fn only_reading<T: PartialEq>(
    file: &TextFile,
    size: Option<usize>,
    meaning: impl Fn(&Grid, &Notes) -> Result<T, Problem>,
) -> Result<(T, Vec<Range<usize>>), FileError> {
    let fail = |(line, cause): Problem| FileError { line, ..file.error(cause) };
    if file.text.trim().is_empty() && file.text.trim_matches('\n').len() < 9 {
        return Err(file.error("the file is empty"));
    }
    let flattened = json::flatten(&file.text).transpose().map_err(fail)?;
    let text = flattened.as_ref().unwrap_or(&file.text);
    let (rows, notes) = lines::sort(text).map_err(fail)?;
    let mut readings = Vec::<(T, &Grid)>::new();
    let mut problem = None;
    let grids = grid::cut(&rows, notes.size.or(size)).map_err(fail)?;
    for grid in &grids {
        match meaning(grid, &notes) {
            _ if notes.size.is_some_and(|stated| stated != grid.size) => {
                let cause = format!(
                    "the file gives k as {}, but the board is {1}×{1}",
                    notes.size.unwrap_or(0),
                    grid.size
                );
                problem.get_or_insert((None, cause));
            }
            Ok(reading) if readings.iter().all(|(other, _)| *other != reading) => {
                readings.push((reading, grid))
            }
            Ok(_) => {}
            Err(cause) => drop(problem.get_or_insert(cause)),
        }
    }
    if readings.iter().any(|(_, grid)| Some(grid.size) == size) {
        readings.retain(|(_, grid)| Some(grid.size) == size);
    }
    if readings.len() > 1 {
        return Err(file.error(
            "the board is ambiguous, as its separators could be blank cells: write each blank as _",
        ));
    }
    let (reading, grid) = readings
        .pop()
        .ok_or_else(|| fail(problem.expect("each grid has a reading or a problem")))?;
    let start = |cell: &str| cell.as_ptr().addr().wrapping_sub(text.as_ptr().addr());
    let spans = grid.cells.iter().map(|cell| start(cell.text)).zip(&grid.cells);
    let spans: Option<_> =
        spans.map(|(at, cell)| (at <= text.len()).then(|| at..at + cell.text.len())).collect();
    Ok((reading, spans.filter(|_| flattened.is_none()).unwrap_or_default()))
}
