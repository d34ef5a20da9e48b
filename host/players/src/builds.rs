//! From files to builds that can run.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use hotbout_builds::{
    Snapshots, Staged, copy_tree,
    source::{Source, SourceError},
};
use hotbout_os::temporary::TemporaryFolder;
use hotbout_referee::{BuildId, HostError, OrderedSeat, SeatTerms};
use hotbout_rules::GameSpec;
use hotbout_sandbox::Launcher;

use crate::{
    Build, Bundled, Protocol, Recipe, Refusal,
    agent_options::AgentOptions,
    identify::{
        Hints, {self},
    },
};

/// Where builds are put and found.
#[derive(Clone, Debug)]
pub struct Builds {
    snapshots: Snapshots,
    /// An arena's snapshots, which a passing command may read and never writes.
    borrowed: Option<Snapshots>,
    bundled: &'static Bundled,
    /// The games that new builds are wanted for, as far as is known.
    games: Vec<GameSpec>,
    /// For a build, the files on this machine that its user has named in its options.
    granted: Arc<Mutex<HashMap<BuildId, Vec<PathBuf>>>>,
    /// The build that each source has given, by its signature and protocol. An engine can be
    /// large, and is often named twice.
    imported: Arc<Mutex<HashMap<String, BuildId>>>,
    _temporary: Option<Arc<TemporaryFolder>>,
}

/// A program that is no agent, ready to run. Its copy is removed on drop.
pub struct Program {
    /// Its words. One that starts with `./` is one of its files.
    pub command: Vec<String>,
    /// The folder of its files.
    pub files: PathBuf,
    _copy: Staged,
}

/// A build, with the name to show for it.
#[derive(Clone, Debug)]
pub struct Named {
    /// The name.
    pub name: String,
    /// What the user typed, which names the same agent again.
    pub given: String,
    /// The build.
    pub build: Arc<Build>,
    /// What sets this agent apart from others of its build. The recipe above has its options too.
    pub terms: SeatTerms,
}

impl Named {
    /// A build as it is, under a name that finds it again.
    pub fn new(name: &str, build: Arc<Build>) -> Named {
        Named { name: name.into(), given: name.into(), build, terms: SeatTerms::default() }
    }

    /// The threads that it is told to search with.
    pub fn threads(&self) -> u8 {
        self.build.recipe.threads(&self.terms.options)
    }

    /// An agent that has only a name, since whoever plays its games seats it too.
    pub fn without_build(name: &str) -> Named {
        let id = blake3::hash(name.as_bytes()).into();
        Named::new(name, Arc::new(Build::new(id, Recipe::new(Protocol::Function), Path::new(""))))
    }

    /// The agent as a seat of an order.
    pub fn seat(&self) -> OrderedSeat {
        OrderedSeat { build: self.build.id, terms: self.terms.clone() }
    }
}

impl Builds {
    /// The builds that are kept in a folder.
    pub fn in_folder(folder: &Path, bundled: &'static Bundled) -> Builds {
        let snapshots = Snapshots::new(folder);
        Builds {
            snapshots,
            borrowed: None,
            bundled,
            games: Vec::new(),
            granted: Arc::default(),
            imported: Arc::default(),
            _temporary: None,
        }
    }

    /// These builds, and new ones that last until the last clone of the result is dropped.
    pub fn with_temporary(self) -> Result<Builds, HostError> {
        let folder = TemporaryFolder::new().map_err(unwritable)?;
        Ok(Builds {
            snapshots: Snapshots::new(folder.path()),
            borrowed: Some(self.snapshots),
            _temporary: Some(Arc::new(folder)),
            ..self
        })
    }

    /// The same builds, with new ones asked to show their protocol at one of these games.
    pub fn for_games(&self, games: &[GameSpec]) -> Builds {
        Builds { games: games.to_vec(), ..self.clone() }
    }

    /// The game that new builds are wanted for most, if any is known.
    pub fn first_game(&self) -> Option<&GameSpec> {
        self.games.first()
    }

    /// The same builds, with the code of the bundled agents among them.
    pub fn with_bundled(self, bundled: &'static Bundled) -> Builds {
        Builds { bundled, ..self }
    }

    /// Where new builds are put.
    pub fn snapshots(&self) -> &Snapshots {
        &self.snapshots
    }

    /// A build that is already here.
    pub fn open(&self, id: BuildId) -> Result<Build, HostError> {
        let mut places = self.borrowed.iter().map(|snapshots| snapshots.path(id));
        let folder = places.find(|place| place.exists()).unwrap_or(self.snapshots.path(id));
        let mut build = Build::open(id, &folder)?;
        let bundled = build.recipe.bundled.as_ref().and_then(|name| self.bundled.find(name));
        build.general = bundled.and_then(|agent| agent.general);
        let granted = self.granted.lock().expect("no holder panics");
        build.readable = granted.get(&id).cloned().unwrap_or_default();
        Ok(build)
    }

    /// Gives an agent options, and lets it read the files that they name. Only for options that
    /// this machine's own user has typed.
    pub fn give_options(&self, agent: &mut Named, mut options: AgentOptions) {
        let build = Arc::make_mut(&mut agent.build);
        for (option, value) in &mut options {
            let paths = build.resolve_paths(option, value);
            build.readable.extend(paths);
        }
        build.recipe.options.extend(options.clone());
        agent.terms.options = options;
        let mut granted = self.granted.lock().expect("no holder panics");
        granted.insert(build.id, build.readable.clone());
    }

    /// The files on this machine that the agents' options name.
    pub fn granted_files(&self) -> Vec<PathBuf> {
        self.granted.lock().expect("no holder panics").values().flatten().cloned().collect()
    }

    /// The bundled agent `NAME[:key=value,...]`, if there is one.
    pub fn bundled(&self, text: &str) -> Result<Option<Build>, HostError> {
        let Some((id, recipe)) = self.bundled.parse(text) else { return Ok(None) };
        let staged = self.snapshots.stage_empty(id).map_err(unwritable)?;
        Build::new(id, recipe, staged.folder()).save()?;
        self.keep(staged).map(Some)
    }

    /// Takes a snapshot of a source.
    pub fn stage(&self, source: &Source, protocol: Option<Protocol>) -> Result<Staged, Refusal> {
        self.snapshots
            .stage(source, &protocol.map(|protocol| protocol.to_string()).unwrap_or_default())
            .map_err(|error| match error {
                SourceError::Refused(cause) => Refusal::Unfit(cause),
                SourceError::Machine(error) => unwritable(error).into(),
            })
    }

    /// Keeps a prepared snapshot.
    pub fn keep(&self, staged: Staged) -> Result<Build, HostError> {
        let id = staged.id;
        self.snapshots.keep(staged).map_err(unwritable)?;
        self.open(id)
    }

    /// Copies a build from elsewhere, unless it is here already.
    pub fn adopt(&self, build: &Build) -> Result<(), HostError> {
        if !self.snapshots.path(build.id).exists() {
            let staged = self.snapshots.stage_empty(build.id).map_err(unwritable)?;
            copy_tree(&build.folder, staged.folder()).map_err(unwritable)?;
            self.keep(staged)?;
        }
        Ok(())
    }

    /// Takes a snapshot of a source, and makes it ready to run, unless that has been done before.
    pub fn import(
        &self,
        source: &Source,
        protocol: Option<Protocol>,
        launcher: &Launcher,
    ) -> Result<Build, Refusal> {
        let key = format!("{} {protocol:?}", source.signature().digest);
        let earlier = self.imported.lock().expect("no holder panics").get(&key).copied();
        if let Some(known) = earlier.and_then(|id| self.open(id).ok()) {
            return Ok(known);
        }
        let staged = self.stage(source, protocol)?;
        self.imported.lock().expect("no holder panics").insert(key, staged.id);
        if let Ok(known) = self.open(staged.id) {
            return Ok(known);
        }
        self.prepare(&staged, protocol, launcher)?;
        Ok(self.keep(staged)?)
    }

    /// Works out how to run a snapshot, and notes that in it. Source code is compiled, and the
    /// protocol is found out unless it is given.
    pub fn prepare(
        &self,
        staged: &Staged,
        protocol: Option<Protocol>,
        launcher: &Launcher,
    ) -> Result<Build, Refusal> {
        let mut build = unidentified(staged);
        let hints = Hints { protocol, games: &self.games, puzzles: self.bundled.puzzles };
        identify::identify(&mut build, &hints, launcher)?;
        build.save()?;
        Ok(build)
    }

    /// Works out how to run a snapshot of a game's rules, and compiles it if it needs that. It is
    /// a plugin or else speaks JSON. `entry` is the file to run, if that is known.
    pub fn prepare_rules(
        &self,
        staged: &Staged,
        entry: Option<&str>,
        launcher: &Launcher,
    ) -> Result<Build, Refusal> {
        let mut build = unidentified(staged);
        identify::identify_rules(&mut build, entry, launcher)?;
        Ok(build)
    }

    /// Copies a program that is no agent, and compiles it if it needs that.
    pub fn import_program(&self, source: &Source, launcher: &Launcher) -> Result<Program, Refusal> {
        let staged = self.stage(source, None)?;
        let mut build = unidentified(&staged);
        let command = identify::program_command(&mut build, launcher)?;
        Ok(Program { command, files: build.files(), _copy: staged })
    }
}

fn unidentified(staged: &Staged) -> Build {
    Build::new(staged.id, Recipe::new(Protocol::Plugin), staged.folder())
}

fn unwritable(error: std::io::Error) -> HostError {
    HostError::machine("save a build", error)
}
