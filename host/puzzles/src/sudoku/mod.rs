//! Sudoku: a variable for each cell, and all-different on each row, column and box.

mod line;
mod read;

use hotbout_search::csp::{Domain, Model, Value};
pub use read::read;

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

    fn is_full(&self) -> bool {
        !self.0.contains(&0)
    }

    /// Whether this grid is a full one that keeps all the givens of a puzzle.
    fn answers(&self, puzzle: &Sudoku) -> bool {
        let keeps_givens =
            self.0.iter().zip(puzzle.0).all(|(&own, given)| [0, own].contains(&given));
        self.is_full() && !puzzle.is_full() && keeps_givens
    }

    /// The later of two givens that clash, and what is wrong.
    fn clash(&self) -> Option<(usize, String)> {
        units().find_map(|(unit, cells)| {
            let mut pairs = (0..9).flat_map(|b| (0..b).map(move |a| (cells[a], cells[b])));
            let (a, b) = pairs.find(|&(a, b)| self.0[a] > 0 && self.0[a] == self.0[b])?;
            let digit = self.0[a];
            let first = cell_name(a);
            let second = cell_name(b);
            Some((b, format!("the givens clash: {unit} has {digit} at both {first} and {second}")))
        })
    }
}
