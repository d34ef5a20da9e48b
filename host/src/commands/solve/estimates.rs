//! The heuristics that `--heuristic` names, and their maximum.

use anyhow::{Result, anyhow, bail, ensure};
use hotbout_players::Estimator;
use hotbout_puzzles::rush_hour::{Board, BundledHeuristic, Heuristic, Placement};
use hotbout_referee::PlayerError;
use hotbout_rules::{
    puzzles::Puzzle,
    text::{escape, escape_lines, quote, suggest},
};
use hotbout_search::path::{DEAD_END, StateMap};

use crate::cli::{AgentHost, Global};

/// The most answers that are kept for states that a search may never reach.
const MOST_FETCHED: usize = 1 << 17;

pub struct Estimates {
    bundled: Vec<BundledHeuristic>,
    prepared: Vec<Heuristic>,
    /// The heuristics that run in processes of their own, by the names given.
    outside: Vec<(String, Estimator)>,
    /// Their maximum, for states that were asked about ahead of need.
    fetched: StateMap<Placement, u32>,
    failure: Option<anyhow::Error>,
    /// Declared last, as it holds the files that those processes run.
    host: Option<AgentHost>,
}

impl Estimates {
    /// Each name is a bundled heuristic, one in the arena, or a path.
    pub fn resolve(names: &[String], global: &Global) -> Result<Estimates> {
        let mut all = Estimates {
            bundled: names.iter().filter_map(|name| BundledHeuristic::named(name)).collect(),
            prepared: Vec::new(),
            outside: Vec::new(),
            fetched: StateMap::default(),
            failure: None,
            host: None,
        };
        for name in names.iter().filter(|name| BundledHeuristic::named(name).is_none()) {
            let host = match &mut all.host {
                Some(host) => host,
                none => none.insert(global.agent_host()?),
            };
            all.outside.push((name.clone(), start(name, host)?));
        }
        Ok(all)
    }

    /// Gets ready for the states of one puzzle.
    pub fn begin(&mut self, start: &Board) {
        self.prepared = self.bundled.iter().map(|bundled| bundled.prepare(start)).collect();
        self.fetched.clear();
    }

    /// The estimate for each of some states.
    pub fn of_all(&mut self, boards: &[Board]) -> Result<Vec<u32>> {
        let mut most: Vec<u32> = boards.iter().map(|board| self.of_bundled(board)).collect();
        for (name, estimator) in &mut self.outside {
            let estimates = estimator.estimate(boards).map_err(|failure| blame(name, failure))?;
            // Only a search can prove a dead end: a wrong claim must not hide a solution.
            let estimates = estimates.into_iter().map(|estimate| estimate.min(DEAD_END - 1));
            most.iter_mut().zip(estimates).for_each(|(most, own)| *most = own.max(*most));
        }
        Ok(most)
    }

    /// The estimate for one state. After a failure every state is a dead end, which ends the
    /// search at once, so call [`Estimates::check`] before believing it.
    pub fn of(&mut self, board: &Board) -> u32 {
        if self.outside.is_empty() {
            return self.of_bundled(board);
        }
        if self.failure.is_none() && !self.fetched.contains_key(&board.placement()) {
            self.failure = self.fetch_around(board).err();
        }
        if self.failure.is_some() { DEAD_END } else { self.fetched[&board.placement()] }
    }

    /// Fails if a heuristic has failed, or the user has interrupted.
    pub fn check(&mut self) -> Result<()> {
        self.host.iter().try_for_each(|host| host.launcher.stop.check())?;
        self.failure.take().map_or(Ok(()), Err)
    }

    fn of_bundled(&self, board: &Board) -> u32 {
        self.prepared.iter().map(|heuristic| heuristic(board)).max().unwrap_or(0)
    }

    /// Asks about a state and, in the same exchange, the unknown ones nearest to it.
    fn fetch_around(&mut self, board: &Board) -> Result<()> {
        if self.fetched.len() > MOST_FETCHED {
            self.fetched.clear();
        }
        self.fetched.insert(board.placement(), 0);
        let mut batch = vec![board.clone()];
        for next in 0.. {
            let Some(near) = batch.get(next).cloned() else { break };
            for after in near.moves().into_iter().map(|step| near.after(step)) {
                if batch.len() < Estimator::BATCH && !self.fetched.contains_key(&after.placement())
                {
                    self.fetched.insert(after.placement(), 0);
                    batch.push(after);
                }
            }
        }
        let estimates = self.of_all(&batch)?;
        self.fetched.extend(batch.iter().map(Board::placement).zip(estimates));
        Ok(())
    }
}

fn start(name: &str, host: &AgentHost) -> Result<Estimator> {
    let agent = match host.agent(name) {
        Err(error) if matches!(error.downcast_ref(), Some(hotbout_arena::Error::Usage(_))) => {
            let bundled: Vec<&str> =
                BundledHeuristic::ALL.iter().map(|bundled| bundled.name()).collect();
            bail!("there is no heuristic or file {}; {}", quote(name), suggest(name, &bundled));
        }
        agent => agent?,
    };
    ensure!(
        agent.build.recipe.heuristics.iter().any(|puzzle| puzzle == Board::NAME),
        "{} is no heuristic: use export_heuristic!, or set heuristic = \"rush-hour\" in agent.toml",
        quote(name)
    );
    Estimator::start(agent.build, Board::NAME, &host.launcher)
        .map_err(|failure| blame(name, failure))
}

fn blame(name: &str, failure: PlayerError) -> anyhow::Error {
    match failure {
        PlayerError::Host(error) => error.into(),
        PlayerError::Agent(fault) => anyhow!("{}: {}", escape(name), escape_lines(&fault.detail)),
    }
}
