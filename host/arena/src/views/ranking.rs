//! The heuristics for a puzzle, ranked by the nodes that A* expands with each.

use std::fmt;

use hotbout_formats::{row, table};
use hotbout_puzzles::assessment::{
    Assessment, Attempt, Cliff, HeuristicJudge, Overestimate, Spread,
};
use hotbout_referee::BuildId;
use hotbout_store::{Store, StoreError};
use serde::Serialize;

/// The heuristics for one puzzle.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Ranking {
    /// The puzzle.
    pub puzzle: &'static str,
    /// The admissible ones, fewest nodes first, and then the rest.
    pub rows: Vec<Ranked>,
    #[serde(skip)]
    judge: HeuristicJudge,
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
    pub assessment: Assessment,
}

impl Ranking {
    /// The ranking for a judge's puzzle, if the arena has a heuristic for it.
    pub(super) fn read(
        store: &Store,
        judge: HeuristicJudge,
    ) -> Result<Option<Ranking>, StoreError> {
        let dropped = store.heuristics((judge.puzzle, judge.revision))?;
        if dropped.is_empty() {
            return Ok(None);
        }
        let mut rows = Vec::new();
        for (name, assessment) in (judge.bundled)().iter().cloned() {
            rows.push(Ranked { rank: None, agent: name.into(), build: None, assessment });
        }
        for (agent, build, assessment) in dropped {
            rows.push(Ranked { rank: None, agent, build: Some(build), assessment });
        }
        let key = |row: &Ranked| (!row.assessment.admissible, row.assessment.expanded);
        rows.sort_by_key(key);
        for index in 0..rows.partition_point(|row| row.assessment.admissible) {
            rows[index].rank = Some(1 + rows.partition_point(|row| key(row) < key(&rows[index])));
        }
        Ok(Some(Ranking { puzzle: judge.puzzle, rows, judge }))
    }

    /// An agent's assessment and the ranking, if the agent is in it.
    pub(crate) fn report(&self, agent: &str) -> Option<String> {
        let (build, own) = self.rows.iter().find_map(|row| {
            row.build.filter(|_| row.agent == agent).map(|build| (build.short(), &row.assessment))
        })?;
        let puzzle = self.puzzle;
        let findings = AssessmentText(&self.judge, own);
        Some(format!("{agent}: build {build} is a {puzzle} heuristic\n\n{findings}\n{self}"))
    }
}

impl fmt::Display for Ranking {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let yes_no = |holds| if holds { "yes" } else { "NO" };
        let row = |Ranked { rank, agent, build, assessment }: &Ranked| {
            row![
                rank.map_or("-".into(), |rank| rank.to_string()),
                agent,
                build.map_or("bundled".into(), |build| build.short()),
                assessment.expanded,
                format!("{:.3} ± {:.3}", assessment.ebf.mean, assessment.ebf.deviation),
                yes_no(assessment.admissible),
                yes_no(assessment.consistent),
            ]
        };
        let header = ["#", "heuristic", "build", "expanded", "ebf", "admissible", "consistent"];
        let table = table::render(&header, &self.rows.iter().map(row).collect::<Vec<_>>());
        writeln!(f, "{} heuristics, by the nodes that A* expands\n{table}", self.puzzle)
    }
}

/// An assessment as its author reads it, with each counterexample drawn.
pub struct AssessmentText<'a>(pub &'a HeuristicJudge, pub &'a Assessment);

impl fmt::Display for AssessmentText<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Assessment { states, overestimate, cliff, puzzles, ebf, expanded, .. } = self.1;
        match overestimate {
            None => writeln!(f, "It is admissible, in all {states} reachable states.")?,
            Some(Overestimate { board, estimate, moves }) => {
                let truth = match moves.len() {
                    0 => "the board is solved".into(),
                    length => format!("the fewest moves are {length}: {}", moves.join(" ")),
                };
                writeln!(f, "It is NOT admissible, so it has no rank.")?;
                writeln!(
                    f,
                    "It estimates {estimate} here, but {truth}.\n{}",
                    draw(self.0, &[board])
                )?;
            }
        }
        match cliff {
            None if self.1.consistent => writeln!(f, "It is consistent, over every move.\n")?,
            None => writeln!(f, "It is NOT consistent, as a solved board must get 0.\n")?,
            Some(Cliff { board, step, after, estimates: [from, to] }) => {
                writeln!(f, "It is NOT consistent: one move may lower the estimate by 1 at most.")?;
                writeln!(
                    f,
                    "{step} lowers it from {from} to {to}.\n{}",
                    draw(self.0, &[board, after])
                )?;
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

/// Boards side by side, over the first in the form that `solve` reads.
fn draw(judge: &HeuristicJudge, boards: &[&String]) -> String {
    let grids: Vec<_> = boards.iter().map(|state| (judge.draw)(state)).collect();
    let line = |row: usize| {
        let line: String = grids.iter().map(|grid| format!("  {:18}", grid[row])).collect();
        format!("{}\n", line.trim_end())
    };
    let rows: String = (0..grids.first().map_or(0, Vec::len)).map(line).collect();
    format!("{rows}  as text: {}\n", boards[0])
}
