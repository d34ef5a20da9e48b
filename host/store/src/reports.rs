//! The reports of a game, packed into one column. Stored games depend on the layout never changing.
//!
//! It is MessagePack with no keys. Lines repeat the same few moves, so each move is spelt once, or
//! not at all if the game has it, and a line holds its number.

use std::collections::HashMap;

use hotbout_referee::{Record, ReportedMove, SearchReport};
use hotbout_rules::Seat;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct PackedReports {
    /// The moves that are in lines and not in the game, parted by spaces.
    other_moves: String,
    reports: Vec<PackedReport>,
}

#[derive(Serialize, Deserialize)]
struct PackedReport {
    /// The moves without a report since the last that had one.
    skipped: usize,
    seat: Seat,
    score: Option<i32>,
    mate: Option<i32>,
    depth: Option<u32>,
    nodes: Option<u64>,
    line: Vec<usize>,
}

/// Moves, numbered in the order in which they first come.
#[derive(Default)]
struct Dictionary<'a> {
    words: Vec<&'a str>,
    numbers: HashMap<&'a str, usize>,
}

impl<'a> Dictionary<'a> {
    fn of(moves: impl Iterator<Item = &'a str>) -> Dictionary<'a> {
        let mut dictionary = Dictionary::default();
        for step in moves {
            dictionary.number(step);
        }
        dictionary
    }

    fn number(&mut self, word: &'a str) -> usize {
        *self.numbers.entry(word).or_insert_with(|| {
            self.words.push(word);
            self.words.len() - 1
        })
    }
}

impl PackedReports {
    /// None if the game has no report.
    pub fn of(record: &Record) -> Option<PackedReports> {
        if record.reports.is_empty() {
            return None;
        }
        let mut dictionary = Dictionary::of(record.moves());
        let played = dictionary.words.len();
        let mut next_ply = 0;
        let mut reports = Vec::new();
        for ReportedMove { ply, seat, search } in &record.reports {
            let SearchReport { score, mate, depth, nodes, .. } = *search;
            let line = search.line.iter().map(|step| dictionary.number(step)).collect();
            let skipped = ply - next_ply;
            reports.push(PackedReport { skipped, seat: *seat, score, mate, depth, nodes, line });
            next_ply = ply + 1;
        }
        Some(PackedReports { other_moves: dictionary.words[played..].join(" "), reports })
    }

    /// The reports of the game with these moves.
    pub fn unpack(&self, moves: &str) -> Vec<ReportedMove> {
        let spelt = moves.split_ascii_whitespace().chain(self.other_moves.split(' '));
        let words = Dictionary::of(spelt).words;
        let mut next_ply = 0;
        let unpack = |packed: &PackedReport| {
            let PackedReport { skipped, seat, score, mate, depth, nodes, .. } = *packed;
            let line = packed.line.iter().map_while(|&number| words.get(number));
            let line = line.map(|&step| step.to_owned()).collect();
            let ply = next_ply + skipped;
            next_ply = ply + 1;
            ReportedMove { ply, seat, search: SearchReport { score, mate, depth, nodes, line } }
        };
        self.reports.iter().map(unpack).collect()
    }
}

#[cfg(test)]
mod tests {
    use hotbout_referee::{BuildId, Order, Terms};
    use hotbout_rules::{Limit, Rng};

    use super::*;
    use crate::codec;

    fn record(moves: &str, reports: Vec<ReportedMove>) -> Record {
        let builds = [BuildId([0; 32]); 2];
        let order = Order::single(&"nim".parse().unwrap(), &builds, Terms::new(Limit::Nodes(1)), 0);
        Record { moves: moves.into(), reports, ..Record::blank(order, String::new()) }
    }

    #[test]
    fn any_reports_unpack_as_they_were() {
        let mut rng = Rng::new(1);
        for _ in 0..200 {
            let moves: Vec<String> = (0..40).map(|_| format!("m{}", rng.below(30))).collect();
            let mut reports = Vec::new();
            for ply in (0..40).filter(|ply| ply % 7 != 3) {
                let search = SearchReport {
                    score: rng.pick(&[None, Some(-300), Some(i32::MAX)]).unwrap(),
                    mate: rng.pick(&[None, Some(-2)]).unwrap(),
                    depth: rng.pick(&[None, Some(9)]).unwrap(),
                    nodes: rng.pick(&[None, Some(u64::MAX)]).unwrap(),
                    line: (0..rng.below(9)).map(|_| format!("m{}", rng.below(300))).collect(),
                };
                reports.push(ReportedMove { ply, seat: Seat(ply as u8 % 2), search });
            }
            let record = record(&moves.join(" "), reports);
            let bytes = codec::packed(&PackedReports::of(&record).unwrap());
            let packed: PackedReports = rmp_serde::from_slice(&bytes).unwrap();
            assert_eq!(packed.unpack(&record.moves), record.reports);
        }
    }

    #[test]
    fn the_layout_never_changes() {
        let line = vec!["b".into(), "z".into()];
        let search =
            SearchReport { score: Some(-5), mate: None, depth: Some(7), nodes: Some(99), line };
        let record = record("a b", vec![ReportedMove { ply: 1, seat: Seat(1), search }]);
        let bytes = codec::packed(&PackedReports::of(&record).unwrap());
        assert_eq!(bytes, b"\x92\xa1z\x91\x97\x01\x01\xfb\xc0\x07\x63\x92\x01\x02");
    }
}
