//! Tuning an agent's options by its games against itself.
//!
//! [`parameters`] says what to tune. A [`Tuner`] orders the games and follows their results, and a
//! [`TuningFile`] keeps those, so that a run can go on after any stop.

mod file;
pub mod parameters;
mod run;
mod tuner;

pub use self::{
    file::TuningFile,
    run::{TunedParameter, TuningRun, TuningView},
    tuner::Tuner,
};
