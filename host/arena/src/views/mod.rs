//! What people and scripts read of an arena: each view is JSON, and also displays as text.

mod breakdown;
mod counter;
mod history;
mod ranking;
mod standings;
mod status;
mod test;
pub(crate) mod workers;

pub use breakdown::{Breakdown, Encounter};
pub use counter::GameCounter;
pub use history::{BuildHistory, PastBuild};
pub use ranking::{AssessmentText, Ranked, Ranking};
pub use standings::{Achievement, Row, Standings, StandingsTable};
pub use status::{AgentStatus, Status};
pub use test::TestView;
