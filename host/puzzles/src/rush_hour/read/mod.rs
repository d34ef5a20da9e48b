//! Files of Rush Hour puzzles, in any of four layouts.

mod grid;
mod jam;
mod red_car;
mod table;

use hotbout_files::{FileError, TextFile};

use super::Board;
use crate::{
    Listed,
    lines::{is_border, is_remark, words},
};

/// A line's number and its text.
type Line<'a> = (usize, &'a str);

/// Ends the message for a file that is in no known layout.
const LAYOUTS: &str = "The layouts that are read: a board's cells on one line; a square grid; \
    a table with the header `car,orientation,col,row,length`; or a name, the size, \
    `column row h|v length` for each car, and `.`";

/// Reads every puzzle in a file. `red` is the red car's label, where that is not clear.
pub fn read(file: &TextFile, red: Option<char>) -> Result<Vec<Listed<Board>>, FileError> {
    let lines: Vec<Line> = file.lines().filter(|(_, line)| is_content(line)).collect();
    let puzzles = if lines.iter().any(|(_, line)| table::is_header(line)) {
        table::read(file, &lines, red)?
    } else if lines.iter().any(|(_, line)| jam::is_car(line)) {
        jam::read(file, &lines, red)?
    } else {
        grid::read(file, &lines, red)?
    };
    if puzzles.is_empty() {
        return Err(file.error(format!("there is no puzzle. {LAYOUTS}")));
    }
    Ok(puzzles)
}

/// A row of a grid may look like a remark, as `#` is a wall, or like a border, as `-` is a gap.
fn is_content(line: &str) -> bool {
    let is_aside = words(line).is_empty() || is_border(line) || is_remark(line);
    !is_aside || grid::has_cells(line)
}
