//! Princeton's jams: a name, a size, a line for each car with the red one first, and a dot.

use hotbout_files::{FileError, TextFile};
use hotbout_rules::{puzzles::rush_hour::BoardError, text::quote};

use super::{LAYOUTS, Line};
use crate::{
    Listed,
    lines::{is_border, words},
    rush_hour::{Board, Car},
};

pub fn is_car(line: &str) -> bool {
    parse_car(line).is_some()
}

pub fn read(
    file: &TextFile,
    lines: &[Line],
    red: Option<char>,
) -> Result<Vec<Listed<Board>>, FileError> {
    if red.is_some_and(|red| red != 'A') {
        return Err(file.error("a jam's cars have no letters, and its first is red: drop --red"));
    }
    let lines: Vec<Line> = lines.iter().copied().filter(|(_, line)| !is_border(line)).collect();
    let jams = lines.split(|(_, line)| words(line) == ["."]).filter(|jam| !jam.is_empty());
    jams.map(|jam| read_jam(file, jam)).collect()
}

fn read_jam(file: &TextFile, jam: &[Line]) -> Result<Listed<Board>, FileError> {
    let first_car = jam.iter().position(|(_, line)| parse_car(line).is_some());
    let (head, _) = jam.split_at(first_car.unwrap_or(jam.len()));
    let size = |at: usize| Some((at, words(head[at].1).join(" ").parse::<usize>().ok()?));
    let Some((at, size)) = (0..head.len()).rev().find_map(size) else {
        let cause = format!("the board's size is missing above these cars. {LAYOUTS}");
        return Err(file.error_at(jam[0].0, cause));
    };
    let listed = &jam[at + 1..];
    let car = |&(number, line): &Line| {
        let cause = "is no car: write `column row h|v length`, and end a jam with `.`";
        parse_car(line).ok_or_else(|| file.error_at(number, format!("{} {cause}", quote(line))))
    };
    let cars: Vec<Car> = listed.iter().map(car).collect::<Result<_, _>>()?;
    let board = u8::try_from(size).map_err(|_| BoardError::Size(size));
    let board = board.and_then(|size| Board::new(size, 0, &cars)).map_err(|error| match error {
        BoardError::Overlap(car, Some(other)) => {
            let cause = format!("this car overlaps the one on line {}", listed[other].0);
            file.error_at(listed[car].0, cause)
        }
        BoardError::Misfit(car) => file.error_at(listed[car].0, error),
        _ => file.error_at(jam[at].0, error),
    })?;
    let name = head[..at].last().map(|(_, name)| words(name).join(" "));
    Ok(Listed::new(name.as_deref(), jam[0].0, board))
}

fn parse_car(line: &str) -> Option<Car> {
    let [column, row, way, length] = words(line)[..] else { return None };
    let horizontal = way.eq_ignore_ascii_case("h");
    let row = row.parse().ok()?;
    let column = column.parse().ok()?;
    let length = length.parse().ok()?;
    (horizontal || way.eq_ignore_ascii_case("v")).then_some(Car { row, column, length, horizontal })
}
