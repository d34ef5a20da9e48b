//! The referee's player for any build: it owns the process, and replaces it after a fault.

use std::{sync::Arc, time::Duration};

use hotbout_referee::{
    Allowance, Answer, FaultKind, HostError, Player, Seating, Trouble, View, seed,
};

use crate::{
    Build, Launcher, Protocol, Recipe,
    launch::Launch,
    log::Log,
    process::Process,
    protocols::{Dialect, Lifetime, Question},
    scratch::Scratch,
};

/// One seat's worth of a build. It serves game after game, and must stay on one thread.
pub struct Contestant {
    build: Arc<Build>,
    launcher: Launcher,
    game: Option<Sitting>,
    process: Option<Process>,
    scratch: Option<Arc<Scratch>>,
    /// What processes that have ended printed.
    log: Log,
    /// Whether any of its processes has given a move.
    has_answered: bool,
    /// What the sandbox denied the process that gave the last move, if that has ended.
    denials: Option<String>,
}

/// A contestant's part in one game.
struct Sitting {
    seating: Seating,
    dialect: Box<dyn Dialect>,
    moves: u64,
}

impl Contestant {
    /// A contestant with no process yet.
    pub fn new(build: Arc<Build>, launcher: &Launcher) -> Contestant {
        Contestant {
            build,
            launcher: launcher.clone(),
            game: None,
            process: None,
            scratch: None,
            log: Log::default(),
            has_answered: false,
            denials: None,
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

    /// Ends the process and its folder, so that whatever comes next starts fresh.
    pub fn dismiss(&mut self) {
        self.end_process();
        self.scratch = None;
    }

    fn end_process(&mut self) {
        if let Some(mut process) = self.process.take() {
            self.log.push(process.take_log().as_bytes());
            self.denials = process.denials();
        }
    }

    fn scratch(&mut self) -> Result<Arc<Scratch>, HostError> {
        let scratch =
            self.scratch.clone().map_or_else(|| Scratch::new(&self.build, &self.launcher), Ok)?;
        Ok(self.scratch.insert(scratch).clone())
    }

    fn start(&mut self) -> Result<&mut Process, Trouble> {
        let scratch = self.scratch()?;
        let launch = Launch { build: &self.build, scratch: &scratch, launcher: &self.launcher };
        Ok(self.process.insert(launch.agent()?))
    }

    /// Gets a process ready for the game, outside the clock.
    fn ready(&mut self, game: &mut Sitting) -> Result<(), Trouble> {
        let (time, fresh) = (self.launcher.startup_time, self.process.is_none());
        let process = match &mut self.process {
            Some(process) => process,
            None => self.start()?,
        };
        // A process that starts in mid-game would otherwise draw the first one's numbers again.
        let seed = if game.moves == 0 {
            game.seating.seed
        } else {
            seed::derive(game.seating.seed, "move", game.moves)
        };
        let greet_and_begin = |process: &mut Process| {
            if fresh {
                game.dialect.greet(process)?;
            }
            game.dialect.begin(process, &Seating { seed, ..game.seating.clone() })
        };
        let started = process.timed(time, greet_and_begin);
        started.map(drop).map_err(|trouble| while_starting(trouble, &self.build.recipe))
    }

    fn ask(&mut self, game: &mut Sitting, question: &Question) -> Result<Answer, Trouble> {
        if let Some(step) = game.dialect.answer_unasked(question) {
            return Ok(Answer { step, cpu: Duration::ZERO });
        }
        let lifetime = self.build.recipe.protocol.lifetime();
        if lifetime == Lifetime::Run {
            game.dialect.lay_out(&*self.scratch()?, question)?;
            self.start()?;
        } else if self.process.is_none() {
            self.ready(game)?;
        }
        let process = self.process.as_mut().expect("it has been started");
        let recipe = &self.build.recipe;
        let early_cpu =
            (game.dialect.finish_starting(process, question, self.launcher.startup_time))
                .map_err(|trouble| while_starting(trouble, recipe))?;
        let has_handshake = lifetime != Lifetime::Run && recipe.protocol != Protocol::Json;
        let is_first = !self.has_answered && !has_handshake;
        let asked =
            process.timed(question.allowance.cap, |process| game.dialect.ask(process, question));
        let (step, cpu) = asked.map_err(|trouble| match trouble {
            // With no handshake, a program that cannot start fails at its first move.
            Trouble::Agent(fault)
                if is_first && !matches!(fault.kind, FaultKind::Illegal | FaultKind::Timeout) =>
            {
                fault.kind.because(fault.detail + &recipe.entry_note())
            }
            other => other,
        })?;
        self.has_answered = true;
        game.moves += 1;
        match lifetime {
            _ if !game.seating.terms.memory_between_moves => self.dismiss(),
            Lifetime::Move => self.dismiss(),
            Lifetime::Run => self.end_process(),
            Lifetime::Game | Lifetime::Games => {}
        }
        Ok(Answer { step, cpu: early_cpu + cpu })
    }

    fn fail(&mut self, trouble: Trouble) -> Trouble {
        self.dismiss();
        // The fault names them itself.
        self.denials = None;
        match trouble {
            Trouble::Agent(fault) => {
                let detail = self.build.without_paths(fault.detail);
                fault.kind.because(detail + &self.build.recipe.warnings_note())
            }
            host => host,
        }
    }
}

impl Player for Contestant {
    fn begin(&mut self, seating: &Seating) -> Result<(), Trouble> {
        let (id, recipe) = (self.build.id, &self.build.recipe);
        let (lifetime, dialect) = (recipe.protocol.lifetime(), recipe.protocol.dialect(recipe));
        let dialect = dialect.map_err(|cause| HostError::Build(id, cause))?;
        let mut game = Sitting { seating: seating.clone(), dialect, moves: 0 };
        if lifetime != Lifetime::Games || !seating.terms.memory_between_moves {
            self.dismiss();
        }
        if lifetime != Lifetime::Run {
            let reused = self.process.is_some();
            // What an old process does after its last game must not cost this one.
            let ready = self.ready(&mut game).or_else(|trouble| match trouble {
                Trouble::Agent(_) if reused => {
                    self.dismiss();
                    self.ready(&mut game)
                }
                trouble => Err(trouble),
            });
            ready.map_err(|trouble| self.fail(trouble))?;
        }
        self.game = Some(game);
        Ok(())
    }

    fn act(&mut self, view: &View, allowance: &Allowance) -> Result<Answer, Trouble> {
        let mut game = self.game.take().expect("the referee begins before it asks");
        let spec = game.seating.game.clone();
        let answer = self.ask(&mut game, &Question { game: &spec, view, allowance });
        self.game = Some(game);
        answer.map_err(|trouble| self.fail(trouble))
    }

    fn forfeit(&mut self) {
        self.dismiss();
        if let Some(denials) = self.denials.take() {
            self.log.push_line(&denials);
        }
    }

    fn take_log(&mut self) -> String {
        if let Some(process) = &mut self.process {
            self.log.push(process.take_log().as_bytes());
        }
        self.build.without_paths(self.log.take())
    }
}

/// Says that a fault came before the first move, and in which file.
pub(crate) fn while_starting(trouble: Trouble, recipe: &Recipe) -> Trouble {
    match trouble {
        Trouble::Agent(fault) => {
            fault.kind.because(format!("at start-up, {fault}{}", recipe.entry_note()))
        }
        host => host,
    }
}
