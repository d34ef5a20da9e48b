//! Telling the lines of a board from titles, comments and notes.

use hotbout_rules::Seat;

use super::Problem;

/// More lines than any board has, even with one cell on each.
const MAX_LINES: usize = 5000;

/// A line that may hold cells.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

/// What the other lines say.
#[derive(Default)]
pub struct Notes {
    pub size: Option<usize>,
    pub side: Option<Seat>,
}

impl Notes {
    fn set<T: PartialEq>(
        slot: &mut Option<T>,
        value: Option<T>,
        line: usize,
    ) -> Result<(), Problem> {
        if value.is_some() && slot.is_some() && *slot != value {
            return Err((Some(line), "this line contradicts an earlier one".into()));
        }
        *slot = value.or(slot.take());
        Ok(())
    }
}

pub fn sort(text: &str) -> Result<(Vec<Line<'_>>, Notes), Problem> {
    let mut rows = Vec::new();
    let mut notes = Notes::default();
    for (number, text) in (1..).zip(text.lines()) {
        let (prose, cells) = split_prose(text);
        let lower = prose.to_lowercase();
        let words: Vec<&str> =
            lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        Notes::set(&mut notes.size, stated_size(&words), number)?;
        Notes::set(&mut notes.side, stated_side(&words), number)?;
        rows.extend(cells.map(|text| Line { number, text }));
        if rows.len() > MAX_LINES {
            return Err((Some(number), "there are more lines than any board has".into()));
        }
    }
    take_bare_notes(&mut rows, &mut notes)?;
    Ok((rows, notes))
}

/// A line's words, and its cells if it has any: `Board: XX_OO____` has both.
fn split_prose(line: &str) -> (&str, Option<&str>) {
    let trimmed = line.trim_start();
    let is_word = |word: &str| {
        let foreign = word.chars().filter(|c| !"xXoO".contains(*c)).count();
        let plain = word.chars().all(|c| "xXoObBwWeE".contains(c));
        foreign >= 2
            && !plain
            && !["none", "null", "empty", "blank"].contains(&&*word.to_lowercase())
            || ["to", "go"].contains(&&*word.to_lowercase())
    };
    let has_words = |text: &str| text.split(|c: char| !c.is_alphabetic()).any(is_word);
    let keyed = trimmed
        .split_once(['=', ':'])
        .is_some_and(|(key, _)| ["k", "n"].contains(&&*key.trim().to_lowercase()));
    let comment = trimmed.starts_with("//") || trimmed.starts_with("```");
    let letters = "abcdefghijklmnopqrstuvwxyz".starts_with(&trimmed.trim_end().to_lowercase());
    if !(keyed || comment || has_words(line) && !letters) {
        return ("", Some(line));
    }
    match line.split_once([':', '=']) {
        Some((label, rest))
            if rest.trim().len() >= 9
                && !has_words(rest)
                && label.to_lowercase().contains("board") =>
        {
            (label, Some(rest.trim()))
        }
        _ => (line, None),
    }
}

fn stated_size(words: &[&str]) -> Option<usize> {
    let labelled = words.windows(2).find(|pair| ["k", "n", "size"].contains(&pair[0]));
    labelled.and_then(|pair| pair[1].parse().ok()).or(words.iter().find_map(|word| square(word)))
}

/// The 3 of `3x3`.
fn square(word: &str) -> Option<usize> {
    let (rows, columns) = word.split_once(['x', 'X', '×', ' ', ','])?;
    rows.trim().parse().ok().filter(|&size| size >= 3 && columns.trim().parse() == Ok(size))
}

fn side_of(word: &str) -> Option<Seat> {
    match word {
        "x" | "X" => Some(Seat(0)),
        "o" | "O" => Some(Seat(1)),
        _ => None,
    }
}

fn stated_side(words: &[&str]) -> Option<Seat> {
    let cues = ["turn", "next", "player", "side", "move", "moves", "play", "plays", "go"];
    let past = ["after", "last", "previous", "first", "played", "moved"];
    let mut sides = words.iter().filter_map(|word| side_of(word));
    let about_the_turn = words.iter().any(|word| cues.contains(word))
        && !words.iter().any(|word| past.contains(word));
    sides.next().filter(|_| about_the_turn && sides.next().is_none())
}

/// Takes a bare size, such as `3` or `3x3`, from the top, and a bare `X` or `O` from either end.
fn take_bare_notes(rows: &mut Vec<Line>, notes: &mut Notes) -> Result<(), Problem> {
    let filled = |line: &Line| !line.text.trim().is_empty();
    // Where a space is a blank cell, a row can be a lone mark too.
    let spaced = rows.iter().all(|line| line.text.chars().all(|c| "xXoO ".contains(c)))
        && rows.iter().all(|line| line.text.len() <= rows.len());
    for from_top in [true, true, false] {
        // With one cell on each line, a lone mark or number is a cell like the others.
        let count = rows.iter().filter(|line| filled(line)).count();
        let short = rows.iter().all(|line| line.text.trim().chars().count() <= 2);
        if count <= 1 || (short && count >= 9 && count.isqrt().pow(2) == count) {
            break;
        }
        let end =
            if from_top { rows.iter().position(filled) } else { rows.iter().rposition(filled) };
        let Some(index) = end else {
            break;
        };
        let Line { number, text } = rows[index];
        let text = text.trim_matches([' ', '\t', ',', ';']);
        let size =
            text.parse().ok().filter(|size| (3..=99).contains(size) && !text.starts_with('0'));
        let size = size.or(square(text)).filter(|_| from_top);
        let side = side_of(text);
        let side = side.filter(|_| !spaced && !rows[index].text.contains([',', ';', '\t']));
        if size.is_some() || side.is_some() {
            Notes::set(&mut notes.size, size, number)?;
            Notes::set(&mut notes.side, side, number)?;
            rows.remove(index);
        }
    }
    Ok(())
}
