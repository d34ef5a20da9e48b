use std::path::{Path, PathBuf};

use anyhow::Result;
use hotbout_puzzles::strips::{Facts, Flaw, Relaxation, Task, Validation};
use hotbout_rules::text::escape_lines;
use hotbout_search::path::{Searched, Work, search};
use serde::Serialize;
use serde_json::json;

use super::{
    LimitFlags, best,
    paths::{AlgorithmFlags, Run, comparison},
    read,
};
use crate::cli::{Exit, Global};

/// Find a shortest plan for a STRIPS task in PDDL, or check a plan
#[derive(clap::Args)]
pub struct Args {
    /// The domain's PDDL file
    domain: PathBuf,
    /// The problem's PDDL file
    problem: PathBuf,
    /// Check this plan, and name the first precondition that fails
    #[arg(long, value_name = "FILE", conflicts_with = "compare")]
    validate: Option<PathBuf>,
    #[command(flatten)]
    algorithms: AlgorithmFlags,
    /// The estimate; each is admissible
    #[arg(long, value_name = "H", default_value = "lmcut")]
    heuristic: Heuristic,
    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Heuristic {
    Zero,
    Hmax,
    Lmcut,
}

#[derive(Serialize)]
struct Answer<'a> {
    plan: &'a Option<Vec<String>>,
    #[serde(flatten)]
    run: &'a Run,
}

pub fn run(args: Args, global: &Global) -> Result<Exit> {
    let task = Task::read(&read(&args.domain)?, &read(&args.problem)?)?;
    if let Some(plan) = &args.validate {
        return validate(&task, plan, global);
    }
    let runs = plan(&task, &args, global.seed());
    if args.algorithms.compare && !global.json {
        global.print(&(), comparison(&runs))?;
    } else {
        for run in &runs {
            // The text is itself a plan that `--validate` reads.
            let steps: String = run.steps.iter().flatten().flat_map(|step| [step, "\n"]).collect();
            let text = format!("{steps}; {}\n; {}", run.outcome("step"), run.work());
            global.print(&Answer { plan: &run.steps, run }, escape_lines(&text))?;
        }
    }
    Ok(best(runs.iter().map(Run::exit)))
}

fn plan(task: &Task, args: &Args, seed: u64) -> Vec<Run> {
    let limits = args.limits.limits();
    let algorithms = args.algorithms.chosen().iter().copied();
    let task = match task.ground(limits) {
        Ok(task) => task,
        Err(limit) => {
            let searched = Searched { path: Err(limit), work: Work::default() };
            return algorithms
                .map(|chosen| Run::new(chosen, &searched, |()| String::new()))
                .collect();
        }
    };
    let mut relaxation = Relaxation::new(&task);
    let mut estimate = |facts: &Facts| match args.heuristic {
        Heuristic::Zero => 0,
        Heuristic::Hmax => relaxation.h_max(facts),
        Heuristic::Lmcut => relaxation.landmark_cut(facts),
    };
    let run = |algorithm| {
        let searched = search(&task, algorithm, &mut estimate, limits, seed);
        Run::new(algorithm, &searched, |action| task.name(action).into())
    };
    algorithms.map(run).collect()
}

fn validate(task: &Task, path: &Path, global: &Global) -> Result<Exit> {
    let file = read(path)?;
    let Validation { plan, flaw } = task.validate(&file)?;
    let name = &file.name;
    let length = plan.len();
    let text = match &flaw {
        None => format!("{name}: the plan is valid, and its length is {length}"),
        Some(Flaw::Precondition { step, line, action, condition }) => {
            format!("{name}:{line}: step {step}, {action}, needs {condition}, which does not hold")
        }
        Some(Flaw::Goal { condition }) => {
            format!("{name}: every step can be taken, but the goal {condition} is then unmet")
        }
    };
    let answer = json!({"valid": flaw.is_none(), "length": length, "plan": plan, "flaw": flaw});
    global.print(&answer, escape_lines(&text))?;
    Ok(if flaw.is_none() { Exit::Success } else { Exit::Negative })
}
