//! The grade sheet as it stands in the output folder, with any marks that the teacher has typed in.

use std::path::Path;

use hotbout_files::{FileError, TextFile};
use hotbout_rules::text::quote;

use crate::{
    report::GRADES,
    sheets::{CsvTable, Directory, MAX_SHEET, Person, PersonColumns, TEAM, letters},
};

/// One row of the sheet.
pub struct SheetMark {
    /// The student, or the team if the row has no student.
    pub person: Person,
    pub team: String,
    pub league: String,
    pub rank: String,
    pub grade: Option<f64>,
}

pub struct SheetMarks(pub Vec<SheetMark>);

impl SheetMarks {
    pub fn read(output: &Path, full_marks: f64) -> Result<SheetMarks, FileError> {
        let file = TextFile::read(&output.join(GRADES), MAX_SHEET)?;
        let sheet = CsvTable::parse(&file, &[TEAM, &["grade"]])?;
        // The roster's own columns come first, and may have these titles too.
        let column = |name: &str| {
            let found = sheet.keys.iter().rposition(|key| key == name);
            found.ok_or_else(|| sheet.header_error(format!("no column is `{name}`")))
        };
        let [team, league, rank, grade] =
            [column("team")?, column("league")?, column("rank")?, column("grade")?];
        let columns = PersonColumns::of(&sheet.titles[..team]);
        let mut marks = Vec::new();
        for row in &sheet.rows {
            let cells = &row.cells;
            let number = decimal(&cells[grade]).filter(|it| (0.0..=full_marks).contains(it));
            if number.is_none() && !cells[grade].is_empty() {
                let cause = format!(
                    "the grade {} is no number from 0 to {full_marks}",
                    quote(&cells[grade])
                );
                return Err(file.error_at(row.line, cause));
            }
            let has_student = cells[..team].iter().any(|cell| !cell.is_empty());
            marks.push(SheetMark {
                person: if has_student {
                    columns.person(cells)
                } else {
                    Person::typed(&cells[team])
                },
                team: cells[team].clone(),
                league: cells[league].clone(),
                rank: cells[rank].clone(),
                grade: number,
            });
        }
        Ok(SheetMarks(marks))
    }

    pub fn directory(&self) -> Directory {
        Directory::new(self.0.iter().map(|mark| mark.person.clone()))
    }

    /// A row of a team, if all of its students have one grade.
    pub fn of_team(&self, team: &str) -> Option<usize> {
        let is_it = |at: &usize| !team.is_empty() && letters(&self.0[*at].team) == letters(team);
        let mut rows = (0..self.0.len()).filter(is_it);
        let first = rows.next()?;
        let is_alike = |at: usize| {
            (&self.0[at].team, self.0[at].grade) == (&self.0[first].team, self.0[first].grade)
        };
        rows.all(is_alike).then_some(first)
    }
}

/// Reads `87.5`, `87,5` and `1,000.00`. The last mark is the decimal one. An empty cell is no 0.
pub fn decimal(cell: &str) -> Option<f64> {
    let Some(mark) = cell.rfind(['.', ',']) else { return cell.parse().ok() };
    let (whole, fraction) = cell.split_at(mark);
    let group_mark = if fraction.starts_with('.') { ',' } else { '.' };
    let whole = whole.replace([group_mark, '\'', ' ', '\u{a0}'], "");
    format!("{whole}.{}", &fraction[1..]).parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_may_have_either_decimal_mark_and_nothing_else_is_one() {
        let numbers = ["87", "87.5", "87,5", "1,000.25", "1.000,25"].map(decimal);
        assert_eq!(numbers, [87.0, 87.5, 87.5, 1000.25, 1000.25].map(Some));
        assert_eq!(["", ".", "-", "1.2.3", "EX", "80%"].map(decimal), [None; 6]);
    }
}
