//! Files of Sudoku puzzles.

use hotbout_files::{FileError, TextFile};

use super::{
    Sudoku,
    line::{Line, classify},
};
use crate::{
    Listed,
    lines::{Row, without_borders},
};

/// Ends the message for a file that is in no known layout.
const LAYOUTS: &str = "The layouts that are read: 81 cells on a line, or nine rows of nine, \
    plain, with borders or from a spreadsheet. A cell is 1 to 9, or one of . 0 _ - * x o ? # \
    for a blank";
/// The blanks that are also used to draw a border, or to leave room.
const BORDER_MARKS: &str = "-_*# ";

/// Reads every puzzle in a file. A full grid that answers the puzzle before it is no puzzle.
pub fn read(file: &TextFile) -> Result<Vec<Listed<Sudoku>>, FileError> {
    let mut reader = Reader { file, puzzles: Vec::new(), title: None, rows: Vec::new() };
    for (number, text) in file.lines() {
        match classify(text)
            .map_err(|cause| file.error_at(number, format!("{cause}. {LAYOUTS}")))?
        {
            Line::Aside => {}
            Line::Row(cells) => reader.rows.push(Row { line: number, cells }),
            Line::Title(title) => {
                reader.finish_grids(&format!("the text on line {number}"))?;
                reader.title = Some(title);
            }
            Line::Puzzle(cells) => {
                reader.finish_grids(&format!("the puzzle on line {number}"))?;
                // What stands above a list of puzzles is its header.
                reader.title = None;
                reader.add(&[&Row { line: number, cells }])?;
            }
        }
    }
    reader.finish_grids("the end of the file")?;
    if reader.puzzles.is_empty() {
        return Err(file.error(format!("there is no puzzle. {LAYOUTS}")));
    }
    Ok(reader.puzzles)
}

struct Reader<'a> {
    file: &'a TextFile,
    puzzles: Vec<Listed<Sudoku>>,
    title: Option<String>,
    /// The rows since the last line of another kind.
    rows: Vec<Row>,
}

impl Reader<'_> {
    /// Takes the grids among the rows so far, which are followed by `next`.
    fn finish_grids(&mut self, next: &str) -> Result<(), FileError> {
        let rows = std::mem::take(&mut self.rows);
        for grid in without_borders(&rows, 9, BORDER_MARKS).chunks(9) {
            if grid.len() < 9 {
                let cause = format!(
                    "this grid has only {} of its 9 rows before {next}. {LAYOUTS}",
                    grid.len()
                );
                return Err(self.file.error_at(grid[0].line, cause));
            }
            self.add(grid)?;
        }
        Ok(())
    }

    /// Takes one puzzle, from one line or from nine.
    fn add(&mut self, rows: &[&Row]) -> Result<(), FileError> {
        let mut cells = rows.iter().flat_map(|row| row.cells.chars());
        let mut next_digit = || cells.next().and_then(|cell| cell.to_digit(10)).unwrap_or(0) as u8;
        let sudoku = Sudoku(std::array::from_fn(|_| next_digit()));
        if let Some((cell, cause)) = sudoku.clash() {
            return Err(self.file.error_at(rows[cell * rows.len() / 81].line, cause));
        }
        let title = self.title.take();
        if !self.puzzles.last().is_some_and(|last| sudoku.answers(&last.puzzle)) {
            self.puzzles.push(Listed::new(title.as_deref(), rows[0].line, sudoku));
        }
        Ok(())
    }
}
