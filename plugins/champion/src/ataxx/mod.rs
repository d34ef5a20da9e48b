//! The Ataxx engine: principal-variation search over a small neural network.

mod ending;
mod engine;
pub mod features;
pub mod network;
mod ordering;
mod pace;
pub mod policy;
mod position;
mod search;
mod selectivity;
pub mod simd;
mod tuning;

use std::{sync::Arc, time::Duration};

use hotbout_api::{
    Agent, DeclaredOption, Game, Limit, Turn,
    games::ataxx::{Ataxx, Move, Rules},
};

pub use self::{
    engine::{Engine, Found},
    network::Network,
    simd::Path,
    tuning::{Knob, Tuning},
};

const MAX_MEBIBYTES: usize = 1024;

/// The agent. Its options are `think`, `hash` in MiB, and the fields of [`Tuning`].
pub struct Champion {
    think: Option<Duration>,
    mebibytes: Option<usize>,
    tuning: Tuning,
    network: Arc<Network>,
    engine: Option<Engine>,
}

impl Default for Champion {
    /// Unpacks the network now, so that the first move's time goes to its search.
    fn default() -> Champion {
        let tuning = Tuning::default();
        let network = Network::bundled();
        Champion { think: None, mebibytes: None, tuning, network, engine: None }
    }
}

/// A table for about one move's nodes. Touching a larger one's pages costs more than it saves.
fn kibibytes_for(turn: &Turn<Ataxx>) -> usize {
    const NODES_A_MILLISECOND: u64 = 3000;
    let by_time = turn.time_share().map(|time| time.as_millis() as u64 * NODES_A_MILLISECOND);
    let by_depth = turn.depth().map(|plies| 100 << plies.min(20));
    (by_time.or(turn.nodes_left()).or(by_depth).unwrap_or(0) / 128).clamp(64, 1 << 15) as usize
}

impl Agent<Ataxx> for Champion {
    fn choose(&mut self, turn: &mut Turn<Ataxx>) -> Move {
        let kibibytes = self.mebibytes.map_or_else(|| kibibytes_for(turn), |size| 1024 * size);
        let start = || Engine::new(self.network.clone(), self.tuning, kibibytes);
        let engine = self.engine.get_or_insert_with(start);
        engine.think = self.think.unwrap_or(Duration::MAX);
        let found = engine.search(turn.view(), turn.limit());
        if found.depth > 0 {
            let report = turn.report().depth(found.depth as u32).nodes(found.nodes);
            crate::score::report(found.score, report);
        }
        found.step
    }

    fn declare_options() -> Vec<DeclaredOption> {
        let mut options = vec![DeclaredOption::text("think", ""), DeclaredOption::text("hash", "")];
        for Knob { name, value, .. } in Tuning::default().knobs() {
            options.push(DeclaredOption::integer(name, (*value).into(), 0..=Tuning::MOST.into()));
        }
        options
    }

    fn set_option(&mut self, key: &str, value: &str) -> Result<(), String> {
        match key {
            "think" => self.think = Some(crate::parse_think(value)?),
            "hash" => {
                let size = value.parse().ok().filter(|size| (1..=MAX_MEBIBYTES).contains(size));
                let wrong =
                    format!("`hash` is a number of MiB from 1 to {MAX_MEBIBYTES}, not `{value}`");
                self.mebibytes = Some(size.ok_or(wrong)?);
            }
            _ => self.tuning.set(key, value)?,
        }
        Ok(())
    }
}

/// Plays the engine against itself under a node limit, with each rule set and with gaps. Gives a
/// number that any change to its play alters, and the nodes that were searched.
pub fn signature(path: Path) -> (u32, u64) {
    let mut signature = 0u32;
    let mut nodes = 0;
    for (rules, fen) in
        [(Rules::Uai, "x5o/7/7/7/7/7/o5x x 0 1"), (Rules::Porto, "x5o/7/2-1-2/7/2-1-2/7/o5x x 0 1")]
    {
        let mut game = Ataxx::parse(&rules, fen).expect("the position is valid");
        let mut engine = Engine::new(Network::bundled(), Tuning::default(), 1024);
        engine.path = path;
        while !game.legal_moves().is_empty() {
            let found = engine.search(&game, Limit::Nodes(10_000));
            let step = Ataxx::encode_move(found.step).0;
            signature =
                signature.wrapping_mul(31).wrapping_add(step).wrapping_add_signed(found.score);
            nodes += found.nodes;
            game.play(found.step);
        }
    }
    (signature, nodes)
}
