//! A move's report as a comment in a log: `g2  # score 35 depth 8 nodes 1200`.
//!
//! The line is left out, as it would double the size of a log.

use std::fmt::Write;

use hotbout_referee::SearchReport;

/// Appends the comment, if the report has any figure.
pub(super) fn write(report: &SearchReport, log: &mut String) {
    let figures = [
        ("score", report.score.map(i128::from)),
        ("mate", report.mate.map(i128::from)),
        ("depth", report.depth.map(i128::from)),
        ("nodes", report.nodes.map(i128::from)),
    ];
    let mut before = "  # ";
    for (word, figure) in figures.into_iter().filter_map(|(word, it)| Some((word, it?))) {
        let _ = write!(log, "{before}{word} {figure}");
        before = " ";
    }
}

/// The report in a line's comment; none if that is anything else.
pub(super) fn read(line: &str) -> Option<SearchReport> {
    let (_, comment) = line.rsplit_once('#')?;
    let mut words = comment.split_whitespace();
    let mut report = SearchReport::default();
    while let Some(word) = words.next() {
        let figure = words.next()?;
        match word.to_lowercase().as_str() {
            "score" => report.score = Some(figure.parse().ok()?),
            "mate" => report.mate = Some(figure.parse().ok()?),
            "depth" => report.depth = Some(figure.parse().ok()?),
            "nodes" => report.nodes = Some(figure.parse().ok()?),
            _ => return None,
        }
    }
    Some(report)
}
