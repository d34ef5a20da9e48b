//! Results as counts, and the Elo difference that they show.

use std::f64::consts::SQRT_2;

use serde::{Deserialize, Serialize};

use crate::{ELO_PER_LOGIT, Z_95};

/// How often each result came, worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counts {
    /// Games: losses, draws and wins.
    Games([u64; 3]),
    /// Pairs of games that scored 0, ½, 1, 1½ and 2 points.
    Pairs([u64; 5]),
}

/// An Elo difference. Each error is the half-width of a 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    /// Logistic Elo.
    pub elo: f64,
    /// Its error.
    pub elo_error: f64,
    /// Normalized Elo: the lead in score, in units of a game's standard deviation.
    pub nelo: f64,
    /// Its error.
    pub nelo_error: f64,
    /// The likelihood of superiority, in percent.
    pub los: f64,
}

/// What stands for a count of zero, so that every result stays possible.
const TRACE: f64 = 1e-3;

impl Counts {
    fn cells(&self) -> &[u64] {
        match self {
            Counts::Games(cells) => cells,
            Counts::Pairs(cells) => cells,
        }
    }

    /// Whether nothing is counted.
    pub fn is_empty(&self) -> bool {
        self.cells().iter().all(|&count| count == 0)
    }

    pub(crate) fn weights(&self) -> Vec<f64> {
        self.cells().iter().map(|&count| (count as f64).max(TRACE)).collect()
    }

    /// Normalized Elo for each standard deviation of lead in one game or pair.
    pub(crate) fn nelo_scale(&self) -> f64 {
        match self {
            Counts::Games(_) => 2.0 * ELO_PER_LOGIT,
            Counts::Pairs(_) => SQRT_2 * ELO_PER_LOGIT,
        }
    }

    /// The Elo difference. A clean sweep is given one imaginary draw, which keeps it finite.
    pub fn estimate(&self) -> Estimate {
        if self.is_empty() {
            return Estimate::LEVEL;
        }
        let mut weights = self.weights();
        let cells = self.cells();
        let none = |cells: &[u64]| cells.iter().all(|&count| count == 0);
        if none(&cells[1..]) || none(&cells[..cells.len() - 1]) {
            weights[cells.len() / 2] = 1.0;
        }
        let total = weights.iter().sum::<f64>();
        let (mean, deviation) = moments(&weights);
        let error = deviation / total.sqrt();
        let rarest = 0.01 / (total + 1.0);
        let elo = |score: f64| {
            let score = score.clamp(rarest, 1.0 - rarest.max(f64::EPSILON));
            ELO_PER_LOGIT * (score / (1.0 - score)).ln()
        };
        Estimate {
            elo: elo(mean),
            elo_error: (elo(mean + Z_95 * error) - elo(mean - Z_95 * error)) / 2.0,
            nelo: self.nelo_scale() * (mean - 0.5) / deviation,
            nelo_error: self.nelo_scale() * Z_95 / total.sqrt(),
            los: 50.0 * libm::erfc((0.5 - mean) / (error * SQRT_2)),
        }
    }
}

impl Estimate {
    /// No difference at all.
    pub const LEVEL: Estimate =
        Estimate { elo: 0.0, elo_error: 0.0, nelo: 0.0, nelo_error: 0.0, los: 50.0 };
}

/// The scores of `cells` results, evenly spaced from 0 to 1.
pub(crate) fn scores(cells: usize) -> impl Iterator<Item = f64> {
    (0..cells).map(move |cell| cell as f64 / (cells - 1) as f64)
}

/// The mean and the standard deviation of the score.
pub(crate) fn moments(weights: &[f64]) -> (f64, f64) {
    let average = |value: &dyn Fn(f64) -> f64| {
        let terms = scores(weights.len()).zip(weights).map(|(score, weight)| weight * value(score));
        terms.sum::<f64>() / weights.iter().sum::<f64>()
    };
    let mean = average(&|score| score);
    (mean, average(&|score| (score - mean).powi(2)).sqrt())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_points_in_four_are_191_elo_in_games_or_in_pairs() {
        for counts in [Counts::Games([250, 0, 750]), Counts::Pairs([0, 0, 250, 0, 250])] {
            assert!((counts.estimate().elo - 190.85).abs() < 0.01, "{:?}", counts.estimate());
        }
    }

    #[test]
    fn a_clean_sweep_is_finite_and_has_a_wide_interval_clear_of_zero() {
        let Estimate { elo, elo_error, .. } = Counts::Pairs([70, 0, 0, 0, 0]).estimate();
        assert!((-1000.0..-700.0).contains(&elo) && (100.0..700.0).contains(&elo_error));
    }
}
