//! Finding the build that lost the strength, where any one comparison can be wrong.
//!
//! The ends are compared first, which gives the size of the loss. Each halving then asks only
//! whether a build has lost nearer that much than nothing, which few games can tell. The suspect
//! must at last lose to the build before it in fresh games; if it does not, the search starts over.

use hotbout_stats::{Model, Sprt};

use super::{Reason, Summary, Verdict};

/// The chance that one halving goes the wrong way.
const HALVING_ERROR: f64 = 0.02;
/// How many searches are made before the loss is taken to be spread over several builds.
const SEARCHES: usize = 3;
/// A test stops when its estimate is at an extreme, so only this share of the loss is counted on.
const TRUSTED_SHARE: f64 = 0.7;
/// The widest bound, in normalized Elo. A wider one would decide on a handful of games.
const WIDEST_BOUND: f64 = 100.0;

/// One test that a bisection asks for. Builds are numbered from the good one, which is 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comparison {
    /// The later build.
    pub new: usize,
    /// The earlier build.
    pub old: usize,
    /// The bounds and the rates of error.
    pub sprt: Sprt,
}

/// What a bisection found.
#[derive(Clone, Debug, PartialEq)]
pub enum Bisection {
    /// The last build is no worse than the first, or the games could not tell.
    NoLoss(Summary),
    /// This build lost to the one before it, in this test.
    Found(usize, Summary),
    /// The last build is worse, but no suspect lost to the one before it. This was the last.
    Unconfirmed(usize, Summary),
}

/// Bisects the builds 0 to `last`. `sprt` is the test of the two ends, and `compare` plays a test
/// with games that it has not played before.
pub fn bisect<E>(
    last: usize,
    sprt: Sprt,
    mut compare: impl FnMut(Comparison) -> Result<Summary, E>,
) -> Result<Bisection, E> {
    let ends = compare(Comparison { new: last, old: 0, sprt })?;
    if !is_worse(&ends) {
        return Ok(Bisection::NoLoss(ends));
    }
    if last == 1 {
        return Ok(Bisection::Found(1, ends));
    }
    let seen = -ends.estimate.nelo * TRUSTED_SHARE;
    // A build that forfeits is told by its forfeits, which need games more than bounds.
    let loss = if ends.reason == Some(Reason::Forfeits) { seen.min(30.0) } else { seen };
    let mut bound = loss.clamp(sprt.bounds[1] - sprt.bounds[0], f64::MAX).min(WIDEST_BOUND);
    for search in 1.. {
        let mut good = 0;
        let mut bad = last;
        while bad - good > 1 {
            let middle = good.midpoint(bad);
            let test = compare(Comparison { new: middle, old: 0, sprt: for_loss(bound) })?;
            *(if leans_worse(&test) { &mut bad } else { &mut good }) = middle;
        }
        let test = compare(Comparison { new: bad, old: good, sprt: for_loss(bound / 2.0) })?;
        if is_worse(&test) {
            return Ok(Bisection::Found(bad, test));
        }
        if search == SEARCHES {
            return Ok(Bisection::Unconfirmed(bad, test));
        }
        // The loss may be smaller than it seemed.
        bound *= TRUSTED_SHARE;
    }
    unreachable!("the last search returns")
}

fn for_loss(bound: f64) -> Sprt {
    let bounds = [-bound, 0.0];
    Sprt { bounds, model: Model::Normalized, alpha: HALVING_ERROR, beta: HALVING_ERROR }
}

fn is_worse(test: &Summary) -> bool {
    test.is_regression() || (test.verdict == Verdict::Undecided && test.is_shown_worse())
}

/// A halving must go one way or the other, even where its games ran out.
fn leans_worse(test: &Summary) -> bool {
    test.verdict == Verdict::Fail || (test.verdict == Verdict::Undecided && test.llr < 0.0)
}

#[cfg(test)]
mod tests {
    use std::convert::Infallible;

    use hotbout_rules::Rng;
    use hotbout_stats::Counts;

    use super::*;
    use crate::regression::Rules;

    /// A bisection of builds with these strengths, whose games are all won or lost by chance.
    fn simulate(elos: &[f64], rng: &mut Rng) -> Bisection {
        let compare = |Comparison { new, old, sprt }| {
            let chance = 1.0 / (1.0 + 10f64.powf((elos[old] - elos[new]) / 400.0));
            let mut test = Summary::new(Rules::new(sprt, 20_000));
            while sprt.passes(test.llr).is_none() {
                for _ in 0..10 {
                    test.pairs[2 * (0..2).filter(|_| rng.fraction() < chance).count()] += 1;
                }
                test.llr = sprt.llr(&Counts::Pairs(test.pairs));
            }
            test.estimate = Counts::Pairs(test.pairs).estimate();
            test.end(Reason::Threshold);
            Ok::<_, Infallible>(test)
        };
        let Ok(found) = bisect(elos.len() - 1, Sprt::default(), compare);
        found
    }

    #[test]
    fn the_build_that_lost_is_found_among_others_that_drift() {
        let mut rng = Rng::new(1);
        let mut right = 0;
        for _ in 0..100 {
            let culprit = 1 + rng.below(31);
            let elo =
                |build| 6.0 * rng.fraction() - 3.0 - if build >= culprit { 50.0 } else { 0.0 };
            let elos: Vec<f64> = (0..32).map(elo).collect();
            let found = simulate(&elos, &mut rng);
            right += u32::from(matches!(found, Bisection::Found(build, _) if build == culprit));
        }
        println!("{right} of 100 found");
        assert!(right >= 95, "{right}");
    }

    #[test]
    fn builds_that_only_gain_have_no_culprit() {
        let found = simulate(&[0.0, 10.0, 20.0, 60.0], &mut Rng::new(1));
        assert!(matches!(found, Bisection::NoLoss(_)), "{found:?}");
    }
}
