//! Running a program once, to its end: a compiler, say, or a student's exercise.

use std::{path::Path, time::Duration};

use hotbout_os::{ProcessEnd, grants::Role};
use hotbout_referee::{Clock, FaultKind, PlayerError};

use crate::{
    launch::Launch, launcher::Launcher, log::hide_folder, process::Process, scratch::Scratch,
};

/// The most bytes of stdout that are kept.
const MAX_KEPT: usize = 8 << 20;

/// One run of a program, confined as an agent is.
#[derive(Clone, Debug)]
pub struct ConfinedRun<'a> {
    /// The program and its arguments. A word that starts with `./` is one of its own files.
    pub command: &'a [String],
    /// The folder of its own files, if it has any.
    pub files: Option<&'a Path>,
    /// Names and texts of more files, to put in its working folder.
    pub texts: &'a [(&'a str, &'a str)],
    /// Its stdin, which is then closed.
    pub input: &'a [u8],
    /// The CPU time that it may take.
    pub time: Duration,
    /// What it may do.
    pub role: Role,
}

/// What came of a [`ConfinedRun`].
#[derive(Clone, Debug)]
pub struct Finished {
    /// Its stdout, or why it did not end with status 0.
    pub output: Result<String, PlayerError>,
    /// The end of its stderr; of a compiler's stdout too.
    pub log: String,
}

impl<'a> ConfinedRun<'a> {
    /// A run of an ordinary program with no files and no input.
    pub fn new(command: &'a [String], time: Duration) -> ConfinedRun<'a> {
        ConfinedRun { command, files: None, texts: &[], input: &[], time, role: Role::Program }
    }

    /// Runs the program to its end, on the calling thread's cores.
    pub fn run(&self, launcher: &Launcher) -> Finished {
        match self.start(launcher) {
            Ok(mut process) => {
                let output = self.finish(&mut process);
                Finished { output, log: hide_folder(process.take_log(), self.files) }
            }
            Err(failure) => Finished { output: Err(failure), log: String::new() },
        }
    }

    fn start(&self, launcher: &Launcher) -> Result<Process, PlayerError> {
        let scratch = Scratch::new(self.files, launcher)?;
        for (name, text) in self.texts {
            scratch.put(name, text)?;
        }
        let launch = Launch { files: self.files, scratch: &scratch, launcher };
        Ok(launch.program(self.command, self.role)?)
    }

    fn finish(&self, process: &mut Process) -> Result<String, PlayerError> {
        let (output, used) = process.timed(self.time, |process| self.converse(process))?;
        if output.len() > MAX_KEPT {
            return Err(FaultKind::Protocol.because("it wrote over 8 MiB on stdout"));
        }
        if used > self.time {
            return Err(Clock::overrun(used, self.time));
        }
        Ok(output)
    }

    fn converse(&self, process: &mut Process) -> Result<String, PlayerError> {
        process.send(self.input)?;
        process.close_input();
        let mut output = String::new();
        let exit = process.read_to_exit(|log, line| {
            if self.role == Role::Compiler {
                log.push(line.as_bytes());
            } else if output.len() <= MAX_KEPT {
                output.push_str(line);
            }
        })?;
        match exit {
            Some(ProcessEnd::Status(0)) => Ok(output),
            Some(ProcessEnd::Status(status)) => {
                Err(FaultKind::Crash.because(format!("it exited with status {status}")))
            }
            exit => Err(process.blame(exit)),
        }
    }
}

#[cfg(test)]
mod tests {
    use hotbout_os::cores::Core;

    use super::*;

    fn shell(line: &str, launcher: &Launcher) -> Finished {
        let command = ["sh", "-c", line].map(String::from);
        let run = ConfinedRun {
            texts: &[("note", "given\n")],
            input: b"typed\n",
            ..ConfinedRun::new(&command, Duration::from_secs(10))
        };
        Core::lend(|| run.run(launcher))
    }

    #[test]
    fn a_program_with_no_files_gets_its_texts_and_input_and_nothing_else() {
        let finished = shell("cat note -; cat /etc/hostname || echo denied", &Launcher::default());
        assert_eq!(finished.output.unwrap(), "given\ntyped\ndenied\n");
    }

    #[test]
    fn a_program_runs_on_as_many_cores_as_it_is_given() {
        let available = std::thread::available_parallelism().unwrap().get();
        for cores in [1, available.min(2)] {
            let finished = shell("nproc", &Launcher { cores, ..Launcher::default() });
            assert_eq!(finished.output.unwrap(), format!("{cores}\n"));
        }
    }
}
