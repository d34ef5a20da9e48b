//! What an engine's `info` lines say of its search.

use hotbout_referee::SearchReport;

/// The words that can follow a `pv`, and so end it.
const AFTER_A_LINE: [&str; 10] = [
    "depth", "seldepth", "time", "nodes", "score", "nps", "hashfull", "tbhits", "multipv", "string",
];

/// The lines of one search that count. An engine writes many, so they are read only at its end.
#[derive(Default)]
pub struct SearchInfo {
    /// The last line that has a score for the best move.
    scored: String,
    /// The last line after it with no score.
    later: String,
}

impl SearchInfo {
    pub fn clear(&mut self) {
        self.scored.clear();
        self.later.clear();
    }

    /// Takes what follows `info`.
    pub fn hear(&mut self, line: &str) {
        let rank = line.contains("multipv ").then(|| line.split_once("multipv ")).flatten();
        if rank.is_some_and(|(_, rest)| super::split_word(rest).0 != "1") {
            return;
        }
        if line.contains("score ") {
            line.clone_into(&mut self.scored);
            self.later.clear();
        } else if !line.contains("currmove") {
            line.clone_into(&mut self.later);
        }
    }

    /// The last line with a score; empty if there is none.
    pub fn best_line(&self) -> &str {
        &self.scored
    }

    pub fn report(&self) -> Option<SearchReport> {
        if self.scored.is_empty() && self.later.is_empty() {
            return None;
        }
        let mut report = read(&self.scored);
        let later = read(&self.later);
        // A later depth is one that was begun, and a later count of nodes is the total.
        report.depth = report.depth.or(later.depth);
        report.nodes = later.nodes.or(report.nodes);
        if report.line.is_empty() {
            report.line = later.line;
        }
        Some(report)
    }
}

fn read(line: &str) -> SearchReport {
    let mut report = SearchReport::default();
    let mut words = line.split_ascii_whitespace().peekable();
    while let Some(word) = words.next() {
        let next = words.peek().copied().unwrap_or_default();
        match word {
            "depth" => report.depth = next.parse().ok(),
            "nodes" => report.nodes = next.parse().ok(),
            // Some engines leave out the `cp`.
            "score" | "cp" => report.score = next.parse().ok(),
            "mate" => report.mate = next.parse().ok(),
            "pv" => {
                let step = || words.next_if(|word| !AFTER_A_LINE.contains(word));
                report.line = std::iter::from_fn(step).map(String::from).collect();
            }
            "string" => break,
            _ => {}
        }
    }
    report
}

#[cfg(test)]
mod tests {
    use super::*;

    fn report(lines: &[&str]) -> Option<SearchReport> {
        let mut info = SearchInfo::default();
        lines.iter().for_each(|line| info.hear(line));
        info.report()
    }

    #[test]
    fn the_report_is_of_the_best_line_with_the_last_count_of_nodes() {
        let found = report(&[
            "depth 1 multipv 1 score cp 5 nodes 20 pv d2d4",
            "depth 2 seldepth 9 multipv 1 score cp -17 upperbound pv e2e4 e7e5 nodes 60",
            "depth 2 multipv 10 score cp -90 nodes 80 pv a2a3",
            "depth 3 nodes 99",
            "depth 3 currmove e2e4",
        ]);
        let line = vec!["e2e4".into(), "e7e5".into()];
        let wanted =
            SearchReport { score: Some(-17), mate: None, depth: Some(2), nodes: Some(99), line };
        assert_eq!(found, Some(wanted));
    }

    #[test]
    fn a_mate_is_no_score_and_silence_is_no_report() {
        let mated = report(&["score mate -3 string depth 9"]).unwrap();
        assert_eq!((mated.score, mated.mate, mated.depth), (None, Some(-3), None));
        assert_eq!(report(&[]), None);
    }
}
