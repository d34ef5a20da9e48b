//! Running any program once, confined like an agent: a compiler, or a student's exercise.

use std::time::Duration;

use hotbout_referee::{FaultKind, Trouble};

use crate::{Build, Launcher, launch::Launch, os::child::Exit, scratch::Scratch};

/// The most bytes of stdout that are kept.
const MAX_KEPT: usize = 8 << 20;

/// One run of a program that may read a build's files.
#[derive(Clone, Debug, Default)]
pub struct Errand<'a> {
    /// The program and its arguments. A word that starts with `./` is one of the build's files.
    pub command: &'a [String],
    /// Names and texts of files to put in its folder.
    pub files: &'a [(&'a str, &'a str)],
    /// Its stdin, which is then closed.
    pub input: &'a [u8],
    /// The CPU time that it may take.
    pub time: Duration,
    /// Whether it runs in the build's files, and may change them.
    pub building: bool,
}

/// What came of an [`Errand`].
#[derive(Clone, Debug)]
pub struct Finished {
    /// Its stdout, or why it did not end with status 0.
    pub output: Result<String, Trouble>,
    /// The end of its stderr; when building, of its stdout too.
    pub log: String,
}

impl Errand<'_> {
    /// Runs the program to its end, on the calling thread's cores.
    pub fn run(&self, build: &Build, launcher: &Launcher) -> Finished {
        let mut log = String::new();
        let mut run = || {
            let scratch = Scratch::new(build, launcher)?;
            self.files.iter().try_for_each(|(name, text)| scratch.put(name, text))?;
            let mut process = Launch { build, scratch: &scratch, launcher }
                .program(self.command, self.building)?;
            let mut output = String::new();
            let ended = process.timed(self.time, |process| {
                process.send(self.input)?;
                process.close_input();
                match process.read_to_exit(|log, line| match self.building {
                    true => log.push(line.as_bytes()),
                    false => output.push_str(if output.len() <= MAX_KEPT { line } else { "" }),
                })? {
                    Some(Exit::Status(0)) => Ok(()),
                    Some(Exit::Status(status)) => {
                        Err(FaultKind::Crash.because(format!("it exited with status {status}")))
                    }
                    exit => Err(process.blame(exit)),
                }
            });
            log = build.without_paths(process.take_log());
            match ended? {
                _ if output.len() > MAX_KEPT => {
                    Err(FaultKind::Protocol.because("it wrote over 8 MiB on stdout"))
                }
                ((), used) if used > self.time => {
                    Err(hotbout_referee::Clock::overrun(used, self.time))
                }
                _ => Ok(output),
            }
        };
        Finished { output: run(), log }
    }
}
