//! Who sits where.

use hotbout_referee::seed;
use hotbout_rules::Rng;

/// For each seat, the member that takes it in a round. Each member has each seat once in every
/// run of `seats` rounds. Beyond two seats, each run also has its own order of neighbours.
pub fn seating(seed: u64, seats: usize, round: u32) -> Vec<u8> {
    let mut members: Vec<u8> = (0..seats as u8).collect();
    let rotation = u64::from(round) / seats as u64;
    if seats > 2 && rotation > 0 {
        Rng::new(seed::derive(seed, "neighbours", rotation)).shuffle(&mut members);
    }
    members.rotate_left(round as usize % seats);
    members
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_member_has_each_seat_once_in_a_rotation() {
        for (seats, rotation) in (2..=8).flat_map(|seats| [(seats, 0), (seats, 5)]) {
            let rounds = rotation * seats..(rotation + 1) * seats;
            let tables: Vec<_> = rounds.map(|round| seating(9, seats as usize, round)).collect();
            for seat in 0..seats as usize {
                let mut members: Vec<u8> = tables.iter().map(|table| table[seat]).collect();
                members.sort();
                assert_eq!(members, Vec::from_iter(0..seats as u8));
            }
        }
    }
}
