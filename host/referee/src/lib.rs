//! One game between players: an [`Order`] goes in, and a [`Record`] comes out.
//!
//! The referee knows no game, protocol or database. This crate depends on the rules alone.
#![forbid(unsafe_code)]

mod build_id;
mod clock;
mod fault;
mod fingerprint;
mod order;
mod player;
mod record;
mod referee;
mod replay;
pub mod seed;

pub use build_id::BuildId;
pub use clock::{Allowance, Clock};
pub use fault::{Fault, FaultKind, HostError, Trouble};
pub use fingerprint::Fingerprint;
pub use order::{Identity, Order, Series, Terms};
pub use player::{Answer, Player, Seating, View};
pub use record::{Forfeit, Record};
pub use referee::{Ply, play};
pub use replay::ReplayError;
