//! One table, in each form that it is read in.

use std::fmt;

use hotbout_formats::table;
use hotbout_rules::text::escape;
use serde::{Deserialize, Serialize};

/// A table of text. Its cells are not escaped: they hold names that students chose.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CourseTable {
    /// The title.
    pub title: String,
    /// The title of each column.
    pub header: Vec<String>,
    /// The rows, each as long as the header.
    pub rows: Vec<Vec<String>>,
}

impl CourseTable {
    /// As CSV in which no cell is a formula.
    pub fn csv(&self) -> String {
        table::csv(&self.header, self.rows.iter().cloned())
    }

    pub(crate) fn markdown(&self) -> String {
        let line = |cells: &[String]| {
            format!("| {} |\n", cells.iter().map(|it| plain(it)).collect::<Vec<_>>().join(" | "))
        };
        let rows: String = self.rows.iter().map(|row| line(row)).collect();
        let rule = "|---".repeat(self.header.len());
        format!("## {}\n\n{}{rule}|\n{rows}\n", plain(&self.title), line(&self.header))
    }

    /// The table with only the columns whose titles `keep` picks.
    pub(crate) fn only(mut self, keep: impl Fn(&str) -> bool) -> CourseTable {
        let kept: Vec<bool> = self.header.iter().map(|title| keep(title)).collect();
        for row in self.rows.iter_mut().chain([&mut self.header]) {
            let mut kept = kept.iter();
            row.retain(|_| kept.next() == Some(&true));
        }
        self
    }
}

impl fmt::Display for CourseTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.rows.is_empty() {
            writeln!(f, "{}: nobody", escape(&self.title))
        } else {
            writeln!(f, "{}\n{}", escape(&self.title), table::render(&self.header, &self.rows))
        }
    }
}

/// Markdown that shows the text as it is.
pub(crate) fn plain(text: &str) -> String {
    let letters: Vec<char> = escape(text).chars().collect();
    let is_word = |at: usize| letters.get(at).is_some_and(|c| c.is_alphanumeric());
    let mut safe = String::new();
    for (at, &c) in letters.iter().enumerate() {
        let inside_word = at > 0 && is_word(at - 1) && is_word(at + 1);
        match c {
            '<' => safe.push_str("&lt;"),
            '>' => safe.push_str("&gt;"),
            '&' => safe.push_str("&amp;"),
            '_' if inside_word => safe.push(c),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' | '~' | '$' => safe.extend(['\\', c]),
            _ => safe.push(c),
        }
    }
    safe
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_name_is_never_markup() {
        assert_eq!(super::plain("<b>|[a](b) _x_ a_b\n"), r"&lt;b&gt;\|\[a\](b) \_x\_ a_b\\n");
    }
}
