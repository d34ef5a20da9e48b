//! Checking a plan, step by step, against the task as it was written.

use std::collections::HashSet;

use hotbout_files::{FileError, TextFile};
use hotbout_rules::text::{Cause, join};
use serde::Serialize;

use super::{Action, Atom, Literal, Task, Types, read::index_of, syntax::with_forms};

const STEP_LAYOUTS: &str =
    "a step is read as `(stack a b)`, `stack a b` or `stack(a, b)`, numbered or not";

/// What a check of a plan found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Validation {
    /// The plan's steps, as PDDL writes them.
    pub plan: Vec<String>,
    /// The first thing that is wrong with it.
    pub flaw: Option<Flaw>,
}

/// A condition that does not hold when it must.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[allow(missing_docs, reason = "the fields are described with their variants")]
pub enum Flaw {
    /// A step, counted from 1, cannot be taken.
    Precondition { step: usize, line: usize, action: String, condition: String },
    /// A part of the goal is unmet at the end.
    Goal { condition: String },
}

struct Step<'a> {
    line: usize,
    action: &'a Action,
    arguments: Vec<usize>,
}

impl Task {
    /// Checks a plan: steps such as `(stack a b)`, numbered or not, or one to a line without
    /// parentheses. An unknown action or object is an error in the file.
    pub fn validate(&self, file: &TextFile) -> Result<Validation, FileError> {
        let steps = self.read_plan(file)?;
        let text = |step: &Step| self.call_text(&step.action.name, &step.arguments);
        let plan: Vec<_> = steps.iter().map(text).collect();
        let mut state = self.init.clone();
        for (index, &Step { line, action, ref arguments }) in steps.iter().enumerate() {
            if let Some(condition) = self.first_unmet(&action.preconditions, arguments, &state) {
                let step = index + 1;
                let action = plan[index].clone();
                let flaw = Some(Flaw::Precondition { step, line, action, condition });
                return Ok(Validation { plan, flaw });
            }
            let (adds, deletes): (Vec<_>, Vec<_>) = action.effects.iter().partition(|l| l.positive);
            deletes.iter().for_each(|effect| _ = state.remove(&effect.bind(arguments)));
            state.extend(adds.iter().map(|effect| effect.bind(arguments)));
        }
        let unmet = self.first_unmet(&self.goal, &[], &state);
        Ok(Validation { plan, flaw: unmet.map(|condition| Flaw::Goal { condition }) })
    }

    fn first_unmet(
        &self,
        literals: &[Literal],
        arguments: &[usize],
        state: &HashSet<Atom>,
    ) -> Option<String> {
        let literal = literals.iter().find(|literal| !literal.holds(arguments, state))?;
        let (predicate, objects) = literal.bind(arguments);
        let atom = self.call_text(&self.predicates[predicate].0, &objects);
        Some(if literal.positive { atom } else { format!("(not {atom})") })
    }

    fn read_plan(&self, file: &TextFile) -> Result<Vec<Step<'_>>, FileError> {
        let text = file.text.lines().map(in_parentheses).collect::<Vec<_>>().join("\n");
        with_forms(&TextFile { name: file.name.clone(), text }, |forms| {
            let mut steps = Vec::new();
            for form in forms {
                let (name, words) = form.call()?;
                let words: Vec<&str> =
                    words.iter().map(|word| word.word()).collect::<Result<_, _>>()?;
                steps.push(self.step(form.line, name, &words).or_else(|cause| form.refuse(cause))?);
            }
            Ok(steps)
        })
    }

    fn step(&self, line: usize, name: &str, words: &[&str]) -> Result<Step<'_>, Cause> {
        let actions = self.actions.iter().map(|action| &*action.name);
        let action = index_of(actions, name, "action");
        let action = &self.actions[action.map_err(|cause| format!("{cause} ({STEP_LAYOUTS})"))?];
        let arity = action.parameters.len();
        let given = words.len();
        if arity != given {
            return Err(format!("`{name}` takes {arity} arguments, and has {given} here").into());
        }
        let argument = |(word, (_, wanted)): (&&str, &(String, Types))| {
            let object = index_of(self.objects.iter().map(|(name, _)| &**name), word, "object")?;
            if self.is_a(object, wanted) {
                return Ok(object);
            }
            let names = wanted.iter().map(|&kind| format!("`{}`", self.types[kind].0));
            Err(format!("`{word}` is not of the type {}", join(names, " or ")))
        };
        let arguments = words.iter().zip(&action.parameters).map(argument);
        Ok(Step { line, action, arguments: arguments.collect::<Result<_, _>>()? })
    }
}

/// A plan's line as plain PDDL, from such forms as `3: (stack a b) [1]` and `stack(a, b)`.
fn in_parentheses(line: &str) -> String {
    let line = line.split(';').next().unwrap_or_default().trim();
    let step = line.split('[').next().unwrap_or_default();
    let step = step.trim_start_matches(|c: char| c.is_ascii_digit() || ".:) \t".contains(c));
    // A line that has no step in it is kept whole, and so refused.
    let code = if step.is_empty() { line } else { step };
    match code.trim() {
        code if code.is_empty() || code.starts_with('(') => code.into(),
        code => format!("({})", code.replace(['(', ')', ','], " ")),
    }
}
