//! The flags that set the terms of games between agents: a limit for each, and adjudication.

use std::{
    num::{NonZeroU8, NonZeroU32},
    time::Duration,
};

use anyhow::{Result, ensure};
use clap::{ArgMatches, Args, Command, FromArgMatches, builder::TypedValueParser, value_parser};
use hotbout_players::Named;
use hotbout_referee::{Adjudication, DrawRule, ResignRule, Terms, limit_flag};
use hotbout_rules::{Limit, format_duration, parse_duration, text::quote};

// The flags as clap reads them, which loses the order among limits of different kinds.
#[derive(Args, Clone)]
struct UnorderedFlags {
    /// CPU time for the game, plus an increment for each move, such as 10s+0.1s
    #[arg(long, value_parser = Limit::parse_clock, value_name = "TIME+INC")]
    clock: Vec<Limit>,
    /// CPU time for each move, such as 50ms
    #[arg(long, value_parser = Limit::parse_move_time, value_name = "TIME")]
    move_time: Vec<Limit>,
    /// Search nodes for each move, which makes play repeatable. Give one limit of any kind for all
    /// agents, or one for each in their order
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..).map(Limit::Nodes))]
    nodes: Vec<Limit>,
    /// Plies to search for each move, which makes play repeatable
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..256).map(Limit::Depth))]
    depth: Vec<Limit>,
    /// How far an agent may overrun its time [default: 25ms]
    #[arg(long, value_parser = parse_duration, value_name = "TIME")]
    margin: Option<Duration>,
    /// Charge the time that passes, and not CPU time
    #[arg(long)]
    wall_clock: bool,
    /// The most cores for an engine [default: one for each of its Threads]
    #[arg(long, value_name = "N")]
    cores: Option<NonZeroU8>,
    /// End a game once both agents have put one of them SCORE ahead for MOVES in a row
    #[arg(long, value_name = "SCORE,MOVES")]
    resign: Option<ResignRule>,
    /// Draw a game once both have scored it within SCORE of 0 for MOVES in a row, from move AFTER
    #[arg(long, value_name = "SCORE,MOVES,AFTER")]
    draw: Option<DrawRule>,
    /// End a game after N moves by each: by the score so far if the game has one, or else drawn
    #[arg(long, value_name = "N")]
    max_moves: Option<NonZeroU32>,
}

#[derive(Clone)]
pub struct TermsFlags {
    /// In the order given.
    limits: Vec<Limit>,
    margin: Option<Duration>,
    wall_clock: bool,
    cores: Option<NonZeroU8>,
    adjudication: Adjudication,
}

impl TermsFlags {
    /// What clap calls these flags, and then some others.
    pub fn ids_and(others: &[&'static str]) -> Vec<&'static str> {
        let limits = ["clock", "move_time", "nodes", "depth", "margin", "wall_clock", "cores"];
        [&limits[..], &["resign", "draw", "max_moves"], others].concat()
    }

    /// `usual`, with whatever the flags change. Where there are odds, each agent gets its limit.
    pub fn apply(&self, usual: Terms, agents: &mut [Named]) -> Result<Terms> {
        if self.limits.len() > 1 {
            let [limits, count] = [self.limits.len(), agents.len()];
            ensure!(
                limits == count,
                "give one limit, or one for each agent: not {limits} for {count}"
            );
            give_odds(agents, &self.limits);
        }
        Ok(Terms {
            limit: self.limits.first().copied().unwrap_or(usual.limit),
            margin: self.margin.unwrap_or(usual.margin),
            adjudication: self.adjudication.or(usual.adjudication),
            wall_clock: self.wall_clock || usual.wall_clock,
            cores: self.cores_for(agents),
            ..usual
        })
    }

    /// The cores of the engine that gets most.
    fn cores_for(&self, agents: &[Named]) -> u8 {
        let machine = u8::try_from(hotbout_os::cores::count()).unwrap_or(u8::MAX);
        let wanted = agents.iter().map(Named::threads).max().unwrap_or(1);
        if self.cores.is_some_and(|given| given.get() > wanted) {
            tracing::warn!("--cores is only a cap: an engine gets a core for each of its Threads");
        }
        let allowed = self.cores.map_or(wanted, |given| given.get().min(wanted));
        for agent in agents.iter().filter(|agent| agent.threads().min(allowed) > machine) {
            let name = quote(&agent.name);
            tracing::warn!("{name} has more threads than the {machine} cores here, so they share");
        }
        allowed
    }

    /// The flags as they could be typed, each after a space.
    pub fn to_words(&self) -> String {
        let mut words: Vec<String> = self.limits.iter().copied().map(limit_flag).collect();
        words.extend(self.margin.map(|margin| format!("--margin {}", format_duration(margin))));
        words.extend(self.wall_clock.then(|| "--wall-clock".into()));
        words.extend(self.cores.map(|cores| format!("--cores {cores}")));
        words.extend((!self.adjudication.is_off()).then(|| self.adjudication.to_string()));
        words.iter().map(|word| format!(" {word}")).collect()
    }
}

/// Agents of one name are told apart by their limits.
fn give_odds(agents: &mut [Named], limits: &[Limit]) {
    let names: Vec<String> = agents.iter().map(|agent| agent.name.clone()).collect();
    for (agent, &limit) in agents.iter_mut().zip(limits) {
        agent.terms.limit = Some(limit);
        if names.iter().filter(|name| **name == agent.name).count() > 1 {
            agent.name += &format!(" ({limit})");
        }
    }
}

impl FromArgMatches for TermsFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<TermsFlags, clap::Error> {
        let flags = UnorderedFlags::from_arg_matches(matches)?;
        let UnorderedFlags { margin, wall_clock, cores, resign, draw, max_moves, .. } = flags;
        let UnorderedFlags { clock, move_time, nodes, depth, .. } = flags;
        let kinds =
            [("clock", clock), ("move_time", move_time), ("nodes", nodes), ("depth", depth)];
        let mut placed = Vec::new();
        for (flag, limits) in kinds {
            placed.extend(matches.indices_of(flag).into_iter().flatten().zip(limits));
        }
        placed.sort_by_key(|&(place, _)| place);
        let limits = placed.into_iter().map(|(_, limit)| limit).collect();
        let adjudication = Adjudication { resign, draw, max_moves };
        Ok(TermsFlags { limits, margin, wall_clock, cores, adjudication })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = TermsFlags::from_arg_matches(matches)?;
        Ok(())
    }
}

impl Args for TermsFlags {
    fn augment_args(command: Command) -> Command {
        UnorderedFlags::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        UnorderedFlags::augment_args_for_update(command)
    }
}
