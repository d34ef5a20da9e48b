//! How much a search may do.

use std::time::{Duration, Instant};

/// A search stops with this once its [`Budget`] is used up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spent;

/// A count of nodes, with a limit on nodes or on the thread's CPU time.
///
/// ```
/// use hotbout_search::{Budget, Spent};
///
/// let mut budget = Budget::nodes(1);
/// assert_eq!(budget.visit(), Ok(()));
/// assert_eq!(budget.visit(), Err(Spent));
/// ```
#[derive(Clone, Debug)]
pub struct Budget {
    visited: u64,
    /// The count at which the limits are next looked at.
    checkpoint: u64,
    timer: Option<Timer>,
    depth: Option<u32>,
}

#[derive(Clone, Debug)]
struct Timer {
    allowed: Duration,
    wall_start: Instant,
    cpu_start: Duration,
}

impl Budget {
    /// The nodes that stand for one ply, in a search that has no depth.
    pub const NODES_FOR_A_PLY: u64 = 1000;

    /// A budget of nodes. A search under it does the same on every machine.
    pub fn nodes(nodes: u64) -> Budget {
        Budget { visited: 0, checkpoint: nodes, timer: None, depth: None }
    }

    /// A budget of plies. It ends after [`Budget::NODES_FOR_A_PLY`] nodes for each, unless the
    /// search calls [`Budget::keep_to_depth`].
    pub fn depth(plies: u32) -> Budget {
        Budget { depth: Some(plies), ..Budget::nodes(u64::from(plies) * Budget::NODES_FOR_A_PLY) }
    }

    /// The depth at which the caller will stop, if the budget is one of plies. From then on, nodes
    /// are counted and not limited.
    ///
    /// ```
    /// use hotbout_search::Budget;
    ///
    /// assert_eq!(Budget::depth(6).keep_to_depth(), Some(6));
    /// assert_eq!(Budget::nodes(100).keep_to_depth(), None);
    /// ```
    pub fn keep_to_depth(&mut self) -> Option<u32> {
        if self.depth.is_some() {
            self.checkpoint = u64::MAX;
        }
        self.depth
    }

    /// A budget of CPU time from now.
    pub fn time(allowed: Duration) -> Budget {
        let timer = Timer { allowed, wall_start: Instant::now(), cpu_start: cpu_time() };
        Budget { visited: 0, checkpoint: 1, timer: Some(timer), depth: None }
    }

    /// A budget that never runs out.
    pub fn unlimited() -> Budget {
        Budget::nodes(u64::MAX)
    }

    /// Counts one node, unless the budget is used up.
    #[inline]
    pub fn visit(&mut self) -> Result<(), Spent> {
        if self.visited >= self.checkpoint {
            self.extend()?;
        }
        self.visited += 1;
        Ok(())
    }

    /// The nodes counted so far.
    pub fn visited(&self) -> u64 {
        self.visited
    }

    /// The CPU time used so far, under a budget of time.
    pub fn elapsed(&self) -> Option<Duration> {
        self.timer.as_ref().map(|timer| cpu_time().saturating_sub(timer.cpu_start))
    }

    #[cold]
    fn extend(&mut self) -> Result<(), Spent> {
        let timer = self.timer.as_ref().ok_or(Spent)?;
        // The wall clock is far cheaper to read, and is never behind the CPU clock.
        let wall = timer.wall_start.elapsed();
        if wall >= timer.allowed && self.elapsed() >= Some(timer.allowed) {
            return Err(Spent);
        }
        // Nodes differ a thousandfold between games, so the stride follows their measured pace.
        let per_100_micros = self.visited / (wall.as_micros() as u64 / 100 + 1);
        self.checkpoint = self.visited + per_100_micros.clamp(1, 4096);
        Ok(())
    }
}

#[cfg(unix)]
fn cpu_time() -> Duration {
    use rustix::time::{ClockId, clock_gettime};
    clock_gettime(ClockId::ThreadCPUTime).try_into().unwrap_or_default()
}

/// Elsewhere the wall clock stands in. It is never behind, so a search never runs over.
#[cfg(not(unix))]
fn cpu_time() -> Duration {
    static FIRST_READ: std::sync::LazyLock<Instant> = std::sync::LazyLock::new(Instant::now);
    FIRST_READ.elapsed()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_node_budget_allows_exactly_its_nodes() {
        let mut budget = Budget::nodes(3);
        assert_eq!(std::iter::from_fn(|| budget.visit().ok()).count(), 3);
        assert_eq!(budget.visit(), Err(Spent));
    }

    #[test]
    fn a_time_budget_lasts_at_least_its_time() {
        let mut budget = Budget::time(Duration::from_millis(2));
        while budget.visit().is_ok() {}
        assert!(budget.elapsed() >= Some(Duration::from_millis(2)));
    }
}
