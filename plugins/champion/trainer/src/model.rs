//! The network in floating point, its gradient, and its conversion to and from the engine's file.

use hotbout_api::{Rng, games::ataxx::Squares};
use hotbout_champion::ataxx::{
    Network,
    features::{FACT_VALUES, FACTS, PATTERNS, Planes, WINDOWS},
    network::{FIRST_DIRECT, FIRST_FACT, FIRST_OUTPUT, LOGIT, OUTPUT_ONE, ROWS},
    simd::{ONE, WIDTH},
};

use crate::{learning::sigmoid, policy::Policy};

/// The lead and the gain are divided by this, so that they learn at the pace of other weights.
const PIECES: f32 = 4.0;

/// A number for each neuron.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row(pub [f32; WIDTH]);

impl Row {
    pub const ZERO: Row = Row([0.0; WIDTH]);

    #[inline(always)]
    pub fn add(&mut self, other: &Row) {
        for neuron in 0..WIDTH {
            self.0[neuron] += other.0[neuron];
        }
    }
}

/// The weights, laid out as the engine's are. The output is the logarithm of the mover's odds.
pub struct Model(pub Vec<Row>);

impl Model {
    /// A network that knows only that pieces are good, with small random weights to learn from.
    pub fn seed(rng: &mut Rng) -> Model {
        let mut random = |mean: f32, spread: f32| {
            Row(std::array::from_fn(|_| mean + spread * (2.0 * rng.fraction() as f32 - 1.0)))
        };
        let mut direct = Row::ZERO;
        direct.0[..3].copy_from_slice(&[-0.3, 0.6, 0.3]);
        let output = random(0.0, 0.1);
        let row = |row| match row {
            ..FIRST_FACT => random(0.0, 0.01),
            FIRST_FACT..FIRST_OUTPUT => random(0.05, 0.01),
            FIRST_OUTPUT..FIRST_DIRECT => output,
            _ => direct,
        };
        Model((0..ROWS).map(row).collect())
    }

    /// Reads a file that the engine has accepted.
    pub fn from_bytes(bytes: &[u8]) -> Model {
        let rows = bytes[..Network::ROW_BYTES]
            .as_chunks::<2>()
            .0
            .as_chunks::<WIDTH>()
            .0
            .iter()
            .enumerate();
        let weight = |row, column, bytes| f32::from(i16::from_le_bytes(bytes)) / scale(row, column);
        let rows = rows.map(|(row, pairs)| {
            Row(std::array::from_fn(|column| weight(row, column, pairs[column])))
        });
        Model(rows.collect())
    }

    /// The engine's file.
    pub fn to_bytes(&self, policy: &Policy) -> Vec<u8> {
        let weights = (0..ROWS).flat_map(|row| (0..WIDTH).map(move |column| (row, column)));
        let rounded = weights
            .map(|(row, column)| (self.0[row].0[column] * scale(row, column)).round() as i16);
        rounded.flat_map(i16::to_le_bytes).chain(policy.to_bytes()).collect()
    }

    /// Adds to `gradient` that of the cross-entropy with `result`, and gives the squared error.
    #[inline(always)]
    pub fn learn(&self, planes: Planes, result: f32, gradient: &mut [Row]) -> f32 {
        let summary = planes.summary();
        let mut active = [0; 36 + FACTS];
        let mut sums = Row::ZERO;
        for (row, corner) in active.iter_mut().zip(Squares::from_bits(WINDOWS)) {
            *row = corner.index() * PATTERNS + planes.pattern(corner.index());
        }
        for fact in 0..FACTS {
            active[36 + fact] = FIRST_FACT + fact * FACT_VALUES + summary.facts[fact];
        }
        for row in active {
            sums.add(&self.0[row]);
        }
        let output = FIRST_OUTPUT + summary.phase;
        let direct = FIRST_DIRECT + summary.phase;
        let terms = [1.0, summary.lead as f32 / PIECES, summary.gain as f32 / PIECES];
        let weights = self.0[output];
        let mut values = Row::ZERO;
        let mut lanes = [0.0; 16];
        for neuron in 0..WIDTH {
            values.0[neuron] = sums.0[neuron].clamp(0.0, 1.0);
            lanes[neuron % 16] += values.0[neuron] * values.0[neuron] * weights.0[neuron];
        }
        let bypass: f32 = (0..terms.len()).map(|term| terms[term] * self.0[direct].0[term]).sum();
        let error = sigmoid(lanes.iter().sum::<f32>() + bypass) - result;

        let mut inward = Row::ZERO;
        let mut outward = Row::ZERO;
        for neuron in 0..WIDTH {
            let value = values.0[neuron];
            let slope = if value < 1.0 { 2.0 * value } else { 0.0 };
            inward.0[neuron] = error * weights.0[neuron] * slope;
            outward.0[neuron] = error * value * value;
        }
        for row in active {
            gradient[row].add(&inward);
        }
        gradient[output].add(&outward);
        for (slope, term) in gradient[direct].0.iter_mut().zip(terms) {
            *slope += error * term;
        }
        error * error
    }
}

/// What the engine stores for a weight of 1.
fn scale(row: usize, column: usize) -> f32 {
    match row {
        ..FIRST_OUTPUT => ONE.into(),
        FIRST_OUTPUT..FIRST_DIRECT => OUTPUT_ONE as f32,
        _ => (16 * LOGIT) as f32 / if column == 0 { 1.0 } else { PIECES },
    }
}
