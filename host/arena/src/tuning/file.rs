//! Tuning runs on disk, in `.hotbout/tuning/`: a file for each, which is replaced whole.

use std::{
    cmp::Reverse,
    fs::{self, File, TryLockError},
    io::ErrorKind,
    path::{Path, PathBuf},
};

use hotbout_files::{TextFile, write_atomically};
use hotbout_os::files::create_private_folder;
use hotbout_rules::text::escape;
use hotbout_store::{Store, StoreError};

use super::TuningRun;
use crate::Error;

/// The most bytes of a run's file.
const MAX_BYTES: u64 = 100_000_000;

/// The file of one run, held against any other process.
pub struct TuningFile {
    path: PathBuf,
    _lock: File,
}

impl TuningFile {
    fn folder(arena: &Path) -> PathBuf {
        Store::folder(arena).join("tuning")
    }

    /// Takes the file of this name, which need not exist yet.
    pub fn hold(arena: &Path, name: &str) -> Result<TuningFile, Error> {
        let folder = TuningFile::folder(arena);
        let unusable = |error| StoreError::File(folder.clone(), error);
        create_private_folder(&Store::folder(arena)).map_err(unusable)?;
        create_private_folder(&folder).map_err(unusable)?;
        let path = folder.join(format!("{name}.json"));
        let lock = File::create(path.with_extension("lock")).map_err(unusable)?;
        match hotbout_store::take_lock(&lock) {
            Ok(()) => Ok(TuningFile { path, _lock: lock }),
            Err(TryLockError::Error(error)) => Err(unusable(error).into()),
            Err(TryLockError::WouldBlock) => {
                Err(Error::Usage("another hotbout is running this tuning now".into()))
            }
        }
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The run as it was last saved, if it ever was.
    pub fn read(&self) -> Result<Option<TuningRun>, Error> {
        match self.path.symlink_metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            _ => read(&self.path).map(Some),
        }
    }

    /// Replaces what the file holds.
    pub fn save(&self, run: &TuningRun) -> Result<(), Error> {
        let json = serde_json::to_vec(run).expect("a run is plain data");
        let written = write_atomically(&self.path, &json);
        Ok(written.map_err(|error| StoreError::File(self.path.clone(), error))?)
    }

    /// The names of an arena's runs.
    pub fn names(arena: &Path) -> Vec<String> {
        let entries = fs::read_dir(TuningFile::folder(arena)).into_iter().flatten().flatten();
        let name =
            |entry: fs::DirEntry| Some(entry.file_name().to_str()?.strip_suffix(".json")?.into());
        let mut names: Vec<String> = entries.filter_map(name).collect();
        names.sort();
        names
    }

    /// An arena's runs, the last changed first; at most `limit`. A damaged file is left for
    /// `hotbout tune` to explain.
    pub fn recent_runs(arena: &Path, limit: usize) -> Vec<TuningRun> {
        let path = |name: String| TuningFile::folder(arena).join(name + ".json");
        let mut paths: Vec<PathBuf> = TuningFile::names(arena).into_iter().map(path).collect();
        paths.sort_by_cached_key(|path| Reverse(path.metadata().and_then(|it| it.modified()).ok()));
        paths.iter().filter_map(|path| read(path).ok()).take(limit).collect()
    }
}

fn read(path: &Path) -> Result<TuningRun, Error> {
    let file = TextFile::read(path, MAX_BYTES)?;
    let run = serde_json::from_str::<TuningRun>(&file.text).map_err(|error| error.to_string());
    let run = run.and_then(|run| is_sound(&run).then_some(run).ok_or("it makes no sense".into()));
    run.map_err(|cause| {
        let name = escape(&file.name);
        Error::Usage(format!("{name} is damaged ({}): --restart begins again", escape(&cause)))
    })
}

fn is_sound(run: &TuningRun) -> bool {
    let has_ranges = run.parameters.iter().all(|parameter| parameter.min < parameter.max);
    let has_sizes = [run.pairs, run.pairs_each].iter().all(|size| (1..1 << 29).contains(size));
    has_ranges && has_sizes && run.leads.len() <= run.iterations() as usize
}
