//! What the dispatcher does about files.

use std::sync::Arc;

use hotbout_players::Build;
use hotbout_referee::HostError;
use hotbout_rules::text::escape;
use hotbout_store::{
    now,
    source::{Signature, Source},
};

use super::{Dispatcher, roster::Change};
use crate::{
    Error, Event, Settings,
    intake::{Examination, Examined},
    watcher::{Sighting, Watcher, is_team_folder, settings_signature},
};

impl Dispatcher {
    pub(super) fn sight(&mut self, sighting: Sighting) -> Result<(), Error> {
        match sighting {
            Sighting::Scanned { settled } => self.settled = Some(settled),
            Sighting::Claim(name, sources) => self.claim(name, sources)?,
            Sighting::Settings => {
                self.settings_seen = settings_signature(&self.arena.folder);
                let usable = |settings| self.arena.launcher_for(&settings).map(|_| settings);
                match self.arena.read_settings().map_err(Error::from).and_then(usable) {
                    Ok(settings) if settings == *self.settings => {}
                    Ok(settings) => {
                        self.settings = Arc::new(settings);
                        self.pipeline.runner().configure(
                            self.settings.jobs(),
                            &self.settings.launcher(&self.arena.launcher),
                        );
                        self.stale = true;
                        self.announcements.push(Event::Reconfigured);
                    }
                    Err(error) => {
                        tracing::error!("{error}\n  the last good settings stay in force")
                    }
                }
            }
        }
        Ok(())
    }

    /// Stores the settings' games and house agents, and has every file reported again.
    pub(super) fn look_afresh(&mut self) -> Result<(), Error> {
        let bundled = |name: &String| {
            let build: Build = self.builds.bundled(name)?.expect("the settings were checked");
            Ok((name.clone(), build))
        };
        let house = self.settings.house.iter().map(bundled).collect::<Result<_, HostError>>()?;
        self.changes
            .push(Change::Configure { settings: Box::new(Settings::clone(&self.settings)), house });
        self.save()?;
        let known = self.store.agents()?.into_iter().filter(|agent| agent.source.is_some());
        let known = known.map(|agent| agent.name).collect();
        self.watcher = Some(Watcher::start(
            &self.arena.folder,
            &self.settings,
            self.settings_seen.clone(),
            known,
        ));
        (self.settled, self.stale) = (None, false);
        Ok(())
    }

    fn claim(&mut self, name: String, mut sources: Vec<(Source, Signature)>) -> Result<(), Error> {
        self.intake.cancel(&name);
        self.save()?;
        let shown: Vec<String> = sources.iter().map(|(source, _)| self.shown(source)).collect();
        let (house, files) = (self.settings.house.contains(&name), shown.join(" and "));
        let Some((source, signature)) = sources.pop() else {
            self.changes.push(Change::Gone { name });
            return Ok(());
        };
        if self.settings.shared && !source.trusted && !is_team_folder(&source.base.join(&name)) {
            let why = format!(
                "{files} was rejected\n  cause: this arena is shared, so put it in your team's own folder in watch/"
            );
            self.changes.push(Change::Clash { name, source: files, arrived: now(), why });
        } else if house || !sources.is_empty() {
            let why = match house {
                true => format!(
                    "{files} was rejected\n  cause: its name clashes with the house agent `{name}`: rename the file"
                ),
                false => format!(
                    "{files} clash: each would be the agent `{name}`\n  cause: no new build is taken until only one is left"
                ),
            };
            self.changes.push(Change::Clash {
                name,
                source: shown[0].clone(),
                arrived: now(),
                why,
            });
        } else if self.store.agent(&name)?.and_then(|agent| agent.signature)
            != Some(stamp(&signature, &self.settings))
        {
            self.intake.submit(Examination {
                name,
                source,
                shown: files,
                signature,
                arrived: now(),
                playing: None,
                settings: self.settings.clone(),
                builds: self.builds.clone(),
                launcher: self.settings.launcher(&self.arena.launcher),
                seed: self.seed,
            });
        }
        Ok(())
    }

    pub(super) fn examined(&mut self, (examination, result): Examined) -> Result<(), Error> {
        if !self.intake.finish(&examination.name) {
            return Ok(());
        }
        match result {
            Ok(finding) => {
                let Examination { name, shown: source, signature, settings, arrived, .. } =
                    examination;
                let signature = stamp(&signature, &settings);
                self.changes.push(Change::Examined { name, source, signature, arrived, finding });
            }
            Err(HostError::Stopped) => {}
            Err(error) => {
                self.intake.submit(examination);
                self.pause(error.to_string());
            }
        }
        Ok(())
    }

    fn shown(&self, source: &Source) -> String {
        let path = source.base.join(&source.path);
        let shown =
            escape(&path.strip_prefix(&self.arena.folder).unwrap_or(&path).to_string_lossy());
        // The slash tells the reporter that the report belongs inside.
        let team = self.settings.shared
            && !source.trusted
            && is_team_folder(&path)
            && source.path.iter().count() == 1;
        if team { shown + "/" } else { shown }
    }
}

/// A file needs no second examination while it, and the settings that bear on it, stay the same.
fn stamp(signature: &Signature, settings: &Settings) -> String {
    let Settings { games, trial_time, startup_time, sandbox, sandbox_read, memory, .. } = settings;
    let exam = crate::heuristics::EXAM;
    format!(
        "{} {:?}",
        signature.digest,
        (games, exam, trial_time, startup_time, sandbox, sandbox_read, memory)
    )
}
