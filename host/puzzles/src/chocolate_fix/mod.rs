//! Chocolate Fix: fill an n×n tray with n shapes in n colours, each piece once, so that every clue
//! fits somewhere, unturned.

mod generate;
mod read;

use std::fmt;

pub use generate::generate;
use hotbout_search::csp::{Model, Value};
pub use read::read;

/// The most colours, and so the most shapes.
pub const MAX_SIZE: usize = 8;

/// A puzzle. Its pieces are numbered `colour * size + shape`, and its cells by rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChocolateFix {
    colours: Vec<char>,
    shapes: Vec<char>,
    clues: Vec<Clue>,
}

/// Rows of equal length.
type Clue = Vec<Vec<Requirement>>;

/// What a clue asks of one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Requirement {
    colour: Option<usize>,
    shape: Option<usize>,
}

impl Requirement {
    fn admits(self, piece: usize, size: usize) -> bool {
        self.colour.is_none_or(|colour| colour == piece / size)
            && self.shape.is_none_or(|shape| shape == piece % size)
    }
}

impl ChocolateFix {
    /// The cells along a side of the tray.
    pub fn size(&self) -> usize {
        self.colours.len()
    }

    /// The puzzle as two kinds of variable: the piece in each cell, and each clue's anchor, which
    /// is the cell under its top left corner.
    pub fn model(&self) -> Model {
        let size = self.size();
        let mut model = Model::default();
        let cell_name = |cell: usize| format!("r{}c{}", cell / size + 1, cell % size + 1);
        for cell in 0..size * size {
            let pieces = (0..size * size).map(|piece| self.piece_name(piece));
            model.variable(format!("piece@{}", cell_name(cell)), pieces);
        }
        model.all_different("each piece is used once", 0..size * size);
        for (number, clue) in (1..).zip(&self.clues) {
            let anchors = anchors(clue, size);
            let labels = anchors.iter().map(|&cell| cell_name(cell));
            let variable = model.auxiliary(format!("anchor{number}"), labels);
            for cell in 0..size * size {
                let asked: Vec<_> = anchors.iter().map(|&at| asks(clue, at, cell, size)).collect();
                if asked.iter().any(|&asked| asked != Requirement::default()) {
                    let name = format!("clue {number} fits at {}", cell_name(cell));
                    model.relate(name, variable, cell, |at, piece| asked[at].admits(piece, size));
                }
            }
        }
        model
    }

    /// A solution of the model: the pieces by rows, parted by spaces.
    pub fn solution(&self, values: &[Value]) -> String {
        let pieces = values[..self.size().pow(2)].iter().map(|&piece| self.piece_name(piece));
        pieces.collect::<Vec<_>>().join(" ")
    }

    fn piece_name(&self, piece: usize) -> String {
        format!("{}{}", self.colours[piece / self.size()], self.shapes[piece % self.size()])
    }
}

/// The cells at which a clue lies wholly inside the tray.
fn anchors(clue: &Clue, size: usize) -> Vec<usize> {
    let fits =
        |cell: &usize| cell / size + clue.len() <= size && cell % size + clue[0].len() <= size;
    (0..size * size).filter(fits).collect()
}

/// What a clue at an anchor asks of a cell of the tray.
fn asks(clue: &Clue, anchor: usize, cell: usize, size: usize) -> Requirement {
    let row = (cell / size).checked_sub(anchor / size).and_then(|row| clue.get(row));
    let column = (cell % size).checked_sub(anchor % size);
    row.zip(column).and_then(|(row, column)| row.get(column).copied()).unwrap_or_default()
}

/// The puzzle as its file.
impl fmt::Display for ChocolateFix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (key, letters) in [("colours", &self.colours), ("shapes", &self.shapes)] {
            let letters: String = letters.iter().flat_map(|&letter| [' ', letter]).collect();
            writeln!(f, "{key}:{letters}")?;
        }
        let text = |requirement: &Requirement| match *requirement {
            Requirement { colour: None, shape: None } => "..".into(),
            Requirement { colour, shape } => String::from_iter([
                colour.map_or('?', |colour| self.colours[colour]),
                shape.map_or('?', |shape| self.shapes[shape]),
            ]),
        };
        for clue in &self.clues {
            writeln!(f)?;
            for row in clue {
                writeln!(f, "{}", row.iter().map(text).collect::<Vec<_>>().join(" "))?;
            }
        }
        Ok(())
    }
}
