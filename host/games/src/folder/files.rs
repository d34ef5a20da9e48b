//! The files in an arena's `games/`.

use std::{
    fs,
    path::{Path, PathBuf},
};

use hotbout_builds::source::{is_document, is_litter, is_partial};
use hotbout_rules::text::escape;

/// The folder into which games are dropped, within an arena.
pub const GAMES_FOLDER: &str = "games";
/// The endings of what lies beside a game, and is none.
const OTHER_ENDINGS: [&str; 10] =
    ["txt", "log", "pgn", "json", "toml", "png", "svg", "csv", "d", "rlib"];

/// A file or folder that holds a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameFile {
    /// The game's name.
    pub name: String,
    /// Where it is.
    pub path: PathBuf,
}

impl GameFile {
    /// The name is the stem in lower case, without `lib` if it is a library.
    pub(super) fn at(path: &Path) -> GameFile {
        let whole = path.canonicalize().ok().filter(|_| path.is_dir());
        let name = whole.as_deref().map_or(path.file_stem(), Path::file_name);
        let name = name.unwrap_or_default().to_string_lossy().to_lowercase();
        let is_library = path.extension().is_some_and(|ending| ending == "so");
        let name = name.strip_prefix("lib").filter(|_| is_library).unwrap_or(&name);
        let name = name.replace(|c: char| !c.is_alphanumeric() && c != '-', "_");
        GameFile { name, path: path.into() }
    }

    /// The path from the arena on, for people.
    pub fn shown(&self) -> String {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        format!("{GAMES_FOLDER}/{}", escape(&name))
    }
}

/// What a folder holds.
#[derive(Clone, Debug, Default)]
pub struct GameFiles {
    /// The games, by name.
    pub games: Vec<GameFile>,
    /// The files that are no games.
    pub ignored: Vec<GameFile>,
}

impl GameFiles {
    /// The ending of the reports that the daemon writes beside games.
    pub const REPORT_ENDING: &str = ".report.txt";

    pub(super) fn list(folder: &Path) -> GameFiles {
        let mut files = GameFiles::default();
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
        paths.sort();
        for path in paths {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if name.starts_with('.') || is_litter(&name) || name.ends_with(Self::REPORT_ENDING) {
                continue;
            }
            let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
            let is_other =
                is_partial(&name) || is_document(&name) || OTHER_ENDINGS.contains(&&*ending);
            if is_other { &mut files.ignored } else { &mut files.games }.push(GameFile::at(&path));
        }
        let GameFiles { games, ignored } = &mut files;
        let has_settings = |game: &GameFile, path: &Path| game.path.with_extension("toml") == path;
        ignored.retain(|file| !games.iter().any(|game| has_settings(game, &file.path)));
        files
    }
}
