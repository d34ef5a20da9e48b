//! A book with a position on each line, and comments after `#`, `;` or `//`.

use std::collections::HashSet;

use hotbout_files::TextFile;
use hotbout_rules::{GameSpec, NotationError, Position};

use super::filled_lines;

const COMMENT_MARKS: [&str; 3] = ["#", ";", "//"];

/// Where each line with a position starts.
pub fn starts(file: &TextFile, game: &GameSpec) -> Vec<usize> {
    let is_comment = |line: &str| COMMENT_MARKS.iter().any(|mark| line.starts_with(mark));
    let mut lines = filled_lines(&file.text).filter(|(_, line)| !is_comment(line)).peekable();
    let title = lines.next_if(|(_, line)| is_title(bare(line)) && read(line, game).is_err());
    if let Some((start, _)) = title {
        tracing::warn!("{}", file.error_at(file.line_at(start), "this line is taken as a title"));
    }
    lines.map(|(start, _)| start).collect()
}

/// The position on the first line of the text.
pub fn read(text: &str, game: &GameSpec) -> Result<Box<dyn Position>, NotationError> {
    let line = text.lines().next().unwrap_or_default().trim();
    if let Some(fen) = game.is_built_in("chess").then(|| fen_of_epd(line)).flatten() {
        return game.position(&fen);
    }
    game.position(line).or_else(|_| game.position(bare(line)))
}

/// The FEN of a line that goes on with operations, such as `bm e4; hmvc 0;`.
fn fen_of_epd(line: &str) -> Option<String> {
    let words: Vec<&str> = line
        .split(|c: char| c.is_whitespace() || c == ';')
        .filter(|word| !word.is_empty())
        .collect();
    let fields: Vec<&str> = bare(line).split_whitespace().collect();
    let is_operation =
        |at: usize| fields.get(at).is_some_and(|it| it.starts_with(char::is_alphabetic));
    if is_operation(4) {
        let operand = |code| words.windows(2).find(|pair| pair[0] == code).map(|pair| pair[1]);
        let counters = [operand("hmvc").unwrap_or("0"), operand("fmvn").unwrap_or("1")];
        return Some([&fields[..4], &counters].concat().join(" "));
    }
    is_operation(6).then(|| fields[..6].join(" "))
}

/// A line without its comment, or what a spreadsheet puts around it.
fn bare(line: &str) -> &str {
    let starts = COMMENT_MARKS.into_iter().filter_map(|mark| line.find(mark));
    line[..starts.min().unwrap_or(line.len())].trim().trim_matches([',', '"'])
}

/// Whether a line is words, and so not a position with a slip in it.
fn is_title(line: &str) -> bool {
    let letters = line.to_lowercase().chars().filter(|c| c.is_alphabetic()).collect::<HashSet<_>>();
    !line.contains('/') && (letters.len() > 4 || line.eq_ignore_ascii_case("fen"))
}
