//! Sequential tests of a new build against an old one.
//!
//! A [`Pairing`] says what to play, [`Evidence`] weighs the games as they come back, and a
//! [`Summary`] is what people read. `hotbout test` and the daemon share all three.

mod bisection;
mod calibration;
mod evidence;
mod lineage;
mod orders;
mod pairing;
mod queue;
mod repeats;
mod settings;
mod stored;
mod summary;

pub use self::{
    bisection::{Bisection, Comparison, bisect},
    calibration::{Calibration, LearnedRules, Rehearsal},
    evidence::Evidence,
    lineage::{builds_of, earlier_build},
    orders::TestOrders,
    pairing::Pairing,
    settings::TestSettings,
    summary::{Reason, Rules, Sides, Summary, Verdict},
};
pub(crate) use self::{lineage::baselines, queue::TestQueue, stored::StoredTests};

/// The purpose of the games of one of the daemon's tests, before its number.
pub const TEST_PURPOSE: &str = "test:";

/// One of the daemon's tests, as it is stored.
pub type Test = hotbout_store::StoredTest<Summary>;
