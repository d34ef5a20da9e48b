//! Which car is the red one. Collections call it A, X or R, and use those letters for other cars too.

use hotbout_rules::{
    puzzles::rush_hour::BoardError,
    text::{Cause, join},
};

use super::LAYOUTS;
use crate::rush_hour::Board;

pub const USUAL_LABELS: [char; 3] = ['A', 'X', 'R'];

/// The row, from 0, through which the red car leaves a board of the usual kind.
pub fn exit_row(size: usize) -> usize {
    size.saturating_sub(1) / 2
}

/// A board from cells in the standard notation, or the index of a faulty cell and the cause.
pub fn parse(
    cells: &str,
    red: Option<char>,
    arrow_row: Option<usize>,
) -> Result<Board, (usize, String)> {
    // Any car will do to find the faults that do not depend on which is red.
    let any_car = cells.chars().find(|c| !"ox".contains(*c)).unwrap_or('A');
    let size = Board::parse(cells, any_car).map_err(explain)?.size().into();
    let red = match red {
        Some(red) => red,
        None => find(cells, size, arrow_row).map_err(|cause| (0, cause.into()))?,
    };
    Board::parse(cells, red).map_err(|_| (0, format!("there is no car {red}, which --red names")))
}

fn explain(error: BoardError) -> (usize, String) {
    match error {
        BoardError::Cell(cell, _) | BoardError::Shape(cell, _) => (cell, error.to_string()),
        _ => (0, format!("{error}. {LAYOUTS}")),
    }
}

/// The red car's label, or a question where the board leaves room for doubt.
fn find(cells: &str, size: usize, arrow_row: Option<usize>) -> Result<char, Cause> {
    let at_exit = lying_in_row(cells, size, arrow_row.unwrap_or(exit_row(size)));
    let usual: Vec<char> = USUAL_LABELS.into_iter().filter(|&it| cells.contains(it)).collect();
    let usual_at_exit: Vec<char> =
        usual.iter().copied().filter(|it| at_exit.contains(it)).collect();
    let is_middle_free = at_exit.is_empty() && lying_in_row(cells, size, size / 2).is_empty();
    let is_in_lower_middle =
        |label: char| at_exit.is_empty() && lying_in_row(cells, size, size / 2) == [label];
    match (&usual_at_exit[..], &usual[..], &at_exit[..]) {
        (_, _, &[only]) if arrow_row.is_some() && only != 'x' => Ok(only),
        // A crowded board that is lettered from a red A has an R like any other car.
        (['R'], ['A', 'R'], _) if cells.contains('Q') => Err(question(&usual).into()),
        (&[red], _, _) => Ok(red),
        ([], &[red], _) if arrow_row.is_none() && (is_middle_free || is_in_lower_middle(red)) => {
            Ok(red)
        }
        _ => Err(question(&[at_exit, usual].concat()).into()),
    }
}

/// The labels of the cars that lie along a row. Two walls side by side may be a car called `x`.
fn lying_in_row(cells: &str, size: usize, row: usize) -> Vec<char> {
    let row = &cells.as_bytes()[row * size..][..size];
    let runs = row.chunk_by(u8::eq).filter(|run| run.len() > 1 && run[0] != b'o');
    runs.map(|run| char::from(run[0])).collect()
}

fn question(candidates: &[char]) -> String {
    let mut labels: Vec<char> = Vec::new();
    for label in candidates.iter().map(char::to_ascii_uppercase) {
        if !labels.contains(&label) {
            labels.push(label);
        }
    }
    match labels[..] {
        [] => "there is no red car: mark it A, or name its letter with --red".into(),
        [likeliest, ..] => {
            format!("is the red car {}? Say which, as in --red {likeliest}", join(&labels, " or "))
        }
    }
}
