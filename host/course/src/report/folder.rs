//! Writing a course's files without losing what a teacher has done to them.

use std::{
    fs::{
        File, {self},
    },
    io,
    path::{Path, PathBuf},
};

use hotbout_arena::Error;
use hotbout_files::write_atomically;
use hotbout_rules::text::escape;
use hotbout_store::{Store, StoreError};

/// The folder for edited files that had to make way, with a numbered folder for each run.
const EDITED: &str = "edited";

/// The output folder during one run. A file is edited if it is not as the last run wrote it.
pub struct OutputFolder<'a> {
    path: &'a Path,
    /// Holds the hash of each file as it was last written.
    store: &'a Store,
    /// Where this run puts edited files.
    edited: PathBuf,
    left_alone: Vec<String>,
    moved: Vec<String>,
}

impl<'a> OutputFolder<'a> {
    pub fn new(path: &'a Path, store: &'a Store) -> OutputFolder<'a> {
        let mut numbered = (1..).map(|run: u64| path.join(EDITED).join(run.to_string()));
        let edited = numbered.find(|it| !exists(it)).expect("numbers do not run out");
        OutputFolder { path, store, edited, left_alone: Vec::new(), moved: Vec::new() }
    }

    /// Writes a file for people. An edited one stays in place until there is something new to say.
    pub fn update(&mut self, name: &str, text: &str) -> Result<(), Error> {
        if self.written(name)? == Some(hash(text)) && self.is_edited(name)? {
            self.left_alone.push(name.into());
            return Ok(());
        }
        self.replace(name, text)
    }

    /// Writes a file. An edited one is moved aside first.
    pub fn replace(&mut self, name: &str, text: &str) -> Result<(), Error> {
        let path = self.path.join(name);
        let wanted = hash(text);
        if hash_file(&path).as_ref() != Some(&wanted) {
            if self.is_edited(name)? {
                self.move_aside(name)?;
            }
            write(&path, text)?;
        }
        if self.written(name)?.as_ref() != Some(&wanted) {
            self.store.set_fact(&fact_name(name), wanted)?;
        }
        Ok(())
    }

    /// Takes away each file that an earlier run wrote in `folder`, and that is not among `current`.
    pub fn remove_outdated(&mut self, folder: &str, current: &[String]) -> Result<(), Error> {
        let path = self.path.join(folder);
        for entry in fs::read_dir(&path).map_err(|error| failed(&path, error))?.flatten() {
            let name = format!("{folder}/{}", entry.file_name().to_string_lossy());
            if !current.contains(&name) {
                self.remove(&name)?;
            }
        }
        Ok(())
    }

    /// Takes a file away, if an earlier run wrote it. An edited one is moved aside.
    pub fn remove(&mut self, name: &str) -> Result<(), Error> {
        let path = self.path.join(name);
        if !exists(&path) || self.written(name)?.is_none() {
            return Ok(());
        }
        if self.is_edited(name)? {
            return self.move_aside(name);
        }
        fs::remove_file(&path).map_err(|error| failed(&path, error))
    }

    /// Says what became of each edited file.
    pub fn report_edits(&self) {
        if !self.left_alone.is_empty() {
            tracing::warn!(
                "these files in {}/ keep your edits, as their results have not changed: {}",
                self.path.display(),
                escape(&self.left_alone.join(", "))
            );
        }
        if !self.moved.is_empty() {
            tracing::warn!(
                "these files may hold your edits, and were moved to {}/ to make way for new results: {}",
                self.edited.display(),
                escape(&self.moved.join(", "))
            );
        }
    }

    fn written(&self, name: &str) -> Result<Option<String>, StoreError> {
        self.store.fact(&fact_name(name))
    }

    fn is_edited(&self, name: &str) -> Result<bool, StoreError> {
        let path = self.path.join(name);
        let written = self.written(name)?;
        Ok(exists(&path) && (written.is_none() || written != hash_file(&path)))
    }

    fn move_aside(&mut self, name: &str) -> Result<(), Error> {
        let target = self.edited.join(name);
        create_parent(&target)?;
        fs::rename(self.path.join(name), &target).map_err(|error| failed(&target, error))?;
        self.moved.push(name.into());
        Ok(())
    }
}

/// Replaces a file in one step, and makes its folder.
pub fn write(path: &Path, text: &str) -> Result<(), Error> {
    create_parent(path)?;
    write_atomically(path, text.as_bytes()).map_err(|error| failed(path, error))
}

fn create_parent(path: &Path) -> Result<(), Error> {
    let parent = path.parent().expect("it is inside the output folder");
    fs::create_dir_all(parent).map_err(|error| failed(parent, error))
}

fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

fn fact_name(file: &str) -> String {
    format!("wrote {file}")
}

fn hash(text: &str) -> String {
    blake3::hash(text.as_bytes()).to_string()
}

/// None for anything but a file that can be read.
fn hash_file(path: &Path) -> Option<String> {
    if !path.is_file() {
        return None;
    }
    let file = File::open(path).ok()?;
    Some(blake3::Hasher::new().update_reader(file).ok()?.finalize().to_string())
}

fn failed(path: &Path, error: io::Error) -> Error {
    StoreError::File(path.into(), error).into()
}
