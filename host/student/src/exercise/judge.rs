//! Running a program on each case. The right answers never enter its process.

use std::{fmt, path::Path};

use hotbout_arena::Error;
use hotbout_builds::source::Source;
use hotbout_files::FileError;
use hotbout_players::{Builds, Program, Protocol, Refusal};
use hotbout_referee::PlayerError;
use hotbout_rules::text::{escape, escape_lines, quote};
use hotbout_sandbox::{ConfinedRun, Finished, Launcher, hide_folder};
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
        let program = import(path, builds, launcher)?;
        let is_prolog = program.command.first().is_some_and(|first| first == "swipl");
        let by_goals = is_prolog && !self.goals.is_empty();
        let cases = if by_goals { &self.goals } else { &self.runs };
        if cases.is_empty() {
            let exercise = quote(&self.title);
            let path = quote(&path.to_string_lossy());
            return Err(Error::Usage(format!("{exercise} is for Prolog alone, and {path} is not")));
        }
        let expected = if by_goals {
            self.right_answers(&program, launcher)?
        } else {
            cases.iter().map(|case| self.tidy(&case.answer)).collect()
        };
        let mut judgement =
            Judgement { exercise: self.title.clone(), cases: cases.len(), passed: 0, wrong: None };
        for (case, expected) in cases.iter().zip(expected) {
            let (answer, log) = if by_goals {
                self.ask(case, &program, launcher)?
            } else {
                self.run(case, &program, launcher)?
            };
            if answer.as_ref() != Ok(&expected) {
                let found = answer.clone().ok().map(shortened);
                let fault = answer.err().map(shortened);
                judgement.wrong =
                    Some(Wrong { case: case.question.clone(), expected, found, fault, log });
                break;
            }
            judgement.passed += 1;
        }
        Ok(judgement)
    }

    fn run(
        &self,
        case: &Case,
        program: &Program,
        launcher: &Launcher,
    ) -> Result<CaseAnswer, Error> {
        let input = format!("{}\n", case.question);
        let run = ConfinedRun {
            files: Some(&program.files),
            input: input.as_bytes(),
            ..ConfinedRun::new(&program.command, self.time)
        };
        let (output, log) = attempt(run.run(launcher))?;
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

    fn ask(
        &self,
        case: &Case,
        program: &Program,
        launcher: &Launcher,
    ) -> Result<CaseAnswer, Error> {
        let file = program.command.last().expect("the command ends with the file");
        let (output, log) =
            self.consult(file, &[question(case, &case.question)], program, launcher)?;
        let reply = |output: String| reply(output.lines().next().unwrap_or_default());
        Ok((output.and_then(reply).map_err(|cause| hide_folder(cause, Some(&program.files))), log))
    }

    /// Prolog writes the teacher's answers as it writes the student's, so that they compare as text.
    fn right_answers(&self, program: &Program, launcher: &Launcher) -> Result<Vec<String>, Error> {
        let questions: Vec<String> = self.goals.iter().map(|it| question(it, &it.answer)).collect();
        let fail = |line, cause| FileError { name: self.file.clone(), line, cause };
        let (output, _) = self.consult("none", &questions, program, launcher)?;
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
        program: &Program,
        launcher: &Launcher,
    ) -> Result<CaseAnswer, Error> {
        let solutions = if self.all_solutions { "all" } else { "first" };
        let order = if self.any_order { "any" } else { "exact" };
        let input = format!("{solutions}\n{order}\n{}", questions.join("\n"));
        let command = swipl::command(DRIVER, "hotbout_judge:main", file, launcher);
        let run = ConfinedRun {
            files: Some(&program.files),
            texts: &[(DRIVER, include_str!("judge.pl")), (DIALECTS, Protocol::PROLOG_DIALECTS)],
            input: input.as_bytes(),
            ..ConfinedRun::new(&command, self.time)
        };
        attempt(run.run(launcher))
    }
}

/// An answer or why there is none, and what the program printed besides.
type CaseAnswer = (Result<String, String>, String);

fn attempt(Finished { output, log }: Finished) -> Result<CaseAnswer, Error> {
    match output {
        Ok(output) => Ok((Ok(output), log)),
        Err(PlayerError::Agent(fault)) => Ok((Err(fault.detail), log)),
        Err(PlayerError::Host(error)) => Err(error.into()),
    }
}

fn import(path: &Path, builds: &Builds, launcher: &Launcher) -> Result<Program, Error> {
    let name = path.to_string_lossy();
    if !path.exists() {
        return Err(Error::Usage(format!("there is no file {}", quote(&name))));
    }
    builds.import_program(&Source::named(path), launcher).map_err(|it| match it {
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
    if text.len() > MAX_SHOWN {
        format!("{}...", &text[..text.floor_char_boundary(MAX_SHOWN)])
    } else {
        text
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
        let title = escape(&self.exercise);
        let cases = self.cases;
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
