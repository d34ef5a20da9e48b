//! From the watcher's news of files to changes of the roster, by way of the intake.

use std::{collections::HashMap, sync::Arc, time::Instant};

use crossbeam_channel::{Receiver, never};
use hotbout_referee::HostError;
use hotbout_store::{Agent, Store, StoreError};

use super::{configuration::Configuration, roster::Change};
use crate::{
    Arena, Note, Settings,
    intake::{Activity, Examination, Examined, Intake, REPLACED_FACT, is_of_same_files, stamp},
    watcher::{Arrival, FolderChange, Outset, Watcher},
};

pub struct Drops {
    arena: Arena,
    seed: u64,
    watcher: Option<Watcher>,
    /// Whether no file is in the middle of changing; none before the first scan.
    pub settled: Option<bool>,
    /// The watcher's notes; none before the first scan.
    pub folder_notes: Option<Vec<Note>>,
    intake: Intake,
    /// Late files that wait for the trial of their agent's last file that came on time.
    held_back: HashMap<String, Arrival>,
}

impl Drops {
    pub fn new(arena: &Arena, seed: u64, store: &Store) -> Result<Drops, StoreError> {
        store.set_fact(REPLACED_FACT, "")?;
        Ok(Drops {
            arena: arena.clone(),
            seed,
            watcher: None,
            settled: None,
            folder_notes: None,
            intake: Intake::new(),
            held_back: HashMap::new(),
        })
    }

    /// Starts a new watcher, which reports every file.
    pub fn watch_afresh(
        &mut self,
        configuration: &Configuration,
        store: &Store,
    ) -> Result<(), StoreError> {
        let settings = configuration.settings();
        let known = store.agents()?.into_iter().filter(|agent| agent.source.is_some());
        let outset = Outset {
            settings_files: self.arena.settings_files(settings),
            settings_signature: configuration.signature().clone(),
            known_agents: known.map(|agent| agent.name).collect(),
        };
        self.watcher = Some(Watcher::start(&self.arena.folder, settings, outset));
        self.settled = None;
        Ok(())
    }

    pub fn changes(&self) -> Receiver<FolderChange> {
        self.watcher.as_ref().map_or_else(never, |watcher| watcher.changes.clone())
    }

    pub fn findings(&self) -> &Receiver<Examined> {
        self.intake.results()
    }

    pub fn has_scanned(&self) -> bool {
        self.settled.is_some()
    }

    /// Whether no file is changing, waiting or on trial.
    pub fn is_quiet(&self) -> bool {
        self.settled == Some(true) && self.intake.is_empty()
    }

    pub fn next_look(&self) -> Option<Instant> {
        self.intake.next_look()
    }

    /// The notes that now hold; none before the first scan.
    pub fn notes(&self) -> Option<Vec<Note>> {
        Some([self.folder_notes.clone()?, self.intake.notes()].concat())
    }

    pub fn start_examinations(&mut self, store: &Store) -> Result<(), StoreError> {
        self.intake.start_waiting(|examination| {
            examination.playing = store.agent(&examination.name)?.and_then(|agent| agent.playing);
            Ok(())
        })
    }

    /// Has new files examined. Gives the change at once where there is nothing to examine.
    pub fn take_arrival(
        &mut self,
        arrival: Arrival,
        settings: &Arc<Settings>,
        store: &Store,
    ) -> Result<Option<Change>, StoreError> {
        let stamp = stamp(&arrival.submission, settings, self.arena.judges);
        if let Some(in_hand) = self.intake.in_hand(&arrival.name) {
            if in_hand.stamp == stamp {
                return Ok(None);
            }
            // A file that came on time gets its whole trial, whatever comes after the deadline.
            let deadline = deadline_of(&arrival.name, settings);
            if in_hand.arrived <= deadline && deadline < arrival.time {
                self.held_back.insert(arrival.name.clone(), arrival);
                self.save_held_back(store)?;
                return Ok(None);
            }
        }
        self.intake.cancel(&arrival.name);
        let agent = store.agent(&arrival.name)?.unwrap_or_default();
        let arrived = arrival_time(&arrival, &agent, store)?;
        let Arrival { name, submission, .. } = arrival;
        let Some(file) = submission.candidates.first().cloned() else {
            return Ok(Some(Change::Gone { name }));
        };
        if let Some(why) = submission.refusal(&name, &settings.house) {
            return Ok(Some(Change::Refused { name, source: file.shown, stamp, arrived, why }));
        }
        let is_known =
            agent.signature.as_ref() == Some(&stamp) && agent.source.as_ref() == Some(&file.shown);
        if !is_known {
            self.intake.submit(Examination {
                name,
                file,
                stamp,
                arrived,
                playing: None,
                settings: settings.clone(),
                builds: self.arena.builds(),
                judges: self.arena.judges,
                launcher: settings.launcher(&self.arena.launcher),
                seed: self.seed,
                activity: Activity::default(),
            });
        }
        Ok(None)
    }

    /// Gives the change that an examination calls for. If the machine failed it, it is queued again.
    pub fn take_finding(
        &mut self,
        (examination, result): Examined,
    ) -> Result<Option<Change>, HostError> {
        let Some(examination) = self.intake.finish(examination) else { return Ok(None) };
        match result {
            Ok(finding) => {
                let Examination { name, file, stamp, arrived, .. } = examination;
                let finding = Box::new(finding);
                Ok(Some(Change::Examined { name, source: file.shown, stamp, arrived, finding }))
            }
            Err(HostError::Stopped) => Ok(None),
            Err(error) => {
                self.intake.submit(examination);
                Err(error)
            }
        }
    }

    /// The late files that have waited for an agent's examination, once that is over.
    pub fn release_held_back(&mut self, name: &str) -> Option<Arrival> {
        if self.intake.in_hand(name).is_some() {
            return None;
        }
        self.held_back.remove(name)
    }

    pub fn save_held_back(&self, store: &Store) -> Result<(), StoreError> {
        let on_trial = |name| Some((name, self.intake.in_hand(name)?.arrived));
        let on_trial: Vec<_> =
            self.held_back.keys().map(String::as_str).filter_map(on_trial).collect();
        let list = serde_json::to_string(&on_trial).expect("names and times are plain data");
        store.set_fact(REPLACED_FACT, list)
    }
}

fn deadline_of(team: &str, settings: &Settings) -> i64 {
    let deadline = settings.assignment.as_ref().and_then(|course| course.deadline_of(team));
    deadline.map_or(i64::MAX, |deadline| deadline.millis)
}

/// Files that are examined again keep their time, and none comes before the agent's last.
fn arrival_time(arrival: &Arrival, agent: &Agent, store: &Store) -> Result<i64, StoreError> {
    let last_rejection = store.rejections(&arrival.name)?.pop().map(|it| it.arrived);
    let last = last_rejection.max(agent.playing.as_ref().map(|entrant| entrant.arrived));
    let is_same = |stamp: &String| is_of_same_files(stamp, &arrival.submission);
    Ok(match last {
        Some(last) if agent.signature.as_ref().is_some_and(is_same) => last,
        last => arrival.time.max(last.unwrap_or(0)),
    })
}
