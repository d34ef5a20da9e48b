//! From single orders to batches of whole pairs, sized by time.
//!
//! A pair is the games that give each member each seat once. It stays on one machine, so that
//! whatever is particular to the machine falls on both sides alike.

use std::time::{Duration, Instant};

use hotbout_referee::{Identity, Order};

/// How long a batch should take: a hundred round trips on a local network, or more.
pub const BATCH_TIME: Duration = Duration::from_millis(250);
const MAX_GAMES: usize = 64;
/// How long the rest of a pair is awaited even while a job is idle.
const MOMENT: Duration = Duration::from_millis(50);

/// The orders that are in no batch yet.
#[derive(Default)]
pub struct Waiting(Vec<Heap>);

/// Those of one series.
struct Heap {
    orders: Vec<Order>,
    expected: Option<Duration>,
    since: Instant,
}

impl Waiting {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self, order: Order, expected: Option<Duration>, now: Instant) {
        let alike = |heap: &&mut Heap| heap.orders[0].identity.series == order.identity.series;
        match self.0.iter_mut().rev().find(alike) {
            Some(heap) => {
                heap.orders.push(order);
                heap.expected = expected;
            }
            None => self.0.push(Heap { orders: vec![order], expected, since: now }),
        }
    }

    pub fn remove(&mut self, unwanted: impl Fn(&Identity) -> bool) {
        self.0.iter_mut().for_each(|heap| heap.orders.retain(|order| !unwanted(&order.identity)));
        self.0.retain(|heap| !heap.orders.is_empty());
    }

    pub fn take_all(&mut self) -> impl Iterator<Item = Order> + use<> {
        std::mem::take(&mut self.0).into_iter().flat_map(|heap| heap.orders)
    }

    /// The batches that should go out, when `open` are out for `slots` jobs. A short batch or a
    /// broken pair waits to be filled for as long as the jobs have other work, within a bound.
    pub fn cut(&mut self, open: usize, slots: usize, now: Instant) -> Vec<Vec<Order>> {
        let mut batches = Vec::new();
        for heap in &mut self.0 {
            let size = heap.batch_size();
            let waited = now - heap.since;
            let overdue = waited
                > heap.expected.map_or(Duration::from_secs(60), |time| 4 * (BATCH_TIME + time));
            let (mut whole, broken) = heap.take_pairs();
            while whole.len() >= size
                || !whole.is_empty() && (overdue || open + batches.len() < 2 * slots)
            {
                batches.push(whole.drain(..size.min(whole.len())).collect());
                heap.since = now;
            }
            heap.orders = whole;
            if heap.since != now && (overdue || waited > MOMENT && open + batches.len() < slots) {
                batches.extend(broken);
            } else {
                heap.orders.extend(broken.into_iter().flatten());
            }
        }
        self.0.retain(|heap| !heap.orders.is_empty());
        batches
    }
}

impl Heap {
    fn seats(&self) -> usize {
        self.orders[0].seats.len().max(1)
    }

    fn batch_size(&self) -> usize {
        let games = self.expected.map_or(0, |time| BATCH_TIME.div_duration_f64(time) as usize);
        (games.min(MAX_GAMES) / self.seats()).max(1) * self.seats()
    }

    /// The games of the whole pairs, and each broken pair.
    fn take_pairs(&mut self) -> (Vec<Order>, Vec<Vec<Order>>) {
        let seats = self.seats();
        let mut pairs = std::collections::BTreeMap::<_, Vec<_>>::new();
        for order in self.orders.drain(..) {
            pairs.entry(order.identity.round as usize / seats).or_default().push(order);
        }
        let (whole, broken): (Vec<_>, _) =
            pairs.into_values().partition(|pair| pair.len() == seats);
        (whole.into_iter().flatten().collect(), broken)
    }
}

#[cfg(test)]
mod tests {
    use hotbout_referee::{BuildId, Terms};
    use hotbout_rules::Limit;

    use super::*;

    fn waiting(rounds: std::ops::Range<u32>, millis: u64, now: Instant) -> Waiting {
        let mut waiting = Waiting::default();
        let terms = Terms::new(Limit::Nodes(1));
        for round in rounds {
            let mut order =
                Order::single(&"ataxx".parse().unwrap(), &[BuildId([0; 32]); 2], terms, 0);
            order.identity.round = round;
            waiting.add(order, Some(Duration::from_millis(millis)), now);
        }
        waiting
    }

    fn rounds(batches: Vec<Vec<Order>>) -> Vec<Vec<u32>> {
        batches
            .iter()
            .map(|batch| batch.iter().map(|order| order.identity.round).collect())
            .collect()
    }

    #[test]
    fn batches_are_whole_pairs_sized_by_time() {
        let now = Instant::now();
        assert_eq!(rounds(waiting(1..7, 60_000, now).cut(0, 9, now)), [[2, 3], [4, 5]]);
        assert_eq!(rounds(waiting(0..11, 50, now).cut(9, 1, now)), [[0, 1, 2, 3], [4, 5, 6, 7]]);
        assert_eq!(waiting(0..200, 0, now).cut(9, 1, now)[0].len(), MAX_GAMES);
    }

    #[test]
    fn half_a_pair_goes_once_a_job_is_idle_or_it_is_overdue() {
        let now = Instant::now();
        let cut = |open, after| rounds(waiting(4..5, 1000, now).cut(open, 1, now + after));
        assert!(cut(0, MOMENT / 2).is_empty() && cut(1, 2 * MOMENT).is_empty());
        assert_eq!([cut(0, 2 * MOMENT), cut(1, Duration::from_secs(6))], [[[4]], [[4]]]);
    }
}
