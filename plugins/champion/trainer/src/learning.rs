//! The arithmetic that the learners of both games share.

/// The chance whose odds have this logarithm.
#[inline(always)]
pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// Makes a game's targets, from its last position back to its first.
pub struct Hindsight {
    weight: f32,
    /// The next position's target, for the side that moves before it.
    later: Option<f32>,
}

impl Hindsight {
    /// `weight` of each target comes from the rest of the game, and not from its own search.
    pub fn new(weight: f32) -> Hindsight {
        Hindsight { weight, later: None }
    }

    /// The mover's chance a ply further back, given what its search found, if anything.
    pub fn target(&mut self, searched: Option<f32>) -> f32 {
        let searched = searched.or(self.later).unwrap_or(0.5);
        let target = searched + self.weight * (self.later.unwrap_or(searched) - searched);
        self.later = Some(1.0 - target);
        target
    }
}

/// Descent in which a weight moves less the more it has been pushed. It holds the sum of the
/// squares of each weight's slopes.
pub struct AdaGrad(Vec<f32>);

impl AdaGrad {
    pub fn new(weights: usize) -> AdaGrad {
        AdaGrad(vec![1.0; weights])
    }

    #[inline(always)]
    pub fn descend(&mut self, weights: &mut [f32], index: usize, slope: f32, rate: f32) {
        self.0[index] += slope * slope;
        weights[index] -= rate * slope / self.0[index].sqrt();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_win_raises_the_winners_earlier_targets_and_lowers_the_losers() {
        let mut hindsight = Hindsight::new(0.5);
        let targets = [Some(1.0), Some(0.5), None, Some(0.5)].map(|it| hindsight.target(it));
        assert_eq!(targets, [1.0, 0.25, 0.75, 0.375]);
    }
}
