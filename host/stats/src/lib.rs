//! Pure arithmetic on results. This crate depends on no other part of hotbout.
#![forbid(unsafe_code)]

mod cholesky;
mod counts;
mod performance;
mod ratings;
mod sprt;
mod spsa;
mod swiss;
mod tally;

pub use counts::{Counts, Estimate};
pub use performance::{RatedResults, performance};
pub use ratings::{Crosstable, Rating};
pub use sprt::{Model, Sprt};
pub use spsa::{NumberKind, Parameter, Perturbation};
pub use swiss::Swiss;
pub use tally::{Score, Tally};

/// The half-width of a 95% interval, in standard deviations.
const Z_95: f64 = 1.959_963_984_540_054;
/// Elo points for each unit of log-odds.
const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;
