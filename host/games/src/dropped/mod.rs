//! Games whose rules run in a confined process of their own.
//!
//! A position is a plain value that any thread may use. It asks the calling thread's worker for
//! what it does not know yet, so a game's processes share one core.

mod description;
mod plugin;
mod program;
mod rules;
mod worker;

pub use description::{Description, Marks};
pub use program::{CLASS_OPTION, OPENSPIEL_SOURCE};
pub use rules::{DescribeError, LauncherSource, Rules};
pub use worker::{answering_time, end_workers, forget_workers, refereeing_time, take_prints};
