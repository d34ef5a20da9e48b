//! The settings that are in force, and the games that they name.

use std::{sync::Arc, thread};

use crossbeam_channel::{Receiver, bounded, never};

use crate::{Arena, Error, Settings, league_games::NewBuilds, watcher::SettingsSignature};

pub struct Configuration {
    settings: Arc<Settings>,
    /// What the settings' files looked like before they were last read.
    signature: SettingsSignature,
    /// Where the settings will come from, while they are being read again.
    reading: Option<Receiver<Result<Settings, Error>>>,
    /// Whether their files have changed again since that began.
    is_outdated: bool,
    /// Whether the settings are yet to be stored, and the files yet to be looked at under them.
    pub needs_rescan: bool,
}

impl Configuration {
    pub fn read(arena: &Arena) -> Result<Configuration, Error> {
        let signature = signature(arena, &arena.read_settings()?);
        // A change from here on shows in the signature.
        let settings = Arc::new(arena.load_settings(NewBuilds::Try)?);
        Ok(Configuration {
            settings,
            signature,
            reading: None,
            is_outdated: false,
            needs_rescan: true,
        })
    }

    pub fn settings(&self) -> &Arc<Settings> {
        &self.settings
    }

    pub fn signature(&self) -> &SettingsSignature {
        &self.signature
    }

    pub fn is_being_read(&self) -> bool {
        self.reading.is_some()
    }

    /// Gives what is to be passed to [`Configuration::adopt`].
    pub fn readings(&self) -> Receiver<Result<Settings, Error>> {
        self.reading.clone().unwrap_or_else(never)
    }

    /// Has the settings read again. A new game's trial can hang, so that is done on another thread.
    pub fn read_again(&mut self, arena: &Arena) {
        self.is_outdated = self.is_being_read();
        if self.is_outdated {
            return;
        }
        self.signature = signature(arena, &self.settings);
        let (sender, reading) = bounded(1);
        self.reading = Some(reading);
        let arena = arena.clone();
        thread::spawn(move || {
            let usable = |settings| arena.check_usable(&settings).map(|()| settings);
            let _ = sender.send(arena.load_settings(NewBuilds::Try).and_then(usable));
        });
    }

    /// Takes what has been read, and says whether new settings are now in force.
    pub fn adopt(&mut self, read: Result<Settings, Error>, arena: &Arena) -> bool {
        self.reading = None;
        if self.is_outdated {
            self.read_again(arena);
        }
        match read {
            Ok(settings) if settings == *self.settings => false,
            Ok(settings) => {
                self.settings = Arc::new(settings);
                self.needs_rescan = true;
                true
            }
            Err(error) => {
                tracing::error!("{error}\n  the last good settings stay in force");
                false
            }
        }
    }
}

fn signature(arena: &Arena, settings: &Settings) -> SettingsSignature {
    SettingsSignature::of(&arena.folder, &arena.settings_files(settings))
}
