//! Running a program on each case. The right answers never enter its process.

use std::{fmt, path::Path};

use hotbout_arena::{Builds, Error};
use hotbout_files::FileError;
use hotbout_players::{Build, Errand, Finished, Launcher, Protocol, Refusal};
use hotbout_referee::Trouble;
use hotbout_rules::text::{escape, escape_lines, quote};
use hotbout_store::source::Source;
use serde::Serialize;

use super::{Case, Exercise, labelled};
use crate::swipl;

const DRIVER: &str = ".hotbout-judge.pl";
const DIALECTS: &str = ".hotbout-dialects.pl";
/// The most bytes of a program's answer that are shown.
const MAX_SHOWN: usize = 2000;

/// How a program did. It displays as the first wrong answer beside the right one.
#[derive(Clone, Debug, Serialize)]
pub struct Judgement {
    exercise: String,
    cases: usize,
    /// How many were right before the first that was not.
    passed: usize,
    wrong: Option<Wrong>,
}

#[derive(Clone, Debug, Serialize)]
struct Wrong {
    case: String,
    expected: String,
    found: Option<String>,
    /// Why there was no answer.
    fault: Option<String>,
    log: String,
}

impl Exercise {
    /// Runs a file or folder on the cases, each in a fresh confined process, until one is wrong.
    pub fn judge(
        &self,
        path: &Path,
        builds: &Builds,
        launcher: &Launcher,
    ) -> Result<Judgement, Error> {
        let build = import(path, builds, launcher)?;
        let is_prolog = build.recipe.command.first().is_some_and(|first| first == "swipl");
        let by_goals = is_prolog && !self.goals.is_empty();
        let cases = if by_goals { &self.goals } else { &self.runs };
        if cases.is_empty() {
            let (exercise, path) = (quote(&self.title), quote(&path.to_string_lossy()));
            return Err(Error::Usage(format!("{exercise} is for Prolog alone, and {path} is not")));
        }
        let expected = match by_goals {
            true => self.right_answers(&build, launcher)?,
            false => cases.iter().map(|case| self.tidy(&case.answer)).collect(),
        };
        let mut judgement =
            Judgement { exercise: self.title.clone(), cases: cases.len(), passed: 0, wrong: None };
        for (case, expected) in cases.iter().zip(expected) {
            let (answer, log) = match by_goals {
                true => self.ask(case, &build, launcher)?,
                false => self.run(case, &build, launcher)?,
            };
            if answer.as_ref() != Ok(&expected) {
                let (found, fault) =
                    (answer.clone().ok().map(shortened), answer.err().map(shortened));
                judgement.wrong =
                    Some(Wrong { case: case.question.clone(), expected, found, fault, log });
                break;
            }
            judgement.passed += 1;
        }
        Ok(judgement)
    }

    fn run(&self, case: &Case, build: &Build, launcher: &Launcher) -> Result<Attempt, Error> {
        let (command, input) = (&build.recipe.command, format!("{}\n", case.question));
        let errand =
            Errand { command, input: input.as_bytes(), time: self.time, ..Errand::default() };
        let (output, log) = attempt(errand.run(build, launcher))?;
        Ok((output.map(|output| self.tidy(&output)), log))
    }

    /// An output without the differences that do not count: spacing, blank lines, perhaps order.
    fn tidy(&self, output: &str) -> String {
        let mut words: Vec<&str> = output.split_whitespace().collect();
        if self.any_order {
            words.sort_unstable();
            return words.join(" ");
        }
        let lines =
            output.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
        lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
    }

    fn ask(&self, case: &Case, build: &Build, launcher: &Launcher) -> Result<Attempt, Error> {
        let file = build.recipe.command.last().expect("the command ends with the file");
        let (output, log) =
            self.consult(file, &[question(case, &case.question)], build, launcher)?;
        let reply = |output: String| reply(output.lines().next().unwrap_or_default());
        Ok((output.and_then(reply).map_err(|cause| build.without_paths(cause)), log))
    }

    /// Prolog writes the teacher's answers as it writes the student's, so that they compare as text.
    fn right_answers(&self, build: &Build, launcher: &Launcher) -> Result<Vec<String>, Error> {
        let questions: Vec<String> = self.goals.iter().map(|it| question(it, &it.answer)).collect();
        let fail = |line, cause| FileError { name: self.file.clone(), line, cause };
        let (output, _) = self.consult("none", &questions, build, launcher)?;
        let output =
            output.map_err(|cause| fail(None, format!("the answers cannot be read: {cause}")))?;
        let mut lines = output.lines();
        let answer = |case: &Case| {
            reply(lines.next().unwrap_or_default()).map_err(|cause| fail(Some(case.line), cause))
        };
        Ok(self.goals.iter().map(answer).collect::<Result<_, _>>()?)
    }

    fn consult(
        &self,
        file: &str,
        questions: &[String],
        build: &Build,
        launcher: &Launcher,
    ) -> Result<Attempt, Error> {
        let solutions = if self.all_solutions { "all" } else { "first" };
        let order = if self.any_order { "any" } else { "exact" };
        let input = format!("{solutions}\n{order}\n{}", questions.join("\n"));
        let errand = Errand {
            command: &swipl::command(DRIVER, "hotbout_judge:main", file, launcher),
            files: &[(DRIVER, include_str!("judge.pl")), (DIALECTS, Protocol::PROLOG_DIALECTS)],
            input: input.as_bytes(),
            time: self.time,
            building: false,
        };
        attempt(errand.run(build, launcher))
    }
}

/// An answer or why there is none, and what the program printed besides.
type Attempt = (Result<String, String>, String);

fn attempt(Finished { output, log }: Finished) -> Result<Attempt, Error> {
    match output {
        Ok(output) => Ok((Ok(output), log)),
        Err(Trouble::Agent(fault)) => Ok((Err(fault.detail), log)),
        Err(Trouble::Host(error)) => Err(error.into()),
    }
}

fn import(path: &Path, builds: &Builds, launcher: &Launcher) -> Result<Build, Error> {
    let name = path.to_string_lossy();
    if !path.exists() {
        return Err(Error::Usage(format!("there is no file {}", quote(&name))));
    }
    // With a protocol named, the program is compiled and is not asked to play.
    builds.import(&Source::named(path), Some(Protocol::Json), launcher).map_err(|it| match it {
        Refusal::Host(error) => error.into(),
        refusal => Error::Agent { agent: name.into(), why: escape_lines(&refusal.to_string()) },
    })
}

/// The driver's line that runs `call`, and shows the variables of the case's goal.
fn question(case: &Case, call: &str) -> String {
    let term = |text: &str| {
        let text = text.trim_start_matches("?-");
        text.strip_suffix('.').unwrap_or(text).replace('\n', " ")
    };
    format!("({})-({})", term(&case.question), term(call))
}

fn reply(line: &str) -> Result<String, String> {
    match line.split_once(' ') {
        Some(("answer", answer)) => Ok(answer.into()),
        Some(("error", cause)) => Err(cause.into()),
        _ => Err("it halted without an answer".into()),
    }
}

fn shortened(text: String) -> String {
    match text.len() > MAX_SHOWN {
        true => format!("{}...", &text[..text.floor_char_boundary(MAX_SHOWN)]),
        false => text,
    }
}

impl Judgement {
    /// Whether every case was right.
    pub fn is_accepted(&self) -> bool {
        self.wrong.is_none()
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (title, cases) = (escape(&self.exercise), self.cases);
        let Some(Wrong { case, expected, found, fault, log }) = &self.wrong else {
            return writeln!(f, "{title}: all {cases} cases are right");
        };
        writeln!(f, "{title}: case {} of {cases} is wrong", self.passed + 1)?;
        let log = Some(log).filter(|log| !log.trim().is_empty());
        let parts = [
            ("case", Some(case)),
            ("right", Some(expected)),
            ("yours", found.as_ref()),
            ("fault", fault.as_ref()),
            ("log", log),
        ];
        let mut parts = parts.into_iter().filter_map(|(label, text)| Some(labelled(label, text?)));
        parts.try_for_each(|part| writeln!(f, "{part}"))
    }
}
