//! A student's tools: a first project, a dry run, exercises, and the obfuscator.
//!
//! This crate knows no course: whoever runs a [`Checkup`] says what qualifies.
#![forbid(unsafe_code)]

mod checkup;
mod exercise;
pub mod obfuscate;
pub mod scaffold;
mod swipl;

pub use checkup::{Award, Checkup, Findings, Qualification};
pub use exercise::{Exercise, Judgement};
