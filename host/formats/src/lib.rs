//! Games and results as text: logs, PGN, opening books, traces and tables.
//!
//! This crate reads and writes. It plays nothing, and knows no arena.
#![forbid(unsafe_code)]

pub mod book;
mod game_view;
pub mod logs;
pub mod named;
pub mod table;
mod trace;
pub mod training;

pub use game_view::GameView;
pub use trace::trace;
