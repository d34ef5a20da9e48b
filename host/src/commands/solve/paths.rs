//! What Rush Hour and planning share: the choice of algorithm, and how a search is shown.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use hotbout_formats::{row, table};
use hotbout_search::path::{Algorithm, Exceeded, Searched};
use serde::Serialize;

use super::{gave_up, millis};
use crate::cli::Exit;

#[derive(clap::Args)]
pub struct AlgorithmFlags {
    /// The search; dfs, greedy and annealing may find a longer solution than the shortest
    #[arg(long, short, default_value = "astar", value_parser = algorithm(), ignore_case = true)]
    algorithm: Algorithm,
    /// Run every algorithm, and show them side by side
    #[arg(long, conflicts_with = "algorithm")]
    pub compare: bool,
}

impl AlgorithmFlags {
    pub fn chosen(&self) -> &[Algorithm] {
        if self.compare { Algorithm::ALL } else { std::slice::from_ref(&self.algorithm) }
    }
}

fn algorithm() -> impl TypedValueParser<Value = Algorithm> {
    let all = || Algorithm::ALL.iter().copied();
    PossibleValuesParser::new(all().map(Algorithm::name)).map(move |name| {
        all().find(|known| known.name().eq_ignore_ascii_case(&name)).expect("clap has checked it")
    })
}

/// One search, as it is shown.
#[derive(Serialize)]
pub struct Run {
    algorithm: &'static str,
    length: Option<usize>,
    expanded: u64,
    generated: u64,
    peak_frontier: usize,
    backtracks: u64,
    ebf: Option<f64>,
    time_ms: f64,
    limit: Option<&'static str>,
    #[serde(skip)]
    exceeded: Option<Exceeded>,
    /// The solution, which each puzzle gives under its own key.
    #[serde(skip)]
    pub steps: Option<Vec<String>>,
}

impl Run {
    pub fn new<A: Copy>(
        algorithm: Algorithm,
        searched: &Searched<A>,
        text: impl Fn(A) -> String,
    ) -> Run {
        let work = searched.work;
        let exceeded = searched.path.as_ref().err().copied();
        Run {
            algorithm: algorithm.name(),
            length: searched.found().map(<[A]>::len),
            expanded: work.expanded,
            generated: work.generated,
            peak_frontier: work.peak_frontier,
            backtracks: work.backtracks,
            ebf: searched.branching_factor(),
            time_ms: millis(work.time),
            limit: exceeded.map(Exceeded::name),
            exceeded,
            steps: searched.found().map(|path| path.iter().copied().map(text).collect()),
        }
    }

    pub fn exit(&self) -> Exit {
        match (self.exceeded, self.length) {
            (Some(_), _) => Exit::Undecided,
            (None, None) => Exit::Negative,
            (None, Some(_)) => Exit::Success,
        }
    }

    /// How it ended. `step` is the puzzle's word for one.
    pub fn outcome(&self, step: &str) -> String {
        match (self.exceeded, self.length) {
            (Some(limit), _) => gave_up(limit),
            (None, None) => "there is no solution".into(),
            (None, Some(1)) => format!("1 {step}"),
            (None, Some(length)) => format!("{length} {step}s"),
        }
    }

    /// What it took, on one line.
    pub fn work(&self) -> String {
        let Run { algorithm, expanded, generated, peak_frontier, backtracks, time_ms, .. } = self;
        let ebf = self.ebf.map(|ebf| format!(", ebf {ebf:.3}")).unwrap_or_default();
        format!(
            "{algorithm}: {expanded} expanded, {generated} generated, peak frontier \
             {peak_frontier}, {backtracks} backtracks{ebf}, {time_ms:.1} ms"
        )
    }
}

/// Several searches of one puzzle, side by side.
pub fn comparison(runs: &[Run]) -> String {
    let header =
        ["algorithm", "length", "expanded", "generated", "frontier", "backtracks", "ebf", "ms", ""];
    let row = |run: &Run| {
        row![
            run.algorithm,
            run.length.map_or("-".into(), |length| length.to_string()),
            run.expanded,
            run.generated,
            run.peak_frontier,
            run.backtracks,
            run.ebf.map_or("-".into(), |ebf| format!("{ebf:.3}")),
            format!("{:.1}", run.time_ms),
            if run.length.is_none() { run.outcome("") } else { String::new() },
        ]
    };
    table::render(&header, &runs.iter().map(row).collect::<Vec<_>>())
}
