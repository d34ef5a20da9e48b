//! Which examination starts next, so that no drop holds up another.
//!
//! Only a few start at once. One that turns out to be slow gives up its place among those, and
//! runs on at a low priority. If even the slow ones are too many, the youngest of them is put back.

use std::time::Duration;

/// How long an examination runs before it counts as slow.
pub const SLOW_AFTER: Duration = Duration::from_secs(1);
/// The most examinations that have begun and are not slow yet.
const MAX_FRESH: usize = 8;
/// The most examinations in all. Each holds processes and their memory.
const MAX_RUNNING: usize = 32;

/// What is known of the examination that is next in line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Applicant {
    /// It has never run.
    Untried,
    /// It was slow, and was put back.
    PutBack,
}

/// What to do about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Admission {
    Start,
    Wait,
    /// Put back the running examination of this index, and then start.
    Replace(usize),
}

/// Decides, given how long each running examination has run.
pub fn admit(applicant: Applicant, ages: &[Duration]) -> Admission {
    let slow = ages.iter().enumerate().filter(|(_, age)| **age >= SLOW_AFTER);
    let fresh = ages.len() - slow.clone().count();
    match applicant {
        _ if fresh >= MAX_FRESH => Admission::Wait,
        // The room that is left keeps it from being put back at the next drop.
        Applicant::PutBack if ages.len() >= MAX_RUNNING - MAX_FRESH => Admission::Wait,
        _ if ages.len() < MAX_RUNNING => Admission::Start,
        _ => {
            let youngest = slow.min_by_key(|(_, age)| **age);
            youngest.map_or(Admission::Wait, |(index, _)| Admission::Replace(index))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slow_examinations_never_keep_an_untried_one_waiting() {
        for count in 0..=MAX_RUNNING {
            let ages = vec![SLOW_AFTER; count];
            assert_ne!(admit(Applicant::Untried, &ages), Admission::Wait, "{count}");
        }
    }

    #[test]
    fn only_a_few_start_at_once() {
        assert_eq!(admit(Applicant::Untried, &[Duration::ZERO; MAX_FRESH]), Admission::Wait);
    }

    #[test]
    fn the_one_that_loses_least_is_put_back_and_waits_for_room() {
        let mut ages = [10 * SLOW_AFTER; MAX_RUNNING];
        ages[3] = Duration::ZERO;
        ages[7] = 2 * SLOW_AFTER;
        assert_eq!(admit(Applicant::Untried, &ages), Admission::Replace(7));
        assert_eq!(admit(Applicant::PutBack, &ages[1..]), Admission::Wait);
        assert_eq!(admit(Applicant::PutBack, &ages[..8]), Admission::Start);
    }
}
