//! How deep and how fast an agent searches, over many moves.

use std::{fmt, ops::AddAssign};

use hotbout_rules::Seat;
use serde::{Deserialize, Serialize};

use crate::Record;

/// The sums of what an agent has reported. It displays as the averages, or as nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "EffortFigures", into = "EffortFigures")]
pub struct Effort {
    moves: u64,
    plies: u64,
    nodes: u64,
    cpu_us: u64,
}

/// An effort as it is stored and printed.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct EffortFigures {
    depth: Option<f64>,
    nps: Option<u64>,
    /// The moves that came with a depth, and the sum of those depths.
    moves: u64,
    plies: u64,
    /// The sum of the nodes, and the time of the moves that came with any.
    nodes: u64,
    cpu_us: u64,
}

impl Effort {
    /// The effort of the seats that `is_own` picks, in one game.
    pub fn of(record: &Record, is_own: impl Fn(Seat) -> bool) -> Effort {
        let mut effort = Effort::default();
        for reported in record.reports.iter().filter(|reported| is_own(reported.seat)) {
            let search = &reported.search;
            // Engines run up to their greatest depth once they see the end, which says nothing.
            if let Some(depth) = search.depth.filter(|_| search.mate.is_none()) {
                effort.moves += 1;
                effort.plies += u64::from(depth);
            }
            if let Some(nodes) = search.nodes {
                effort.nodes = effort.nodes.saturating_add(nodes);
                effort.cpu_us = effort.cpu_us.saturating_add(record.times[reported.ply]);
            }
        }
        effort
    }

    /// The average depth, of the moves that saw no forced end.
    pub fn depth(&self) -> Option<f64> {
        (self.moves > 0).then(|| self.plies as f64 / self.moves as f64)
    }

    /// The nodes for each second of CPU time.
    pub fn nodes_a_second(&self) -> Option<u64> {
        (self.cpu_us > 0).then(|| (self.nodes as f64 * 1e6 / self.cpu_us as f64) as u64)
    }

    /// Whether there is no figure to show.
    pub fn is_empty(&self) -> bool {
        self.moves == 0 && self.cpu_us == 0
    }
}

impl AddAssign for Effort {
    fn add_assign(&mut self, more: Effort) {
        self.moves += more.moves;
        self.plies += more.plies;
        self.nodes = self.nodes.saturating_add(more.nodes);
        self.cpu_us = self.cpu_us.saturating_add(more.cpu_us);
    }
}

impl fmt::Display for Effort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let depth = self.depth().map(|depth| format!("depth {depth:.2}"));
        let speed = self.nodes_a_second().map(|speed| match speed {
            1_000_000.. => format!("{:.2}M nodes/s", speed as f64 / 1e6),
            1000.. => format!("{:.1}k nodes/s", speed as f64 / 1e3),
            _ => format!("{speed} nodes/s"),
        });
        f.write_str(&hotbout_rules::text::join(depth.into_iter().chain(speed), ", "))
    }
}

impl From<Effort> for EffortFigures {
    fn from(effort: Effort) -> EffortFigures {
        let Effort { moves, plies, nodes, cpu_us } = effort;
        let depth = effort.depth();
        EffortFigures { depth, nps: effort.nodes_a_second(), moves, plies, nodes, cpu_us }
    }
}

impl From<EffortFigures> for Effort {
    fn from(EffortFigures { moves, plies, nodes, cpu_us, .. }: EffortFigures) -> Effort {
        Effort { moves, plies, nodes, cpu_us }
    }
}
