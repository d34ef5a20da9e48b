//! Where each system's gradebook has its students, their grades, and the highest grade.

use std::path::Path;

use hotbout_files::FileError;
use hotbout_rules::text::{join, quote};

use super::{
    gradebook::{Gradebook, Record},
    marks::decimal,
};
use crate::sheets::key;

/// The part of a gradebook that is filled in.
pub struct Layout {
    pub gradebook: Gradebook,
    pub grade: usize,
    /// Moodle's column of feedback comments, if the assignment has them.
    pub comments: Option<usize>,
    pub students: Vec<StudentRow>,
}

pub struct StudentRow {
    pub record: Record,
    /// The id that the student's entry in a download has.
    pub sender: String,
    /// Her group, if groups hand in together in Moodle.
    pub group: String,
    pub maximum: Maximum,
    /// Why her grade is not to be changed.
    pub lock: Option<&'static str>,
}

/// An assignment's highest grade, and the way that the gradebook writes it.
#[derive(Clone, Copy)]
pub struct Maximum {
    points: f64,
    has_decimal_comma: bool,
}

impl Maximum {
    fn read(gradebook: &Gradebook, row: &Record, column: usize) -> Result<Maximum, FileError> {
        let cell = row.cell(column);
        let Some(points) = decimal(cell).filter(|points| *points > 0.0 && points.is_finite())
        else {
            let cause =
                format!("the highest grade is {}, and must be a number above 0", quote(cell));
            return Err(gradebook.error_at(row, cause));
        };
        let parts: Vec<&str> = cell.split(['.', ',']).collect();
        if matches!(parts[..], [whole, rest] if whole.len() == 1 && rest.len() == 3) {
            let cause = format!(
                "the highest grade {} could be in units or in thousands: give it two decimals",
                quote(cell)
            );
            return Err(gradebook.error_at(row, cause));
        }
        let mark = cell.chars().rfind(|c| ".,".contains(*c));
        let has_decimal_comma = mark.map_or(gradebook.has_semicolons(), |mark| mark == ',');
        Ok(Maximum { points, has_decimal_comma })
    }

    /// The cell for this share of it.
    pub fn cell(self, share: f64) -> String {
        let hundredths =
            (share * self.points * 100.0 + 1e-6).round().min((self.points * 100.0 + 1e-6).floor());
        let text = format!("{:.2}", hundredths / 100.0);
        if self.has_decimal_comma { text.replace('.', ",") } else { text }
    }
}

impl Layout {
    pub fn moodle(path: &Path) -> Result<Layout, FileError> {
        let advice = "in Moodle, with English as your language, choose Download grading worksheet \
                      for an assignment that is graded in points";
        let gradebook = Gradebook::read(path, &["identifier", "grade", "maximum_grade"], advice)?;
        let required = |key| gradebook.column(key).map(|column| column.expect("the header has it"));
        let identifier = required("identifier")?;
        let grade = required("grade")?;
        let maximum = required("maximum_grade")?;
        let group = gradebook.column("group")?;
        let changeable = gradebook.column("grade_can_be_changed")?;
        let mut students = Vec::new();
        for row in &gradebook.rows {
            let cell = |column: Option<usize>| column.map_or("", |at| row.cell(at));
            students.push(StudentRow {
                record: row.clone(),
                sender: row.cell(identifier).into(),
                group: cell(group).into(),
                maximum: Maximum::read(&gradebook, row, maximum)?,
                lock: cell(changeable)
                    .eq_ignore_ascii_case("no")
                    .then_some("Moodle has locked the grade"),
            });
        }
        let comments = gradebook.column("feedback_comments")?;
        Ok(Layout { gradebook, grade, comments, students })
    }

    /// `assignment` is a column's title or number. It may be left out if there is only one.
    pub fn canvas(path: &Path, assignment: Option<&str>) -> Result<Layout, FileError> {
        let advice = "in Canvas, choose Export Entire Gradebook under Grades";
        let gradebook = Gradebook::read(path, &["id"], advice)?;
        let id = gradebook.column("id")?.expect("the header has it");
        let is_points = |row: &Record| row.cells.iter().any(|cell| key(cell) == "points_possible");
        let Some(points) = gradebook.rows.iter().position(is_points) else {
            let cause = format!("no row says `Points Possible`: {advice}");
            return Err(gradebook.error_at(&gradebook.header, cause));
        };
        let grade = assignment_column(&gradebook, assignment)?;
        let maximum = Maximum::read(&gradebook, &gradebook.rows[points], grade)?;
        let student = |row: &Record| StudentRow {
            record: row.clone(),
            sender: row.cell(id).into(),
            group: String::new(),
            maximum,
            lock: match &*row.cell(grade).to_uppercase() {
                "EX" => Some("Canvas has excused the student"),
                "N/A" => Some("Canvas does not give the student this assignment"),
                _ => None,
            },
        };
        let students = gradebook.rows[points + 1..].iter().map(student).collect();
        Ok(Layout { gradebook, grade, comments: None, students })
    }
}

/// Canvas calls an assignment's column `TITLE (NUMBER)`.
fn assignment_column(gradebook: &Gradebook, wanted: Option<&str>) -> Result<usize, FileError> {
    let titles = &gradebook.header.cells;
    let names = |at: usize| {
        let (title, number) = titles[at].strip_suffix(')')?.rsplit_once(" (")?;
        number.parse::<u64>().is_ok().then_some([title, number, &titles[at]])
    };
    let assignments: Vec<usize> = (0..titles.len()).filter(|&at| names(at).is_some()).collect();
    let is_wanted = |at: &&usize| {
        wanted
            .is_none_or(|wanted| names(**at).iter().flatten().any(|name| key(name) == key(wanted)))
    };
    if let [&only] = assignments.iter().filter(is_wanted).collect::<Vec<_>>()[..] {
        return Ok(only);
    }
    let cause = if assignments.is_empty() {
        "it has no assignment: make one in Canvas, and export the gradebook again".into()
    } else {
        let choices = join(assignments.iter().map(|&at| quote(&titles[at])), ", ");
        format!("name one of its assignments with --assignment: {choices}")
    };
    Err(gradebook.error_at(&gradebook.header, cause))
}
