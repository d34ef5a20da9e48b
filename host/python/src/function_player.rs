//! A seat that is played by a function in the caller's own process.

use std::cell::RefCell;

use hotbout_players::{TurnLimit, can_look_ahead, read_report, work_clock};
use hotbout_referee::{Allowance, Answer, HostError, Player, PlayerError, Seating, View, seed};
use hotbout_rules::Rng;
use pyo3::prelude::*;

use crate::{game::Game, state::State};

/// The referee's side of a `FunctionSeat` of `_matches.py`.
pub struct FunctionPlayer<'a> {
    seat: Py<PyAny>,
    game: &'a Py<Game>,
    /// Deals the secrets of the states that the function gets.
    dealer: Rng,
    /// Where an exception waits while the game is called off.
    raised: &'a RefCell<Option<PyErr>>,
}

impl<'a> FunctionPlayer<'a> {
    pub fn new(
        seat: Py<PyAny>,
        game: &'a Py<Game>,
        raised: &'a RefCell<Option<PyErr>>,
    ) -> FunctionPlayer<'a> {
        FunctionPlayer { seat, game, dealer: Rng::new(0), raised }
    }

    fn call<T>(&self, call: impl FnOnce(&Bound<PyAny>) -> PyResult<T>) -> Result<T, HostError> {
        Python::attach(|py| call(self.seat.bind(py))).map_err(|error| {
            self.raised.replace(Some(error));
            HostError::Stopped
        })
    }
}

impl Player for FunctionPlayer<'_> {
    fn begin(&mut self, seating: &Seating) -> Result<(), PlayerError> {
        self.dealer = Rng::new(seed::derive(seating.seed, "deal", 0));
        let given = (seating.seat.0, seating.seed, can_look_ahead(&seating.game));
        Ok(self.call(|seat| seat.call_method1("begin", given).map(drop))?)
    }

    fn act(&mut self, view: &View, allowance: &Allowance) -> Result<Answer, PlayerError> {
        let moves: Vec<String> =
            view.legal_moves().into_iter().map(|step| view.move_text(step)).collect();
        let position = view.imagine(&mut self.dealer);
        let TurnLimit { time_left, budget, nodes, depth } = allowance.limit.into();
        let clock = work_clock(view);
        let (reply, report): (String, String) = self.call(|seat| {
            let game = self.game.clone_ref(seat.py());
            let state = position.map(|position| State::new(game, position)).transpose()?;
            let turn = (moves, view.text(), (time_left, budget, nodes, depth), state);
            seat.call_method1("act", turn)?.extract()
        })?;
        let cpu = clock();
        Ok(Answer {
            step: view.parse_move(&reply)?,
            cpu,
            report: read_report(&report).map(Box::new),
        })
    }
}
