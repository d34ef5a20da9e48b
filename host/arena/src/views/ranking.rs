//! The heuristics for a puzzle, ranked by the nodes that A* expands with each.

use std::{convert::Infallible, fmt, sync::LazyLock};

use hotbout_puzzles::rush_hour::{
    Board, Bundled,
    judge::{Attempt, Cliff, Overestimate, Spread, Verdict, judge},
};
use hotbout_referee::BuildId;
use hotbout_store::{Store, StoreError};
use serde::Serialize;

use super::table;
use crate::{heuristics::EXAM, row};

/// The heuristics for one puzzle.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Ranking {
    /// The puzzle.
    pub puzzle: &'static str,
    /// The admissible ones, fewest nodes first, and then the rest.
    pub rows: Vec<Ranked>,
}

/// One heuristic in a [`Ranking`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Ranked {
    /// Its place from 1, which equals share; none if it is not admissible.
    pub rank: Option<usize>,
    /// Its name.
    pub agent: String,
    /// Its build; none for a bundled heuristic.
    pub build: Option<BuildId>,
    /// How it did, with each puzzle's board and solution.
    #[serde(flatten)]
    pub verdict: Verdict,
}

/// The rows to beat.
static BUNDLED: LazyLock<Vec<Ranked>> = LazyLock::new(|| {
    let row = |bundled: &Bundled| {
        let Ok(verdict) = judge(|boards| {
            Ok::<_, Infallible>(boards.iter().map(bundled.prepare(&boards[0])).collect())
        });
        Ranked { rank: None, agent: bundled.name().into(), build: None, verdict }
    };
    Bundled::ALL.iter().map(row).collect()
});

impl Ranking {
    /// A ranking for each puzzle for which the arena has a heuristic.
    pub fn read(store: &Store) -> Result<Vec<Ranking>, StoreError> {
        let row =
            |(agent, build, verdict)| Ranked { rank: None, agent, build: Some(build), verdict };
        let dropped: Vec<Ranked> = store.heuristics(EXAM)?.into_iter().map(row).collect();
        if dropped.is_empty() {
            return Ok(Vec::new());
        }
        let mut rows = [BUNDLED.clone(), dropped].concat();
        let key = |row: &Ranked| (!row.verdict.admissible, row.verdict.expanded);
        rows.sort_by_key(key);
        for index in 0..rows.partition_point(|row| row.verdict.admissible) {
            rows[index].rank = Some(1 + rows.partition_point(|row| key(row) < key(&rows[index])));
        }
        Ok(vec![Ranking { puzzle: EXAM.0, rows }])
    }

    /// An agent's verdict and the ranking, if the agent is in it.
    pub(crate) fn report(&self, agent: &str) -> Option<String> {
        let (build, own) = self.rows.iter().find_map(|row| {
            row.build.filter(|_| row.agent == agent).map(|build| (build.short(), &row.verdict))
        })?;
        let (puzzle, findings) = (self.puzzle, Findings(own));
        Some(format!("{agent}: build {build} is a {puzzle} heuristic\n\n{findings}\n{self}"))
    }
}

impl fmt::Display for Ranking {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let yes_no = |holds| if holds { "yes" } else { "NO" };
        let row = |Ranked { rank, agent, build, verdict }: &Ranked| {
            row![
                rank.map_or("-".into(), |rank| rank.to_string()),
                agent,
                build.map_or("bundled".into(), |build| build.short()),
                verdict.expanded,
                format!("{:.3} ± {:.3}", verdict.ebf.mean, verdict.ebf.deviation),
                yes_no(verdict.admissible),
                yes_no(verdict.consistent),
            ]
        };
        let header = ["#", "heuristic", "build", "expanded", "ebf", "admissible", "consistent"];
        let table = table::render(&header, &self.rows.iter().map(row).collect::<Vec<_>>());
        writeln!(f, "{} heuristics, by the nodes that A* expands\n{table}", self.puzzle)
    }
}

/// A verdict as its author reads it, with each counterexample drawn.
pub struct Findings<'a>(pub &'a Verdict);

impl fmt::Display for Findings<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Verdict { states, overestimate, cliff, puzzles, ebf, expanded, .. } = self.0;
        match overestimate {
            None => writeln!(f, "It is admissible, in all {states} reachable states.")?,
            Some(Overestimate { board, estimate, moves }) => {
                let truth = match moves.len() {
                    0 => "the board is solved".into(),
                    length => format!("the fewest moves are {length}: {}", moves.join(" ")),
                };
                writeln!(f, "It is NOT admissible, so it has no rank.")?;
                writeln!(f, "It estimates {estimate} here, but {truth}.\n{}", draw(&[board]))?;
            }
        }
        match cliff {
            None if self.0.consistent => writeln!(f, "It is consistent, over every move.\n")?,
            None => writeln!(f, "It is NOT consistent, as a solved board must get 0.\n")?,
            Some(Cliff { board, step, after, estimates: [from, to] }) => {
                writeln!(f, "It is NOT consistent: one move may lower the estimate by 1 at most.")?;
                writeln!(f, "{step} lowers it from {from} to {to}.\n{}", draw(&[board, after]))?;
            }
        }
        let row = |Attempt { name, shortest, moves, expanded, generated, ebf, .. }: &Attempt| {
            row![name, shortest, moves.len(), expanded, generated, format!("{ebf:.3}")]
        };
        let header = ["puzzle", "shortest", "found", "expanded", "generated", "ebf"];
        writeln!(f, "{}", table::render(&header, &puzzles.iter().map(row).collect::<Vec<_>>()))?;
        let Spread { mean, deviation, min, max } = ebf;
        writeln!(f, "A* expanded {expanded} nodes in all.")?;
        writeln!(
            f,
            "Effective branching factor: mean {mean:.3}, standard deviation {deviation:.3}, from {min:.3} to {max:.3}."
        )
    }
}

/// Boards side by side, over the first in the form that `solve rush-hour` reads.
fn draw(boards: &[&String]) -> String {
    let grids: Vec<_> =
        boards.iter().flat_map(|text| text.parse::<Board>()).map(|b| b.grid()).collect();
    let line = |row: usize| {
        let line: String = grids.iter().map(|grid| format!("  {:18}", grid[row])).collect();
        format!("{}\n", line.trim_end())
    };
    let rows: String = (0..grids.first().map_or(0, Vec::len)).map(line).collect();
    format!("{rows}  as text: {}\n", boards[0])
}
