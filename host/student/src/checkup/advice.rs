//! What to mend, the most urgent first.

use hotbout_referee::FaultKind;
use hotbout_rules::Limit;

use super::{Findings, FoundFault, OpponentResults, TRIAL};

pub fn for_findings(findings: &Findings, limit: Limit) -> Vec<String> {
    let mut advice: Vec<String> = Vec::new();
    if findings.faults.iter().any(|fault| fault.during == TRIAL) {
        advice.push("The arena would reject it as it is, so it would get no grade.".into());
    }
    for line in findings.faults.iter().map(for_fault) {
        if !advice.iter().any(|known| known == line) {
            advice.push(line.into());
        }
    }
    let fairly_lost = |it: &&OpponentResults| it.score.losses - it.forfeits as u64 > it.score.wins;
    let lost = findings.series.iter().find(fairly_lost);
    advice.extend(lost.map(for_lost_series));
    let used = findings.series.iter().map(|series| series.most_cpu_ms).max().unwrap_or(0);
    if let Limit::Clock { base, .. } = limit
        && lost.is_some()
        && u128::from(used) * 10 < base.as_millis()
    {
        advice.push(
            "It used under a tenth of its clock, so there is time for a deeper search.".into(),
        );
    }
    if advice.is_empty() {
        advice.push(
            "Nothing to mend. Next, measure it against a stronger agent with `hotbout match`."
                .into(),
        );
    }
    advice
}

fn for_fault(fault: &FoundFault) -> &'static str {
    match (fault.kind, &*fault.during) {
        (FaultKind::Timeout, during) if during.ends_with("on the clock") => {
            "Read the time that is left, and play at once when it is short."
        }
        (FaultKind::Timeout, _) => {
            "Spend only a share of the time left on a move, and look for a loop that never ends. \
             If your course gives more time, check with it, as in --clock 4m."
        }
        (FaultKind::Memory, _) => "Bound the search's depth and tables: it ran out of memory.",
        (_, "forced passes") => "Handle a position in which the only move is to pass.",
        (FaultKind::Illegal, _) => {
            "Compare your move generator with the rules at the position above, and check which way \
             rows and columns are counted."
        }
        (FaultKind::Protocol, _) => "Print only the move on stdout, and log on stderr.",
        (FaultKind::Crash, _) => "Run the `retry` command above, which repeats the crash.",
    }
}

fn for_lost_series(series: &OpponentResults) -> String {
    let way = match &*series.opponent {
        "random" => "take the move that gains most, and check the sign of your evaluation",
        "greedy" => "look at the opponent's best reply to each move",
        _ => "search three plies or more with minimax and alpha-beta",
    };
    format!("It loses its series against {}: {way}.", series.opponent)
}
