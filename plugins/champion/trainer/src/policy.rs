//! Fitting the terms that order the moves, so that their softmax predicts the search's choice.

use std::ops::Add;

use hotbout_api::{Rng, games::ataxx::Square};
use hotbout_champion::ataxx::{
    Path,
    features::Planes,
    policy::{self, CAPTURES, FIRST_CAPTURES, FIRST_REPLY, FIRST_STEP, RINGS, TERM_ONE, TERMS},
};

use crate::{
    learning::AdaGrad,
    sample::{Sample, transform},
};

/// The first rate of AdaGrad.
const RATE: f32 = 0.25;
/// A move whose chance is within this of the truth teaches too little to be worth the time.
const SLIGHT: f32 = 0.002;
const CENTRE: usize = 24;

/// The terms in floating point. Rings that are images of each other share one weight.
pub struct Policy {
    weights: Vec<f32>,
    descent: AdaGrad,
    /// For each ring, the least of its eight images.
    least: Vec<u16>,
}

/// The terms of one move, in 21 bits each, so that adding them makes a list.
#[derive(Clone, Copy, Default)]
struct Terms {
    list: u128,
    bits: u32,
}

impl Terms {
    const BITS: u32 = 21;

    #[inline(always)]
    fn each(self) -> impl Iterator<Item = usize> {
        let term = move |place| (self.list >> (place * Terms::BITS)) as usize % (1 << Terms::BITS);
        (0..self.bits / Terms::BITS).map(term)
    }
}

impl Add for Terms {
    type Output = Terms;

    #[inline(always)]
    fn add(self, other: Terms) -> Terms {
        Terms { list: self.list | other.list << self.bits, bits: self.bits + other.bits }
    }
}

impl Policy {
    /// A policy that knows only that captures are good.
    pub fn new() -> Policy {
        let mut weights = vec![0.0; TERMS];
        for (index, weight) in weights[FIRST_CAPTURES..FIRST_REPLY].iter_mut().enumerate() {
            *weight = 0.5 * (index % CAPTURES) as f32 - 2.0;
        }
        Policy {
            weights,
            descent: AdaGrad::new(TERMS),
            least: (0..RINGS).map(least_image).collect(),
        }
    }

    /// Learns from each sample once. Gives the cross-entropy on the last tenth, each taken before
    /// it is learnt from.
    pub fn fit(&mut self, samples: &[Sample], rng: &mut Rng) -> f32 {
        let mut moves = Vec::new();
        let mut loss = 0.0;
        let mut counted = 0.0;
        Path::fastest().run(
            #[inline(always)]
            || {
                for (index, &sample) in samples.iter().enumerate() {
                    let left = 1.0 - index as f32 / samples.len() as f32;
                    let chance = self.learn(sample, rng.below(8), RATE * left, &mut moves);
                    if let Some(chance) = chance.filter(|_| left <= 0.1) {
                        loss -= f64::from(chance.ln());
                        counted += 1.0;
                    }
                }
            },
        );
        (loss / counted) as f32
    }

    /// The terms as the engine stores them.
    pub fn to_bytes(&self) -> Vec<u8> {
        let rounded = |term| (self.weights[self.shared(term)] * TERM_ONE as f32).round() as i8;
        (0..TERMS).map(|term| rounded(term).cast_unsigned()).collect()
    }

    #[inline(always)]
    fn shared(&self, term: usize) -> usize {
        match term {
            ..FIRST_STEP => term - term % RINGS + usize::from(self.least[term % RINGS]),
            _ => term,
        }
    }

    /// Takes one step, and gives the chance that the best move had; none for a pass.
    #[inline(always)]
    fn learn(
        &mut self,
        sample: Sample,
        symmetry: usize,
        rate: f32,
        moves: &mut Vec<(Terms, f32)>,
    ) -> Option<f32> {
        let wanted = sample.best(symmetry)?;
        let mut best = None;
        moves.clear();
        policy::for_each_move(
            sample.planes(symmetry),
            #[inline(always)]
            |term| Terms { list: self.shared(term) as u128, bits: Terms::BITS },
            #[inline(always)]
            |from, to, terms| {
                best = if [from, to] == wanted { Some(moves.len()) } else { best };
                moves.push((terms, terms.each().map(|term| self.weights[term]).sum::<f32>().exp()));
            },
        );
        let best = best?;
        let total = moves.iter().map(|(_, odds)| odds).sum::<f32>();
        for (index, (terms, odds)) in moves.iter().enumerate() {
            let slope = odds / total - f32::from(index == best);
            if slope.abs() > SLIGHT {
                for term in terms.each() {
                    self.descent.descend(&mut self.weights, term, slope, rate);
                }
            }
        }
        Some(moves[best].1 / total)
    }
}

fn least_image(ring: usize) -> u16 {
    let squares = Square::from_index(CENTRE).expect("the centre is a square").neighbours();
    let plane = |bits: usize| -> u64 {
        let set = squares.into_iter().enumerate().filter(|(bit, _)| bits >> bit & 1 == 1);
        set.map(|(_, square)| square.alone().bits()).sum()
    };
    let planes = [plane(ring), plane(ring >> 8)];
    let image = |symmetry| Planes(planes.map(|plane| transform(plane, symmetry)));
    (0..8).map(|symmetry| policy::ring(image(symmetry), CENTRE) as u16).fold(u16::MAX, u16::min)
}

#[cfg(test)]
mod tests {
    use hotbout_api::Game;
    use hotbout_champion::ataxx::{Network, network::LOGIT};

    use super::*;
    use crate::{model::Model, selfplay};

    #[test]
    fn the_engine_gives_each_move_the_chance_that_was_fitted() {
        let mut rng = Rng::new(3);
        let mut policy = Policy::new();
        policy.weights.fill_with(|| (rng.below(33) as f32 - 16.0) / TERM_ONE as f32);
        let network = Network::from_bytes(&Model::seed(&mut rng).to_bytes(&policy)).unwrap();
        let mut game = selfplay::opening(1, &mut rng);
        while let Some(step) = rng.pick(&game.legal_moves()) {
            let mut odds = None;
            let mut total = 0.0;
            for (other, worth) in network.worths(game.board()) {
                let share = (worth as f32 / LOGIT as f32).exp();
                odds = if other == step { Some(share) } else { odds };
                total += share;
            }
            let sample = Sample::new(Planes::of(game.board()), 0.5, step);
            let fitted = policy.learn(sample, 0, 0.0, &mut Vec::new());
            let error = fitted.unwrap_or(0.0) - odds.map_or(0.0, |odds| odds / total);
            assert!(error.abs() < 1e-5, "{error} for {step} in {game}");
            game.play(step);
        }
    }

    #[test]
    fn fitting_predicts_the_moves_of_unseen_games_better() {
        let mut rng = Rng::new(1);
        let mut policy = Policy::new();
        let [seen, unseen] = [20_000, 2000]
            .map(|count| selfplay::generate(&Network::bundled(), 100, count, &mut rng));
        let mut loss = |policy: &mut Policy| -> f32 {
            let chance = |&sample| policy.learn(sample, rng.below(8), 0.0, &mut Vec::new());
            unseen.iter().filter_map(chance).map(|chance| -chance.ln()).sum()
        };
        let before = loss(&mut policy);
        policy = Policy::new();
        policy.fit(&seen, &mut Rng::new(2));
        assert!(loss(&mut policy) < 0.7 * before);
    }
}
