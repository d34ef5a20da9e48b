//! Moodle's grading worksheet, which alone says what was late.

use std::path::Path;

use hotbout_files::{FileError, TextFile};
use jiff::civil::DateTime;

use super::{ledger::Timing, names::Sender};
use crate::sheets::{Column, CsvTable, MAX_SHEET, Person, PersonColumns, letters};

const IDENTIFIER: Column = &["identifier"];
const STATUS: Column = &["status"];

/// One student's row.
pub struct Participant {
    pub person: Person,
    /// As in `Participant 123`.
    identifier: String,
    /// Her group, if groups hand in together.
    pub group: String,
    pub timing: Timing,
    pub handed_in: Option<DateTime>,
}

#[derive(Default)]
pub struct Worksheet(Vec<Participant>);

impl Worksheet {
    pub fn read(path: &Path) -> Result<Worksheet, FileError> {
        let file = TextFile::read(path, MAX_SHEET)?;
        let sheet = CsvTable::parse(&file, &[IDENTIFIER, STATUS])?;
        let identifier = sheet.required(IDENTIFIER)?;
        let status = sheet.required(STATUS)?;
        let group = sheet.column(&["group"])?;
        let modified = sheet.column(&["last_modified_submission"])?;
        let columns = PersonColumns::of(&sheet.titles);
        let mut participants = Vec::new();
        for row in &sheet.rows {
            let cell = |column: Option<usize>| column.map_or("", |at| &row.cells[at]);
            participants.push(Participant {
                person: columns.person(&row.cells),
                identifier: row.cells[identifier].clone(),
                group: cell(group).into(),
                timing: timing(&row.cells[status]),
                handed_in: DateTime::strptime("%A, %d %B %Y, %I:%M %p", cell(modified)).ok(),
            });
        }
        Ok(Worksheet(participants))
    }

    /// Whether a roster with these columns is a worksheet too.
    pub fn has_columns(titles: &[String]) -> bool {
        let has = |column: Column| titles.iter().any(|title| title.eq_ignore_ascii_case(column[0]));
        has(IDENTIFIER) && has(STATUS)
    }

    /// The row of one of the sender's members if it is a group, and else the sender's own.
    pub fn row_of(&self, sender: &Sender) -> Option<&Participant> {
        let identifier = participant(&sender.number);
        let own = || self.0.iter().find(|it| it.identifier.eq_ignore_ascii_case(&identifier));
        self.member_of(&sender.name).or_else(own)
    }

    /// The row of one member of a group.
    pub fn member_of(&self, group: &str) -> Option<&Participant> {
        self.0.iter().find(|it| !it.group.is_empty() && letters(&it.group) == letters(group))
    }
}

/// The worksheet's name for the person whose folder has this number.
pub fn participant(number: &str) -> String {
    format!("Participant {number}")
}

/// Reads a status such as `Submitted for grading - 2 days 3 hours late - Graded`.
fn timing(status: &str) -> Timing {
    let status = status.to_lowercase();
    let words: Vec<&str> =
        status.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    let Some(late) = words.iter().position(|word| *word == "late") else {
        // A draft has been handed in as far as its files go, and only the teacher can judge it.
        return if status.starts_with("submitted") { Timing::OnTime } else { Timing::Unstated };
    };
    let span = |pair: &[&str]| {
        let seconds = match pair[1].trim_end_matches('s') {
            "sec" => 1,
            "min" => 60,
            "hour" => 3600,
            "day" => 86_400,
            "year" => 365 * 86_400,
            _ => return None,
        };
        Some(i64::from(pair[0].parse::<u16>().ok()?) * seconds * 1000)
    };
    Timing::Late(words[..late].rchunks_exact(2).map_while(span).sum::<i64>().max(1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_status_says_how_late() {
        for (status, expected) in [
            ("Submitted for grading -  - ", Timing::OnTime),
            ("Submitted for grading - 1 day 2 hours late - Graded", Timing::Late(93_600_000)),
            ("Submitted for grading - 5 mins 1 sec late", Timing::Late(301_000)),
            ("Submitted for grading - now late", Timing::Late(1)),
            ("Draft (not submitted) - Assignment is overdue by: 2 days", Timing::Unstated),
        ] {
            assert_eq!(timing(status), expected, "{status}");
        }
    }
}
