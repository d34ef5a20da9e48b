//! Files of Rush Hour puzzles: a board on each line, grids, or Princeton's lists of cars.

use hotbout_files::{FileError, TextFile};
use hotbout_rules::{puzzles::rush_hour::BoardError, text::quote};

use super::{Board, Car};
use crate::{
    Listed,
    lines::{is_border, is_remark, words},
};

type Line<'a> = (usize, &'a str);

/// Reads every puzzle in a file. `red` is the red car's label, where that is not clear.
pub fn read(file: &TextFile, red: Option<char>) -> Result<Vec<Listed<Board>>, FileError> {
    // A row may start with a wall, which is also written `#`.
    let is_content = |(_, line): &Line| {
        !words(line).is_empty() && !is_border(line) && (!is_remark(line) || is_walled_row(line))
    };
    let lines: Vec<Line> = file.lines().filter(is_content).collect();
    let lists_cars = lines.iter().any(|(_, line)| parse_car(line).is_some());
    let puzzles =
        if lists_cars { read_jams(file, &lines)? } else { read_cells(file, &lines, red)? };
    if puzzles.is_empty() {
        return Err(file.error("there is no puzzle: give 36 cells on a line, or a square grid"));
    }
    Ok(puzzles)
}

fn read_jams(file: &TextFile, lines: &[Line]) -> Result<Vec<Listed<Board>>, FileError> {
    let jams = lines.split(|(_, line)| words(line) == ["."]).filter(|jam| !jam.is_empty());
    jams.map(|jam| read_jam(file, jam)).collect()
}

/// A name, a size, and a line for each car.
fn read_jam(file: &TextFile, jam: &[Line]) -> Result<Listed<Board>, FileError> {
    let first_car = jam.iter().position(|(_, line)| parse_car(line).is_some());
    let (head, _) = jam.split_at(first_car.unwrap_or(jam.len()));
    let size = |at: usize| Some((at, words(head[at].1).join(" ").parse::<usize>().ok()?));
    let Some((at, size)) = (0..head.len()).rev().find_map(size) else {
        return Err(file.error_at(jam[0].0, "a jam starts with its name, then the board's size"));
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
    let (row, column, length) = (row.parse().ok()?, column.parse().ok()?, length.parse().ok()?);
    (horizontal || way.eq_ignore_ascii_case("v")).then_some(Car { row, column, length, horizontal })
}

fn read_cells(
    file: &TextFile,
    lines: &[Line],
    red: Option<char>,
) -> Result<Vec<Listed<Board>>, FileError> {
    let (mut puzzles, mut title, mut lines) = (Vec::new(), None, lines.iter());
    while let Some(&(number, line)) = lines.next() {
        let (words, mut numbers) = (words(line), vec![number]);
        let cells = if let Some(board) = words.iter().find(|word| is_whole_board(word)) {
            let is_name = |word: &&&str| word != &board && word.parse::<f64>().is_err();
            title = words.iter().find(is_name).map(|name| name.to_string()).or(title);
            board.replace('/', "")
        } else if let Some(first) = parse_row(line) {
            complete_grid(file, first, &mut numbers, &mut lines)?
        } else {
            title = Some(words.join(" "));
            continue;
        };
        let board = parse_board(&cells, red).map_err(|(cell, cause)| {
            let row = cell * numbers.len() / cells.chars().count().max(1);
            file.error_at(numbers[row], cause)
        })?;
        puzzles.push(Listed::new(title.take().as_deref(), number, board));
    }
    Ok(puzzles)
}

/// Takes the rows that make a square with the first, and notes their lines.
fn complete_grid<'a>(
    file: &TextFile,
    mut cells: String,
    numbers: &mut Vec<usize>,
    lines: &mut impl Iterator<Item = &'a Line<'a>>,
) -> Result<String, FileError> {
    let (size, first) = (cells.len(), numbers[0]);
    while numbers.len() < size {
        let Some(&(number, line)) = lines.next() else {
            let cause =
                format!("the grid is {size} wide but {} high; a board is square", numbers.len());
            return Err(file.error_at(first, cause));
        };
        cells += &parse_row(line).filter(|row| row.len() == size).ok_or_else(|| {
            let cause = format!("is no row of {size} cells, like the one on line {first}");
            file.error_at(number, format!("{} {cause}", quote(line)))
        })?;
        numbers.push(number);
    }
    Ok(cells)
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

fn is_walled_row(line: &str) -> bool {
    !line.contains(|c: char| c.is_lowercase() && !"ox".contains(c))
        && (parse_row(line).is_some() || words(line).iter().any(|word| is_whole_board(word)))
}

/// The cells of a grid's row, together or apart, with or without an arrow at the exit.
fn parse_row(line: &str) -> Option<String> {
    let words = words(line.trim_end().trim_end_matches("=>").trim_end_matches('>'));
    let cells = words.concat();
    let is_spaced_evenly = words.len() == 1 || words.len() == cells.len();
    let fits = (2..16).contains(&cells.len()) && cells.chars().all(is_cell);
    (is_spaced_evenly && fits && !is_prose(&cells)).then_some(cells)
}

/// A board from cells as people write them, or the index of a faulty cell and the cause.
fn parse_board(cells: &str, red: Option<char>) -> Result<Board, (usize, String)> {
    let is_shouted = !cells.contains(|c: char| c.is_lowercase() || "._-0".contains(c));
    let is_whispered = !cells.contains(char::is_uppercase);
    let plain = |c: char| match c {
        '.' | '_' | '-' | '0' => 'o',
        '#' => 'x',
        'O' | 'X' if is_shouted && red != Some(c) => c.to_ascii_lowercase(),
        'x' if is_whispered && red == Some('X') => 'X',
        'o' | 'x' => c,
        _ if is_whispered => c.to_ascii_uppercase(),
        _ => c,
    };
    let cells: String = cells.chars().map(plain).collect();
    let red = match (red, cells.contains('A'), cells.contains('X')) {
        (Some(red), ..) => red,
        (None, true, true) => return Err((0, "A or X could be the red car: add --red X".into())),
        (None, true, false) => 'A',
        (None, false, true) => 'X',
        (None, false, false) => 'R',
    };
    Board::parse(&cells, red).map_err(|error| match error {
        BoardError::Cell(cell, _) | BoardError::Shape(cell, _) => (cell, error.to_string()),
        BoardError::NoRedCar => (0, format!("{error}: mark it A, or name its letter with --red")),
        _ => (0, error.to_string()),
    })
}
