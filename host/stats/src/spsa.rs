//! Tuning by simultaneous perturbation (SPSA), on the schedule that OpenBench uses.
//!
//! Each iteration moves every parameter up or down at random by a step c, plays that against the
//! opposite, and shifts the parameters towards the winner by r × c for each game that it leads by.

use serde::{Deserialize, Serialize};

/// How fast the gain falls.
const ALPHA: f64 = 0.602;
/// How fast the step shrinks.
const GAMMA: f64 = 0.101;
/// The share of the run that steadies the first gains: A is this times the iterations.
const STABILITY: f64 = 0.1;

/// The numbers that a parameter takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum NumberKind {
    /// Whole ones.
    Int,
    /// Any.
    Float,
}

/// One number to tune.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Parameter {
    /// The option that it is.
    pub name: String,
    /// The numbers that it takes.
    pub kind: NumberKind,
    /// Its first value.
    pub start: f64,
    /// Its least value.
    pub min: f64,
    /// Its greatest value.
    pub max: f64,
    /// The step c in the last iteration.
    pub c_end: f64,
    /// The rate r in the last iteration.
    pub r_end: f64,
}

/// One parameter in one iteration.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Perturbation {
    /// The value for the first side.
    pub plus: f64,
    /// The value for the second side.
    pub minus: f64,
    /// How far the parameter moves for each game that the first side leads by.
    pub shift: f64,
}

impl Parameter {
    /// The step c and the rate r in an iteration, counted from 1, of so many.
    pub fn step_and_rate(&self, iteration: u32, iterations: u32) -> (f64, f64) {
        let [now, last] = [iteration, iterations].map(f64::from);
        let least_step = if self.kind == NumberKind::Int { 0.5 } else { 0.0 };
        let step = (self.c_end * (last / now).powf(GAMMA)).max(least_step);
        let steadying = STABILITY * last;
        let last_gain = self.r_end * self.c_end.powi(2);
        let gain = last_gain * ((steadying + last) / (steadying + now)).powf(ALPHA);
        (step, gain / step.powi(2))
    }

    /// The two values to try about `value`. `fraction` gives random numbers from 0 up to 1.
    pub fn perturb(
        &self,
        value: f64,
        (step, rate): (f64, f64),
        mut fraction: impl FnMut() -> f64,
    ) -> Perturbation {
        let step = if fraction() < 0.5 { step } else { -step };
        // Rounding at random keeps the mean, so that a fraction of a whole number still counts.
        let rounding = fraction();
        let usable = |value: f64| match self.kind {
            NumberKind::Int => self.clamp((value + rounding).floor()),
            NumberKind::Float => self.clamp(value),
        };
        Perturbation { plus: usable(value + step), minus: usable(value - step), shift: rate * step }
    }

    /// The nearest value within the range.
    pub fn clamp(&self, value: f64) -> f64 {
        value.clamp(self.min, self.max)
    }

    /// The nearest value that an agent can be given, and that is short to write.
    pub fn rounded(&self, value: f64) -> f64 {
        let scale = match self.kind {
            NumberKind::Int => 1.0,
            NumberKind::Float => 10f64.powf((3.0 - self.c_end.log10().floor()).max(0.0)),
        };
        // Adding 0 turns -0 into 0.
        self.clamp((value * scale).round() / scale) + 0.0
    }
}

#[cfg(test)]
mod tests {
    use hotbout_rules::Rng;

    use super::*;

    fn parameter(kind: NumberKind, start: f64, c_end: f64) -> Parameter {
        Parameter { name: "p".into(), kind, start, min: 0.0, max: 100.0, c_end, r_end: 0.002 }
    }

    #[test]
    fn the_schedule_falls_to_its_last_step_and_rate() {
        let parameter = parameter(NumberKind::Float, 50.0, 4.0);
        assert_eq!(parameter.step_and_rate(1000, 1000), (4.0, 0.002));
        // 4 × 1000^0.101, and 0.002 × 4² × (1100 / 101)^0.602 over the square of that.
        let (step, rate) = parameter.step_and_rate(1, 1000);
        assert!((step - 8.03637).abs() < 1e-4 && (rate - 0.002086).abs() < 1e-6, "{step} {rate}");
    }

    #[test]
    fn a_whole_number_is_always_tried_at_two_whole_values_within_its_range() {
        let parameter = parameter(NumberKind::Int, 50.0, 0.01);
        let mut rng = Rng::new(1);
        for _ in 0..1000 {
            let value = 1.0 + 98.0 * rng.fraction();
            let tried = parameter.perturb(value, parameter.step_and_rate(9, 9), || rng.fraction());
            assert_eq!((tried.plus - tried.minus, tried.plus.fract()), (tried.shift.signum(), 0.0));
        }
        let edge = parameter.perturb(100.0, (9.0, 1.0), || 0.0);
        assert_eq!((edge.plus, edge.minus), (100.0, 91.0));
    }

    #[test]
    fn noisy_games_lead_to_a_planted_optimum() {
        const GAMES: u32 = 30_000;
        let parameter = parameter(NumberKind::Int, 20.0, 10.0);
        let elo = |value: f64| -(value - 70.0).powi(2) / 10.0;
        let mut rng = Rng::new(1);
        let mut value = parameter.start;
        for game in 1..=GAMES {
            let tried =
                parameter.perturb(value, parameter.step_and_rate(game, GAMES), || rng.fraction());
            let chance = 1.0 / (1.0 + 10f64.powf((elo(tried.minus) - elo(tried.plus)) / 400.0));
            let lead = if rng.fraction() < chance { 1.0 } else { -1.0 };
            value = parameter.clamp(value + lead * tried.shift);
        }
        assert!((value - 70.0).abs() < 4.0, "{value}");
    }
}
