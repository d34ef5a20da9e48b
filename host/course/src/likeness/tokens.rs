//! Source code without its comments, layout and literal text.

/// The words that keep their meaning in any of the languages. Any other is a name.
const KEYWORDS: [&str; 36] = [
    "and", "break", "case", "catch", "class", "continue", "def", "do", "elif", "else", "enum",
    "except", "fn", "for", "function", "if", "impl", "import", "in", "is", "lambda", "let", "loop",
    "match", "new", "not", "or", "return", "static", "struct", "switch", "throw", "try", "while",
    "with", "yield",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TokenKind<'a> {
    Keyword(&'a str),
    Name(&'a str),
    Number,
    Text,
    Sign(char),
}

#[derive(Clone, Copy, Debug)]
pub struct SourceToken<'a> {
    pub kind: TokenKind<'a>,
    /// From 0.
    pub line: usize,
}

/// How a language writes its comments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comments {
    /// `#`, and Python's text in triple quotes.
    Hash,
    /// `//` and `/* */`.
    Slashes,
    /// `%` and `/* */`.
    Percent,
}

impl Comments {
    /// None for a file that is not source code.
    pub fn of(name: &str, text: &str) -> Option<Comments> {
        let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending).to_lowercase();
        match &*ending {
            "pl" | "pro" | "prolog" if text.contains(":-") => Some(Comments::Percent),
            "py" | "sh" | "bash" | "rb" | "pl" => Some(Comments::Hash),
            "c" | "h" | "cc" | "cpp" | "cxx" | "hpp" | "hh" | "java" | "js" | "mjs" | "ts"
            | "rs" | "cs" | "go" | "kt" | "scala" => Some(Comments::Slashes),
            _ => text.starts_with("#!").then_some(Comments::Hash),
        }
    }

    /// The start and the end of each kind.
    fn marks(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Comments::Hash => &[("#", "\n"), ("\"\"\"", "\"\"\""), ("'''", "'''")],
            Comments::Slashes => &[("//", "\n"), ("/*", "*/")],
            Comments::Percent => &[("%", "\n"), ("/*", "*/")],
        }
    }
}

/// The tokens of a file. Braces and semicolons count as layout.
pub fn split(text: &str, comments: Comments) -> Vec<SourceToken<'_>> {
    let mut tokens = Vec::new();
    let mut rest = text;
    let mut line = 0;
    while !rest.is_empty() {
        let (length, kind) = next(rest, comments);
        tokens.extend(kind.map(|kind| SourceToken { kind, line }));
        line += rest[..length].matches('\n').count();
        rest = &rest[length..];
    }
    tokens
}

/// The length of what the text starts with, and its token if it has one.
fn next(text: &str, comments: Comments) -> (usize, Option<TokenKind<'_>>) {
    if let Some((start, end)) = comments.marks().iter().find(|(start, _)| text.starts_with(start)) {
        let inner = text[start.len()..].find(end);
        return (inner.map_or(text.len(), |inner| start.len() + inner + end.len()), None);
    }
    let first = text.chars().next().expect("some text is left");
    let is_of_word = |c: char| c.is_alphanumeric() || c == '_';
    if is_of_word(first) {
        let word = text.split(|c| !is_of_word(c)).next().expect("it starts with one");
        let kind = if first.is_ascii_digit() {
            TokenKind::Number
        } else if KEYWORDS.contains(&word) {
            TokenKind::Keyword(word)
        } else {
            TokenKind::Name(word)
        };
        return (word.len(), Some(kind));
    }
    if let Some(length) = quoted_length(text, first) {
        return (length, Some(TokenKind::Text));
    }
    let is_layout = first.is_whitespace() || "{};\\".contains(first);
    (first.len_utf8(), (!is_layout).then_some(TokenKind::Sign(first)))
}

/// The length of text in quotes that are closed on the same line, and soon.
fn quoted_length(text: &str, quote: char) -> Option<usize> {
    if quote != '"' && quote != '\'' {
        return None;
    }
    let mut is_escaped = false;
    for (at, c) in text.char_indices().skip(1).take(500).take_while(|(_, c)| *c != '\n') {
        if c == quote && !is_escaped {
            return Some(at + 1);
        }
        is_escaped = c == '\\' && !is_escaped;
    }
    None
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    fn kinds(text: &str, comments: Comments) -> Vec<TokenKind<'_>> {
        split(text, comments).iter().map(|token| token.kind).collect()
    }

    #[test]
    fn comments_layout_and_literals_do_not_count() {
        let plain = kinds("if(a>1)return\"x\";", Comments::Slashes);
        let dressed = "/* mine */ if (a > 25) { // why\n  return \"// \\\" y\";\n}";
        assert_eq!(kinds(dressed, Comments::Slashes), plain);
        let documented = "\"\"\"Two\nlines.\"\"\"\nif (a > 2) return '#'  # why";
        assert_eq!(kinds(documented, Comments::Hash), plain);
        assert_eq!(split(documented, Comments::Hash)[0].line, 2);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn each_token_of_any_text_is_on_one_of_its_lines(text in "[a1é_ \n\"'#%/*\\\\]{0,40}") {
            for comments in [Comments::Hash, Comments::Slashes, Comments::Percent] {
                prop_assert!(split(&text, comments).iter().all(|it| it.line < text.lines().count()));
            }
        }
    }
}
