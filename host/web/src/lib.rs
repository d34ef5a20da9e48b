//! The browser interface: pages that follow an arena, routes for scripts, and static exports.
//!
//! The server has one thread of its own, reads the store beside the daemon, and never makes the
//! daemon wait. The pages in `assets/` draw plain shapes, and know no game. This crate depends on
//! the arena and what is below it.
#![forbid(unsafe_code)]

mod access;
mod assets;
mod cache;
pub mod export;
mod guard;
mod identify;
mod metrics;
mod open_games;
mod pages;
mod play;
mod refresher;
mod refusal;
mod routes;
mod server;
mod site;
mod skins;
mod streams;
mod tokens;
mod upload;

pub use refusal::HttpError;
pub use server::{Listen, Server};
pub use tokens::{Holder, Tokens};
