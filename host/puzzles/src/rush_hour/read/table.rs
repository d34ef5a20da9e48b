//! A table of cars under a header such as `car,orientation,col,row,length`, in any order.

use hotbout_files::{FileError, TextFile};
use hotbout_rules::{
    puzzles::rush_hour::{BoardError, MAX_SIZE},
    text::quote,
};

use super::{LAYOUTS, Line, red_car};
use crate::{
    Listed,
    lines::{is_border, whole_number, words},
    rush_hour::{Board, Car},
};

const USUAL_SIZE: u8 = 6;

/// The headings for a car's label, direction, column, row and length.
const HEADINGS: [&[&str]; 5] = [
    &["car", "id", "name", "label", "vehicle", "letter"],
    &["orientation", "direction", "dir"],
    &["col", "column", "x"],
    &["row", "y"],
    &["length", "len", "size"],
];

/// A line of the table.
struct Entry {
    line: usize,
    label: char,
    /// Its row and column are as the file counts them.
    car: Car,
}

/// Where the header has each of [`HEADINGS`].
fn columns(header: &str) -> Option<[usize; 5]> {
    let words = words(header);
    let find = |names: &[&str]| words.iter().position(|it| names.contains(&&*it.to_lowercase()));
    let columns: Vec<usize> = HEADINGS.into_iter().map_while(find).collect();
    columns.try_into().ok()
}

pub fn is_header(line: &str) -> bool {
    columns(line).is_some()
}

/// Reads the file's one puzzle.
pub fn read(
    file: &TextFile,
    lines: &[Line],
    red: Option<char>,
) -> Result<Vec<Listed<Board>>, FileError> {
    let header = |(at, (_, line)): (usize, &Line)| Some((at, columns(line)?));
    let (at, columns) = lines.iter().enumerate().find_map(header).expect("there is a header");
    let header_line = lines[at].0;
    let mut entries: Vec<Entry> = Vec::new();
    for &(line, text) in lines[at + 1..].iter().filter(|(_, text)| !is_border(text)) {
        let entry = parse_entry(line, text, columns).ok_or_else(|| {
            let cause =
                "is no car: give a letter, H or V, and three numbers, as the header has them";
            file.error_at(line, format!("{} {cause}", quote(text)))
        })?;
        if let Some(other) = entries.iter().find(|other| other.label == entry.label) {
            let cause = format!("car {} is on line {} too", entry.label, other.line);
            return Err(file.error_at(line, cause));
        }
        entries.push(entry);
    }
    if entries.is_empty() {
        return Err(file.error_at(header_line, format!("the table has no car. {LAYOUTS}")));
    }
    let titles = &lines[..at];
    let size = stated_size(file, titles)?.unwrap_or(USUAL_SIZE);
    let origin = origin(&entries, size, red).ok_or_else(|| {
        let cause = "rows and columns could count from 0 or from 1: count them from 0, \
            or name the car in the exit's row with --red";
        file.error_at(header_line, cause)
    })?;
    let cells = draw(file, &entries, size, origin)?;
    let board = red_car::parse(&cells, red, None);
    let board = board.map_err(|(_, cause)| file.error_at(header_line, cause))?;
    let title = titles.iter().map(|(_, line)| words(line).join(" ")).find(|it| !is_size(it));
    Ok(vec![Listed::new(title.as_deref(), header_line, board)])
}

fn parse_entry(line: usize, text: &str, columns: [usize; 5]) -> Option<Entry> {
    let words = words(text);
    let [label, direction, column, row, length] =
        columns.map(|at| words.get(at).copied().map(whole_number));
    let label = label?.parse::<char>().ok().filter(char::is_ascii_alphanumeric)?;
    let horizontal = match &*direction?.to_lowercase() {
        "h" | "horizontal" => true,
        "v" | "vertical" => false,
        _ => return None,
    };
    let car = Car {
        row: row?.parse().ok()?,
        column: column?.parse().ok()?,
        length: length?.parse().ok()?,
        horizontal,
    };
    Some(Entry { line, label: label.to_ascii_uppercase(), car })
}

fn is_size(title: &str) -> bool {
    title.parse::<u8>().is_ok()
}

/// The side of a square that some text names, as `Rushhour6x6_1` does.
fn named_square(text: &str) -> Option<u8> {
    let is_part = |c: char| c.is_ascii_digit() || "xX×".contains(c);
    text.split(|c| !is_part(c)).find_map(|word| {
        let (width, height) = word.split_once(['x', 'X', '×'])?;
        width.parse().ok().filter(|_| width == height)
    })
}

/// The size that a line above the table gives, or else the file's name.
fn stated_size(file: &TextFile, titles: &[Line]) -> Result<Option<u8>, FileError> {
    let in_line = |(_, line): &Line| words(line).join(" ").parse().ok().or(named_square(line));
    let file_name = file.name.rsplit('/').next().unwrap_or_default();
    match titles.iter().find_map(in_line).or(named_square(file_name)) {
        Some(size) if !(2..=MAX_SIZE).contains(&size) => {
            Err(file.error(BoardError::Size(size.into())))
        }
        size => Ok(size),
    }
}

/// The number of the first row and column: the one at which the cars fit, or else the one that
/// puts the red car in the exit's row.
fn origin(entries: &[Entry], size: u8, red: Option<char>) -> Option<u8> {
    let cars = || entries.iter().map(|entry| entry.car);
    if cars().any(|car| car.row == 0 || car.column == 0) {
        return Some(0);
    }
    if cars().any(|car| Board::new(size, 0, &[car]).is_err()) {
        return Some(1);
    }
    let may_be_red = |label| red.map_or(red_car::USUAL_LABELS.contains(&label), |red| red == label);
    let puts_red_at_exit = |&origin: &u8| {
        let row = red_car::exit_row(size.into()) + usize::from(origin);
        let is_at_exit = |car: Car| car.horizontal && usize::from(car.row) == row;
        entries.iter().any(|entry| may_be_red(entry.label) && is_at_exit(entry.car))
    };
    let origins: Vec<u8> = [0, 1].into_iter().filter(puts_red_at_exit).collect();
    (origins.len() == 1).then(|| origins[0])
}

/// The cars as cells in the standard notation.
fn draw(file: &TextFile, entries: &[Entry], size: u8, origin: u8) -> Result<String, FileError> {
    let mut cars = Vec::new();
    for Entry { car, .. } in entries {
        cars.push(Car { row: car.row - origin, column: car.column - origin, ..*car });
    }
    let board = Board::new(size, 0, &cars).map_err(|error| match error {
        BoardError::Overlap(car, Some(other)) => {
            let cause = format!("this car overlaps the one on line {}", entries[other].line);
            file.error_at(entries[car].line, cause)
        }
        BoardError::Misfit(car) => {
            let cause = format!(
                "this car must be at least 2 long and lie inside a board of {size}×{size}, \
                counted from {origin}; a line such as `7x7` above the header gives another size"
            );
            file.error_at(entries[car].line, cause)
        }
        _ => file.error(error),
    })?;
    let cell = |at: u8| board.car_at(at / size, at % size).map_or('o', |car| entries[car].label);
    Ok((0..size * size).map(cell).collect())
}
