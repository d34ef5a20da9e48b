//! The referee's player for any build: it owns the process, and replaces it after a fault.

use std::{os::unix::process::CommandExt, process::Command, sync::Arc};

use hotbout_referee::{Allowance, Answer, Player, Seating, Trouble, View};

use crate::{
    Build, Launcher,
    log::Log,
    process::Process,
    protocols::{Dialect, Question},
    scratch::Scratch,
    worker,
};

/// One seat's worth of a build. It serves game after game, and must stay on one thread.
pub struct Contestant {
    build: Arc<Build>,
    launcher: Launcher,
    dialect: Box<dyn Dialect>,
    /// Declared before the folder, so that it is killed before that is removed.
    process: Option<Process>,
    scratch: Option<Scratch>,
    /// What processes that have ended printed.
    log: Log,
}

impl Contestant {
    /// A contestant with no process yet.
    pub fn new(build: Arc<Build>, launcher: &Launcher) -> Contestant {
        let dialect = build.recipe.protocol.dialect(&build.recipe);
        Contestant {
            build,
            launcher: launcher.clone(),
            dialect,
            process: None,
            scratch: None,
            log: Log::default(),
        }
    }

    /// The build that plays.
    pub fn build(&self) -> &Build {
        &self.build
    }

    /// Keeps the agent from running until it is next needed.
    pub fn park(&mut self) {
        self.process.iter_mut().for_each(Process::pause);
    }

    /// Gets a process ready for the game, outside the clock.
    fn ready(&mut self, seating: &Seating) -> Result<(), Trouble> {
        let fresh = self.process.is_none();
        if fresh {
            let scratch = self.scratch.insert(Scratch::new(&self.build, &self.launcher)?);
            self.process = Some(launch(&self.build, scratch, &self.launcher)?);
        }
        let process = self.process.as_mut().expect("it has just been started");
        let greet_and_begin = |process: &mut Process| {
            if fresh {
                self.dialect.greet(process)?;
            }
            self.dialect.begin(process, seating)
        };
        process.timed(self.launcher.startup_time, greet_and_begin).map(drop).map_err(while_starting)
    }

    fn end_process(&mut self) {
        if let Some(mut process) = self.process.take() {
            self.log.push(process.take_log().as_bytes());
        }
    }

    /// Ends the process and its folder, so that the next game starts fresh.
    pub fn dismiss(&mut self) {
        self.end_process();
        self.scratch = None;
    }
}

impl Player for Contestant {
    fn begin(&mut self, seating: &Seating) -> Result<(), Trouble> {
        self.ready(seating).inspect_err(|_| self.dismiss())
    }

    fn act(&mut self, view: &View, allowance: &Allowance) -> Result<Answer, Trouble> {
        let process = self.process.as_mut().expect("the referee begins before it asks");
        let question = Question { view, allowance };
        let answer = process.timed(allowance.cap, |process| self.dialect.ask(process, &question));
        answer.map(|(step, cpu)| Answer { step, cpu }).inspect_err(|_| self.dismiss())
    }

    fn take_log(&mut self) -> String {
        if let Some(process) = &mut self.process {
            self.log.push(process.take_log().as_bytes());
        }
        self.log.take()
    }
}

pub(crate) fn launch(
    build: &Build,
    scratch: &Scratch,
    launcher: &Launcher,
) -> Result<Process, Trouble> {
    let mut command = Command::new(&launcher.worker);
    command.arg0("hotbout-worker").arg(worker::FLAG);
    match &build.recipe.bundled {
        Some(name) => command.arg(name),
        None => command.args(build.recipe.command.iter().map(|file| build.files().join(file))),
    };
    Process::spawn(command, scratch, launcher)
}

/// Says that a fault came before the first move.
pub(crate) fn while_starting(trouble: Trouble) -> Trouble {
    match trouble {
        Trouble::Agent(fault) => fault.kind.because(format!("at start-up, {}", fault.detail)),
        host => host,
    }
}
