//! A bundled agent at a dropped game.
//!
//! A game in Rust carries these agents, compiled for its own types. For any other they run here, on
//! the game's thread: they are the host's own code, and the rules that they search are confined.

use std::{collections::BTreeMap, time::Duration};

use hotbout_os::clock::thread_cpu_time;
use hotbout_referee::{
    Allowance, Answer, FaultKind, HostError, PlayerError, SearchReport, Seating, View,
};
use hotbout_rules::{DeepestSearch, Dropped, MoveCode, PositionTurn, Rng, text::Cause};

use crate::Build;

/// A bundled agent's way with rules that run in another program.
#[derive(Clone, Copy, Debug)]
pub struct GeneralAgent {
    /// Picks a move.
    pub choose: fn(&mut PositionTurn) -> MoveCode,
    /// Says what is wrong with an option's key or value.
    pub check_option: fn(&str, &str) -> Result<(), String>,
    /// Whether it needs to look ahead.
    pub searches: bool,
}

impl GeneralAgent {
    /// Whether a bundled agent can play a dropped game, or why not.
    pub fn plays(agent: Option<GeneralAgent>, game: &Dropped) -> Result<(), Cause> {
        match agent {
            None => Err("it plays only built-in games".into()),
            Some(agent) if agent.searches && !game.is_searchable => {
                Err("it looks ahead, and the game has secrets but no `sample` to deal them".into())
            }
            Some(_) => Ok(()),
        }
    }
}

/// The part of a game's library that stands in for a bundled agent.
pub(crate) fn carried_by(library: &std::path::Path, agent: &Build) -> Result<Build, HostError> {
    let mut build = Build::open(agent.id, library)?;
    let part = agent.recipe.bundled.clone().unwrap_or_default();
    build.recipe.options.clone_from(&agent.recipe.options);
    build.recipe.options.insert(hotbout_abi::messages::PART.into(), part);
    Ok(build)
}

/// One seat of one game.
pub(crate) struct GeneralSeat {
    agent: GeneralAgent,
    options: BTreeMap<String, String>,
    rng: Rng,
}

impl GeneralSeat {
    pub fn new(
        agent: GeneralAgent,
        build: &Build,
        seating: &Seating,
    ) -> Result<GeneralSeat, PlayerError> {
        let mut options = build.recipe.options.clone();
        options.extend(seating.options.clone());
        for (key, value) in &options {
            (agent.check_option)(key, value).map_err(|cause| FaultKind::Crash.because(cause))?;
        }
        Ok(GeneralSeat { agent, options, rng: Rng::new(seating.seed) })
    }

    pub fn act(&mut self, view: &View, allowance: &Allowance) -> Answer {
        if self.agent.searches {
            // The seat's own rules start, and catch up with the game, off the clock.
            view.imagine(&mut Rng::new(0));
        }
        let clock = work_clock(view);
        let mut turn = PositionTurn {
            seat: view.seat(),
            moves: view.legal_moves(),
            imagine: &|rng| view.imagine(rng),
            rng: &mut self.rng,
            limit: allowance.limit,
            cap: allowance.cap,
            spent: &clock,
            options: &self.options,
            deepest: None,
        };
        let step = (self.agent.choose)(&mut turn);
        let report = turn.deepest.map(|DeepestSearch { depth, nodes, score, mate }| SearchReport {
            score: mate.is_none().then_some(score),
            mate,
            depth: Some(depth),
            nodes: Some(nodes),
            line: Vec::new(),
        });
        Answer { step, cpu: clock(), report: report.map(Box::new) }
    }
}

/// Gives the CPU time that this thread, and the rules that it imagines with, have used since now.
pub fn work_clock(view: &View) -> impl Fn() -> Duration {
    let now = || thread_cpu_time() + view.imagining_time();
    let started = now();
    move || now().saturating_sub(started)
}
