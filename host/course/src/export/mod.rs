//! Filling in a teacher's own gradebook, for Moodle or Canvas to import again.

mod feedback;
mod gradebook;
mod layout;
mod marks;

use std::path::{Path, PathBuf};

use hotbout_arena::Error;
use hotbout_files::write_atomically;
use hotbout_store::StoreError;
use serde::Serialize;

use self::{
    feedback::FeedbackZip,
    layout::{Layout, StudentRow},
    marks::{SheetMark, SheetMarks, decimal},
};
use crate::{
    Config, Manifest,
    import::{Imports, System},
    manifest,
    publication::Publication,
    sheets::{Lookup, Person, PersonColumns},
};

/// Moodle's feedback files, within the output folder.
const FEEDBACK_ZIP: &str = "moodle-feedback.zip";

/// Which gradebook to fill in.
#[derive(Clone, Copy, Debug)]
pub enum Destination<'a> {
    /// The grading worksheet of one assignment.
    Moodle,
    /// The gradebook of a whole course.
    Canvas {
        /// The title or number of the assignment, unless it is the only one.
        assignment: Option<&'a str>,
    },
}

/// A gradebook with the grades filled in.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Export {
    /// The whole file.
    pub gradebook: String,
    /// How many grades are in it.
    pub filled: usize,
    /// How many of those took the place of another grade.
    pub replaced: usize,
    /// The students whose grades are not.
    pub unfilled: Vec<Unfilled>,
    /// The zip of feedback files that was written for Moodle.
    pub feedback: Option<PathBuf>,
}

/// A student whose grade is left as the gradebook had it, or who is not in the gradebook.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Unfilled {
    /// Her name, or else an id.
    pub student: String,
    /// Why.
    pub reason: String,
}

impl Export {
    fn leave(&mut self, person: &Person, reason: &str) {
        let name = Some(&person.name).filter(|name| !name.trim().is_empty());
        let student = name.or(person.ids.first()).cloned().unwrap_or_default();
        self.unfilled.push(Unfilled { student, reason: reason.into() });
    }
}

/// Fills a gradebook in from the grade sheet in the output folder. The file itself is not changed.
pub fn export(
    arena: &Path,
    config: &Config,
    gradebook: &Path,
    destination: Destination,
) -> Result<Export, Error> {
    let output = &config.output;
    let manifest = read_manifest(output)?;
    let full_marks = manifest.grading.full_marks();
    let marks = SheetMarks::read(output, full_marks)?;
    let (system, layout) = match destination {
        Destination::Moodle => (System::Moodle, Layout::moodle(gradebook)?),
        Destination::Canvas { assignment } => {
            (System::Canvas, Layout::canvas(gradebook, assignment)?)
        }
    };
    let Layout { mut gradebook, grade: column, comments, students } = layout;
    if system == System::Moodle && comments.is_none() {
        tracing::warn!(
            "the worksheet has no column for comments: to get one, turn on Feedback comments in \
             the assignment's settings"
        );
    }
    let columns = PersonColumns::of(&gradebook.header.cells);
    let people: Vec<Person> = students.iter().map(|it| columns.person(&it.record.cells)).collect();
    let mut lookups = marks.directory().find_each(&people);
    let imports = Imports::read(arena)?;
    for (lookup, student) in lookups.iter_mut().zip(&students) {
        // With no roster, a team is whoever handed it in.
        let has_roster = !manifest.roster.students.is_empty();
        let sent = imports.team_of_sender(system, &student.sender).filter(|_| !has_roster);
        let team = if student.group.is_empty() { sent } else { Some(&*student.group) };
        if *lookup == Lookup::Nobody || !has_roster {
            *lookup = team.and_then(|team| marks.of_team(team)).map_or(*lookup, Lookup::Found);
        }
    }

    let mut export = Export::default();
    let mut zip = (system == System::Moodle).then(|| FeedbackZip::new(output, &manifest));
    for ((student, person), lookup) in students.iter().zip(&people).zip(&lookups) {
        if let (Some(zip), Lookup::Found(row)) = (&mut zip, lookup) {
            zip.add(&person.name, &student.sender, &marks.0[*row])?;
        }
        let (mark, grade) = match grade_of(student, *lookup, &marks) {
            Ok(found) => found,
            Err(reason) => {
                export.leave(person, reason);
                continue;
            }
        };
        let record = &student.record;
        let cell = student.maximum.cell(grade / full_marks);
        export.filled += 1;
        if decimal(record.cell(column)) != decimal(&cell) {
            export.replaced += usize::from(!record.cell(column).is_empty());
            gradebook.set(record, column, &cell);
        }
        if let Some(comments) = comments {
            let comment = feedback::comment(record.cell(comments), mark, grade, full_marks);
            gradebook.set(record, comments, &comment);
        }
    }
    if !lookups.iter().any(|lookup| matches!(lookup, Lookup::Found(_))) {
        let cause = "none of its students is in the course: give the roster names, emails or ids as it has them";
        return Err(gradebook.error_at(&gradebook.header, cause).into());
    }
    let group_is_filled = |mark: &SheetMark| {
        marks.of_team(&mark.team).filter(|_| students.iter().any(|it| !it.group.is_empty()))
    };
    for (row, mark) in marks.0.iter().enumerate().filter(|(_, mark)| mark.grade.is_some()) {
        let is_found = |row: usize| lookups.contains(&Lookup::Found(row));
        if !is_found(row) && !group_is_filled(mark).is_some_and(is_found) {
            export.leave(&mark.person, "no row of the gradebook is known to be this student's");
        }
    }
    if let Some(zip) = zip {
        let path = output.join(FEEDBACK_ZIP);
        write_atomically(&path, &zip.finish())
            .map_err(|error| StoreError::File(path.clone(), error))?;
        export.feedback = Some(path);
    }
    Ok(Export { gradebook: gradebook.text(), ..export })
}

fn read_manifest(output: &Path) -> Result<Manifest, Error> {
    if !output.join(manifest::FILE).exists() {
        return Err(Error::Usage("there are no grades yet: run `hotbout course run`".into()));
    }
    let manifest = Manifest::read(output)?;
    if manifest.provisional {
        tracing::warn!(
            "a deadline had not passed at the last run, so these grades are provisional"
        );
    }
    if Publication::of(output).has_proposal() {
        tracing::warn!(
            "these are the published grades; a later run waits for `hotbout course publish`"
        );
    }
    Ok(manifest)
}

/// The grade for a row of the gradebook, or why it gets none.
fn grade_of<'a>(
    student: &StudentRow,
    lookup: Lookup,
    marks: &'a SheetMarks,
) -> Result<(&'a SheetMark, f64), &'static str> {
    let mark = match lookup {
        Lookup::Found(row) => &marks.0[row],
        Lookup::Nobody => return Err("the course has no such student"),
        Lookup::Several => {
            return Err("several students fit: give the roster a column of ids or emails");
        }
    };
    if let Some(lock) = student.lock {
        return Err(lock);
    }
    Ok((mark, mark.grade.ok_or("the grade is still to be marked by hand")?))
}
