//! The host's side of a heuristic, which is a plugin or a program that speaks `json`.

use std::{sync::Arc, time::Duration};

use hotbout_abi::messages::{Open, Reply, Request};
use hotbout_referee::{FaultKind, PlayerError};
use hotbout_rules::text::quote;
use hotbout_sandbox::{Heard, Launcher, Process};
use serde_json::{Value, json};

use crate::{
    build::Build,
    frame,
    protocols::{
        Protocol,
        plugin::{decode, exchange, receive},
    },
};

/// A running heuristic. It must stay on one thread, and is of no use after a fault.
pub struct Estimator {
    build: Arc<Build>,
    puzzle: &'static str,
    process: Process,
    /// The time that a program may take to read its first request; none once it has.
    startup_time: Option<Duration>,
}

impl Estimator {
    /// The most states in one exchange.
    pub const BATCH: usize = 250;
    /// The CPU time for one exchange.
    pub const BATCH_TIME: Duration = Duration::from_secs(2);

    /// Starts a build as a heuristic for a puzzle, confined as any agent is.
    pub fn start(
        build: Arc<Build>,
        puzzle: &'static str,
        launcher: &Launcher,
    ) -> Result<Estimator, PlayerError> {
        let mut process = build.start(&build.new_scratch(launcher)?, launcher)?;
        let greet = |process: &mut Process| match build.recipe.protocol {
            Protocol::Plugin => {
                receive(process)?;
                let options = build.recipe.options.clone();
                let open = Open { game: puzzle.into(), options, ..Open::default() };
                exchange(process, frame::OPEN, &open, &mut Vec::new()).map(drop)
            }
            _ => process.await_quiet(),
        };
        let greeted = process.timed(launcher.startup_time, greet);
        let greeted = greeted.map_err(|failure| build.recipe.while_starting(failure));
        let mut estimator =
            Estimator { build, puzzle, process, startup_time: Some(launcher.startup_time) };
        greeted.map_err(|failure| estimator.explain(failure))?;
        Ok(estimator)
    }

    /// An estimate for each of some states, which are in the puzzle's notation.
    pub fn estimate(&mut self, states: &[impl ToString]) -> Result<Vec<u32>, PlayerError> {
        let mut estimates = Vec::with_capacity(states.len());
        for batch in states.chunks(Estimator::BATCH) {
            let batch: Vec<String> = batch.iter().map(ToString::to_string).collect();
            estimates.extend(self.ask(&batch).map_err(|failure| self.explain(failure))?);
        }
        Ok(estimates)
    }

    fn ask(&mut self, states: &[String]) -> Result<Vec<u32>, PlayerError> {
        let recipe = &self.build.recipe;
        let puzzle = self.puzzle;
        let line = || {
            format!("{}\n", json!({"puzzle": puzzle, "options": recipe.options, "states": states}))
        };
        let startup_time = self.startup_time.take().filter(|_| recipe.protocol != Protocol::Plugin);
        if let Some(time) = startup_time {
            let sent = self.process.send_first(line().as_bytes(), time);
            sent.map_err(|failure| recipe.while_starting(failure))?;
        }
        let ask = |process: &mut Process| match recipe.protocol {
            Protocol::Plugin => {
                let lines = states.join("\n");
                let request = Request { states: Some(&lines), ..Request::default() };
                let reply = exchange(process, frame::CALL, &request, &mut Vec::new())?;
                Ok(decode::<Reply>(reply)?.estimates)
            }
            _ => {
                if startup_time.is_none() {
                    process.discard_leftovers();
                    process.send(line().as_bytes())?;
                }
                process.listen(hear_estimates)
            }
        };
        let (estimates, _) = self.process.timed(Estimator::BATCH_TIME, ask)?;
        let given = estimates.len();
        let asked = states.len();
        if given != asked {
            let cause = format!("it gave {given} estimates for {asked} states");
            return Err(FaultKind::Protocol.because(cause));
        }
        Ok(estimates)
    }

    /// Adds the last lines that the heuristic printed to a fault.
    fn explain(&mut self, failure: PlayerError) -> PlayerError {
        let PlayerError::Agent(fault) = failure else { return failure };
        let log = self.process.take_log();
        let mut lines: Vec<&str> =
            log.trim().lines().rev().take(8).chain([&*fault.detail]).collect();
        lines.reverse();
        fault.kind.because(
            self.build.without_paths(lines.join("\n")) + &self.build.recipe.warnings_note(),
        )
    }
}

fn hear_estimates(line: &str) -> Result<Heard<Vec<u32>>, PlayerError> {
    let reply = serde_json::from_str::<Value>(line).unwrap_or_default();
    let Some(estimates) = reply.get("estimates") else { return Ok(Heard::Stray) };
    // Moves are whole, so rounding up keeps an admissible estimate admissible.
    let whole = |value: &Value| value.as_f64().filter(|&n| n >= 0.0).map(|n| n.ceil() as u32);
    let estimates = estimates.as_array().and_then(|list| list.iter().map(whole).collect());
    estimates.map(Heard::Answer).ok_or_else(|| {
        FaultKind::Protocol
            .because(format!("its reply {} is no list of numbers from 0 up", quote(line)))
    })
}
