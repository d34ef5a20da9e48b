//! An arena's folder, and how it is to be run.

use hotbout_games::{ArenaGames, Recognised};
use hotbout_referee::HostError;
use std::{
    fs,
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use hotbout_builds::Snapshots;
use hotbout_os::access::is_open_to_others;
use hotbout_players::{Builds, Bundled};
use hotbout_puzzles::assessment::HeuristicJudge;
use hotbout_rules::GameSpec;
use hotbout_sandbox::Launcher;
use hotbout_store::{Store, StoreError};

use crate::{
    ArenaStore, CourseFile, Error, Settings, league_games::NewBuilds, watcher::DROP_FOLDER,
};

/// The folder of the agents' Python packages, beside the database.
fn packages_of(arena: &Path) -> PathBuf {
    Store::folder(arena).join("packages")
}

/// The snapshots of the builds of the arena in a folder.
pub(crate) fn snapshots_of(arena: &Path) -> Snapshots {
    Snapshots::new(&Store::builds_folder(arena))
}

/// An arena's folder, and how to run it.
#[derive(Clone, Debug)]
pub struct Arena {
    pub(crate) folder: PathBuf,
    bundled: &'static Bundled,
    pub(crate) judges: &'static [HeuristicJudge],
    pub(crate) launcher: Launcher,
    pub(crate) seed: Option<u64>,
    pub(crate) until_idle: bool,
    /// Set when no game is to be played: the one at which builds must be tried.
    pub(crate) intake_only: Option<GameSpec>,
    pub(crate) course: Option<CourseFile>,
    jobs: Option<NonZeroUsize>,
}

impl Arena {
    /// The arena in a folder, with the agents and judges that the program brings. Nothing is read
    /// or written yet.
    pub fn new(
        folder: impl AsRef<Path>,
        bundled: &'static Bundled,
        judges: &'static [HeuristicJudge],
    ) -> Arena {
        let folder = std::path::absolute(&folder).unwrap_or_else(|_| folder.as_ref().into());
        let packages = Some(packages_of(&folder));
        let arena = Arena {
            folder,
            bundled,
            judges,
            launcher: Launcher { packages, ..Launcher::default() },
            seed: None,
            until_idle: false,
            intake_only: None,
            course: None,
            jobs: None,
        };
        arena.confine_rules();
        arena
    }

    /// Has dropped games run in the sandbox that the settings give.
    fn confine_rules(&self) {
        let folder = self.folder.clone();
        let base = self.launcher.clone();
        self.games().confine_with(move || {
            let launcher = Settings::load_launcher(&folder, &base);
            let launcher = launcher.map_err(|error| HostError::Order(error.to_string()))?;
            launcher.check_sandbox().map(|()| launcher)
        });
    }

    /// The games that can be named here.
    pub fn games(&self) -> ArenaGames {
        ArenaGames::of(&self.folder)
    }

    /// Sets the program that hosts plugins: an installed `hotbout`, say. The default is this
    /// program, whose `main` must then start with `serve_if_asked()`.
    pub fn worker(mut self, program: impl Into<PathBuf>) -> Arena {
        self.launcher.worker = program.into();
        self.confine_rules();
        self
    }

    /// Sets how many games run at once, over what the settings file says.
    pub fn jobs(self, jobs: Option<NonZeroUsize>) -> Arena {
        Arena { jobs, ..self }
    }

    /// Sets the seed of all new games. Without one, the arena keeps the seed that it has.
    pub fn seed(self, seed: Option<u64>) -> Arena {
        Arena { seed, ..self }
    }

    /// Makes the arena stop by itself once it has nothing to do.
    pub fn until_idle(self) -> Arena {
        Arena { until_idle: true, ..self }
    }

    /// Makes the arena take in the files that wait, try them at `game` too, and stop unplayed.
    pub fn intake_only(self, game: &GameSpec) -> Arena {
        Arena { intake_only: Some(game.clone()), until_idle: true, ..self }
    }

    /// Makes trials and reports follow a course, whenever its file exists.
    pub fn course(self, course: CourseFile) -> Arena {
        Arena { course: Some(course), ..self }
    }

    /// The folder.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The folder into which builds are dropped.
    pub fn drop_folder(&self) -> PathBuf {
        self.folder.join(DROP_FOLDER)
    }

    /// The folder of the Python packages that agents may import.
    pub fn packages_folder(&self) -> PathBuf {
        packages_of(&self.folder)
    }

    /// A connection for reading, which works while the arena runs.
    pub fn store(&self) -> Result<ArenaStore, StoreError> {
        ArenaStore::read(&self.folder, self.judges)
    }

    /// What is linked into the program.
    pub fn bundled(&self) -> &'static Bundled {
        self.bundled
    }

    /// The builds that the arena keeps.
    pub fn builds(&self) -> Builds {
        Builds::in_folder(&Store::builds_folder(&self.folder), self.bundled)
    }

    /// The settings as they are on disk now, with each dropped game as it was last accepted.
    pub fn read_settings(&self) -> Result<Settings, Error> {
        self.load_settings(NewBuilds::Ignore)
    }

    pub(crate) fn load_settings(&self, new_builds: NewBuilds) -> Result<Settings, Error> {
        let mut settings = Settings::load(&self.folder, self.bundled, new_builds)?;
        settings.jobs = self.jobs.or(settings.jobs);
        if let Some(game) = &self.intake_only
            && settings.games.iter().all(|listed| listed.as_str() != game.as_str())
        {
            self.games().keep_copy(game)?;
            settings.games.push(game.clone());
        }
        settings.shared |= is_open_to_others(&self.drop_folder());
        if let Some(course) = &self.course {
            settings.assignment = (course.read)(&self.folder)?;
        }
        Ok(settings)
    }

    /// The files that settings like these are read from.
    pub(crate) fn settings_files(&self, settings: &Settings) -> Vec<PathBuf> {
        let mut files = vec![Settings::path(&self.folder)];
        files.extend(self.course.iter().map(|course| course.path.clone()));
        files.extend(settings.assignment.iter().flat_map(|it| it.files.clone()));
        let games = self.games();
        for text in settings.listed_games.iter().flatten() {
            if let Ok(Recognised::Path(file)) = games.recognise(text) {
                files.push(file.path);
            }
        }
        files
    }

    /// A launcher with the limits that the settings give. It fails if agents cannot be confined,
    /// or could read the arena or each other's files.
    pub fn launcher(&self) -> Result<Launcher, Error> {
        let launcher = self.read_settings()?.launcher(&self.launcher);
        launcher.check_sandbox()?;
        if Store::folder(&self.folder).exists() {
            self.check_hidden(&launcher)?;
        }
        launcher.check_hidden("the folder for temporary files", &launcher.scratch)?;
        Ok(launcher)
    }

    /// Fails if the arena cannot be run safely under these settings.
    pub(crate) fn check_usable(&self, settings: &Settings) -> Result<(), Error> {
        if settings.shared {
            Launcher::require_confinement("`shared`")?;
        }
        if settings.assignment.is_some() {
            Launcher::require_confinement("a graded course")?;
        }
        let launcher = settings.launcher(&self.launcher);
        launcher.check_sandbox()?;
        self.check_hidden(&launcher)
    }

    fn check_hidden(&self, launcher: &Launcher) -> Result<(), Error> {
        launcher.check_hidden("the arena", &self.folder)?;
        launcher.check_hidden("the drop folder", &self.drop_folder())?;
        Ok(launcher.check_hidden("the arena's database", &Store::folder(&self.folder))?)
    }

    /// Makes the drop folder, and empties the scratch folder of what a killed daemon left.
    pub(crate) fn make_folders(&self) -> Result<(), StoreError> {
        let _ = fs::remove_dir_all(&self.launcher.scratch);
        [self.drop_folder(), self.launcher.scratch.clone()].into_iter().try_for_each(|folder| {
            fs::create_dir_all(&folder).map_err(|error| StoreError::File(folder, error))
        })
    }
}
