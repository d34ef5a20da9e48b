//! One game between players: an [`Order`] goes in, and a [`Record`] comes out.
//!
//! The referee knows no game, protocol or database. This crate depends on the rules alone.
#![forbid(unsafe_code)]

mod adjudication;
mod adjudicator;
mod build_id;
mod clock;
mod effort;
mod fault;
mod fingerprint;
mod order;
mod player;
mod record;
mod referee;
mod replay;
mod report;
mod score_sheet;
pub mod seed;
mod turn;

pub use adjudication::{Adjudication, DrawRule, ResignRule};
pub use adjudicator::Agreement;
pub use build_id::BuildId;
pub use clock::{Allowance, Clock, Clocks};
pub use effort::Effort;
pub use fault::{Fault, FaultKind, HostError, PlayerError};
pub use fingerprint::Fingerprint;
pub use order::{Identity, Order, OrderedSeat, SeatTerms, Series, Terms};
pub use player::{Answer, History, Player, Seating, View};
pub use record::{ADJUDICATED, Forfeit, Record, limit_flag};
pub use referee::{Ply, Ruling, play};
pub use replay::ReplayError;
pub use report::{ReportedMove, SearchReport};
pub use score_sheet::{ScoreSheet, ScoreSheetError};
pub use turn::take_turn;
