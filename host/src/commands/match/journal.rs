//! The file from which a match is resumed: a line of JSON that says which match it is, and one for
//! each finished game.

use std::{
    collections::BTreeMap,
    fs::{File, OpenOptions, TryLockError},
    io::{BufRead, BufReader, Read, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, bail};
use hotbout_referee::Record;
use hotbout_rules::text::{escape, quote};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::cli::logs::unwritable;

/// The most bytes in a line.
const MAX_LINE: u64 = 256 << 20;

/// What must stay the same for a match to go on: a value for each thing, such as `agents`.
pub type Setup = BTreeMap<String, String>;

#[derive(Serialize, Deserialize)]
struct Heading {
    seed: u64,
    setup: Setup,
}

/// A finished game.
#[derive(Serialize, Deserialize)]
pub struct Entry<R = Record> {
    /// When it ended, in milliseconds since 1970.
    pub finished: i64,
    pub record: R,
}

pub struct Journal {
    path: PathBuf,
    file: BufReader<File>,
    heading: Option<Heading>,
    /// The whole lines that have been read, and their bytes.
    lines: usize,
    length: u64,
}

impl Journal {
    /// Opens or makes the file, and keeps any other match from it.
    pub fn open(path: &Path) -> Result<Journal> {
        let file = OpenOptions::new().read(true).append(true).create(true).open(path);
        let file = file.with_context(|| unwritable(path))?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => bail!("{}: another match is using it", name(path)),
            locked => locked.with_context(|| unwritable(path))?,
        }
        let file = BufReader::new(file);
        let mut journal = Journal { path: path.into(), file, heading: None, lines: 0, length: 0 };
        journal.heading = journal.read_line()?;
        Ok(journal)
    }

    /// The seed of the match that it holds.
    pub fn seed(&self) -> Option<u64> {
        self.heading.as_ref().map(|heading| heading.seed)
    }

    /// Checks that the file is of this match, or makes a new file so.
    pub fn claim(&mut self, seed: u64, setup: Setup) -> Result<()> {
        let Some(heading) = &self.heading else { return self.write_line(&Heading { seed, setup }) };
        let earlier = |what: &str| heading.setup.get(what).cloned().unwrap_or_default();
        let mut values = vec![("seed", heading.seed.to_string(), seed.to_string())];
        values.extend(setup.iter().map(|(what, now)| (what.as_str(), earlier(what), now.clone())));
        if let Some((what, was, now)) = values.into_iter().find(|(_, was, now)| was != now) {
            bail!(
                "{} holds another match; give the same command as before, or another file\n  \
                 its {what}: {}\n  and now: {}",
                name(&self.path),
                escape(&was),
                escape(&now)
            );
        }
        Ok(())
    }

    /// The next game of an earlier run. All must be read before one is added.
    pub fn next_entry(&mut self) -> Result<Option<Entry>> {
        self.read_line()
    }

    pub fn add(&mut self, finished: i64, record: &Record) -> Result<()> {
        self.write_line(&Entry { finished, record })
    }

    /// An error about the last line that was read.
    pub fn error(&self, cause: impl ToString) -> anyhow::Error {
        anyhow!("{}:{}: {}", name(&self.path), self.lines, escape(&cause.to_string()))
    }

    /// A last game that was only half written is removed.
    fn read_line<T: DeserializeOwned>(&mut self) -> Result<Option<T>> {
        let mut line = Vec::new();
        let read = self.file.by_ref().take(MAX_LINE).read_until(b'\n', &mut line);
        let length = read.with_context(|| format!("cannot read {}", name(&self.path)))? as u64;
        if length == 0 {
            return Ok(None);
        }
        if !line.ends_with(b"\n") && length < MAX_LINE && self.heading.is_some() {
            self.file.get_ref().set_len(self.length).with_context(|| unwritable(&self.path))?;
            return Ok(None);
        }
        self.lines += 1;
        self.length += length;
        serde_json::from_slice(&line).map(Some).map_err(|_| {
            let start = String::from_utf8_lossy(&line[..line.len().min(40)]);
            self.error(format!("{} is nothing that --resume wrote", quote(start.trim())))
        })
    }

    fn write_line(&mut self, value: &impl Serialize) -> Result<()> {
        let mut line = serde_json::to_vec(value)?;
        line.push(b'\n');
        self.file.get_mut().write_all(&line).with_context(|| unwritable(&self.path))
    }
}

fn name(path: &Path) -> String {
    escape(&path.to_string_lossy())
}
