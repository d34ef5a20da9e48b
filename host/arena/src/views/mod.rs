//! What people and scripts read of an arena: each view is JSON, and also displays as text.

mod breakdown;
mod game;
mod history;
mod ranking;
mod replay;
mod standings;
mod status;
pub mod table;
mod test;
mod workers;

pub use breakdown::{Breakdown, Encounter};
pub use game::GameView;
pub use history::{History, PastBuild};
pub use ranking::{Findings, Ranked, Ranking};
pub use replay::trace;
pub use standings::{Forfeits, Results, Row, Standings, Table};
pub use status::{AgentStatus, Status};
pub use test::TestView;
pub use workers::WorkerStatus;
