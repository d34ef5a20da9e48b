//! Where an arena keeps every build of its games, and what it knows of them. Nothing is ever removed,
//! since stored games replay under the rules that they were played by.

use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::Mutex,
};

use hotbout_files::write_atomically;
use hotbout_os::temporary::TemporaryFolder;
use hotbout_players::{Builds, Bundled};
use hotbout_referee::HostError;

use crate::dropped::Description;

/// An arena's own folder.
const STATE_FOLDER: &str = ".hotbout";

/// Stands in, for as long as this process runs, for the archives of folders that are no arenas.
static TEMPORARY: Mutex<Option<TemporaryFolder>> = Mutex::new(None);

pub fn remove_temporary() {
    TEMPORARY.lock().expect("no holder panics").take();
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Archive(PathBuf);

impl Archive {
    /// The archive of an arena that has been run, if this user may read it.
    pub fn of(arena: &Path) -> Option<Archive> {
        let state = arena.join(STATE_FOLDER);
        fs::read_dir(&state).is_ok().then(|| Archive(state.join("games")))
    }

    pub fn temporary() -> Result<Archive, HostError> {
        let mut folder = TEMPORARY.lock().expect("no holder panics");
        let kept = folder.take().map_or_else(TemporaryFolder::new, Ok).map_err(unwritable)?;
        Ok(Archive(folder.insert(kept).path().into()))
    }

    pub fn folder(&self) -> &Path {
        &self.0
    }

    pub fn builds(&self) -> Builds {
        Builds::in_folder(&self.0.join("builds"), &Bundled::NONE)
    }

    /// The variant that a key last stood for. A key is a game as it is typed, with a build or without.
    pub fn description(&self, key: &str) -> Option<Description> {
        Description::from_json(&fs::read_to_string(self.path_of(key)).ok()?).ok()
    }

    pub fn save(&self, key: &str, description: &Description) -> Result<(), HostError> {
        let path = self.path_of(key);
        let text = description.to_json();
        if fs::read_to_string(&path).is_ok_and(|saved| saved == text) {
            return Ok(());
        }
        fs::create_dir_all(&self.0)
            .and_then(|()| write_atomically(&path, text.as_bytes()))
            .map_err(unwritable)
    }

    fn path_of(&self, key: &str) -> PathBuf {
        self.0.join(format!("{}.json", &blake3::hash(key.as_bytes()).to_hex()[..32]))
    }
}

pub fn unwritable(error: io::Error) -> HostError {
    HostError::machine("save a game's rules", error)
}
