//! What people and scripts read of an arena: each view is JSON, and also displays as text.

mod game;
mod standings;
mod status;
pub mod table;

pub use game::GameView;
pub use standings::{Forfeits, Results, Row, Standings, Table};
pub use status::{AgentStatus, Status};
