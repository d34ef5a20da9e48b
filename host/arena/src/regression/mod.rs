//! Sequential tests of a new build against an old one.
//!
//! A [`Pairing`] says what to play, [`Evidence`] weighs the games as they come back, and a
//! [`Summary`] is what people read. `hotbout test` and the daemon share all three.

mod evidence;
mod pairing;
mod settings;
mod summary;

pub use self::{
    evidence::Evidence,
    pairing::Pairing,
    settings::TestSettings,
    summary::{Reason, Rules, Sides, Summary, Verdict},
};
