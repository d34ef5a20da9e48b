//! The game log. `docs/logs.md` describes it.
//!
//! ```text
//! game: tictactoe
//! player: alice
//! player: bob
//! moves: 4 0 8 2
//! ```

use std::fmt::Write;

use hotbout_files::{FileError, TextFile};
use hotbout_referee::{ADJUDICATED, Fault, FaultKind, ScoreSheet, SearchReport, Terms};
use hotbout_rules::{
    GameSpec, Limit, Seat,
    text::{Cause, escape, join, quote, suggest},
};
use hotbout_store::{GameId, StoredGame};

use super::{
    remark,
    result::{adjudicate, places, result},
};
use crate::named;

const KEYS: [&str; 12] = [
    "game",
    "number",
    "player",
    "players",
    "limit",
    "seed",
    "start",
    "position",
    "moves",
    "forfeit",
    ADJUDICATED,
    "result",
];
/// The word before each seat's place, in the result of a game that is not for two.
const PLACES: &str = "places";
/// The length at which a line of moves is ended.
const WIDTH: usize = 72;

/// A game's log, with a blank line after it.
pub fn write(game: &StoredGame) -> String {
    let StoredGame { id, record, .. } = game;
    let order = &record.order;
    let mut log = String::with_capacity(300 + record.moves.len());
    let _ = writeln!(log, "game: {}\nnumber: {id}", order.game);
    for name in game.seat_names() {
        let _ = writeln!(log, "player: {}", escape(&name));
    }
    let has_odds = order.seats.iter().any(|seat| seat.terms.limit.is_some());
    for seat in Seat::all(if has_odds { order.seats.len() } else { 1 }) {
        let _ = writeln!(log, "limit: {}", order.terms_of(seat).limit);
    }
    let _ = writeln!(log, "seed: {}", order.seed);
    let _ = writeln!(log, "start: {}\nmoves:", record.start);
    let mut rest = record.moves.as_str();
    let mut written = 0;
    let reports = if record.reports.is_empty() { Vec::new() } else { record.reports_by_move() };
    let reports_from = |ply| reports.get(ply..).unwrap_or_default();
    for forfeit in &record.forfeits {
        let before = rest.split_inclusive(' ').take(forfeit.ply - written).map(str::len).sum();
        write_moves(&rest[..before], reports_from(written), &mut log);
        rest = &rest[before..];
        written = forfeit.ply;
        let Fault { kind, detail } = &forfeit.fault;
        let _ = writeln!(log, "forfeit: {} {kind} {}", forfeit.seat, escape(detail));
    }
    write_moves(rest, reports_from(written), &mut log);
    if record.ending == ADJUDICATED && record.places.len() != 2 {
        let _ = writeln!(log, "{ADJUDICATED}: {PLACES} {}", join(&record.places, " "));
    } else if record.ending == ADJUDICATED {
        let _ = writeln!(log, "{ADJUDICATED}: {}", result(record));
    } else if !record.scores.is_empty() {
        log.push_str("result:");
        record.scores.iter().for_each(|score| _ = write!(log, " {score}"));
        let _ = writeln!(log, "  # {}", record.ending);
    }
    log + "\n"
}

/// Whole lines are copied at a time, since `match --log` must cost next to nothing.
/// Only where there are reports does each move get a line.
fn write_moves(mut moves: &str, reports: &[Option<&SearchReport>], log: &mut String) {
    if !reports.is_empty() {
        for (step, report) in moves.split_ascii_whitespace().zip(reports) {
            log.extend(["  ", step]);
            report.inspect(|report| remark::write(report, log));
            log.push('\n');
        }
        return;
    }
    while !moves.is_empty() {
        let space = moves.bytes().skip(WIDTH).position(|byte| byte == b' ');
        let (line, rest) = moves.split_at(space.map_or(moves.len(), |at| WIDTH + at + 1));
        // A dropped game's move can look like a key.
        let head = if field(line).is_some() { "moves: " } else { "  " };
        log.extend([head, line.trim_end(), "\n"]);
        moves = rest;
    }
}

/// The key and the value of a line that has a key.
pub(super) fn field(line: &str) -> Option<(&'static str, &str)> {
    let (key, value) = line.split_once([':', '='])?;
    Some((KEYS.into_iter().find(|known| key.trim().eq_ignore_ascii_case(known))?, value.trim()))
}

fn uncommented(text: &str) -> &str {
    text[..text.find(" #").or(text.find("\t#")).unwrap_or(text.len())].trim()
}

/// The games of a log.
pub fn read(file: &TextFile) -> Result<Vec<StoredGame>, FileError> {
    let mut games = Vec::new();
    let mut entry = None::<LoggedGame>;
    let mut titled = false;
    for (number, line) in file.lines().map(|(number, line)| (number, line.trim())) {
        let taken = match (field(line), &mut entry) {
            _ if line.is_empty() || line.starts_with('#') => Ok(()),
            (Some(("game", name)), _) => {
                games.extend(entry.take().map(|entry| entry.finish(file)).transpose()?);
                let game = hotbout_games::open(&uncommented(name).to_owned().into());
                let game = game.map_err(|error| error.0);
                game.map(|game| entry = Some(LoggedGame::new(game, games.len() as u64 + 1, number)))
            }
            (Some((key, value)), Some(entry)) => entry.take(key, value).map_err(String::from),
            (None, Some(entry)) => {
                entry.take_moves(line).map_err(|cause| misspelt(line, cause.into()))
            }
            (None, None) if !std::mem::replace(&mut titled, true) => Ok(()),
            (_, None) => Err("a game must start with a line like `game: ataxx`".into()),
        };
        taken.map_err(|cause| file.error_at(number, cause))?;
    }
    games.extend(entry.map(|entry| entry.finish(file)).transpose()?);
    Ok(games)
}

/// A line that is no moves may have been meant to have a key.
fn misspelt(line: &str, cause: String) -> String {
    match line.split_once(": ").filter(|(key, _)| key.chars().all(char::is_alphabetic)) {
        Some((key, _)) => format!("there is no key {}; {}", quote(key), suggest(key, &KEYS)),
        None => cause,
    }
}

/// One game as it is read: its heading, and from the first move on, its sheet.
struct LoggedGame {
    line: usize,
    id: GameId,
    game: GameSpec,
    players: Vec<String>,
    /// One for all seats, or one for each.
    limits: Vec<Limit>,
    seed: u64,
    start: Option<String>,
    sheet: Option<ScoreSheet>,
}

impl LoggedGame {
    fn new(game: GameSpec, id: GameId, line: usize) -> LoggedGame {
        let limits = Vec::new();
        let players = Vec::new();
        LoggedGame { line, id, game, players, limits, seed: 0, start: None, sheet: None }
    }

    fn sheet(&mut self) -> Result<&mut ScoreSheet, Cause> {
        let LoggedGame { game, start, limits, seed, sheet, .. } = self;
        let limit = limits.first().copied().unwrap_or(game.default_limit());
        let fresh = || {
            ScoreSheet::without_builds(game, start.as_deref(), Terms::new(limit), *seed)
                .map_err(|error| error.to_string())
        };
        let open = sheet.take().map_or_else(fresh, Ok)?;
        Ok(sheet.insert(open))
    }

    fn take(&mut self, key: &str, value: &str) -> Result<(), Cause> {
        let plain = uncommented(value);
        let number = || plain.parse().map_err(|_| format!("{} is no whole number", quote(plain)));
        match key {
            "number" => self.id = number()?,
            "player" => self.players.push(value.into()),
            "players" => {
                self.players.extend(plain.split([',', ';']).map(|name| name.trim().into()))
            }
            "limit" | "seed" | "start" | "position" if self.sheet.is_some() => {
                return Err(format!("`{key}` must come before the moves").into());
            }
            "limit" => self.limits.push(parse_limit(plain)?),
            "seed" => self.seed = number()?,
            "start" | "position" if self.start.is_some() => {
                return Err("the game has a start already; is a `game:` line missing?".into());
            }
            "start" | "position" => {
                let position = self.game.position(value).or_else(|_| self.game.position(plain));
                self.start = Some(position.map_err(|error| error.0)?.to_string());
            }
            "moves" => self.take_moves(&format!(" {value}"))?,
            "forfeit" => {
                let (seat, fault) = parse_forfeit(value)?;
                self.sheet()?
                    .forfeit(seat, fault, String::new())
                    .map_err(|error| error.to_string())?;
            }
            ADJUDICATED if plain.starts_with(PLACES) => take_places(self.sheet()?, plain)?,
            ADJUDICATED => adjudicate(self.sheet()?, plain)?,
            _ => check_result(self.sheet()?, plain)?,
        }
        if self.players.len() > self.game.seats() {
            Err(format!("{} has only {} seats", self.game, self.game.seats()).into())
        } else {
            Ok(())
        }
    }

    /// Commas and move numbers are passed over, unless the game's own moves look like that.
    fn take_moves(&mut self, line: &str) -> Result<(), Cause> {
        for word in uncommented(line).split_whitespace() {
            let sheet = self.sheet()?;
            // To a dropped game any word is a move, though not a legal one.
            let is_dropped = sheet.game().dropped().is_some();
            let position = sheet.position();
            let reads = |text: &str| {
                position.parse_move(text).is_ok_and(|step| !is_dropped || position.is_legal(step))
            };
            let bare = if reads(word) { word } else { unnumbered(word).trim_matches([',', ';']) };
            if reads(bare) {
                sheet.play(bare).map_err(|error| error.to_string())?
            } else {
                (bare.split([',', ';']).filter(|step| !step.is_empty()))
                    .try_for_each(|step| sheet.play(step))
                    .map_err(|error| error.to_string())?
            }
        }
        if let Some(report) = remark::read(line).filter(|_| !uncommented(line).is_empty()) {
            self.sheet()?.add_report(report);
        }
        Ok(())
    }

    fn finish(mut self, file: &TextFile) -> Result<StoredGame, FileError> {
        let line = self.line;
        self.sheet().map_err(|cause| file.error_at(line, cause))?;
        let mut record = self.sheet.expect("it was just opened").into_record();
        let seats = &mut record.order.seats;
        if self.limits.len() > 1 {
            if self.limits.len() != seats.len() {
                return Err(file.error_at(line, "the game needs one limit, or one for each seat"));
            }
            seats.iter_mut().zip(self.limits).for_each(|(seat, own)| seat.terms.limit = Some(own));
        }
        Ok(named::as_written(self.id, &self.players, record))
    }
}

/// The word without a move number, such as `12.` or `12...`, at its start.
pub(super) fn unnumbered(word: &str) -> &str {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.starts_with('.') { rest.trim_start_matches('.') } else { word }
}

/// Reads a limit as it displays.
pub(super) fn parse_limit(text: &str) -> Result<Limit, Cause> {
    let text = text.to_lowercase();
    if let Some(plies) = text.strip_prefix("depth") {
        let depth = plies.trim().parse().map(Limit::Depth);
        return depth.map_err(|_| format!("{} is no depth", quote(plies.trim())).into());
    }
    match text.strip_suffix("a move").map(|each| (each, each.trim().strip_suffix("nodes"))) {
        Some((_, Some(nodes))) => (nodes.trim().parse().map(Limit::Nodes))
            .map_err(|_| format!("{} is no count of nodes", quote(nodes)))
            .map_err(Cause::from),
        Some((time, None)) => {
            Limit::parse_move_time(time).map_err(|error| error.to_string()).map_err(Cause::from)
        }
        None => Limit::parse_clock(&text).map_err(|error| error.to_string()).map_err(Cause::from),
    }
}

/// Ends a game with a result such as `places 1 0 1`: for each seat, how many finish ahead of it.
fn take_places(sheet: &mut ScoreSheet, text: &str) -> Result<(), Cause> {
    let seats = sheet.position().seats();
    let place = |word: &str| word.parse().ok().filter(|&place| usize::from(place) < seats);
    let places: Option<Vec<u8>> = text.split_whitespace().skip(1).map(place).collect();
    let Some(places) = places.filter(|places| places.len() == seats) else {
        return Err(format!(
            "give each of the {seats} seats a place from 0, like `{PLACES} 1 0 1`"
        )
        .into());
    };
    sheet.adjudicate(&places);
    if sheet.record().places != places {
        return Err(
            format!("the moves give the {PLACES} {}", join(&sheet.record().places, " ")).into()
        );
    }
    Ok(())
}

fn parse_forfeit(text: &str) -> Result<(Seat, Fault), Cause> {
    let (seat, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    let (word, detail) = rest.trim().split_once(char::is_whitespace).unwrap_or((rest.trim(), ""));
    let kind = FaultKind::ALL.into_iter().find(|kind| word.eq_ignore_ascii_case(kind.name()));
    match (seat.parse(), kind) {
        (Ok(seat), Some(kind)) => Ok((Seat(seat), Fault { kind, detail: detail.trim().into() })),
        _ => {
            let kinds = FaultKind::ALL.map(FaultKind::name).join(", ");
            Err(format!("write a forfeit like `forfeit: 0 timeout`: a seat, then one of {kinds}")
                .into())
        }
    }
}

fn check_result(sheet: &ScoreSheet, given: &str) -> Result<(), Cause> {
    let record = sheet.record();
    let scores: Vec<String> = record.scores.iter().map(i32::to_string).collect();
    let words: Vec<&str> = given.split([' ', '\t', ',', ';']).filter(|it| !it.is_empty()).collect();
    match sheet.is_over() {
        _ if given.is_empty() => Ok(()),
        false if given == "*" => Ok(()),
        false => Err("the game is not over, so it has no result".into()),
        true if words == scores || words.concat() == scores.join("-") => Ok(()),
        true if places(given).is_some_and(|places| record.places == places) => Ok(()),
        true => {
            Err(format!("the moves give the result {}, not {}", scores.join(" "), quote(given))
                .into())
        }
    }
}
