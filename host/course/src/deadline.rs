//! Deadlines as teachers write them.

use std::collections::BTreeMap;

use hotbout_arena::find_team;
use hotbout_files::written_as;
use hotbout_rules::text::{Cause, quote};
use jiff::{Timestamp, civil, fmt::temporal::Pieces, tz::TimeZone};
use serde::{Deserialize, Deserializer};

/// The last millisecond that is on time, for the class and for single teams.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Deadlines {
    /// None if the first `course run` is the deadline.
    pub common: Option<i64>,
    /// By the team's name as the teacher typed it.
    pub extensions: BTreeMap<String, i64>,
    /// The latest that any one student has.
    pub last_of_a_student: Option<i64>,
    /// For how many milliseconds after a deadline a build still counts.
    pub late_window: i64,
}

impl Deadlines {
    /// A team's deadline. An extension never brings it forward.
    pub fn of(&self, team: &str) -> Option<i64> {
        let extended: Vec<&str> = self.extensions.keys().map(String::as_str).collect();
        let extension = find_team(team, &extended).map(|name| self.extensions[name]);
        self.common.max(extension)
    }

    /// The last millisecond at which a team's file can count for one of its students.
    pub fn last_chance(&self, team: &str) -> Option<i64> {
        let deadline = self.of(team)?.max(self.last_of_a_student.unwrap_or(i64::MIN));
        Some(deadline + self.late_window)
    }

    /// The same for any team.
    pub fn last_of_all(&self) -> Option<i64> {
        let all = self.extensions.values().chain(&self.common).chain(&self.last_of_a_student);
        all.max().map(|deadline| deadline + self.late_window)
    }
}

/// A moment, or a reading of the clock that needs a time zone to become one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WrittenDeadline {
    Exact(Timestamp),
    Local(civil::DateTime),
}

impl WrittenDeadline {
    fn parse(text: &str) -> Result<WrittenDeadline, Cause> {
        let plain = text.trim().replace(" +", "+").replace(" -", "-").replace(" UTC", "Z");
        let read = Pieces::parse(&plain).and_then(|pieces| WrittenDeadline::of(&pieces));
        read.map_err(|_| {
            format!("{} is no deadline: write it like \"2030-06-01 23:59:59\"", quote(text))
        })
        .map_err(Cause::from)
    }

    /// A day with no time is on time until its last second.
    fn of(pieces: &Pieces) -> Result<WrittenDeadline, jiff::Error> {
        let time = pieces.date().to_datetime(pieces.time().unwrap_or(civil::time(23, 59, 59, 0)));
        Ok(match (pieces.to_numeric_offset(), pieces.to_time_zone()?) {
            (Some(offset), _) => WrittenDeadline::Exact(offset.to_timestamp(time)?),
            (None, Some(zone)) => WrittenDeadline::Exact(zone.to_timestamp(time)?),
            (None, None) => WrittenDeadline::Local(time),
        })
    }

    /// The last millisecond that is on time: the end of the second that is named.
    pub fn millis(self, zone: Option<&Zone>) -> Result<i64, Cause> {
        let moment = match (self, zone) {
            (WrittenDeadline::Exact(moment), _) => moment,
            (WrittenDeadline::Local(time), Some(Zone(zone))) => {
                zone.to_ambiguous_timestamp(time).unambiguous().map_err(|_| {
                    format!("the clocks change at {time}: add the offset, such as +01:00")
                })?
            }
            (WrittenDeadline::Local(time), None) => {
                return Err(format!("{time} needs a `time_zone`, such as \"Europe/Lisbon\"").into());
            }
        };
        Ok(moment.as_millisecond() + if moment.subsec_nanosecond() == 0 { 999 } else { 0 })
    }
}

impl<'de> Deserialize<'de> for WrittenDeadline {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<WrittenDeadline, D::Error> {
        written_as(input, WrittenDeadline::parse)
    }
}

/// A time zone, by its name in the IANA database.
#[derive(Clone, Debug)]
pub struct Zone(TimeZone);

impl<'de> Deserialize<'de> for Zone {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Zone, D::Error> {
        written_as(input, |name| {
            TimeZone::get(name.trim()).map(Zone).map_err(|_| {
                format!("{} is no time zone: name one like \"Europe/Lisbon\"", quote(name))
            })
        })
    }
}

/// A stored time for people, with its offset.
pub fn show(millis: i64, zone: Option<&Zone>) -> String {
    let zone = zone.map_or(TimeZone::UTC, |zone| zone.0.clone());
    let moment = Timestamp::from_millisecond(millis).unwrap_or_default();
    moment.to_zoned_datetime(zone).strftime("%Y-%m-%d %H:%M:%S%:z").to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn in_lisbon(text: &str) -> Result<String, String> {
        let zone = Zone(TimeZone::get("Europe/Lisbon").unwrap());
        Ok(show(WrittenDeadline::parse(text)?.millis(Some(&zone))?, None))
    }

    #[test]
    fn a_deadline_follows_summer_time_unless_it_has_an_offset() {
        for (text, utc) in [
            ("2026-06-01 12:00", "2026-06-01 11:00:00"),
            ("2026-01-01T12:00:30", "2026-01-01 12:00:30"),
            ("2026-06-01", "2026-06-01 22:59:59"),
            ("2026-06-01 12:00 -03:00", "2026-06-01 15:00:00"),
            ("2026-06-01 12:00 UTC", "2026-06-01 12:00:00"),
            ("2026-06-01 12:00[Asia/Tokyo]", "2026-06-01 03:00:00"),
        ] {
            assert_eq!(in_lisbon(text), Ok(format!("{utc}+00:00")));
        }
    }

    #[test]
    fn an_ambiguous_deadline_is_refused() {
        assert!(in_lisbon("01/06/2026").unwrap_err().contains("is no deadline"));
        assert!(in_lisbon("2026-10-25 01:30").unwrap_err().contains("the clocks change"));
        assert!(WrittenDeadline::parse("2026-06-01").unwrap().millis(None).is_err());
    }
}
