//! The words and brackets of a typed tree.

use hotbout_files::{FileError, TextFile};
use hotbout_rules::text::{Cause, quote};

const OPENERS: [char; 3] = ['(', '[', '{'];
const CLOSERS: [char; 3] = [')', ']', '}'];
/// The most characters in a name or a number.
const MAX_WORD: usize = 60;

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    /// An opening bracket, by the one that closes it.
    Open(char),
    Close(char),
    Equals,
    Name(String),
    Number(f64),
}

/// A line without its comment.
fn code(line: &str) -> &str {
    line.split(['#', '%']).next().unwrap_or_default().split("//").next().unwrap_or_default()
}

/// Whether a line above the tree is words for people, such as `Exercise 3 (minimax)`. `next` is
/// the next line that is not blank, as a root's name may stand above its bracket.
fn is_title(line: &str, next: &str) -> bool {
    let words = line.split(OPENERS).next().unwrap_or_default().split_whitespace().count();
    if line.contains(OPENERS) {
        let closed = line.matches(OPENERS).count() == line.matches(CLOSERS).count();
        let only_words = !line.contains('=')
            && !line.split(OPENERS).skip(1).any(|part| part.contains(char::is_numeric));
        closed && words > 0 && only_words
    } else {
        words > 1 || !next.trim_start().starts_with(OPENERS)
    }
}

/// Each token after the title, with its line.
pub fn tokens(file: &TextFile) -> Result<Vec<(usize, Token)>, FileError> {
    let lines = file.lines().map(|(number, line)| (number, code(line)));
    let lines: Vec<_> = lines.filter(|(_, line)| !line.trim().is_empty()).collect();
    let title = lines.windows(2).take_while(|pair| is_title(pair[0].1, pair[1].1)).count();
    let mut tokens = Vec::new();
    for &(number, line) in &lines[title..] {
        let found = split(line).map_err(|cause| file.error_at(number, cause))?;
        tokens.extend(found.into_iter().map(|token| (number, token)));
    }
    Ok(tokens)
}

fn split(line: &str) -> Result<Vec<Token>, Cause> {
    refuse_decimal_commas(line)?;
    let is_gap = |c: char| c.is_whitespace() || ",;\"".contains(c);
    let sign = |c: char| match OPENERS.iter().position(|&opener| opener == c) {
        Some(kind) => Some(Token::Open(CLOSERS[kind])),
        None if CLOSERS.contains(&c) => Some(Token::Close(c)),
        None => matches!(c, '=' | ':').then_some(Token::Equals),
    };
    let mut rest = line.trim_start_matches(is_gap);
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        let end = rest
            .find(|c| is_gap(c) || sign(c).is_some())
            .unwrap_or(rest.len())
            .max(first.len_utf8());
        tokens.push(sign(first).map_or_else(|| word(&rest[..end]), Ok)?);
        rest = rest[end..].trim_start_matches(is_gap);
    }
    Ok(tokens)
}

/// `1,5` is two leaves where commas part all numbers. Where some are parted otherwise, it may be one.
fn refuse_decimal_commas(line: &str) -> Result<(), Cause> {
    let digit = |c: char| c.is_ascii_digit();
    let lists = line.split(|c| OPENERS.contains(&c) || CLOSERS.contains(&c));
    for list in lists {
        let tight = list
            .as_bytes()
            .windows(3)
            .any(|w| w[1] == b',' && digit(w[0].into()) && digit(w[2].into()));
        let parts: Vec<&str> =
            list.split([' ', '\t', ';']).filter(|part| !part.is_empty()).collect();
        let parted_otherwise =
            |pair: &[&str]| pair[0].ends_with(digit) && !pair[1].starts_with(',');
        if tight && parts.windows(2).any(parted_otherwise) {
            return Err(format!(
                "a comma in {} may be a decimal mark: write 1.5, or 1, 5",
                quote(list.trim())
            )
            .into());
        }
    }
    Ok(())
}

fn word(text: &str) -> Result<Token, Cause> {
    // Word processors turn a hyphen into a dash or a true minus.
    let plain = text.replace(['−', '–'], "-");
    let is_name = text.starts_with(char::is_alphabetic)
        && text.chars().all(|c| c.is_alphanumeric() || "_'.-".contains(c));
    match plain.parse::<f64>() {
        _ if text.chars().count() > MAX_WORD => {
            Err(format!("{} is over {MAX_WORD} characters", quote(text)).into())
        }
        _ if is_name => Ok(Token::Name(text.into())),
        // Adding zero turns -0 into 0.
        Ok(number) if number.abs() < 1e15 => Ok(Token::Number(number + 0.0)),
        _ => Err(format!("{} is no name, and no number of up to 15 digits", quote(text)).into()),
    }
}
