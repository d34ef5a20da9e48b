//! One seat's clock. All times are CPU time, unless the terms ask for a wall clock.

use std::time::Duration;

use hotbout_rules::{Limit, Seat, format_duration};

use crate::{FaultKind, PlayerError, Terms};

/// What a seat may spend on one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowance {
    /// What the seat is told. The base of a clock is the time that remains.
    pub limit: Limit,
    /// The same for the next seat.
    pub rival: Limit,
    /// The time after which the seat forfeits.
    pub cap: Duration,
}

/// The time that a seat has left.
#[derive(Clone, Debug)]
pub struct Clock {
    limit: Limit,
    margin: Duration,
    is_wall_clock: bool,
}

impl Clock {
    /// A full clock.
    pub fn new(terms: &Terms) -> Clock {
        Clock { limit: terms.limit, margin: terms.margin, is_wall_clock: terms.wall_clock }
    }

    /// The allowance for the next move.
    pub fn allowance(&self, rival: &Clock) -> Allowance {
        Allowance { limit: self.limit, rival: rival.limit, cap: self.cap() }
    }

    /// A limit of nodes or depth has a time too, far above any honest need, so that a hang cannot last.
    fn cap(&self) -> Duration {
        self.margin.saturating_add(match self.limit {
            Limit::Clock { base: time, .. } | Limit::MoveTime(time) => time,
            Limit::Nodes(nodes) => {
                Duration::from_secs(5) + Duration::from_micros(nodes.saturating_mul(20))
            }
            Limit::Depth(_) => Duration::from_secs(120),
        })
    }

    /// Takes a move's time off the clock.
    pub fn charge(&mut self, used: Duration) -> Result<(), PlayerError> {
        if used > self.cap() {
            let measure = if self.is_wall_clock { "on the wall clock" } else { "of CPU" };
            return Err(timeout(used, measure, self.cap()));
        }
        if let Limit::Clock { base, increment } = &mut self.limit {
            self.margin -= used.saturating_sub(*base);
            *base = base.saturating_sub(used) + *increment;
        }
        Ok(())
    }

    /// The fault of using more time than the cap.
    pub fn overrun(used: Duration, cap: Duration) -> PlayerError {
        timeout(used, "of CPU", cap)
    }
}

fn timeout(used: Duration, measure: &str, cap: Duration) -> PlayerError {
    let [used, cap] = [used, cap].map(|time| Duration::from_millis(time.as_millis() as u64));
    let used = format_duration(used);
    let cap = format_duration(cap);
    FaultKind::Timeout.because(format!("it ran out of time: {used} {measure} used, {cap} allowed"))
}

/// The clock of each seat.
#[derive(Clone, Debug)]
pub struct Clocks(pub Vec<Clock>);

impl Clocks {
    /// Full clocks for seats that all have the same terms.
    pub fn alike(terms: &Terms, seats: usize) -> Clocks {
        Clocks(vec![Clock::new(terms); seats])
    }

    /// What a seat may spend on its next move.
    pub fn allowance(&self, seat: Seat) -> Allowance {
        let rival = &self.0[(seat.index() + 1) % self.0.len()];
        self.0[seat.index()].allowance(rival)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: Duration = Duration::from_millis(1);

    #[test]
    fn a_clock_gains_its_increment_and_lends_its_margin_once() {
        let mut clock = Clock::new(&Terms::new(Limit::parse_clock("100ms+10ms").unwrap()));
        clock.charge(40 * MS).unwrap();
        assert_eq!(clock.limit, Limit::Clock { base: 70 * MS, increment: 10 * MS });
        clock.charge(90 * MS).unwrap();
        assert_eq!(clock.cap(), 15 * MS);
        assert!(clock.charge(16 * MS).is_err());
    }

    #[test]
    fn a_time_per_move_has_its_margin_on_every_move() {
        let mut clock = Clock::new(&Terms::new(Limit::MoveTime(50 * MS)));
        assert_eq!([75, 75, 76].map(|time| clock.charge(time * MS).is_ok()), [true, true, false]);
    }
}
