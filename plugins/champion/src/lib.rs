//! `champion`, the strongest bundled agent: an engine of its own for Ataxx and for tic-tac-toe,
//! playouts for Tsuro and Settlers, and alpha-beta for the rest. This crate depends on the plugin
//! API alone, and exports no symbol.

pub mod ataxx;
mod general;
mod race;
pub mod score;
mod settlers;
mod table;
pub mod tictactoe;
mod tsuro;

use std::time::Duration;

use hotbout_api::{
    DeclaredOption,
    abi::TableRef,
    agent_table,
    games::{
        ataxx::Ataxx, hoppers::Hoppers, nim::Nim, settlers::Settlers, tictactoe::TicTacToe,
        tsuro::Tsuro,
    },
};

/// The table of `champion`.
pub fn table() -> TableRef {
    agent_table!(
        ataxx::Champion: Ataxx;
        tictactoe::Champion: TicTacToe;
        general::Deepener: Nim, Hoppers;
        race::Racer<settlers::Thrift>: Settlers;
        race::Racer<tsuro::Caution>: Tsuro;
    )
}

/// The most time for one move, in the games where that is the only option.
struct Think(Duration);

impl Default for Think {
    /// This leaves room within a second to start the program and print the move.
    fn default() -> Think {
        Think(Duration::from_millis(900))
    }
}

impl Think {
    fn declaration() -> Vec<DeclaredOption> {
        vec![DeclaredOption::text("think", "900ms")]
    }

    fn set(&mut self, game: &str, key: &str, value: &str) -> Result<(), String> {
        if key != "think" {
            return Err(format!("champion has no option `{key}` in {game}, only `think`"));
        }
        self.0 = parse_think(value)?;
        Ok(())
    }
}

fn parse_think(value: &str) -> Result<Duration, String> {
    hotbout_api::parse_duration(value).map_err(|error| format!("`think`: {error}"))
}
