//! PGN as a row of tags, moves, results and comments. Variations and annotations are passed over.

use hotbout_rules::text::Cause;

use crate::logs::{result::places, text::unnumbered};

pub enum Token<'a> {
    /// A name in lower case, and a value.
    Tag(String, String),
    Move(&'a str),
    /// Such as `1-0` or `*`.
    Result(&'a str),
    Comment(&'a str),
}

pub struct Tokens<'a> {
    text: &'a str,
    rest: &'a str,
    /// How many variations are open. They are only counted, so any depth is safe.
    depth: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Tokens<'a> {
        Tokens { text, rest: text, depth: 0 }
    }

    /// The bytes that have been read.
    pub fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    /// None at the end of the text.
    pub fn next_token(&mut self) -> Result<Option<Token<'a>>, Cause> {
        const UNCLOSED: &str = "the file ends inside a comment or a variation";
        loop {
            let Some(start) = self.rest.find(|c: char| !c.is_whitespace()) else {
                return if self.depth > 0 { Err(UNCLOSED.into()) } else { Ok(None) };
            };
            self.rest = &self.rest[start..];
            let mut token = None;
            match self.rest.as_bytes()[0] {
                b'{' => {
                    let (comment, rest) = self.rest[1..].split_once('}').ok_or(UNCLOSED)?;
                    self.rest = rest;
                    token = Some(Token::Comment(comment));
                }
                b';' => self.skip_line(),
                b'%' | b'#' if self.starts_line() => self.skip_line(),
                b'(' => {
                    self.depth += 1;
                    self.rest = &self.rest[1..];
                }
                b')' => {
                    self.depth = self.depth.checked_sub(1).ok_or("a `)` closes nothing")?;
                    self.rest = &self.rest[1..];
                }
                b'[' if self.depth > 0 => self.rest = &self.rest[1..],
                b'[' => token = Some(self.take_tag()?),
                _ => token = self.take_word(),
            }
            if token.is_some() && self.depth == 0 {
                return Ok(token);
            }
        }
    }

    fn starts_line(&self) -> bool {
        let before = self.text[..self.offset()].trim_end_matches([' ', '\t']);
        before.is_empty() || before.ends_with('\n')
    }

    fn skip_line(&mut self) {
        self.rest = &self.rest[self.rest.find('\n').unwrap_or(self.rest.len())..];
    }

    fn take_tag(&mut self) -> Result<Token<'a>, Cause> {
        const MALFORMED: &str = "write a tag like [White \"alice\"]";
        let opening = self.rest.find(['"', '\n']).ok_or(MALFORMED)?;
        let name = self.rest[1..opening].trim().to_lowercase();
        let mut chars = self.rest[opening..].strip_prefix('"').ok_or(MALFORMED)?.chars();
        let mut value = String::new();
        loop {
            let next = chars.next().filter(|&next| next != '\n').ok_or(MALFORMED)?;
            let after = chars.as_str();
            match next {
                '\\' if after.starts_with(['\\', '"']) => value.extend(chars.next()),
                // Some writers do not escape the quotes in a name.
                '"' if after.trim_start().starts_with(']') => {
                    self.rest = &after.trim_start()[1..];
                    return Ok(Token::Tag(name, value));
                }
                other => value.push(other),
            }
        }
    }

    fn take_word(&mut self) -> Option<Token<'a>> {
        let end = self.rest.find(|c: char| c.is_whitespace() || "{;()[".contains(c));
        let (word, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest;
        if word == "*" || places(word).is_some() {
            return Some(Token::Result(word));
        }
        let glyph = word.find('$').unwrap_or(word.len());
        let step = unnumbered(&word[..glyph]).trim_end_matches(['!', '?']);
        (!["", "e.p."].contains(&step)).then_some(Token::Move(step))
    }
}
