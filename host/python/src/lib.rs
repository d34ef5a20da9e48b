//! `hotbout._native`: games, states and matches for Python.
//!
//! The rest of the package, with the type stubs of this part, is in `plugin-api/python`. This crate
//! knows no one game, and stores nothing.

mod function_player;
mod game;
mod matches;
mod state;

use std::fmt::Display;

use pyo3::{
    exceptions::{PyRuntimeError, PyValueError},
    prelude::*,
};

/// The error for what the caller has asked for.
fn bad_value(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// The error for a failure of the rules or of the machine.
fn failure(cause: impl Display) -> PyErr {
    PyRuntimeError::new_err(cause.to_string())
}

#[pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        game::{Game, built_in, game_names, open_game},
        matches::play_match,
        state::State,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Ends the processes of dropped games, and removes their copies.
    #[pyfunction]
    fn close() {
        hotbout_games::close();
    }

    /// Leaves those processes to the parent, after a fork.
    #[pyfunction]
    fn forget_processes() {
        hotbout_games::forget_workers();
    }
}
