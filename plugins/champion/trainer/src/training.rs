//! Gradient descent with Adam.

use hotbout_api::{Rng, games::ataxx::Squares};
use hotbout_champion::ataxx::{
    Path,
    features::{PATTERNS, WINDOWS},
    network::{FIRST_FACT, ROWS},
    simd::WIDTH,
};

use crate::{
    model::{Model, Row},
    sample::Sample,
};

const BATCH: usize = 8192;
/// No weight passes this, so that an output weight fits in a byte and no sum overflows.
const MOST: f32 = 1.98;
/// What each step takes off the weights of the windows, as a share of the rate.
const DECAY: f32 = 0.02;
/// A square is free, ours, theirs or a gap.
const STATES: usize = 4;

/// Trains for `epochs` passes over the samples, at a rate that falls from `rate` to 0. Gives the
/// mean squared error of the last tenth of the run.
pub fn train(
    model: &mut Model,
    samples: &mut [Sample],
    epochs: usize,
    rate: f32,
    rng: &mut Rng,
) -> f32 {
    let steps = epochs * samples.len().div_ceil(BATCH);
    let mut rows = Adam::new(ROWS);
    let mut squares = Adam::new(49 * STATES);
    let path = Path::fastest();
    let mut step = 0;
    let mut error = 0.0;
    let mut counted = 0;
    for _ in 0..epochs {
        rng.shuffle(samples);
        for batch in samples.chunks(BATCH) {
            let warmth = ((step + 1) as f32 / 50.0).min(1.0);
            let rate = rate * warmth * (1.0 - step as f32 / steps as f32);
            let squared = path.run(
                #[inline(always)]
                || {
                    let mut squared = 0.0;
                    for sample in batch {
                        let planes = sample.planes(rng.below(8));
                        squared += model.learn(planes, sample.result(), &mut rows.gradient);
                    }
                    descend(model, &mut rows, &mut squares, rate);
                    squared
                },
            );
            step += 1;
            if step * 10 > steps * 9 {
                error += squared;
                counted += batch.len();
            }
        }
    }
    error / counted as f32
}

/// A window's row also moves with each of its four squares. What is learnt about a square is so
/// shared by all patterns that agree on it, which lets rare patterns learn from few games.
#[inline(always)]
fn descend(model: &mut Model, rows: &mut Adam, squares: &mut Adam, rate: f32) {
    let windows = || {
        let corners = Squares::from_bits(WINDOWS).into_iter().map(|corner| corner.index());
        corners.flat_map(|corner| corner * PATTERNS..(corner + 1) * PATTERNS)
    };
    for row in windows() {
        for part in parts(row) {
            squares.gradient[part].add(&rows.gradient[row]);
        }
    }
    let mut shared = [Row::ZERO; 49 * STATES];
    for (part, change) in shared.iter_mut().enumerate() {
        *change = squares.step(part, rate / 4.0);
    }
    for row in windows().chain(FIRST_FACT..ROWS) {
        let mut change = rows.step(row, rate);
        let mut kept = 1.0;
        if row < FIRST_FACT {
            kept -= rate * DECAY;
            for part in parts(row) {
                change.add(&shared[part]);
            }
        }
        for (weight, change) in model.0[row].0.iter_mut().zip(change.0) {
            *weight = (*weight * kept + change).clamp(-MOST, MOST);
        }
    }
}

/// The four squares of a window's row, each with its state.
#[inline(always)]
fn parts(row: usize) -> [usize; 4] {
    let corner = row / PATTERNS;
    let pattern = row % PATTERNS;
    let part = |bit: usize, offset| {
        (corner + offset) * STATES + (pattern >> bit & 1) + (pattern >> (bit + 3) & 2)
    };
    [part(0, 0), part(1, 1), part(2, 7), part(3, 8)]
}

/// A batch's gradient, and running means of gradients and of their squares.
struct Adam {
    gradient: Vec<Row>,
    mean: Vec<Row>,
    power: Vec<Row>,
}

impl Adam {
    fn new(rows: usize) -> Adam {
        let zeros = vec![Row::ZERO; rows];
        Adam { gradient: zeros.clone(), mean: zeros.clone(), power: zeros }
    }

    /// The change for one row, whose gradient it clears.
    #[inline(always)]
    fn step(&mut self, row: usize, rate: f32) -> Row {
        // The means of an unused row would otherwise fade into subnormal numbers, which are slow.
        const FLOOR: f32 = 1e-12;
        // A row that a batch hardly meets has a gradient below this, and moves less.
        const NOISE: f32 = 0.02;
        let mut change = std::mem::replace(&mut self.gradient[row], Row::ZERO);
        let mean = &mut self.mean[row].0;
        let power = &mut self.power[row].0;
        for neuron in 0..WIDTH {
            let slope = change.0[neuron] + FLOOR;
            mean[neuron] += 0.1 * (slope - mean[neuron]);
            power[neuron] += 0.01 * (slope * slope - power[neuron]);
            change.0[neuron] = -rate * mean[neuron] / (power[neuron].sqrt() + NOISE);
        }
        change
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use hotbout_api::Game;
    use hotbout_champion::ataxx::{Network, features::Planes, network::LOGIT};

    use super::*;
    use crate::{learning::sigmoid, policy::Policy, selfplay};

    #[test]
    fn training_lowers_the_error_on_self_play() {
        let mut rng = Rng::new(1);
        let mut model = Model::seed(&mut rng);
        let network = Arc::new(Network::from_bytes(&model.to_bytes(&Policy::new())).unwrap());
        let mut samples = selfplay::generate(&network, 100, 2000, &mut rng);
        let before = train(&mut model, &mut samples, 1, 0.0, &mut rng);
        let after = train(&mut model, &mut samples, 60, 0.01, &mut rng);
        assert!(after < before * 0.8, "{before} became {after}");
    }

    #[test]
    fn the_model_and_the_engine_read_the_same_weights_alike() {
        let bytes = include_bytes!("../../src/ataxx/weights.bin");
        let model = Model::from_bytes(bytes);
        let network = Network::bundled();
        assert!(model.to_bytes(&Policy::new()).starts_with(&bytes[..Network::ROW_BYTES]));
        let mut rng = Rng::new(2);
        let mut gradient = vec![Row::ZERO; ROWS];
        let mut game = selfplay::opening(1, &mut rng);
        while let Some(step) = rng.pick(&game.legal_moves()) {
            let chance = sigmoid(network.evaluate(game.board()) as f32 / LOGIT as f32);
            let error = model.learn(Planes::of(game.board()), chance, &mut gradient).sqrt();
            assert!(error < 0.003, "{error} in {game}");
            game.play(step);
        }
    }
}
