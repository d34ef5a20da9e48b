//! Words and parentheses.

use hotbout_files::{FileError, TextFile};

const MAX_DEPTH: usize = 64;

/// What is wrong, and on which line.
pub type Parsed<T> = Result<T, (usize, String)>;

/// A word in lower case, or a list.
#[derive(Clone, Debug)]
pub struct Form {
    pub line: usize,
    word: Option<String>,
    items: Vec<Form>,
}

impl Form {
    pub fn refuse<T>(&self, cause: impl Into<String>) -> Parsed<T> {
        Err((self.line, cause.into()))
    }

    pub fn word(&self) -> Parsed<&str> {
        self.word.as_deref().map_or_else(|| self.refuse("a name belongs here, not a list"), Ok)
    }

    pub fn list(&self) -> Parsed<&[Form]> {
        match &self.word {
            Some(word) => self.refuse(format!("a list in parentheses belongs here, not `{word}`")),
            None => Ok(&self.items),
        }
    }

    /// The first word of a list, and the rest.
    pub fn call(&self) -> Parsed<(&str, &[Form])> {
        match self.list()? {
            [head, rest @ ..] => Ok((head.word()?, rest)),
            [] => self.refuse("this list is empty"),
        }
    }
}

/// Gives a file's forms to `interpret`, and names the file in any error.
pub fn with_forms<T>(
    file: &TextFile,
    interpret: impl FnOnce(&[Form]) -> Parsed<T>,
) -> Result<T, FileError> {
    let result = parse(file).and_then(|forms| interpret(&forms));
    result.map_err(|(line, cause)| file.error_at(line, cause))
}

fn parse(file: &TextFile) -> Parsed<Vec<Form>> {
    // The lists that are open, below one that holds the whole file.
    let mut open = vec![Form { line: 1, word: None, items: Vec::new() }];
    for (line, text) in file.lines() {
        let code = text.split(';').next().unwrap_or_default().to_lowercase();
        for token in code.replace('(', " ( ").replace(')', " ) ").split_whitespace() {
            let form = match token {
                "(" if open.len() > MAX_DEPTH => {
                    return Err((line, format!("parentheses nest more than {MAX_DEPTH} deep")));
                }
                "(" => {
                    open.push(Form { line, word: None, items: Vec::new() });
                    continue;
                }
                ")" if open.len() == 1 => {
                    return Err((line, "unbalanced parenthesis: this `)` closes nothing".into()));
                }
                ")" => open.pop().expect("a list is open"),
                _ if token.len() > 200 => {
                    return Err((line, "a name is over 200 bytes long".into()));
                }
                _ => Form { line, word: Some(token.into()), items: Vec::new() },
            };
            open.last_mut().expect("the file's list stays open").items.push(form);
        }
    }
    let innermost = open.pop().expect("the file's list stays open");
    if open.is_empty() {
        Ok(innermost.items)
    } else {
        culprit(&innermost).refuse("unbalanced parenthesis: this `(` is never closed")
    }
}

/// A section that lacks its `)` swallows the next one, and leaves `(define` open in its stead.
fn culprit(unclosed: &Form) -> &Form {
    let is_section = |form: &Form| form.call().is_ok_and(|(head, _)| head.starts_with(':'));
    let swallows = |form: &&Form| form.items.iter().any(is_section);
    unclosed.items.iter().find(swallows).unwrap_or(unclosed)
}
