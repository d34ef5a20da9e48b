//! What the dispatcher does about files.

use std::sync::Arc;

use hotbout_players::Build;
use hotbout_referee::HostError;
use hotbout_store::Agent;

use super::{Dispatcher, roster::Change};
use crate::{
    Error, Event, Note, Settings,
    intake::{Activity, Examination, Examined, REPLACED_FACT, is_of_same_files, stamp},
    watcher::{Arrival, FolderChange, Outset, SettingsSignature, Watcher, protect_drop_folder},
};

impl Dispatcher {
    pub(super) fn take_change(&mut self, change: FolderChange) -> Result<(), Error> {
        match change {
            FolderChange::Scanned { settled } => self.settled = Some(settled),
            FolderChange::Files(arrival) => self.take_arrival(arrival)?,
            FolderChange::Notes(notes) => self.folder_notes = Some(notes),
            FolderChange::Settings => self.reload_settings(),
        }
        Ok(())
    }

    fn reload_settings(&mut self) {
        let files = self.arena.settings_files(&self.settings);
        self.settings_seen = SettingsSignature::of(&self.arena.folder, &files);
        let usable = |settings| self.arena.check_usable(&settings).map(|()| settings);
        match self.arena.read_settings().and_then(usable) {
            Ok(settings) if settings == *self.settings => {}
            Ok(settings) => {
                let launcher = settings.launcher(&self.arena.launcher);
                self.pipeline.runner().configure(settings.jobs(), &launcher);
                self.settings = Arc::new(settings);
                self.stale = true;
                self.announcements.push(Event::Reconfigured);
            }
            Err(error) => tracing::error!("{error}\n  the last good settings stay in force"),
        }
    }

    /// Stores the settings' games and house agents, and has every file reported again.
    pub(super) fn rescan(&mut self) -> Result<(), Error> {
        protect_drop_folder(&self.arena.drop_folder())?;
        let bundled = |name: &String| {
            let build: Build = self.builds.bundled(name)?.expect("the settings were checked");
            Ok((name.clone(), build))
        };
        let house = self.settings.house.iter().map(bundled).collect::<Result<_, HostError>>()?;
        let settings = Box::new(Settings::clone(&self.settings));
        self.changes.push(Change::Configure { settings, house });
        self.save()?;
        let known = self.store.agents()?.into_iter().filter(|agent| agent.source.is_some());
        let outset = Outset {
            settings_files: self.arena.settings_files(&self.settings),
            settings_signature: self.settings_seen.clone(),
            known_agents: known.map(|agent| agent.name).collect(),
        };
        self.watcher = Some(Watcher::start(&self.arena.folder, &self.settings, outset));
        self.settled = None;
        self.stale = false;
        Ok(())
    }

    fn take_arrival(&mut self, arrival: Arrival) -> Result<(), Error> {
        let stamp = stamp(&arrival.submission, &self.settings);
        if let Some(in_hand) = self.intake.in_hand(&arrival.name) {
            if in_hand.stamp == stamp {
                return Ok(());
            }
            // A file that came on time gets its whole trial, whatever comes after the deadline.
            let deadline = self.deadline_of(&arrival.name);
            if in_hand.arrived <= deadline && deadline < arrival.time {
                self.held_back.insert(arrival.name.clone(), arrival);
                return self.save_held_back();
            }
        }
        self.intake.cancel(&arrival.name);
        self.save()?;
        let agent = self.store.agent(&arrival.name)?.unwrap_or_default();
        let arrived = self.arrival_time(&arrival, &agent)?;
        let Arrival { name, submission, .. } = arrival;
        let Some(file) = submission.candidates.first().cloned() else {
            self.changes.push(Change::Gone { name });
            return Ok(());
        };
        if let Some(why) = submission.refusal(&name, &self.settings.house) {
            self.changes.push(Change::Refused { name, source: file.shown, stamp, arrived, why });
        } else if agent.signature.as_ref() != Some(&stamp)
            || agent.source.as_ref() != Some(&file.shown)
        {
            self.intake.submit(Examination {
                name,
                file,
                stamp,
                arrived,
                playing: None,
                settings: self.settings.clone(),
                builds: self.builds.clone(),
                launcher: self.settings.launcher(&self.arena.launcher),
                seed: self.seed,
                activity: Activity::default(),
            });
        }
        Ok(())
    }

    fn deadline_of(&self, team: &str) -> i64 {
        let deadline = self.settings.assignment.as_ref().and_then(|it| it.deadline_of(team));
        deadline.map_or(i64::MAX, |deadline| deadline.millis)
    }

    /// Files that are examined again keep their time, and none comes before the agent's last.
    fn arrival_time(&self, arrival: &Arrival, agent: &Agent) -> Result<i64, Error> {
        let last_rejection = self.store.rejections(&arrival.name)?.pop().map(|it| it.arrived);
        let last = last_rejection.max(agent.playing.as_ref().map(|entrant| entrant.arrived));
        let is_same = |stamp: &String| is_of_same_files(stamp, &arrival.submission);
        Ok(match last {
            Some(last) if agent.signature.as_ref().is_some_and(is_same) => last,
            last => arrival.time.max(last.unwrap_or(0)),
        })
    }

    fn save_held_back(&self) -> Result<(), Error> {
        let on_trial = |name| Some((name, self.intake.in_hand(name)?.arrived));
        let on_trial: Vec<_> =
            self.held_back.keys().map(String::as_str).filter_map(on_trial).collect();
        let list = serde_json::to_string(&on_trial).expect("names and times are plain data");
        Ok(self.store.set_fact(REPLACED_FACT, list)?)
    }

    pub(super) fn examined(&mut self, (examination, result): Examined) -> Result<(), Error> {
        let Some(examination) = self.intake.finish(examination) else { return Ok(()) };
        let name = examination.name.clone();
        match result {
            Ok(finding) => {
                let Examination { name, file, stamp, arrived, .. } = examination;
                let source = file.shown;
                self.changes.push(Change::Examined { name, source, stamp, arrived, finding });
            }
            Err(HostError::Stopped) => {}
            Err(error) => {
                self.intake.submit(examination);
                self.pause(error.to_string());
            }
        }
        if let Some(later) = self.held_back.remove(&name) {
            self.take_arrival(later)?;
            self.save_held_back()?;
        }
        Ok(())
    }

    /// Stores the notes that now hold, and announces the new ones.
    pub(super) fn update_notes(&mut self) -> Result<(), Error> {
        let Some(folder_notes) = &self.folder_notes else { return Ok(()) };
        let notes = [folder_notes.clone(), self.intake.notes()].concat();
        self.reporter.configure(&self.settings);
        if notes == self.notes {
            return Ok(());
        }
        Note::save_all(&self.store, &notes)?;
        let before = std::mem::replace(&mut self.notes, notes.clone());
        for Note { agent, text, .. } in notes.into_iter().filter(|note| !before.contains(note)) {
            self.announce(Event::Note { agent, text });
        }
        self.reporter.nudge(true);
        Ok(())
    }

    /// Keeps a team's builds within `storage`, now that it has a new one.
    pub(super) fn limit_storage(&mut self, agent: &str) {
        let is_dropped = |agent: Agent| agent.source.is_some_and(|it| it.starts_with("watch/"));
        if self.store.agent(agent).ok().flatten().is_some_and(is_dropped)
            && let Err(error) =
                self.storage.make_fit(agent, self.builds.shelf(), &self.store, &self.settings)
        {
            tracing::warn!("cannot remove the old builds of {agent}: {error}");
        }
    }
}
