//! What was learnt about five in a row: a small network over the census of cells, and an order
//! for the moves.

use std::sync::{Arc, LazyLock};

use hotbout_api::{
    Game, Status,
    games::tictactoe::{Move, TicTacToe},
};

pub use super::shape::{CLASSES, WEIGHTS};
use super::{cell::move_to, grid::Grid, situation::Situation};

/// The length of line that the weights are for.
pub const LINE: usize = 5;
/// The neurons of the hidden layer.
pub const WIDTH: usize = 16;
/// A score of this much is odds of e to 1.
pub const LOGIT: f32 = 400.0;

/// The row of the neurons' biases. Before it is a row for each class of the mover's cells, and
/// then of the other side's.
pub const BIAS: usize = 2 * CLASSES;
/// The row of the output weights.
pub const OUTPUT: usize = BIAS + 1;
/// The row that starts with a constant and the weight of the plain evaluation.
pub const DIRECT: usize = OUTPUT + 1;
/// The first of the numbers that order moves: one for each class, for the mover and then for the
/// other side.
pub const FIRST_ORDER: usize = (DIRECT + 1) * WIDTH;
/// All numbers.
pub const NUMBERS: usize = FIRST_ORDER + 2 * CLASSES;

/// The weights. As a file they are little-endian 32-bit floats.
#[derive(Clone)]
pub struct Judge(pub Box<[f32; NUMBERS]>);

impl Judge {
    /// The size of a file of weights.
    pub const BYTES: usize = 4 * NUMBERS;

    /// The weights that champion plays with. They are unpacked when first asked for.
    pub fn bundled() -> Arc<Judge> {
        static BUNDLED: LazyLock<Arc<Judge>> = LazyLock::new(|| {
            let judge = Judge::from_bytes(include_bytes!("weights.bin"));
            Arc::new(judge.expect("the bundled weights fit the network"))
        });
        BUNDLED.clone()
    }

    /// Reads a file of weights, or says what is wrong with it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Judge, String> {
        let numbers: Vec<f32> =
            bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
        match numbers.try_into().ok().filter(|_| bytes.len() == Judge::BYTES).map(Judge) {
            None => Err(format!(
                "it has {} bytes, and these weights have {}",
                bytes.len(),
                Judge::BYTES
            )),
            Some(judge) if judge.0.iter().all(|number| number.abs() < 1000.0) => Ok(judge),
            Some(_) => Err("a weight is not a number between -1,000 and 1,000".into()),
        }
    }

    /// The file of these weights.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.iter().flat_map(|number| number.to_le_bytes()).collect()
    }

    /// A row of the network.
    #[inline]
    pub fn row(&self, row: usize) -> [f32; WIDTH] {
        self.0.as_chunks().0[row]
    }

    /// The neurons' values, from each row that is in use and its input.
    #[inline]
    pub fn hidden(&self, inputs: impl Iterator<Item = (usize, f32)>) -> [f32; WIDTH] {
        let sums = inputs.fold(self.row(BIAS), |sums, (row, input)| {
            let weights = self.row(row);
            std::array::from_fn(|neuron| sums[neuron] + input * weights[neuron])
        });
        sums.map(|sum| sum.max(0.0))
    }

    /// The logarithm of the mover's odds. `plain` is that of the evaluation by patterns alone.
    #[inline]
    pub fn output(&self, hidden: [f32; WIDTH], plain: f32) -> f32 {
        let [constant, weight, ..] = self.row(DIRECT);
        let terms = hidden.into_iter().zip(self.row(OUTPUT)).map(|(value, weight)| value * weight);
        constant + weight * plain + terms.sum::<f32>()
    }

    /// The logarithm of the odds that a cell is the best move, from its class for each side.
    #[inline]
    pub fn order(&self, [ours, theirs]: [usize; 2]) -> f32 {
        self.0[FIRST_ORDER + ours] + self.0[FIRST_ORDER + CLASSES + theirs]
    }
}

/// A position as the judge sees it, to learn from.
pub struct Sight {
    /// What [`Judge::hidden`] takes.
    pub inputs: Vec<(usize, f32)>,
    /// What [`Judge::output`] takes.
    pub plain: f32,
    /// The moves that the search would weigh, each with what [`Judge::order`] takes.
    pub moves: Vec<(Move, [usize; 2])>,
}

impl Sight {
    /// None if the game is over or a threat is urgent, since the search never judges those.
    pub fn of(game: &TicTacToe) -> Option<Sight> {
        let Status::ToMove(seat) = game.status() else { return None };
        let grid = Grid::new(game, seat);
        let classed = |cell| (move_to(game, cell), grid.classes(cell));
        matches!(Situation::of(&grid), Situation::Free).then(|| Sight {
            inputs: inputs(&grid).collect(),
            plain: grid.evaluation() as f32 / LOGIT,
            moves: grid.nearby().map(classed).collect(),
        })
    }
}

/// The input of a class is the root of its count, as the first such cell matters most.
#[inline]
pub(super) fn inputs(grid: &Grid) -> impl Iterator<Item = (usize, f32)> {
    let side = |side, first: usize| {
        grid.census(side).map(move |(class, count)| (first + class, f32::from(count).sqrt()))
    };
    side(grid.mover, 0).chain(side(1 - grid.mover, CLASSES))
}
