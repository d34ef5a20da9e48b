//! Sudoku and Chocolate Fix, which share one solver and so one set of flags.

use std::path::PathBuf;

use anyhow::Result;
use clap::ValueEnum;
use hotbout_formats::{row, table};
use hotbout_puzzles::{Listed, chocolate_fix, sudoku};
use hotbout_rules::text::escape;
use hotbout_search::{
    csp::{
        Domain, Model, Solved, Solver, Step, Value, Variable, {self},
    },
    path::{Exceeded, Limits},
};
use serde_json::json;

use super::{LimitFlags, best, gave_up, millis, read, worse};
use crate::cli::{Exit, Global, terminal};

#[derive(clap::Args)]
pub struct Args {
    /// The puzzles
    file: PathBuf,
    #[command(flatten)]
    choices: Choices,
    /// Run every combination of the three choices, and show them side by side
    #[arg(long, conflicts_with_all = ["inference", "variables", "values", "trace"])]
    compare: bool,
    /// Show each step; under --json, on stderr
    #[arg(long)]
    trace: bool,
    /// Print the variables, domains and constraints, and do not search
    #[arg(long, conflicts_with_all = ["compare", "trace"])]
    model: bool,
    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(clap::Args, Clone, Copy)]
struct Choices {
    /// How far to look ahead after each assignment
    #[arg(long, default_value = "arc-consistency")]
    inference: Inference,
    /// Which variable to assign next
    #[arg(long, value_name = "ORDER", default_value = "fewest-values")]
    variables: Variables,
    /// Which value to try first
    #[arg(long, value_name = "ORDER", default_value = "static")]
    values: Values,
}

#[derive(Clone, Copy, ValueEnum)]
enum Inference {
    Backtracking,
    ForwardChecking,
    ArcConsistency,
}

#[derive(Clone, Copy, ValueEnum)]
enum Variables {
    Static,
    FewestValues,
    Degree,
}

#[derive(Clone, Copy, ValueEnum)]
enum Values {
    Static,
    LeastConstraining,
}

impl Choices {
    fn all() -> Vec<Choices> {
        let mut all = Vec::new();
        for &inference in Inference::value_variants() {
            for &variables in Variables::value_variants() {
                let values = Values::value_variants().iter();
                all.extend(values.map(|&values| Choices { inference, variables, values }));
            }
        }
        all
    }

    fn names(self) -> [String; 3] {
        let Choices { inference, variables, values } = self;
        [inference.to_possible_value(), variables.to_possible_value(), values.to_possible_value()]
            .map(|value| value.expect("no choice is hidden").get_name().into())
    }

    fn solver(self, limits: Limits) -> Solver<'static> {
        Solver {
            inference: match self.inference {
                Inference::Backtracking => csp::Inference::Backtracking,
                Inference::ForwardChecking => csp::Inference::ForwardChecking,
                Inference::ArcConsistency => csp::Inference::ArcConsistency,
            },
            variable_order: match self.variables {
                Variables::Static => &csp::Static,
                Variables::FewestValues => &csp::FewestValues,
                Variables::Degree => &csp::Degree,
            },
            value_order: match self.values {
                Values::Static => &csp::Static,
                Values::LeastConstraining => &csp::LeastConstraining,
            },
            limits,
            ..Solver::default()
        }
    }
}

/// A puzzle as the solver and the output need it. Its first variables are a square of cells.
struct Grid<'a> {
    name: &'a str,
    model: Model,
    side: usize,
    solution: &'a dyn Fn(&[Value]) -> String,
}

pub fn sudoku(args: Args, global: &Global) -> Result<Exit> {
    sudoku::read(&read(&args.file)?)?.iter().try_fold(Exit::Success, |exit, listed| {
        let Listed { name, puzzle } = listed;
        let solution = &sudoku::Sudoku::solution;
        Ok(worse(
            exit,
            Grid { name, model: puzzle.model(), side: 9, solution }.solve(&args, global)?,
        ))
    })
}

pub fn chocolate_fix(args: Args, global: &Global) -> Result<Exit> {
    chocolate_fix::read(&read(&args.file)?)?.iter().try_fold(Exit::Success, |exit, listed| {
        let Listed { name, puzzle } = listed;
        let solution = &|values: &[Value]| puzzle.solution(values);
        let grid = Grid { name, model: puzzle.model(), side: puzzle.size(), solution };
        Ok(worse(exit, grid.solve(&args, global)?))
    })
}

impl Grid<'_> {
    fn solve(&self, args: &Args, global: &Global) -> Result<Exit> {
        if args.model {
            return self.print_model(global).map(|()| Exit::Success);
        }
        let mut runs = Vec::new();
        for choices in if args.compare { Choices::all() } else { vec![args.choices] } {
            let mut printed = Ok(());
            let mut observe =
                |depth: usize, step| match (args.trace && printed.is_ok(), global.json) {
                    (false, _) => {}
                    (true, true) => terminal::note(self.step_text(depth, step)),
                    (true, false) => printed = global.print(&(), self.step_text(depth, step)),
                };
            let solved = choices.solver(args.limits.limits()).trace(&self.model, &mut observe);
            printed?;
            if global.json || !args.compare {
                global.print(&self.json(choices, &solved), self.text(&solved))?;
            }
            runs.push((choices, solved));
        }
        if args.compare && !global.json {
            global.print(&(), format_args!("{}\n{}\n\n", escape(self.name), comparison(&runs)))?;
        }
        Ok(best(runs.iter().map(|(_, solved)| match (solved.exceeded, solved.solutions.len()) {
            (Some(_), _) => Exit::Undecided,
            (None, 0) => Exit::Negative,
            (None, _) => Exit::Success,
        })))
    }

    fn json(&self, choices: Choices, solved: &Solved) -> serde_json::Value {
        let [inference, variables, values] = choices.names();
        let work = solved.work;
        json!({
            "name": self.name,
            "solutions": solved.exceeded.is_none().then_some(solved.solutions.len()),
            "solution": solved.solutions.first().map(|values| (self.solution)(values)),
            "inference": inference, "variables": variables, "values": values,
            "nodes": work.nodes, "backtracks": work.backtracks, "pruned": work.pruned,
            "peak_depth": work.peak_depth, "time_ms": millis(work.time),
            "limit": solved.exceeded.map(Exceeded::name),
        })
    }

    /// The outcome, the solutions side by side, and the work.
    fn text(&self, solved: &Solved) -> String {
        let mut lines = vec![format!("{}: {}", escape(self.name), outcome(solved))];
        for row in (0..self.side).filter(|_| !solved.solutions.is_empty()) {
            let cells = |values: &Vec<Value>| {
                let cells = (row * self.side..).take(self.side);
                cells.map(|cell| self.model.label(cell, values[cell])).collect::<Vec<_>>().join(" ")
            };
            lines.push(solved.solutions.iter().map(cells).collect::<Vec<_>>().join("     "));
        }
        let csp::Work { nodes, backtracks, pruned, time, .. } = solved.work;
        let time = millis(time);
        lines
            .push(format!("{nodes} nodes, {backtracks} backtracks, {pruned} pruned, {time:.1} ms"));
        lines.join("\n  ")
    }

    fn labels(&self, variable: Variable, values: Domain) -> Vec<&str> {
        values.values().map(|value| self.model.label(variable, value)).collect()
    }

    fn step_text(&self, depth: usize, step: Step) -> String {
        let name = |variable| self.model.name(variable);
        let text = match step {
            Step::Assign(at, value) => format!("{} = {}", name(at), self.model.label(at, value)),
            Step::Prune(at, lost) => {
                format!("{} loses {}", name(at), self.labels(at, lost).join(" "))
            }
            Step::Conflict(at) => format!("conflict at {}", name(at)),
            Step::Backtrack(at) => format!("{} has no more values: backtrack", name(at)),
            Step::Solution => "solution".into(),
        };
        format!("{}{text}", "  ".repeat(depth))
    }

    fn print_model(&self, global: &Global) -> Result<()> {
        let model = &self.model;
        let mut text = format!("{}\nvariables:\n", escape(self.name));
        let mut variables = Vec::new();
        let mut constraints = Vec::new();
        for (variable, &domain) in model.domains().iter().enumerate() {
            let name = model.name(variable);
            let domain = self.labels(variable, domain);
            text += &format!("  {name} in {{{}}}\n", domain.join(", "));
            variables.push(json!({"name": name, "domain": domain}));
        }
        text += "constraints:\n";
        for constraint in model.constraints() {
            let scope: Vec<_> = constraint.scope.iter().map(|&at| model.name(at)).collect();
            text += &format!("  {}: {}\n", constraint.name, scope.join(" "));
            constraints.push(json!({"name": constraint.name, "scope": scope}));
        }
        let answer = json!({"name": self.name, "variables": variables, "constraints": constraints});
        global.print(&answer, text)
    }
}

fn outcome(solved: &Solved) -> String {
    let decided = ["no solution", "one solution", "many solutions"][solved.solutions.len()];
    solved.exceeded.map_or(decided.into(), gave_up)
}

fn comparison(runs: &[(Choices, Solved)]) -> String {
    let header =
        ["inference", "variables", "values", "nodes", "backtracks", "pruned", "ms", "result"];
    let row = |(choices, solved): &(Choices, Solved)| {
        let [inference, variables, values] = choices.names();
        let work = solved.work;
        let time = format!("{:.1}", millis(work.time));
        let result =
            solved.exceeded.map_or_else(|| outcome(solved), |limit| format!("hit the {limit}"));
        row![inference, variables, values, work.nodes, work.backtracks, work.pruned, time, result]
    };
    table::render(&header, &runs.iter().map(row).collect::<Vec<_>>())
}
