//! From files and names to builds that can run.

use std::{path::Path, sync::Arc};

use hotbout_players::{Build, Launcher, Protocol, Refusal, TemporaryFolder, bundled};
use hotbout_referee::{BuildId, HostError};
use hotbout_rules::{
    GameSpec,
    text::{escape_lines, quote, suggest},
};
use hotbout_store::{
    Shelf, Staged, Store,
    source::{Source, SourceError},
};

use crate::{
    Error,
    watcher::{DROP_FOLDER, agent_name, with_networks},
};

/// Where builds are put and found.
#[derive(Clone, Debug)]
pub struct Builds {
    shelf: Shelf,
    /// An arena's shelf, which a passing command may read and never writes.
    borrowed: Option<Shelf>,
    /// The games that new builds are wanted for, as far as is known.
    games: Vec<GameSpec>,
    _temporary: Option<Arc<TemporaryFolder>>,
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
}

impl Builds {
    /// The builds that an arena keeps.
    pub fn of_arena(arena: &Path) -> Builds {
        Builds::in_folder(&Store::folder(arena).join("builds"))
    }

    /// Builds that are kept in any folder.
    pub fn in_folder(folder: &Path) -> Builds {
        Builds { shelf: Shelf::new(folder), borrowed: None, games: Vec::new(), _temporary: None }
    }

    /// An arena's builds, and new ones that last until the last clone of this value is dropped.
    pub fn temporary(arena: &Path) -> Result<Builds, HostError> {
        let folder = TemporaryFolder::new().map_err(unwritable)?;
        let (shelf, borrowed) = (Shelf::new(folder.path()), Some(Builds::of_arena(arena).shelf));
        Ok(Builds { shelf, borrowed, games: Vec::new(), _temporary: Some(Arc::new(folder)) })
    }

    /// The same builds, with new ones asked to show their protocol at this game.
    pub fn for_game(&self, game: &GameSpec) -> Builds {
        Builds { games: vec![game.clone()], ..self.clone() }
    }

    /// The shelf that takes new builds.
    pub fn shelf(&self) -> &Shelf {
        &self.shelf
    }

    /// A build that is already here.
    pub fn open(&self, id: BuildId) -> Result<Build, HostError> {
        let mut places = self.borrowed.iter().map(|shelf| shelf.path(id));
        Build::open(id, &places.find(|place| place.exists()).unwrap_or(self.shelf.path(id)))
    }

    /// The bundled agent `NAME[:key=value,...]`, if there is one.
    pub fn bundled(&self, text: &str) -> Result<Option<Build>, HostError> {
        let Some((id, recipe)) = bundled::parse(text) else { return Ok(None) };
        let staged = self.shelf.stage_empty(id).map_err(unwritable)?;
        Build { id, recipe, folder: staged.folder().into() }.save()?;
        self.keep(staged).map(Some)
    }

    /// Takes a snapshot of a source.
    pub fn stage(&self, source: &Source, protocol: Option<Protocol>) -> Result<Staged, Refusal> {
        self.shelf
            .stage(source, &protocol.map(|protocol| protocol.to_string()).unwrap_or_default())
            .map_err(|error| match error {
                SourceError::Refused(cause) => Refusal::Unfit(cause),
                SourceError::Machine(error) => unwritable(error).into(),
            })
    }

    /// Keeps a prepared snapshot.
    pub fn keep(&self, staged: Staged) -> Result<Build, HostError> {
        let id = staged.id;
        Build::open(id, &self.shelf.keep(staged).map_err(unwritable)?)
    }

    /// Copies a build from elsewhere, unless it is here already.
    pub fn adopt(&self, build: &Build) -> Result<(), HostError> {
        if !self.shelf.path(build.id).exists() {
            let staged = self.shelf.stage_empty(build.id).map_err(unwritable)?;
            crate::upkeep::copy_tree(&build.folder, staged.folder()).map_err(unwritable)?;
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
        let staged = self.stage(source, protocol)?;
        self.open(staged.id).or_else(|_| {
            Build::prepare(staged.id, staged.folder(), protocol, &self.games, launcher)?;
            Ok(self.keep(staged)?)
        })
    }

    /// The agent that a user names: a bundled one, one in the arena, a path, or `PROTOCOL:PATH`.
    pub fn resolve(&self, given: &str, arena: &Path, launcher: &Launcher) -> Result<Named, Error> {
        let named = |name: &str, build| Named {
            name: name.into(),
            given: given.into(),
            build: Arc::new(build),
        };
        if let Some(build) = self.bundled(given)? {
            return Ok(named(given, build));
        }
        let (path, store) = (Path::new(given), Store::read(arena)?);
        let agent = store.agent(given)?;
        if let Some(entrant) = agent.as_ref().and_then(|agent| agent.playing.as_ref()) {
            return Ok(named(given, self.open(entrant.build)?));
        }
        let prefixed = given
            .split_once(':')
            .and_then(|(word, rest)| Some((word.parse().ok()?, Path::new(rest))));
        let (protocol, path) = prefixed
            .filter(|_| !path.exists())
            .map_or((None, path), |(protocol, path)| (Some(protocol), path));
        if path.exists() {
            return match self.import(&source_at(path, arena), protocol, launcher) {
                Ok(build) => Ok(named(&agent_name(path), build)),
                Err(Refusal::Host(error)) => Err(error.into()),
                Err(refusal) => Err(Error::Agent {
                    agent: given.into(),
                    why: escape_lines(&refusal.to_string()),
                }),
            };
        }
        if let Some(build) = crate::regression::earlier_build(&store, given)? {
            return Ok(named(given, self.open(build)?));
        }
        if let Some(agent) = agent {
            let why = agent.rejected.unwrap_or("it is retired".into());
            return Err(Error::Agent { agent: given.into(), why });
        }
        let (agents, mut names) = (store.agents()?, bundled::names());
        names.extend(agents.iter().filter(|agent| !agent.house).take(20).map(|agent| &*agent.name));
        Err(Error::Usage(match given.contains(['/', '.']) || protocol.is_some() {
            true => format!("there is no file {}", quote(&path.to_string_lossy())),
            false => {
                format!("there is no agent or file {}; {}", quote(given), suggest(given, &names))
            }
        }))
    }
}

/// What lies beside a file in the drop folder belongs to other teams.
fn source_at(path: &Path, arena: &Path) -> Source {
    let real = |path: &Path| path.canonicalize().ok();
    let folder = std::path::absolute(path).ok().and_then(|path| real(path.parent()?));
    let source = Source::named(path);
    if folder == real(&arena.join(DROP_FOLDER)) { source } else { with_networks(source) }
}

fn unwritable(error: std::io::Error) -> HostError {
    HostError::machine("save a build", error)
}
