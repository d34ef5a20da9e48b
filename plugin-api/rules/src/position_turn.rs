//! A turn at a game that the agent knows only as a [`Position`].

use std::{collections::BTreeMap, time::Duration};

use crate::{Limit, MoveCode, Position, Rng, Seat};

/// What a bundled agent is given at a game whose rules run in another program.
pub struct PositionTurn<'a> {
    /// The seat that moves.
    pub seat: Seat,
    /// Its legal moves.
    pub moves: Vec<MoveCode>,
    /// Deals a state that fits the seat's view, as [`Position::imagine`] does.
    pub imagine: &'a dyn Fn(&mut Rng) -> Option<Box<dyn Position>>,
    /// The seat's random source.
    pub rng: &'a mut Rng,
    /// What is left of the limit.
    pub limit: Limit,
    /// The time after which the seat forfeits, even under a node limit.
    pub cap: Duration,
    /// The CPU time that the turn has taken so far, that of the rules included.
    pub spent: &'a dyn Fn() -> Duration,
    /// Settings for the agent.
    pub options: &'a BTreeMap<String, String>,
    /// What the agent has to say of its search, once it has chosen.
    pub deepest: Option<DeepestSearch>,
}

/// The last depth that a search has finished.
#[derive(Clone, Copy, Debug)]
pub struct DeepestSearch {
    /// Its plies.
    pub depth: u32,
    /// The nodes of all depths.
    pub nodes: u64,
    /// The evaluation that it leads to.
    pub score: i32,
    /// The moves to a forced win, or below 0 to a forced loss.
    pub mate: Option<i32>,
}
