//! Telling the owner about dropped games: in events, in `status`, and in a report beside each.

use std::{collections::BTreeMap, fs};

use hotbout_files::write_atomically;
use hotbout_games::{ArenaGames, GameFiles};
use hotbout_rules::GameName;
use hotbout_store::{Store, StoreError};

use crate::{Event, Settings, league_games::GameNote};

/// What has been told.
pub struct GameNews {
    arena: ArenaGames,
    playing: Vec<GameName>,
    notes: Vec<GameNote>,
    /// The first failure in play of each game that is playing.
    failures: BTreeMap<GameName, String>,
}

impl GameNews {
    pub fn new(arena: ArenaGames) -> GameNews {
        GameNews { arena, playing: Vec::new(), notes: Vec::new(), failures: BTreeMap::new() }
    }

    /// The events of settings that have just come into force.
    pub fn of_settings(&mut self, settings: &Settings) -> Vec<Event> {
        let playing = settings.trial_games().into_iter().map(|game| game.full_name().clone());
        let playing: Vec<GameName> = playing.filter(|game| game.build().is_some()).collect();
        let accepted = playing.iter().filter(|game| !self.playing.contains(game));
        let accepted = accepted.map(|game| Event::GameAccepted {
            game: game.without_build().into(),
            build: game.build().unwrap_or_default().into(),
        });
        let notes = settings.game_notes.iter().filter(|note| !self.notes.contains(note)).cloned();
        let notes = notes.map(|GameNote { game, text, is_rejection }| {
            if is_rejection {
                Event::GameRejected { game, reason: text }
            } else {
                Event::GameNote { game, text }
            }
        });
        let events = accepted.chain(notes).collect();
        self.failures.retain(|game, _| playing.contains(game));
        self.playing = playing;
        self.notes.clone_from(&settings.game_notes);
        events
    }

    /// The event of a failure in play; none if these rules have failed before.
    pub fn of_failure(&mut self, game: &GameName, cause: &str) -> Option<Event> {
        if self.failures.contains_key(game) {
            return None;
        }
        let reason = format!(
            "the rules of {game} failed in a game; no agent forfeits, and such games wait until \
             the game or the settings change\n  cause: {}",
            cause.replace('\n', "\n         ")
        );
        self.failures.insert(game.clone(), reason.clone());
        Some(Event::RulesFailed { game: game.without_build().into(), reason })
    }

    /// Stores what is wrong, and writes the reports.
    pub fn publish(&self, store: &Store) -> Result<(), StoreError> {
        let notes = self.notes.iter().map(|note| &*note.text);
        let notes: Vec<&str> = notes.chain(self.failures.values().map(String::as_str)).collect();
        GameNote::save_all(store, &notes)?;
        for file in self.arena.files().games {
            let path = self.arena.folder().join(file.name.clone() + GameFiles::REPORT_ENDING);
            let report = self.report(&file.name);
            if fs::read_to_string(&path).ok().as_ref() != Some(&report)
                && let Err(error) = write_atomically(&path, report.as_bytes())
            {
                tracing::warn!("cannot write {}: {error}", path.display());
            }
        }
        Ok(())
    }

    fn report(&self, name: &str) -> String {
        let notes = self.notes.iter().filter(|note| note.game == name).map(|it| it.text.clone());
        let playing = self.playing.iter().filter(|game| game.game() == name).map(|game| {
            let build = game.build().unwrap_or_default();
            let line =
                format!("{}: build {build} passed its trial, and is played", game.without_build());
            self.failures.get(game).map_or(line.clone(), |failure| format!("{line}\n\n{failure}"))
        });
        notes.chain(playing).map(|part| part + "\n").collect::<Vec<_>>().join("\n")
    }
}
