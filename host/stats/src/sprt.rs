//! The generalised sequential probability ratio test.
//!
//! Each hypothesis is a constraint on the distribution of results. The log-likelihood ratio
//! compares the likeliest distribution under one with the likeliest under the other.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{
    Counts, ELO_PER_LOGIT,
    counts::{moments, scores},
};

/// The losses that a test looks for besides its lower bound, in Elo below its upper one.
const CLEAR_LOSSES: [f64; 2] = [40.0, 100.0];
/// The share of `beta` that the look for each of them may add to the chance of a false fail.
const SHARE_OF_BETA: f64 = 1.0 / 40.0;

/// The scale of a test's bounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Model {
    /// Normalized Elo, under which a test's length does not depend on how often games are drawn.
    #[default]
    Normalized,
    /// Ordinary Elo.
    Logistic,
    /// BayesElo, with the draw rate taken from the games. It is not defined for pairs.
    Bayesian,
}

impl FromStr for Model {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Model, Self::Err> {
        match text.trim().to_lowercase().as_str() {
            "normalized" | "normalised" => Ok(Model::Normalized),
            "logistic" => Ok(Model::Logistic),
            "bayesian" => Ok(Model::Bayesian),
            _ => Err("choose from normalized, logistic, bayesian"),
        }
    }
}

impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["normalized", "logistic", "bayesian"][*self as usize])
    }
}

/// A test of whether an Elo difference is nearer its lower bound or its upper one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    /// The difference that should fail, and the one that should pass.
    pub bounds: [f64; 2],
    /// The scale of the bounds.
    pub model: Model,
    /// The chance of passing at the lower bound.
    pub alpha: f64,
    /// The chance of failing at the upper bound.
    pub beta: f64,
}

impl Default for Sprt {
    fn default() -> Sprt {
        Sprt { bounds: [-10.0, 0.0], model: Model::Normalized, alpha: 0.05, beta: 0.05 }
    }
}

impl Sprt {
    /// Says what is wrong, if the test makes no sense for counts of this kind.
    pub fn check(&self, counts: &Counts) -> Result<(), &'static str> {
        let [lower, upper] = self.bounds;
        if !(-200.0 <= lower && lower < upper && upper <= 200.0) {
            return Err("the bounds must rise, and lie between -200 and 200, like -10,0");
        }
        if ![self.alpha, self.beta].iter().all(|&chance| 0.0 < chance && chance < 0.5) {
            return Err("alpha and beta must be above 0 and below 0.5");
        }
        match (self.model, counts) {
            (Model::Bayesian, Counts::Pairs(_)) => {
                Err("the bayesian model is for single games, not pairs: use normalized or logistic")
            }
            _ => Ok(()),
        }
    }

    /// The log-likelihood ratios at which the test fails and passes.
    pub fn thresholds(&self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    /// Whether a log-likelihood ratio passes; none while the test must go on.
    pub fn passes(&self, llr: f64) -> Option<bool> {
        let [fail, pass] = self.thresholds();
        (llr <= fail || llr >= pass).then_some(llr >= pass)
    }

    /// Whether the counts show a loss far beyond the lower bound. Each game can move the ratio of two
    /// near bounds only a little, so that ratio is slow to say so.
    pub fn shows_clear_loss(&self, counts: &Counts) -> bool {
        let [lower, upper] = self.bounds;
        let threshold = (self.beta * SHARE_OF_BETA).ln();
        let is_far = |loss: &f64| *loss > 2.0 * (upper - lower) && upper - loss >= -200.0;
        let is_shown =
            |loss| Sprt { bounds: [upper - loss, upper], ..*self }.llr(counts) <= threshold;
        CLEAR_LOSSES.into_iter().filter(is_far).any(is_shown)
    }

    /// The log-likelihood ratio of the upper bound to the lower.
    pub fn llr(&self, counts: &Counts) -> f64 {
        // The draw rate of BayesElo cannot be fitted without both a win and a loss.
        let one_sided = matches!(counts, Counts::Games([0, _, _] | [_, _, 0]));
        if counts.is_empty() || (self.model == Model::Bayesian && one_sided) {
            return 0.0;
        }
        let weights = counts.weights();
        let total: f64 = weights.iter().sum();
        let seen: Vec<f64> = weights.iter().map(|weight| weight / total).collect();
        let [lower, upper] = self.bounds.map(|elo| match self.model {
            Model::Normalized => likeliest_with_lead(&seen, elo / counts.nelo_scale()),
            Model::Logistic => likeliest_with_mean(&seen, expected_score(elo)),
            Model::Bayesian => likeliest_with_mean(&seen, bayesian_score(&seen, elo)),
        });
        (0..seen.len()).map(|cell| weights[cell] * (upper[cell] / lower[cell]).ln()).sum()
    }
}

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + (-elo / ELO_PER_LOGIT).exp())
}

fn bayesian_score(seen: &[f64], elo: f64) -> f64 {
    let against = |chance: f64| ELO_PER_LOGIT * ((1.0 - chance) / chance).ln();
    let draw_elo = (against(seen[0]) + against(seen[seen.len() - 1])) / 2.0;
    0.5 + (expected_score(elo - draw_elo) - expected_score(-elo - draw_elo)) / 2.0
}

fn likeliest_with_mean(seen: &[f64], mean: f64) -> Vec<f64> {
    tilt(seen, &scores(seen.len()).map(|score| score - mean).collect::<Vec<_>>())
}

/// The likeliest distribution whose mean is `lead` standard deviations above a half. The
/// constraint is not linear, so it is made linear about the last answer until that stops moving.
fn likeliest_with_lead(seen: &[f64], lead: f64) -> Vec<f64> {
    let mut fitted = vec![1.0 / seen.len() as f64; seen.len()];
    for _ in 0..20 {
        let (mean, deviation) = moments(&fitted);
        let excess = |score: f64| {
            score - 0.5 - lead * deviation * (1.0 + ((score - mean) / deviation).powi(2)) / 2.0
        };
        let excesses: Vec<f64> = scores(seen.len()).map(excess).collect();
        if excesses.iter().all(|&excess| excess * lead <= 0.0) && lead != 0.0 {
            break;
        }
        let next = tilt(seen, &excesses);
        let settled = next.iter().zip(&fitted).all(|(new, old)| (new - old).abs() < 1e-10);
        fitted = next;
        if settled {
            break;
        }
    }
    fitted
}

/// The likeliest distribution under which `values`, which have both signs, average zero. It is
/// `seen / (1 + θ value)` for the Lagrange multiplier θ, which is found by bisection.
fn tilt(seen: &[f64], values: &[f64]) -> Vec<f64> {
    let at = |theta: f64| seen.iter().zip(values).map(move |(p, value)| p / (1.0 + theta * value));
    let mut low = -1.0 / values.iter().copied().fold(f64::MIN, f64::max);
    let mut high = -1.0 / values.iter().copied().fold(f64::MAX, f64::min);
    for _ in 0..50 {
        let middle = (low + high) / 2.0;
        if at(middle).zip(values).map(|(p, value)| p * value).sum::<f64>() > 0.0 {
            low = middle;
        } else {
            high = middle;
        }
    }
    at((low + high) / 2.0).collect()
}

#[cfg(test)]
mod tests {
    use hotbout_rules::Rng;

    use super::*;

    #[test]
    fn any_counts_give_finite_figures_that_mirror_when_the_sides_swap() {
        let mut rng = Rng::new(1);
        for _ in 0..3000 {
            let size = 10usize.pow(rng.below(7) as u32);
            let cells: [u64; 5] = std::array::from_fn(|_| (rng.below(2) * rng.below(size)) as u64);
            let mut mirrored = cells;
            mirrored.reverse();
            let lower = rng.fraction() * 390.0 - 200.0;
            let model = rng.pick(&[Model::Normalized, Model::Logistic]).unwrap();
            let sprt = Sprt { bounds: [lower, lower + 10.0], model, ..Sprt::default() };
            let opposite = Sprt { bounds: [-lower - 10.0, -lower], ..sprt };
            let llr = sprt.llr(&Counts::Pairs(cells));
            let gap = llr + opposite.llr(&Counts::Pairs(mirrored));
            assert!(gap.abs() < 0.01 + llr.abs() * 0.01, "{cells:?} {sprt:?}: {llr} {gap}");
            let estimate = Counts::Pairs(cells).estimate();
            assert!((estimate.elo + estimate.elo_error + estimate.nelo).is_finite(), "{cells:?}");
        }
    }

    /// The result of a pair, with these chances for each.
    fn draw(chances: &[f64], rng: &mut Rng) -> usize {
        let mut ticket = rng.fraction();
        let cell = chances.iter().position(|chance| {
            ticket -= chance;
            ticket < 0.0
        });
        cell.unwrap_or(4)
    }

    /// The share of simulated tests that pass, and their mean length in games.
    fn simulate(sprt: &Sprt, nelo: f64, runs: u32, rng: &mut Rng) -> (f64, f64) {
        let lead = nelo / Counts::Pairs([0; 5]).nelo_scale();
        let truth = likeliest_with_lead(&[0.15, 0.1, 0.5, 0.1, 0.15], lead);
        let mut passes = 0;
        let mut pairs = 0;
        for _ in 0..runs {
            let mut cells = [0; 5];
            passes += loop {
                let llr = sprt.llr(&Counts::Pairs(cells));
                if let Some(passed) = sprt.passes(llr) {
                    break u32::from(passed);
                }
                // A pair moves the ratio by under 0.1, so no crossing is missed between looks.
                for _ in 0..((sprt.thresholds()[1] - llr.abs()) / 0.1) as u32 + 1 {
                    cells[draw(&truth, rng)] += 1;
                }
            };
            pairs += cells.iter().sum::<u64>();
        }
        (f64::from(passes) / f64::from(runs), 2.0 * pairs as f64 / f64::from(runs))
    }

    /// The pairs after which each of many runs shows a clear loss; none if 200 pairs do not.
    fn clear_losses(chances: [f64; 5], runs: u32) -> Vec<Option<u32>> {
        let mut rng = Rng::new(1);
        let mut run = || {
            let mut cells = [0; 5];
            (1..=200).find(|pairs| {
                cells[draw(&chances, &mut rng)] += 1;
                pairs % 5 == 0 && Sprt::default().shows_clear_loss(&Counts::Pairs(cells))
            })
        };
        (0..runs).map(|_| run()).collect()
    }

    #[test]
    fn a_clear_loss_is_seen_early_and_next_to_never_between_equals() {
        assert_eq!(clear_losses([1.0, 0.0, 0.0, 0.0, 0.0], 1), [Some(25)]);
        for equals in [[0.25, 0.0, 0.5, 0.0, 0.25], [0.01, 0.03, 0.92, 0.03, 0.01]] {
            let false_fails = clear_losses(equals, 300).into_iter().flatten().count();
            assert!(false_fails <= 1, "{false_fails} of 300 at {equals:?}");
        }
    }

    #[test]
    fn false_passes_and_false_fails_each_stay_near_five_percent() {
        let sprt = Sprt::default();
        let mut rng = Rng::new(5);
        let (false_passes, _) = simulate(&sprt, -10.0, 1000, &mut rng);
        let (true_passes, games) = simulate(&sprt, 0.0, 1000, &mut rng);
        println!("false passes {false_passes}, false fails {}, games {games}", 1.0 - true_passes);
        for rate in [false_passes, 1.0 - true_passes] {
            assert!((0.03..0.07).contains(&rate), "{rate}");
        }
        assert!((5800.0..7000.0).contains(&games), "{games}");
    }
}
