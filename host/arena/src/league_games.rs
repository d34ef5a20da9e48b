//! Which games the league plays: those that the settings list, or else the usual ones and all that
//! have been dropped.

use hotbout_games::{ArenaGames, GameFile, Recognised};
use hotbout_players::{Bundled, GeneralAgent};
use hotbout_rules::{
    GameName, GameSpec,
    text::{escape, quote},
};
use hotbout_store::{Store, StoreError};

/// The stored fact that holds what is wrong in `games/`.
const FACT: &str = "game_notes";

/// What to do about a dropped game whose files have changed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NewBuilds {
    /// Run nothing, and go by the last build that was accepted.
    Ignore,
    /// Give it its trial, which can take seconds.
    Try,
}

/// Why a game, or a file that might have been one, is not played as it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameNote {
    /// The game's name.
    pub game: String,
    /// Safe for a terminal.
    pub text: String,
    pub is_rejection: bool,
}

impl GameNote {
    /// The texts of the notes that held when the daemon last looked.
    pub fn read_all(store: &Store) -> Result<Vec<String>, StoreError> {
        let list = store.fact::<String>(FACT)?.unwrap_or_default();
        Ok(serde_json::from_str(&list).unwrap_or_default())
    }

    pub fn save_all(store: &Store, notes: &[&str]) -> Result<(), StoreError> {
        store.set_fact(FACT, serde_json::to_string(notes).expect("notes are text"))
    }
}

#[derive(Default)]
pub struct LeagueGames {
    pub games: Vec<GameSpec>,
    pub notes: Vec<GameNote>,
}

impl LeagueGames {
    pub fn find(
        arena: &ArenaGames,
        listed: Option<&[String]>,
        usual: &[GameSpec],
        new_builds: NewBuilds,
    ) -> LeagueGames {
        let files = arena.files();
        let mut wanted: Vec<String> =
            listed.map_or_else(|| usual.iter().map(GameSpec::to_string).collect(), Vec::from);
        let mut league = LeagueGames::default();
        let is_wanted =
            |wanted: &[String], file: &GameFile| wanted.iter().any(|it| name_of(it) == file.name);
        for file in &files.games {
            if is_wanted(&wanted, file) {
                continue;
            }
            if listed.is_none() {
                wanted.push(file.name.clone());
            } else {
                let advice = format!("add {} to `games` in hotbout.toml", quote(&file.name));
                league.note(&file.name, format!("{} is not in the league: {advice}", file.shown()));
            }
        }
        for file in files.ignored {
            league.note(&file.name, format!("{} is ignored: it is no program", file.shown()));
        }
        for text in &wanted {
            league.add(arena, text, new_builds);
        }
        league
    }

    fn add(&mut self, arena: &ArenaGames, text: &str, new_builds: NewBuilds) {
        let name = name_of(text);
        let last_good = || arena.last_accepted(text).ok().flatten();
        let game = match arena.recognise(text) {
            Ok(Recognised::Fixed(game)) => Some(game),
            Ok(Recognised::Gone(_)) => {
                self.note(
                    &name,
                    format!("{name} has left games/, and so the league; its games are kept"),
                );
                None
            }
            _ if new_builds == NewBuilds::Ignore => last_good(),
            _ => arena.find(text).map(Some).unwrap_or_else(|error| {
                let kept = last_good();
                let build = kept.as_ref().and_then(|game| game.full_name().build());
                let fate = build.map(|build| format!("\nbuild {build} keeps playing"));
                let text = format!("{error}{}", fate.unwrap_or_default());
                self.notes.push(GameNote { game: name.clone(), text, is_rejection: true });
                kept
            }),
        };
        match game {
            Some(game) if self.games.contains(&game) => {
                self.note(&name, format!("`games` lists {game} twice, and it is played once"));
            }
            game => self.games.extend(game),
        }
    }

    /// Says which of the house agents sit a dropped game out, and why.
    pub fn note_absences(&mut self, house: &[String], bundled: &Bundled) {
        for game in self.games.clone() {
            let Some(dropped) = game.dropped() else { continue };
            for given in house {
                let agent = bundled.find(given.split(':').next().unwrap_or_default());
                if let Err(why) = GeneralAgent::plays(agent.and_then(|it| it.general), dropped) {
                    self.note(
                        game.name(),
                        format!("{} does not play {game}: {why}", escape(given)),
                    );
                }
            }
        }
    }

    fn note(&mut self, game: &str, text: String) {
        self.notes.push(GameNote { game: game.into(), text, is_rejection: false });
    }
}

fn name_of(text: &str) -> String {
    GameName::from(text.to_lowercase()).game().trim().into()
}
