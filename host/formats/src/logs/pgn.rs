//! Ataxx PGN. The player that is named first is x, and `1-0` is a win for x.
//!
//! Rating tools take `1-0` for a win by `White`, so x is written as `White`. cuteataxx names x
//! first too, under a colour from its settings.

use std::fmt::Write;

use hotbout_files::{FileError, TextFile};
use hotbout_referee::{ScoreSheet, Terms};
use hotbout_rules::{
    GameSpec, Status,
    text::{Cause, escape},
};
use hotbout_store::StoredGame;
use jiff::Timestamp;

use super::{
    result::{adjudicate, places, result},
    tags::Tags,
    text::unnumbered,
};
use crate::named;

/// The one game that PGN holds.
pub const GAME: &str = "ataxx";
/// The standard asks for lines of under 80 characters.
const WIDTH: usize = 79;

/// A game of Ataxx, with a blank line after it.
pub fn write(game: &StoredGame) -> String {
    let StoredGame { id, finished, record, .. } = game;
    let names = game.seat_names();
    let order = &record.order;
    let mut pgn = String::new();
    let mut tag = |name: &str, value: &str| {
        let value = escape(value).replace('\\', "\\\\").replace('"', "\\\"");
        let _ = writeln!(pgn, "[{name} \"{value}\"]");
    };
    tag("Event", Some(&*order.identity.series.purpose).filter(|it| !it.is_empty()).unwrap_or("?"));
    tag("Site", "hotbout");
    tag("Date", &date(*finished));
    tag("Round", &id.to_string());
    tag("White", &names[0]);
    tag("Black", &names[1]);
    tag("Result", result(record));
    tag("SetUp", "1");
    tag("FEN", &record.start);
    tag("Rules", order.game.as_str().split_once("rules=").map_or("porto", |(_, rules)| rules));
    tag("PlyCount", &record.times.len().to_string());
    if let Some(forfeit) = record.forfeits.first() {
        tag("Forfeit", forfeit.fault.kind.name());
    }
    let second_starts = usize::from(record.start.split(' ').nth(1) == Some("o"));
    let numbered = record.moves().zip(second_starts..).map(|(step, ply)| match ply % 2 {
        0 => format!("{}. {step}", ply / 2 + 1),
        _ if ply == second_starts => format!("1... {step}"),
        _ => step.into(),
    });
    let mut length = WIDTH;
    for word in numbered.chain([result(record).into()]) {
        let wraps = length + 1 + word.len() > WIDTH;
        length = word.len() + if wraps { 0 } else { length + 1 };
        pgn.extend([if wraps { "\n" } else { " " }, &word]);
    }
    pgn + "\n\n"
}

/// The day in UTC of a time in milliseconds since 1970; unknown for 0.
fn date(time_ms: i64) -> String {
    match Timestamp::from_millisecond(time_ms) {
        Ok(time) if time_ms > 0 => time.strftime("%Y.%m.%d").to_string(),
        _ => "????.??.??".into(),
    }
}

/// The games of a file. Comments, variations and annotations are passed over. Without a `Rules`
/// tag, the rules are `uai`.
pub fn read(file: &TextFile) -> Result<Vec<StoredGame>, FileError> {
    let mut reader = Reader::default();
    let mut last = 0;
    let first_tag = file.text.lines().position(|line| line.trim_start().starts_with('['));
    // One line above the first tag is a title, unless it is moves.
    let is_title = |number: usize, line: &str| {
        number == 1
            && first_tag.is_some_and(|at| at > 0)
            && !line.contains(['{', '('])
            && !line.trim_start().starts_with("1.")
    };
    for (number, line) in file.lines().filter(|&(number, line)| !is_title(number, line)) {
        reader.take_line(line.trim()).map_err(|cause| file.error_at(number, cause))?;
        last = number;
    }
    let closed = if reader.in_comment || reader.depth > 0 {
        Err("the file ends inside a comment or a variation".into())
    } else {
        reader.close(None)
    };
    closed.map_err(|cause| file.error_at(last, cause))?;
    if reader.has_assumed_sides {
        let note = "White is named first, so it is taken to be x, and 1-0 to be its win; \
                    a `Winner` tag can say otherwise";
        tracing::warn!("{}", file.error(note));
    }
    Ok(reader.games)
}

#[derive(Default)]
struct Reader {
    games: Vec<StoredGame>,
    tags: Tags,
    /// Whether a game has left it to the order of its tags to say that `White` is x.
    has_assumed_sides: bool,
    sheet: Option<ScoreSheet>,
    in_comment: bool,
    /// How many variations are open. They are only counted, so any depth is safe.
    depth: usize,
}

impl Reader {
    fn take_line(&mut self, mut line: &str) -> Result<(), Cause> {
        if line.starts_with(['%', '#']) && !self.in_comment {
            return Ok(());
        }
        while let Some(first) = line.chars().next() {
            let mut rest = &line[first.len_utf8()..];
            match first {
                _ if self.in_comment => self.in_comment = first != '}',
                '{' => self.in_comment = true,
                ';' => return Ok(()),
                '(' => self.depth += 1,
                ')' => self.depth = self.depth.checked_sub(1).ok_or("a `)` closes nothing")?,
                _ if self.depth > 0 || first.is_whitespace() => {}
                '[' => rest = self.take_tag(rest)?,
                _ => {
                    let end = line.find(|c: char| c.is_whitespace() || "{;()[".contains(c));
                    let word;
                    (word, rest) = line.split_at(end.unwrap_or(line.len()));
                    self.take_word(word)?;
                }
            }
            line = rest;
        }
        Ok(())
    }

    /// Reads what follows a `[`, and gives what follows the `]`.
    fn take_tag<'a>(&mut self, text: &'a str) -> Result<&'a str, Cause> {
        const MALFORMED: &str = "write a tag like [White \"alice\"]";
        let (name, quoted) = text.split_once('"').ok_or(MALFORMED)?;
        let name = name.trim().to_lowercase();
        let mut value = String::new();
        let mut chars = quoted.chars();
        let rest = loop {
            match chars.next().ok_or(MALFORMED)? {
                '\\' if chars.as_str().starts_with(['\\', '"']) => value.extend(chars.next()),
                // Some writers do not escape the quotes in a name.
                '"' if chars.as_str().trim_start().starts_with(']') => break chars.as_str(),
                other => value.push(other),
            }
        };
        if self.sheet.is_some() || self.tags.get(&name).is_some() {
            self.close(None)?;
        }
        if name == "fen" {
            self.game()?.position(&value).map_err(|error| error.0)?;
        }
        self.tags.add(name, value)?;
        Ok(&rest.trim_start()[1..])
    }

    fn take_word(&mut self, word: &str) -> Result<(), Cause> {
        if word == "*" || places(word).is_some() {
            return self.close(Some(word));
        }
        match unnumbered(word).trim_end_matches(['!', '?']) {
            step if step.is_empty() || step.starts_with('$') => Ok(()),
            step => {
                let sheet = self.sheet.take().map_or_else(|| self.open(), Ok)?;
                self.sheet
                    .insert(sheet)
                    .play(step)
                    .map_err(|error| error.to_string())
                    .map_err(Cause::from)
            }
        }
    }

    fn game(&self) -> Result<GameSpec, Cause> {
        let rules = self.tags.get("rules").unwrap_or("uai");
        format!("{GAME}:rules={rules}")
            .parse()
            .map_err(|error| format!("{error}"))
            .map_err(Cause::from)
    }

    fn open(&self) -> Result<ScoreSheet, Cause> {
        let game = self.game()?;
        let terms = Terms::new(game.default_limit());
        ScoreSheet::without_builds(&game, self.tags.get("fen"), terms, 0)
            .map_err(|error| error.to_string())
            .map_err(Cause::from)
    }

    /// Ends the game that is being read, if there is one, with the result that closed its moves.
    fn close(&mut self, closing: Option<&str>) -> Result<(), Cause> {
        if self.sheet.is_none() && self.tags.is_empty() {
            return Ok(());
        }
        let mut sheet = self.sheet.take().map_or_else(|| self.open(), Ok)?;
        let tags = std::mem::take(&mut self.tags);
        let tagged = tags.get("result").map(str::trim);
        if closing.is_none() && !sheet.is_over() && tagged.is_some_and(|result| result != "*") {
            return Err("the moves stop short, with no result after them".into());
        }
        for given in [closing, tagged].into_iter().flatten().filter(|&given| given != "*") {
            if let Some((seat, fault)) = tags.forfeit(given) {
                if tags.lists_late_move(&fault) && sheet.record().forfeits.is_empty() {
                    sheet.take_back(seat).map_err(|error| error.to_string())?;
                }
                if !matches!(sheet.position().status(), Status::Over(_)) {
                    sheet.forfeit(seat, fault, String::new()).map_err(|error| error.to_string())?;
                }
            }
            adjudicate(&mut sheet, given)?;
        }
        self.has_assumed_sides |= tags.leave_sides_in_doubt();
        let players = tags.players(&sheet.record().places);
        self.games.push(named::as_written(
            self.games.len() as u64 + 1,
            &players,
            sheet.into_record(),
        ));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn dates_allow_for_leap_years() {
        let dates = [1, 951_782_400_000, 1_735_689_599_000].map(super::date);
        assert_eq!(dates, ["1970.01.01", "2000.02.29", "2024.12.31"]);
    }
}
