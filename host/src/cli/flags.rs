//! Flags that several subcommands share.

use std::{num::NonZeroUsize, time::Duration};

use anyhow::{Context, Result, bail};
use clap::Args;
use hotbout_referee::{HostError, Terms};
use hotbout_rules::{
    GameSpec, Limit, Position, Rng, parse_duration,
    text::{quote, suggest},
};
use hotbout_stats::{Model, Sprt};
use hotbout_store::{Agent, Store};

#[derive(Args, Clone)]
pub struct LimitFlags {
    /// CPU time for the game, plus an increment for each move, such as 10s+0.1s
    #[arg(long, group = "limit", value_parser = Limit::parse_clock, value_name = "TIME+INC")]
    clock: Option<Limit>,
    /// CPU time for each move, such as 50ms
    #[arg(long, group = "limit", value_parser = Limit::parse_move_time, value_name = "TIME")]
    move_time: Option<Limit>,
    /// Search nodes for each move, which makes play repeatable
    #[arg(long, group = "limit", value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Plies to search for each move, which makes play repeatable
    #[arg(long, group = "limit", value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    depth: Option<u8>,
    /// How far an agent may overrun its time [default: 25ms]
    #[arg(long, value_parser = parse_duration, value_name = "TIME")]
    margin: Option<Duration>,
}

impl LimitFlags {
    pub fn is_given(&self) -> bool {
        let usual = Terms::new(Limit::Nodes(0));
        self.terms(usual) != usual
    }

    /// `usual`, with whatever the flags change.
    pub fn terms(&self, usual: Terms) -> Terms {
        let limit = self.clock.or(self.move_time).or(self.nodes.map(Limit::Nodes));
        let limit = limit.or(self.depth.map(|plies| Limit::Depth(plies.into())));
        Terms {
            limit: limit.unwrap_or(usual.limit),
            margin: self.margin.unwrap_or(usual.margin),
            ..usual
        }
    }
}

#[derive(Args, Clone, Copy, Default)]
pub struct JobsFlag {
    /// How many games run at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = parse_jobs)]
    pub jobs: Option<NonZeroUsize>,
}

fn parse_jobs(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse()
        .ok()
        .filter(|jobs: &NonZeroUsize| jobs.get() <= 4096)
        .ok_or("give a number from 1 to 4096")
}

#[derive(Args, Clone, Copy)]
pub struct SprtFlags {
    /// The Elo difference that should fail, and the one that should pass [default: -10,0]
    #[arg(long, value_name = "A,B", value_parser = parse_bounds, allow_hyphen_values = true)]
    bounds: Option<[f64; 2]>,
    /// The scale of the bounds: normalized, logistic or bayesian [default: normalized]
    #[arg(long)]
    model: Option<Model>,
    /// The chance of passing at the lower bound [default: 0.05]
    #[arg(long, value_name = "P")]
    alpha: Option<f64>,
    /// The chance of failing at the upper bound [default: 0.05]
    #[arg(long, value_name = "P")]
    beta: Option<f64>,
}

impl SprtFlags {
    /// `usual`, with whatever the flags change.
    pub fn over(&self, usual: Sprt) -> Sprt {
        Sprt {
            bounds: self.bounds.unwrap_or(usual.bounds),
            model: self.model.unwrap_or(usual.model),
            alpha: self.alpha.unwrap_or(usual.alpha),
            beta: self.beta.unwrap_or(usual.beta),
        }
    }
}

fn parse_bounds(text: &str) -> Result<[f64; 2], &'static str> {
    let number = |text: &str| text.trim().replace('−', "-").parse().ok();
    let bounds = text.trim_matches(['[', ']']).split_once(',');
    let bounds = bounds.and_then(|(lower, upper)| Some([number(lower)?, number(upper)?]));
    bounds.ok_or("give two numbers, like -10,0")
}

/// The position that `--position` gives, or else the game's first.
pub fn position(game: &GameSpec, given: Option<&str>, seed: u64) -> Result<Box<dyn Position>> {
    match given {
        Some(text) => game.position(text).context("--position"),
        None => {
            let position = game.start(&mut Rng::new(seed));
            check_rules(&*position).map(|()| position)
        }
    }
}

/// Fails if a dropped game's rules have failed in this position, or in any that came of it.
pub fn check_rules(position: &dyn Position) -> Result<()> {
    Ok(position.check_rules().map_err(HostError::from)?)
}

/// The agent of this name in the arena.
pub fn stored_agent(store: &Store, name: &str) -> Result<Agent> {
    if let Some(agent) = store.agent(name)? {
        return Ok(agent);
    }
    let agents = store.agents()?;
    let names: Vec<&str> = agents.iter().map(|agent| &*agent.name).collect();
    bail!("the arena has no agent {}; {}", quote(name), suggest(name, &names))
}
