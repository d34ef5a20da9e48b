//! Reading the games of a PGN file.

use hotbout_files::{FileError, TextFile};
use hotbout_rules::text::Cause;
use hotbout_store::StoredGame;

use super::{
    game::GameInProgress,
    tags::Tags,
    tokens::{Token, Tokens},
};
use crate::named;

/// The games of a file, each of chess or of Ataxx. Those of other variants are left out.
pub fn read(file: &TextFile) -> Result<Vec<StoredGame>, FileError> {
    let title = title_length(&file.text);
    let mut tokens = Tokens::new(&file.text[title..]);
    let mut reader = Reader::default();
    if let Err(cause) = reader.take_all(&mut tokens) {
        let offset = reader.blamed.unwrap_or(tokens.offset());
        return Err(file.error_at(file.line_at(title + offset), cause));
    }
    if reader.has_assumed_sides {
        let note = "White is named first, so it is taken to be x, and 1-0 to be its win; \
                    a `Winner` tag can say otherwise";
        tracing::warn!("{}", file.error(note));
    }
    for (offsets, what) in [
        (reader.of_other_variants, "is of a variant that hotbout does not play, and is left out"),
        (reader.played_on, "goes on after a draw by rule; it is cut there, and keeps its result"),
    ] {
        let Some(first) = offsets.first() else { continue };
        let note = format!("this game {what} ({} in all)", offsets.len());
        tracing::warn!("{}", file.error_at(file.line_at(title + first), note));
    }
    Ok(reader.games)
}

/// One line above the first tag is a title, unless it is moves.
fn title_length(text: &str) -> usize {
    let first = text.lines().next().unwrap_or_default();
    let is_tag = |line: &str| line.trim_start().starts_with('[');
    let is_moves = first.contains(['{', '(']) || first.trim_start().starts_with("1.");
    if !is_tag(first) && !is_moves && text.lines().any(is_tag) { first.len() } else { 0 }
}

#[derive(Default)]
struct Reader {
    games: Vec<StoredGame>,
    tags: Tags,
    game: Option<GameInProgress>,
    /// Whether the moves of a game of another variant are going by.
    is_skipping: bool,
    /// Where the last token ended, and the game's `FEN` tag.
    offset: usize,
    fen_offset: Option<usize>,
    /// Where an error lies, if not at the last token.
    blamed: Option<usize>,
    /// Whether a game has left it to the order of its tags to say that `White` is x.
    has_assumed_sides: bool,
    /// Where each game ends that is left out, and each that is cut short.
    of_other_variants: Vec<usize>,
    played_on: Vec<usize>,
}

impl Reader {
    fn take_all(&mut self, tokens: &mut Tokens) -> Result<(), Cause> {
        while let Some(token) = tokens.next_token()? {
            self.offset = tokens.offset();
            match token {
                Token::Tag(name, value) => self.take_tag(name, value)?,
                Token::Result(result) => self.close(Some(result))?,
                Token::Move(step) => {
                    self.open(Some(step))?;
                    self.game.iter_mut().try_for_each(|game| game.play(step))?;
                }
                Token::Comment(text) => self.game.iter_mut().for_each(|game| game.annotate(text)),
            }
        }
        self.close(None)
    }

    fn take_tag(&mut self, name: String, value: String) -> Result<(), Cause> {
        if self.game.is_some() || self.is_skipping || self.tags.get(&name).is_some() {
            self.close(None)?;
        }
        if name == "fen" {
            self.fen_offset = Some(self.offset);
        }
        self.tags.add(name, value)
    }

    /// Begins the game that the tags describe, unless that has been done.
    fn open(&mut self, first_move: Option<&str>) -> Result<(), Cause> {
        if self.game.is_some() || self.is_skipping {
            return Ok(());
        }
        let fen_offset = self.fen_offset.take();
        let Some(game) = self.tags.game(first_move)? else {
            self.is_skipping = true;
            return Ok(());
        };
        let opened = GameInProgress::new(&game, &self.tags);
        self.game = Some(opened.inspect_err(|_| self.blamed = fen_offset)?);
        Ok(())
    }

    /// Ends the game that is being read, if there is one, with the result that closed its moves.
    fn close(&mut self, closing: Option<&str>) -> Result<(), Cause> {
        if self.game.is_none() && self.tags.is_empty() {
            return Ok(());
        }
        self.open(None)?;
        self.is_skipping = false;
        let tags = std::mem::take(&mut self.tags);
        let Some(game) = self.game.take() else {
            self.of_other_variants.push(self.offset);
            return Ok(());
        };
        if game.is_cut() {
            self.played_on.push(self.offset);
        }
        let is_chess = game.is_chess();
        let record = game.finish(&tags, closing)?;
        self.has_assumed_sides |= !is_chess && tags.leave_sides_in_doubt();
        let players = if is_chess { tags.chess_players() } else { tags.players(&record.places) };
        self.games.push(named::as_written(self.games.len() as u64 + 1, &players, record));
        Ok(())
    }
}
