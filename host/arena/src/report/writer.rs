//! Which reports there are, and keeping their files current.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    fs,
    hash::{BuildHasher, RandomState},
    io,
};

use hotbout_store::{Agent, Store, StoreError};

use super::text::{Audience, Report};
use crate::{
    Arena, Note, Settings,
    notes::ReportPlace,
    views::Standings,
    watcher::{DROP_FOLDER, is_team_folder, with_report_path},
};

/// An agent's name, and the folder that its report is in.
type Address = (String, ReportPlace);

/// What one report is about.
#[derive(Default)]
struct Subject {
    agent: Option<Agent>,
    notes: Vec<String>,
}

impl Subject {
    /// Whether there is a file that the report is for.
    fn is_present(&self) -> bool {
        !self.notes.is_empty() || self.agent.as_ref().is_some_and(|agent| agent.source.is_some())
    }
}

pub struct Writer {
    arena: Arena,
    hasher: RandomState,
    /// The reports that are kept current, each with a hash of its text once that is written.
    written: HashMap<Address, Option<u64>>,
    /// The reports that cannot be written, as the owner has been told.
    failing: HashSet<Address>,
}

impl Writer {
    pub fn new(arena: &Arena, notes: &[Note]) -> Writer {
        let written = notes.iter().map(|note| ((note.agent.clone(), note.place), None)).collect();
        Writer {
            arena: arena.clone(),
            hasher: RandomState::new(),
            written,
            failing: HashSet::new(),
        }
    }

    pub fn write_all(&mut self, settings: &Settings) -> Result<(), StoreError> {
        let store = self.arena.store()?;
        let subjects = self.subjects(&store, settings)?;
        if subjects.is_empty() {
            return Ok(());
        }
        let standings = Standings::read(&store)?;
        for (address, subject) in subjects {
            let is_public = settings.shared && address.1 == ReportPlace::DropFolder;
            let report = Report {
                store: &store,
                standings: &standings,
                assignment: settings.assignment.as_ref(),
                audience: if is_public { Audience::Class } else { Audience::Author },
            };
            let text = report.text(subject.agent.as_ref(), &subject.notes)?;
            self.write(address, &subject, &text);
        }
        Ok(())
    }

    fn subjects(
        &self,
        store: &Store,
        settings: &Settings,
    ) -> Result<BTreeMap<Address, Subject>, StoreError> {
        let mut subjects: BTreeMap<Address, Subject> =
            self.written.keys().map(|address| (address.clone(), Subject::default())).collect();
        let (agents, notes) =
            store.atomically(|| Ok::<_, StoreError>((store.agents()?, Note::read_all(store)?)))?;
        for Note { agent, text, place } in notes {
            subjects.entry((agent, place)).or_default().notes.push(text);
        }
        for agent in agents {
            let address = (agent.name.clone(), self.place_of(&agent, settings));
            if agent.source.is_some() || subjects.contains_key(&address) {
                subjects.entry(address).or_default().agent = Some(agent);
            }
        }
        Ok(subjects)
    }

    fn place_of(&self, agent: &Agent, settings: &Settings) -> ReportPlace {
        let team_folder = format!("{DROP_FOLDER}/{}/", agent.name);
        let is_inside = match &agent.source {
            Some(source) => source.starts_with(&team_folder),
            None => settings.shared && is_team_folder(&self.arena.folder.join(team_folder)),
        };
        if is_inside { ReportPlace::TeamFolder } else { ReportPlace::DropFolder }
    }

    /// A report whose file has gone is brought up to date once, and never brought back. If there
    /// is then nothing to say, it is removed.
    fn write(&mut self, address: Address, subject: &Subject, text: &str) {
        let hash = self.hasher.hash_one(text);
        let has_changed = self.written.remove(&address).flatten() != Some(hash);
        let result = with_report_path(&self.arena.folder, &address.0, address.1, |path| {
            let exists = path.symlink_metadata().is_ok();
            if text.is_empty() {
                fs::remove_file(path)
            } else if (exists && has_changed) || (!exists && subject.is_present()) {
                hotbout_files::write_atomically(path, text.as_bytes())
            } else {
                Ok(())
            }
        });
        if subject.is_present() {
            self.written.insert(address.clone(), result.is_ok().then_some(hash));
        }
        match result {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                if self.failing.insert(address.clone()) {
                    tracing::warn!("cannot write the report of {}: {error}", address.0);
                }
            }
            _ => drop(self.failing.remove(&address)),
        }
    }
}
