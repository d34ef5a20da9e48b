//! The referee's player for any build: it owns the process, and replaces it after a fault.

use std::{
    collections::BTreeMap,
    sync::Arc,
    time::{Duration, Instant},
};

use hotbout_libraries::python::advise;
use hotbout_referee::{
    Allowance, Answer, FaultKind, HostError, Player, PlayerError, Seating, View, seed,
};
use hotbout_sandbox::{Launcher, Log, Process, Scratch};

use crate::{
    Introduction,
    build::Build,
    general::{self, GeneralSeat},
    protocols::{
        CHESS960, Lifetime, Protocol,
        adapter::{Adapter, Question},
    },
};

/// One seat's worth of a build. It serves game after game, and must stay on one thread.
pub struct Contestant {
    own_build: Arc<Build>,
    /// What runs: its own build, or the part of a game's library that stands in for it.
    build: Arc<Build>,
    /// Its seat, while it is a bundled agent that plays with no process.
    general: Option<GeneralSeat>,
    launcher: Launcher,
    game: Option<CurrentGame>,
    /// The options that it had in its last game.
    options: BTreeMap<String, String>,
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
struct CurrentGame {
    seating: Seating,
    adapter: Box<dyn Adapter>,
    moves: u64,
}

impl Contestant {
    /// A contestant with no process yet.
    pub fn new(build: Arc<Build>, launcher: &Launcher) -> Contestant {
        Contestant {
            own_build: build.clone(),
            build,
            general: None,
            launcher: launcher.clone(),
            game: None,
            options: BTreeMap::new(),
            process: None,
            scratch: None,
            log: Log::default(),
            has_answered: false,
            denials: None,
        }
    }

    /// The build that plays.
    #[expect(clippy::misnamed_getters, reason = "what stands in for it is nobody else's concern")]
    pub fn build(&self) -> &Build {
        &self.own_build
    }

    /// What the agent said of itself, if it was started for this game.
    pub(crate) fn introduction(&self) -> Option<Introduction> {
        self.game.as_ref()?.adapter.introduction()
    }

    /// Picks what is to run in a game, which differs only for a bundled agent at a dropped one.
    fn fit_to(&mut self, seating: &Seating) -> Result<(), PlayerError> {
        let own = self.own_build.clone();
        let (library, general) = match (seating.game.dropped(), own.general) {
            (Some(dropped), Some(agent)) => (dropped.library.as_ref(), Some(agent)),
            _ => (None, None),
        };
        if *library.unwrap_or(&own.folder) != self.build.folder {
            self.dismiss();
            let carried = library.map(|library| general::carried_by(library, &own)).transpose()?;
            self.build = carried.map_or(own.clone(), Arc::new);
        }
        let general = general.filter(|_| library.is_none());
        self.general = general.map(|agent| GeneralSeat::new(agent, &own, seating)).transpose()?;
        Ok(())
    }

    /// Ends the process and its folder, so that whatever comes next starts fresh.
    fn dismiss(&mut self) {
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
        let scratch = match &self.scratch {
            Some(scratch) => scratch.clone(),
            None => self.build.new_scratch(&self.launcher)?,
        };
        Ok(self.scratch.insert(scratch).clone())
    }

    fn start(&mut self) -> Result<&mut Process, PlayerError> {
        let scratch = self.scratch()?;
        Ok(self.process.insert(self.build.start(&scratch, &self.launcher)?))
    }

    /// Gets a process ready for the game, outside the clock.
    fn ready(&mut self, game: &mut CurrentGame) -> Result<(), PlayerError> {
        let time = self.launcher.startup_time;
        let fresh = self.process.is_none();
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
                game.adapter.greet(process)?;
            }
            game.adapter.begin(process, &Seating { seed, ..game.seating.clone() })
        };
        let started = process.timed(time, greet_and_begin);
        started.map(drop).map_err(|failure| self.build.recipe.while_starting(failure))
    }

    fn ask(&mut self, game: &mut CurrentGame, question: &Question) -> Result<Answer, PlayerError> {
        if let Some(step) = game.adapter.answer_unasked(question) {
            return Ok(Answer::new(step, Duration::ZERO));
        }
        let lifetime = self.build.recipe.protocol.lifetime();
        if lifetime == Lifetime::Run {
            game.adapter.lay_out(&*self.scratch()?, question)?;
            self.start()?;
        } else if self.process.is_none() {
            self.ready(game)?;
        }
        let process = self.process.as_mut().expect("it has been started");
        let recipe = &self.build.recipe;
        let early_cpu =
            (game.adapter.finish_starting(process, question, self.launcher.startup_time))
                .map_err(|failure| recipe.while_starting(failure))?;
        let has_handshake = lifetime != Lifetime::Run && recipe.protocol != Protocol::Json;
        let is_first = !self.has_answered && !has_handshake;
        let asked_at = game.seating.terms.wall_clock.then(Instant::now);
        let asked =
            process.timed(question.allowance.cap, |process| game.adapter.ask(process, question));
        let (step, cpu) = asked.map_err(|failure| match failure {
            // With no handshake, a program that cannot start fails at its first move.
            PlayerError::Agent(fault)
                if is_first && !matches!(fault.kind, FaultKind::Illegal | FaultKind::Timeout) =>
            {
                fault.kind.because(fault.detail + &recipe.entry_note())
            }
            other => other,
        })?;
        let used = asked_at.map_or(cpu, |asked_at| asked_at.elapsed());
        self.has_answered = true;
        game.moves += 1;
        match lifetime {
            _ if !game.seating.terms.memory_between_moves => self.dismiss(),
            Lifetime::Move => self.dismiss(),
            Lifetime::Run => self.end_process(),
            Lifetime::Game | Lifetime::Games => {}
        }
        let report = game.adapter.take_report().map(Box::new);
        Ok(Answer { step, cpu: early_cpu + used, report })
    }

    fn fail(&mut self, failure: PlayerError) -> PlayerError {
        self.dismiss();
        // The fault names them itself.
        self.denials = None;
        match failure {
            PlayerError::Agent(fault) => {
                let mut detail = self.build.without_paths(fault.detail);
                if let Some(advice) = advise(&self.log.text(), &self.build.files(), &self.launcher)
                {
                    detail = format!("{detail}\n{advice}");
                }
                fault.kind.because(detail + &self.build.recipe.warnings_note())
            }
            host => host,
        }
    }
}

impl Player for Contestant {
    fn begin(&mut self, seating: &Seating) -> Result<(), PlayerError> {
        self.fit_to(seating)?;
        if self.general.is_some() {
            return Ok(());
        }
        let recipe = &self.build.recipe;
        let lifetime = recipe.protocol.lifetime();
        let mut options = recipe.options.clone();
        options.extend(seating.options.clone());
        if recipe.protocol.needs_chess960(&seating.game) {
            options.insert(CHESS960.into(), "true".into());
        } else if recipe.protocol == Protocol::Uci {
            options.remove(CHESS960);
        }
        let threads = recipe.threads(&seating.options).min(seating.terms.cores);
        let cores = seating.cores.max(hotbout_os::cores::count().min(threads.into()));
        let adapter = recipe.protocol.adapter(&options);
        let adapter = adapter.map_err(|cause| HostError::Build(self.build.id, cause.into()))?;
        let mut game = CurrentGame { seating: seating.clone(), adapter, moves: 0 };
        // A process is given its cores as it starts, and in most protocols its options too.
        let has_options = self.options == options || recipe.protocol == Protocol::Plugin;
        let is_as_before = self.launcher.cores == cores && has_options;
        if lifetime != Lifetime::Games || !seating.terms.memory_between_moves || !is_as_before {
            self.dismiss();
        }
        self.launcher.cores = cores;
        self.options = options;
        if lifetime != Lifetime::Run {
            let reused = self.process.is_some();
            // What an old process does after its last game must not cost this one.
            let ready = self.ready(&mut game).or_else(|failure| match failure {
                PlayerError::Agent(_) if reused => {
                    self.dismiss();
                    self.ready(&mut game)
                }
                failure => Err(failure),
            });
            ready.map_err(|failure| self.fail(failure))?;
        }
        self.game = Some(game);
        Ok(())
    }

    fn act(&mut self, view: &View, allowance: &Allowance) -> Result<Answer, PlayerError> {
        if let Some(general) = &mut self.general {
            self.launcher.stop.check()?;
            return Ok(general.act(view, allowance));
        }
        let mut game = self.game.take().expect("the referee begins before it asks");
        let spec = game.seating.game.clone();
        let answer = self.ask(&mut game, &Question { game: &spec, view, allowance });
        self.game = Some(game);
        answer.map_err(|failure| self.fail(failure))
    }

    fn rest(&mut self) {
        if let Some(process) = &mut self.process {
            process.pause();
        }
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
