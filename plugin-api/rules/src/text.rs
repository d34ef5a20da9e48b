//! Showing text that came from users or agents.

/// Why something that a user gave is refused, in words for that user. Whoever knows the file and
/// the place adds them. An error that a caller must tell from others is an enum instead.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, thiserror::Error)]
#[error("{0}")]
pub struct Cause(String);

impl From<String> for Cause {
    fn from(words: String) -> Cause {
        Cause(words)
    }
}

impl From<&str> for Cause {
    fn from(words: &str) -> Cause {
        Cause(words.to_owned())
    }
}

impl From<Cause> for String {
    fn from(cause: Cause) -> String {
        cause.0
    }
}

/// Escapes control and direction characters, so that the text cannot command a terminal.
pub fn escape(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        let reorders = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if c.is_control() || reorders {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

/// As [`escape`], but line breaks stay.
pub fn escape_lines(text: &str) -> String {
    text.lines().map(|line| escape(&line.replace('\t', "    "))).collect::<Vec<_>>().join("\n")
}

/// The text in quotes for a message: escaped, and cut to 60 characters.
pub fn quote(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("\"{}...\"", escape(&text[..end])),
        None => format!("\"{}\"", escape(text)),
    }
}

/// The text as one word of a shell command, quoted if it needs to be.
pub fn shell_word(text: &str) -> String {
    let plain = |c: char| c.is_ascii_alphanumeric() || "_-+=:,./@".contains(c);
    if !text.is_empty() && text.chars().all(plain) {
        text.into()
    } else {
        format!("'{}'", text.replace('\'', "'\\''"))
    }
}

/// The items, with `separator` between each two.
pub fn join(items: impl IntoIterator<Item: ToString>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// The close of a message about an unknown word: the likeliest meant, or else all choices.
pub fn suggest(word: &str, choices: &[&str]) -> String {
    let word: String = word.to_lowercase().chars().take(60).collect();
    let scored = choices.iter().map(|choice| (strsim::jaro(&word, &choice.to_lowercase()), choice));
    match scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((likeness, choice)) if likeness > 0.75 => format!("did you mean `{choice}`?"),
        Some(_) => format!("choose from {}", choices.join(", ")),
        None => "there are none".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shell_words_cannot_run_commands() {
        assert_eq!(shell_word("tictactoe:k=10"), "tictactoe:k=10");
        assert_eq!(shell_word("a'; $(b)"), r"'a'\''; $(b)'");
    }

    #[test]
    fn terminal_commands_become_plain_text() {
        assert_eq!(escape("\x1b[2Jé\u{202e}\r"), "\\u{1b}[2Jé\\u{202e}\\r");
        assert_eq!(escape_lines("a\r\nb\x07"), "a\nb\\u{7}");
    }
}
