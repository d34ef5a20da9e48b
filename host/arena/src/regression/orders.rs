//! The games that a command's test has yet to order.

use std::collections::VecDeque;

use hotbout_referee::Order;

use super::{Evidence, Pairing};

/// Gives a test's missing games, one by one.
#[derive(Default)]
pub struct TestOrders {
    next_pair: u32,
    unsent: VecDeque<Order>,
}

impl TestOrders {
    /// The next game; none while it must wait for results, and once all are ordered.
    pub fn next(&mut self, pairing: &Pairing, evidence: &Evidence) -> Option<Order> {
        while self.unsent.is_empty() {
            let pair = self.next_pair.max(evidence.next_pair());
            let is_capped = pair >= evidence.summary().rules.max_games / 2;
            if is_capped || evidence.must_wait_for(pairing, pair) {
                return None;
            }
            self.unsent = evidence.missing_games(pairing, pair).into();
            self.next_pair = pair + 1;
        }
        self.unsent.pop_front()
    }
}
