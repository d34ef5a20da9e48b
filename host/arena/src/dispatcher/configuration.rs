//! The settings that are in force.

use std::sync::Arc;

use crate::{Arena, Error, Settings, watcher::SettingsSignature};

pub struct Configuration {
    settings: Arc<Settings>,
    /// What the settings' files looked like before they were last read.
    signature: SettingsSignature,
    /// Whether the settings are yet to be stored, and the files yet to be looked at under them.
    pub needs_rescan: bool,
}

impl Configuration {
    pub fn read(arena: &Arena) -> Result<Configuration, Error> {
        let signature = signature(arena, &arena.read_settings()?);
        // A change from here on shows in the signature.
        let settings = Arc::new(arena.read_settings()?);
        Ok(Configuration { settings, signature, needs_rescan: true })
    }

    pub fn settings(&self) -> &Arc<Settings> {
        &self.settings
    }

    pub fn signature(&self) -> &SettingsSignature {
        &self.signature
    }

    /// Reads the settings again, and says whether new ones are now in force.
    pub fn reload(&mut self, arena: &Arena) -> bool {
        self.signature = signature(arena, &self.settings);
        let usable = |settings| arena.check_usable(&settings).map(|()| settings);
        match arena.read_settings().and_then(usable) {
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
