//! The files that a program loads from beside itself, such as an engine's network.

use std::{
    collections::HashMap,
    fs::{
        File, {self},
    },
    io::Read,
    path::{Path, PathBuf},
    time::SystemTime,
};

use hotbout_builds::source::{MAX_BYTES, Source, is_document, is_litter, is_partial};
use hotbout_os::files::is_runnable;

use super::names::{ending, is_program};

/// The endings of what compilers and linkers read and write. Their names are in debug information.
const BUILD_ENDINGS: [&str; 11] =
    ["o", "a", "d", "rlib", "h", "hpp", "hh", "cxx", "cmake", "lock", "log"];
/// The endings of networks and books.
const NETWORK_ENDINGS: [&str; 10] =
    ["bin", "nnue", "nn", "net", "weights", "onnx", "pt", "npy", "npz", "book"];
/// The most entries beside a program that are looked at.
const MAX_NEIGHBOURS: usize = 1000;

/// A program that the user named, with the networks that it names. Other people's files may lie
/// beside it, so it gets nothing else.
pub fn with_networks(source: Source) -> Source {
    let mut networks = neighbours(&source);
    networks.retain(|path| NETWORK_ENDINGS.contains(&&*ending(&path.to_string_lossy())));
    Source { data_files: named_by(&source, &networks), ..source }
}

/// Finds the data files of the programs in the owner's build folders, and reads each program only
/// when something has changed.
#[derive(Default)]
pub struct DataFiles {
    searches: HashMap<PathBuf, Search>,
}

/// One reading of a program.
struct Search {
    modified: Vec<Option<SystemTime>>,
    neighbours: Vec<PathBuf>,
    named: Vec<PathBuf>,
}

impl DataFiles {
    /// The source, with each file beside it that it or its settings name.
    pub fn add_to(&mut self, source: Source) -> Source {
        let neighbours = neighbours(&source);
        let modified_at = |path: PathBuf| path.metadata().and_then(|file| file.modified()).ok();
        let modified: Vec<_> = searched_files(&source).map(modified_at).collect();
        let key = source.full_path();
        let is_current = |last: &Search| last.modified == modified && last.neighbours == neighbours;
        if !self.searches.get(&key).is_some_and(is_current) {
            let named = named_by(&source, &neighbours);
            self.searches.insert(key.clone(), Search { modified, neighbours, named });
        }
        Source { data_files: self.searches[&key].named.clone(), ..source }
    }
}

/// The files beside a single file that could be its data, in order.
fn neighbours(source: &Source) -> Vec<PathBuf> {
    let path = source.full_path();
    let Some(folder) = path.parent().filter(|_| path.is_file()) else { return Vec::new() };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten().take(MAX_NEIGHBOURS);
    let data = entries.filter(|entry| is_data(&entry.path()));
    let mut paths: Vec<_> = data.map(|it| source.path.with_file_name(it.file_name())).collect();
    paths.retain(|path| *path != source.path && Some(path) != source.settings.as_ref());
    paths.sort();
    paths
}

fn is_data(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let ending = ending(&name);
    let is_of_other_use = is_litter(&name)
        || is_partial(&name)
        || is_document(&name)
        || is_program(&name)
        || BUILD_ENDINGS.contains(&&*ending)
        || name.eq_ignore_ascii_case("agent.toml");
    if ending.is_empty() || is_of_other_use {
        return false;
    }
    let Ok(file) = path.metadata() else { return false };
    file.is_file() && (!is_runnable(&file) || NETWORK_ENDINGS.contains(&&*ending))
}

fn searched_files(source: &Source) -> impl Iterator<Item = PathBuf> {
    [&source.path].into_iter().chain(&source.settings).map(|path| source.base.join(path))
}

/// Those of the candidates whose names stand in the program or its settings.
fn named_by(source: &Source, candidates: &[PathBuf]) -> Vec<PathBuf> {
    if candidates.is_empty() {
        return Vec::new();
    }
    let mut content = Vec::new();
    for path in searched_files(source) {
        // A file that cannot be read is refused, with the cause, when its snapshot is taken.
        let _ = File::open(path).and_then(|file| file.take(MAX_BYTES).read_to_end(&mut content));
    }
    let is_named = |path: &&PathBuf| {
        let name = path.file_name().unwrap_or_default().as_encoded_bytes();
        memchr::memmem::find(&content, name).is_some()
    };
    candidates.iter().filter(is_named).cloned().collect()
}
