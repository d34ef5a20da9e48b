//! A game's rows of cells: their picture, and the clicks that make a move.

use hotbout_rules::{
    Law, RulesFault, Seat,
    drawing::{Drawing, Point, Shape},
    text::escape,
};
use serde_json::Value;

use crate::dropped::Marks;

/// The most rows, and the most cells in one.
const MAX_SIDE: usize = 64;
/// The most characters of a cell that are shown.
const MAX_MARK: usize = 4;
const BLANKS: [&str; 5] = ["", ".", "_", "-", "·"];
const BLOCKED: &str = "#";

#[derive(Debug, PartialEq)]
pub struct Board(Vec<Vec<String>>);

/// A cell that a move changes.
struct Change<'a> {
    at: Point,
    before: &'a str,
    after: &'a str,
}

impl Marks {
    fn is_blank(&self, cell: &str) -> bool {
        BLANKS.contains(&cell) || self.blank.as_deref() == Some(cell)
    }
}

impl Board {
    /// A row is a list of cells, or a text with a character for each.
    pub fn read(rows: Vec<Value>) -> Result<Board, RulesFault> {
        let cell = |cell: &Value| match cell {
            Value::Null => String::new(),
            Value::String(text) => escape(text.trim()).chars().take(MAX_MARK).collect(),
            other => other.to_string().chars().take(MAX_MARK).collect(),
        };
        let row = |row: &Value| match row {
            Value::String(text) => {
                Some(text.chars().map(|it| cell(&it.to_string().into())).collect())
            }
            Value::Array(cells) => Some(cells.iter().map(cell).collect()),
            _ => None,
        };
        let rows: Option<Vec<Vec<String>>> = rows.iter().map(row).collect();
        let is_in_bounds = |rows: &Vec<Vec<String>>| {
            rows.len() <= MAX_SIDE && rows.iter().all(|row| row.len() <= MAX_SIDE)
        };
        rows.filter(is_in_bounds).map(Board).ok_or_else(|| {
            Law::Runs
                .broken(format!("`board` must be a list of rows, at most {MAX_SIDE} by {MAX_SIDE}"))
        })
    }

    fn cells(&self) -> impl Iterator<Item = (Point, &str)> {
        self.0.iter().zip(0u8..).flat_map(|(cells, row)| {
            let centre = move |column: u8| [column, row].map(|line| f32::from(line) + 0.5);
            (0..).map(centre).zip(cells.iter().map(String::as_str))
        })
    }

    pub fn draw(&self, marks: &Marks) -> Drawing {
        let mut shapes: Vec<Shape> =
            self.cells().map(|(at, cell)| Shape::Cell { at, blocked: cell == BLOCKED }).collect();
        let mut widest = 1;
        for (at, cell) in self.cells().filter(|(_, it)| !marks.is_blank(it) && *it != BLOCKED) {
            widest = widest.max(cell.chars().count());
            shapes.push(match (marks.owners.get(cell), cell.parse()) {
                (Some(&seat), Ok(letter)) => Shape::piece(at, seat, letter),
                _ => Shape::label(at, cell),
            });
        }
        let width = self.0.iter().map(Vec::len).max().unwrap_or(0);
        let drawing = Drawing::new(width.max(1) as f32, self.0.len().max(1) as f32, shapes);
        Drawing { characters: [(widest + 2) as f32, 1.0], ..drawing }
    }

    /// The cells to click for the move of a seat that turns this board into `after`: the free cell
    /// that it fills, or the cell that it leaves and then the one that it reaches.
    pub fn way_to(&self, after: &Board, seat: Seat, marks: &Marks) -> Option<Vec<Point>> {
        let pairs = self.cells().zip(after.cells());
        let changes: Vec<Change> = pairs
            .filter(|(old, new)| old.0 == new.0 && old.1 != new.1)
            .map(|((at, before), (_, after))| Change { at, before, after })
            .collect();
        let only = |is_wanted: &dyn Fn(&Change) -> bool| {
            let mut wanted = changes.iter().filter(|change| is_wanted(change));
            wanted.next().filter(|_| wanted.next().is_none()).map(|change| change.at)
        };
        let left =
            only(&|it| marks.owners.get(it.before) == Some(&seat) && marks.is_blank(it.after));
        let filled = only(&|it| marks.is_blank(it.before));
        let reached = filled.or_else(|| only(&|it| !marks.is_blank(it.after)))?;
        Some(left.into_iter().chain([reached]).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn way(before: &str, after: &str) -> Option<Vec<f32>> {
        let [before, after] = [before, after].map(|row| Board::read(vec![row.into()]).unwrap());
        let owners = [("X".into(), Seat(0)), ("O".into(), Seat(1))].into();
        let way = before.way_to(&after, Seat(0), &Marks { owners, blank: None })?;
        Some(way.into_iter().map(|[column, _]| column - 0.5).collect())
    }

    #[test]
    fn a_move_is_clicked_where_it_changes_the_board() {
        assert_eq!(way("XO..", "XXX."), Some(vec![2.0]), "a placing that flips");
        assert_eq!(way("X..O", ".X.O"), Some(vec![0.0, 1.0]), "a step");
        assert_eq!(way("XO..", ".X.."), Some(vec![0.0, 1.0]), "a capture");
        assert_eq!(way("XO..", "..X."), Some(vec![0.0, 2.0]), "a jump");
        assert_eq!(way("X...", "X..."), None, "a pass");
        assert_eq!(way("X...", "XXX."), None, "two placings");
    }
}
