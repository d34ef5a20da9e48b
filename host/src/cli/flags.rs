//! Flags that several subcommands share.

use std::{num::NonZeroUsize, time::Duration};

use anyhow::{Context, Result};
use clap::Args;
use hotbout_referee::Terms;
use hotbout_rules::{GameSpec, Limit, Position, Rng, parse_duration};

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
    /// How far an agent may overrun its time [default: 25ms]
    #[arg(long, value_parser = parse_duration, value_name = "TIME")]
    margin: Option<Duration>,
}

impl LimitFlags {
    /// `usual`, with whatever the flags change.
    pub fn terms(&self, usual: Terms) -> Terms {
        let limit = self.clock.or(self.move_time).or(self.nodes.map(Limit::Nodes));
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

/// The position that `--position` gives, or else the game's first.
pub fn position(game: &GameSpec, given: Option<&str>, seed: u64) -> Result<Box<dyn Position>> {
    match given {
        Some(text) => game.position(text).context("--position"),
        None => Ok(game.start(&mut Rng::new(seed))),
    }
}
