//! Writing PGN.

use std::time::Duration;

use hotbout_referee::{ADJUDICATED, FaultKind, Record, SearchReport};
use hotbout_rules::{
    Game, Limit, Seat,
    games::chess::{Chess, START_FEN, Setup, cozy_chess::Color},
    text::escape,
};
use hotbout_store::StoredGame;
use jiff::Timestamp;

use super::comment::{self, push_number};
use crate::logs::result::result;

/// The standard asks for lines of under 80 characters.
const WIDTH: usize = 79;

/// A game of chess or Ataxx, with a blank line after it.
pub fn write(game: &StoredGame) -> String {
    let StoredGame { id, finished, record, .. } = game;
    let names = game.seat_names();
    let purpose = &*record.order.identity.series.purpose;
    let mut pgn = Writer { text: String::with_capacity(500 + 48 * record.times.len()), line: 0 };
    pgn.tag("Event", if purpose.is_empty() { "?" } else { purpose });
    pgn.tag("Site", "hotbout");
    pgn.tag("Date", &date(*finished));
    pgn.tag("Round", &id.to_string());
    pgn.tag("White", &names[0]);
    pgn.tag("Black", &names[1]);
    pgn.tag("Result", result(record));
    if record.order.game.rules() == Chess::NAME {
        write_chess(record, &mut pgn);
    } else {
        write_ataxx(record, &mut pgn);
    }
    pgn.word(|out| out.push_str(result(record)));
    pgn.text + "\n\n"
}

struct Writer {
    text: String,
    /// Where the last line of moves starts.
    line: usize,
}

impl Writer {
    fn tag(&mut self, name: &str, value: &str) {
        let value = escape(value).replace('\\', "\\\\").replace('"', "\\\"");
        self.text.extend(["[", name, " \"", &value, "\"]\n"]);
    }

    /// Writes the tags that both games end with.
    fn end_tags(&mut self, record: &Record) {
        self.tag("PlyCount", &record.times.len().to_string());
        if let Some(forfeit) = record.forfeits.first() {
            self.tag("Forfeit", forfeit.fault.kind.name());
        }
        self.text.push('\n');
        self.line = self.text.len();
    }

    /// Appends a move's comment, whose line of moves may go on over several lines of text.
    fn comment(&mut self, report: Option<&SearchReport>, time: Duration, clock: Option<Duration>) {
        let line = report.map_or(&[][..], comment::plain_line);
        self.word(|out| {
            comment::write(report, time, clock, out);
            out.push_str(if line.is_empty() { "}" } else { "" });
        });
        for (at, step) in line.iter().enumerate() {
            let opening = if at == 0 { "pv=\"" } else { "" };
            let closing = if at + 1 == line.len() { "\"}" } else { "" };
            self.word(|out| out.extend([opening, step, closing]));
        }
    }

    /// Appends what `write` does, on a new line if this one has no room.
    fn word(&mut self, write: impl FnOnce(&mut String)) {
        let gap = self.text.len();
        if gap > self.line {
            self.text.push(' ');
        }
        write(&mut self.text);
        if gap > self.line && self.text.len() - self.line > WIDTH {
            self.text.replace_range(gap..=gap, "\n");
            self.line = gap + 1;
        }
    }
}

fn write_ataxx(record: &Record, pgn: &mut Writer) {
    let rules = record.order.game.as_str().split_once("rules=");
    pgn.tag("SetUp", "1");
    pgn.tag("FEN", &record.start);
    pgn.tag("Rules", rules.map_or("porto", |(_, rules)| rules));
    pgn.end_tags(record);
    let first_ply = u64::from(record.start.split(' ').nth(1) == Some("o"));
    let details = record.times.iter().zip(record.reports_by_move());
    for ((step, (&micros, report)), ply) in record.moves().zip(details).zip(first_ply..) {
        pgn.word(|out| {
            write_move_number(ply, first_ply, out);
            out.push_str(step);
        });
        if report.is_some() {
            pgn.comment(report, Duration::from_micros(micros), None);
        }
    }
}

/// The second seat's move has a number only at the start.
fn write_move_number(ply: u64, first_ply: u64, out: &mut String) {
    let is_first_seat = ply.is_multiple_of(2);
    if is_first_seat || ply == first_ply {
        push_number(ply / 2 + 1, 1, out);
        out.push_str(if is_first_seat { ". " } else { "... " });
    }
}

fn write_chess(record: &Record, pgn: &mut Writer) {
    let is_960 = record.order.game.options().contains("960");
    let setup = if is_960 { Setup::Chess960 } else { Setup::Standard };
    if is_960 {
        pgn.tag("Variant", "Chess960");
    }
    if record.start != START_FEN {
        pgn.tag("SetUp", "1");
        pgn.tag("FEN", &record.start);
    }
    // A game that was typed has no times, and only the usual limit.
    let is_timed = record.times.iter().any(|&time| time > 0);
    let mut limits = [0, 1].map(|seat| record.order.terms_of(Seat(seat)).limit);
    if is_timed {
        write_limits(limits, pgn);
    }
    pgn.tag("Termination", termination(record));
    pgn.end_tags(record);

    let mut game = Chess::parse(&setup, &record.start).expect("a record's start is a position");
    let is_black_first = game.board().side_to_move() == Color::Black;
    let first_ply = 2 * (u64::from(game.board().fullmove_number()) - 1) + u64::from(is_black_first);
    let details = record.times.iter().zip(record.reports_by_move());
    for ((text, (&micros, report)), ply) in record.moves().zip(details).zip(first_ply..) {
        let step = game.parse_move(text).expect("a record's moves are legal");
        pgn.word(|out| {
            write_move_number(ply, first_ply, out);
            out.push_str(&game.san(step).to_string());
        });
        game.play(step);
        let time = Duration::from_micros(micros);
        let clock = charge(&mut limits[ply as usize % 2], time).filter(|_| is_timed);
        if is_timed || report.is_some() {
            pgn.comment(report, time, clock);
        }
    }
}

/// Takes a move's time off a clock, and gives what is left. None for any other limit.
fn charge(limit: &mut Limit, time: Duration) -> Option<Duration> {
    let Limit::Clock { base, increment } = limit else { return None };
    *base = base.saturating_sub(time) + *increment;
    Some(*base)
}

fn write_limits(limits: [Limit; 2], pgn: &mut Writer) {
    let sides: &[&str] = if limits[0] == limits[1] { &[""] } else { &["White", "Black"] };
    for (side, limit) in sides.iter().zip(limits) {
        let control = match limit {
            Limit::Clock { base, increment } => {
                format!("{}+{}", base.as_secs_f64(), increment.as_secs_f64())
            }
            _ => "-".into(),
        };
        pgn.tag(&format!("{side}TimeControl"), &control);
        if !matches!(limit, Limit::Clock { .. }) {
            pgn.tag(&format!("{side}Limit"), &limit.to_string());
        }
    }
}

/// In the words that cutechess and fastchess use.
fn termination(record: &Record) -> &'static str {
    match record.forfeits.first().map(|forfeit| forfeit.fault.kind) {
        Some(FaultKind::Timeout) => "time forfeit",
        Some(FaultKind::Illegal) => "illegal move",
        Some(_) => "abandoned",
        None if record.ending == ADJUDICATED => "adjudication",
        None if record.scores.is_empty() => "unterminated",
        None => "normal",
    }
}

/// The day in UTC of a time in milliseconds since 1970; unknown for 0.
fn date(time_ms: i64) -> String {
    match Timestamp::from_millisecond(time_ms) {
        Ok(time) if time_ms > 0 => time.strftime("%Y.%m.%d").to_string(),
        _ => "????.??.??".into(),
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
