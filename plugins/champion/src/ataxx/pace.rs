//! How a clock's time is shared out among the moves.

use std::time::Duration;

use hotbout_api::{Limit, search::Budget};

use super::{Tuning, position::Position};

/// How long one move should take, in the light of the depths searched so far.
pub struct Pace {
    /// The move's plain share of a clock. Other limits cannot be saved up, so they have none.
    share: Option<Duration>,
    /// For how many depths the best move has stood.
    steady: i32,
}

/// What one depth's search showed.
pub struct Depth {
    pub is_same_move: bool,
    /// How far the score fell.
    pub fall: i32,
    /// The percentage of all nodes that went to other moves than the best.
    pub rivalry: i32,
}

impl Pace {
    /// The pace of a move that starts now, and the budget at whose end it must stop at once.
    /// That lasts no longer than `most`.
    pub fn new(root: &Position, limit: Limit, most: Duration, tuning: &Tuning) -> (Pace, Budget) {
        let free = root.empty.count_ones() as i32;
        let moves = 4 + tuning.last_moves + free * tuning.moves_per_square / 100;
        let share = limit.time_share(moves as u32).unwrap_or_default();
        let (share, budget) = match limit {
            Limit::Nodes(nodes) => (None, Budget::nodes(nodes)),
            Limit::Depth(plies) => (None, Budget::depth(plies)),
            Limit::MoveTime(_) => (None, Budget::time(share.min(most))),
            Limit::Clock { base, .. } => {
                let share = share.min(base / 4);
                (Some(share), Budget::time((share * 4).min(base / 2).min(most)))
            }
        };
        (Pace { share, steady: 0 }, budget)
    }

    /// The time after which no new depth is begun. It is longer while the choice is in doubt.
    pub fn after(&mut self, depth: Depth, tuning: &Tuning) -> Option<Duration> {
        self.steady = if depth.is_same_move { self.steady + 1 } else { 0 };
        let percent = tuning.least_time
            + tuning.change_time * (6 - self.steady).max(0) / 6
            + tuning.fall_time * depth.fall.clamp(0, 100) / 100
            + tuning.rivalry_time * depth.rivalry / 100;
        self.share.map(|share| share / 100 * percent as u32)
    }
}

#[cfg(test)]
mod tests {
    use hotbout_api::games::ataxx::Board;

    use super::*;

    #[test]
    fn doubt_earns_time_on_a_clock_alone() {
        let root = Position::of(&Board::START);
        let tuning = Tuning::default();
        let time = |limit, is_same_move, fall| {
            let (mut pace, _) = Pace::new(&root, limit, Duration::MAX, &tuning);
            pace.after(Depth { is_same_move, fall, rivalry: 50 }, &tuning)
        };
        let clock = Limit::parse_clock("2s+0.02s").unwrap();
        assert!(time(clock, true, 0) < time(clock, false, 0));
        assert!(time(clock, false, 0) < time(clock, false, 80));
        assert_eq!(time(Limit::Nodes(100), false, 80), None);
    }
}
