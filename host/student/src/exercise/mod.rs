//! Exercises: cases with right answers, and the judge that runs a student's program on them.

mod bundled;
mod format;
mod judge;

use std::{fmt, path::Path, time::Duration};

use hotbout_files::{FileError, MAX_TEXT, TextFile};
use hotbout_rules::text::{escape, escape_lines, suggest};

pub use self::judge::Judgement;

/// An exercise. It displays as its statement, with its first cases for examples.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exercise {
    file: String,
    title: String,
    about: String,
    /// The CPU time for each case.
    time: Duration,
    /// Whether the items of a list, or the words of an output, may come in any order.
    any_order: bool,
    /// Whether every solution of a goal is compared, and not only the first.
    all_solutions: bool,
    /// For Prolog: goals and their answers.
    goals: Vec<Case>,
    /// For any program: inputs and their outputs.
    runs: Vec<Case>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Case {
    line: usize,
    question: String,
    answer: String,
}

impl Exercise {
    /// The exercise in a file, or else the bundled one of this name.
    pub fn find(given: &str) -> Result<Exercise, FileError> {
        let path = Path::new(given);
        let file = match bundled::text(given).filter(|_| !path.is_file()) {
            Some(text) => TextFile { name: given.into(), text },
            None if path.exists() || given == "-" => TextFile::read(path, MAX_TEXT)?,
            None => {
                let hint = suggest(given, &bundled::NAMES);
                let cause = format!("there is no such file or bundled exercise; {hint}");
                return Err(FileError { name: given.into(), line: None, cause });
            }
        };
        format::parse(&file)
    }
}

impl fmt::Display for Exercise {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n\n{}", escape(&self.title), escape_lines(&self.about))?;
        for (labels, cases) in
            [(["goal", "answer"], &self.goals), (["input", "output"], &self.runs)]
        {
            if let Some(case) = cases.first() {
                let [question, answer] = [(labels[0], &case.question), (labels[1], &case.answer)];
                writeln!(
                    f,
                    "\n{}\n{}",
                    labelled(question.0, question.1),
                    labelled(answer.0, answer.1)
                )?;
            }
        }
        Ok(())
    }
}

/// A text under a label, safe for a terminal.
fn labelled(label: &str, text: &str) -> String {
    format!("{label:>8}: {}", escape_lines(text).replace('\n', "\n          "))
}
