//! Rewriting a Prolog program so that it plays the same and teaches nothing.
//!
//! The work is done in Prolog, by the files beside this one: only Prolog's reader knows its syntax.

use std::time::Duration;

use hotbout_arena::Error;
use hotbout_files::{FileError, TextFile};
use hotbout_referee::PlayerError;
use hotbout_sandbox::{ConfinedRun, Launcher, runtimes};

use crate::swipl;

/// The most bytes in a program. Terms nest as deeply as Prolog's reader allows.
pub const MAX_PROGRAM: u64 = 4_000_000;
const TIME: Duration = Duration::from_secs(120);

/// A rewritten program.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Obfuscated {
    /// Its text, a clause on each line.
    pub program: String,
    /// Each name that had to stay, and why.
    pub warnings: Vec<FileError>,
}

/// Strips a program's comments and layout, renames what it can, and shuffles its predicates.
pub fn obfuscate(file: &TextFile, seed: u64, launcher: &Launcher) -> Result<Obfuscated, Error> {
    runtimes::find("swipl").map_err(|cause| file.error(cause))?;
    let source =
        if file.text.starts_with("#!") { format!("%{}", file.text) } else { file.text.clone() };
    let files = [
        ("obfuscate.pl", include_str!("obfuscate.pl")),
        ("goals.pl", include_str!("goals.pl")),
        ("names.pl", include_str!("names.pl")),
        ("source.txt", &source),
    ];
    let command = swipl::command("obfuscate.pl", "obfuscate:main", &seed.to_string(), launcher);
    let finished = ConfinedRun { texts: &files, ..ConfinedRun::new(&command, TIME) }.run(launcher);
    let output = finished.output.map_err(|failure| match failure {
        PlayerError::Host(error) => Error::from(error),
        PlayerError::Agent(fault) => {
            file.error(format!("Prolog could not read it: {fault}; {}", finished.log.trim())).into()
        }
    })?;
    Ok(read_answer(file, &output)?)
}

/// Each line of the answer is a kind, a line of the source, and a text.
fn read_answer(file: &TextFile, output: &str) -> Result<Obfuscated, FileError> {
    let mut answer = Obfuscated::default();
    for line in output.lines() {
        let (kind, rest) = line.split_once(' ').unwrap_or_default();
        let (place, text) = rest.split_once(' ').unwrap_or_default();
        let remark = || file.error_at(place.parse().unwrap_or(1), text);
        match kind {
            "clause" => answer.program.extend([text.trim_end(), "\n"]),
            "warning" => answer.warnings.push(remark()),
            _ => return Err(remark()),
        }
    }
    if answer.program.is_empty() { Err(file.error("it has no clause")) } else { Ok(answer) }
}
