//! Files of games, as the commands read and write them.

use std::{
    fs::{File, OpenOptions},
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use clap::Args;
use hotbout_files::TextFile;
use hotbout_formats::logs::{
    Format, MAX_LOG, pgn, {self},
};
use hotbout_rules::{GameName, GameSpec, text::escape};
use hotbout_store::{GameId, StoredGame};

/// A file that takes games as they finish.
pub struct LogFile {
    path: PathBuf,
    format: Format,
    writer: File,
}

impl LogFile {
    pub fn create(path: &Path, game: &GameSpec) -> Result<LogFile> {
        LogFile::open(path, game, File::options().write(true).create(true).truncate(true))
    }

    /// A file that keeps the games that it has.
    pub fn append(path: &Path, game: &GameSpec) -> Result<LogFile> {
        LogFile::open(path, game, File::options().append(true))
    }

    fn open(path: &Path, game: &GameSpec, options: &OpenOptions) -> Result<LogFile> {
        let format = Format::of_path(path);
        check_fit(format, game.full_name())?;
        let writer = options.open(path).with_context(|| unwritable(path))?;
        Ok(LogFile { path: path.into(), format, writer })
    }

    pub fn add(&mut self, game: &StoredGame) -> Result<()> {
        let text = self.format.write(game);
        self.writer.write_all(text.as_bytes()).with_context(|| unwritable(&self.path))
    }

    pub fn close(mut self) -> Result<()> {
        self.writer.flush().with_context(|| unwritable(&self.path))
    }
}

pub fn unwritable(path: &Path) -> String {
    format!("cannot write {}", escape(&path.to_string_lossy()))
}

/// Checks that a format can hold a game.
pub fn check_fit(format: Format, game: &GameName) -> Result<()> {
    if format == Format::Pgn && !pgn::GAMES.contains(&game.rules()) {
        bail!("PGN holds only chess and Ataxx, not {game}: use a log");
    }
    Ok(())
}

#[derive(Args, Clone, Copy)]
#[group(multiple = false)]
pub struct FormatFlags {
    /// Print as a game log
    #[arg(long, conflicts_with = "json")]
    log: bool,
    /// Print as PGN, which holds chess and Ataxx
    #[arg(long, conflicts_with = "json")]
    pgn: bool,
}

impl FormatFlags {
    pub fn format(self) -> Option<Format> {
        self.log.then_some(Format::Text).or(self.pgn.then_some(Format::Pgn))
    }
}

/// The games of a log or a PGN file; all of them, or the one of a number.
pub fn read(path: &Path, number: Option<GameId>) -> Result<Vec<StoredGame>> {
    let file = TextFile::read(path, MAX_LOG)?;
    let mut games = logs::read(&file)?;
    if let Some(number) = number {
        let count = games.len();
        games.retain(|game| game.id == number);
        if games.is_empty() {
            bail!(file.error(format!("none of its {count} games has the number {number}")));
        }
    }
    Ok(games)
}

/// As [`read`], where only one game will do.
pub fn read_one(path: &Path, number: Option<GameId>) -> Result<StoredGame> {
    match <[StoredGame; 1]>::try_from(read(path, number)?) {
        Ok([game]) => Ok(game),
        Err(games) => {
            let name = escape(&path.to_string_lossy());
            bail!("{name} has {} games: pick one with --number", games.len())
        }
    }
}
