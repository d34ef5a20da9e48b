//! What Moodle shows a student beside her grade: a comment, and a file.

use std::{
    io::{Cursor, Write},
    path::Path,
};

use hotbout_files::{FileError, TextFile};
use zip::{ZipWriter, write::SimpleFileOptions};

use super::marks::SheetMark;
use crate::{Manifest, html, report, sheets::MAX_SHEET};

/// The start of our part of a comment. A later export replaces what follows it.
const SIGNATURE: &str = "hotbout: ";

/// The comment that the teacher has written, and then ours. Moodle shows it as HTML.
pub fn comment(earlier: &str, mark: &SheetMark, grade: f64, full_marks: f64) -> String {
    let teachers = earlier.split(SIGNATURE).next().unwrap_or_default().trim_end();
    let place = if mark.rank.is_empty() {
        String::new()
    } else {
        format!(" {}, rank {}.", mark.league, mark.rank)
    };
    let ours = html::escape(&format!("{grade} of {full_marks} for {}.{place}", mark.team));
    format!("{teachers} {SIGNATURE}{ours}").trim_start().into()
}

/// The zip file that Moodle's "Upload multiple feedback files in a zip" takes.
pub struct FeedbackZip<'a> {
    output: &'a Path,
    manifest: &'a Manifest,
    /// Each team's page.
    pages: Vec<String>,
    zip: ZipWriter<Cursor<Vec<u8>>>,
}

impl<'a> FeedbackZip<'a> {
    pub fn new(output: &'a Path, manifest: &'a Manifest) -> FeedbackZip<'a> {
        let zip = ZipWriter::new(Cursor::new(Vec::new()));
        FeedbackZip { output, manifest, pages: report::feedback_pages(manifest), zip }
    }

    /// Adds her team's page for a student. `identifier` is like `Participant 123`.
    pub fn add(&mut self, name: &str, identifier: &str, mark: &SheetMark) -> Result<(), FileError> {
        let Some(team) = self.manifest.teams.iter().position(|it| it.name == mark.team) else {
            return Ok(());
        };
        let page = TextFile::read(&self.output.join(&self.pages[team]), MAX_SHEET)?;
        let own = mark
            .grade
            .map(|grade| format!("Your own grade is {grade}. Your team's results follow.\n\n"));
        // Moodle parts the name at underscores, and goes by the number alone.
        let plain = |c: char| if c.is_alphanumeric() { c } else { ' ' };
        let name: String = name.chars().take(60).map(plain).collect();
        let name = if name.trim().is_empty() { "Participant" } else { name.trim() };
        let number: String = identifier.chars().filter(char::is_ascii_digit).collect();
        let entry = format!("{name}_{number}_assignsubmission_file_hotbout-feedback.md");
        let started = self.zip.start_file(entry, SimpleFileOptions::default());
        started.map_err(|error| {
            page.error(format!("it cannot be packed for {identifier}: {error}"))
        })?;
        write!(self.zip, "{}{}", own.unwrap_or_default(), page.text).expect("memory takes it all");
        Ok(())
    }

    pub fn finish(self) -> Vec<u8> {
        self.zip.finish().expect("memory takes it all").into_inner()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sheets::Person;

    #[test]
    fn a_comment_keeps_the_teachers_words_and_replaces_its_own() {
        let mark = SheetMark {
            person: Person::default(),
            team: "<b>".into(),
            league: "Premier League".into(),
            rank: "2".into(),
            grade: None,
        };
        let first = comment("Good report.", &mark, 80.0, 100.0);
        let second = comment(&first, &mark, 90.5, 100.0);
        assert_eq!(
            second,
            "Good report. hotbout: 90.5 of 100 for &lt;b&gt;. Premier League, rank 2."
        );
    }
}
