//! The heuristics that `--heuristic` names, and their maximum.

use anyhow::{Context, Result};
use hotbout_puzzles::rush_hour::{Board, Bundled, Heuristic};

pub struct Estimates {
    bundled: Vec<Bundled>,
    prepared: Vec<Heuristic>,
}

impl Estimates {
    pub fn resolve(names: &[String]) -> Result<Estimates> {
        let find = |name: &String| Bundled::named(name).context("there is no such heuristic");
        Ok(Estimates { bundled: names.iter().map(find).collect::<Result<_>>()?, prepared: vec![] })
    }

    pub fn begin(&mut self, start: &Board) {
        self.prepared = self.bundled.iter().map(|bundled| bundled.prepare(start)).collect();
    }

    pub fn of(&mut self, board: &Board) -> u32 {
        self.prepared.iter().map(|heuristic| heuristic(board)).max().unwrap_or(0)
    }
}
