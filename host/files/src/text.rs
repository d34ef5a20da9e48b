//! From bytes in any common encoding to clean text.

use std::{
    fmt::{
        Display, {self},
    },
    fs::File,
    io::{
        Read, Write, {self},
    },
    path::Path,
};

use encoding_rs::{UTF_8, WINDOWS_1252};
use hotbout_os::{Rights, files::create_draft};
use hotbout_rules::text::escape;

/// The most bytes in a board, a settings file or any other file that a person types.
pub const MAX_TEXT: u64 = 1_000_000;

const SIGNS_OF_NO_TEXT: [(u8, &str); 2] = [
    (0, "it has zero bytes, as a program or UTF-16 with no byte-order mark does: save it as UTF-8"),
    (0x1a, "it has a Ctrl-Z character: remove it"),
];

/// What is wrong with a file, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct FileError {
    /// The file, as the user named it.
    pub name: String,
    /// The line, from 1.
    pub line: Option<usize>,
    /// What is wrong.
    pub cause: String,
}

impl Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        write!(f, "{}{line}: {}", escape(&self.name), escape(&self.cause))
    }
}

/// A file's text, with no byte-order mark and with `\n` for every line break.
#[derive(Clone, Debug)]
pub struct TextFile {
    /// The name for messages.
    pub name: String,
    /// The text.
    pub text: String,
}

impl TextFile {
    /// Reads a file of at most `limit` bytes. The path `-` is stdin.
    pub fn read(path: &Path, limit: u64) -> Result<TextFile, FileError> {
        if path == Path::new("-") {
            return TextFile::from_reader("stdin", io::stdin(), limit);
        }
        let name = path.to_string_lossy();
        let file = File::open(path).map_err(|error| unreadable(&name, &error))?;
        TextFile::from_reader(&name, file, limit)
    }

    /// Reads at most `limit` bytes from anywhere.
    pub fn from_reader(name: &str, reader: impl Read, limit: u64) -> Result<TextFile, FileError> {
        let mut bytes = Vec::new();
        reader.take(limit + 1).read_to_end(&mut bytes).map_err(|error| unreadable(name, &error))?;
        if bytes.len() as u64 > limit {
            let cause = format!("the file is larger than the limit of {} MB", limit as f64 / 1e6);
            return Err(FileError { name: name.into(), line: None, cause });
        }
        let file = TextFile { name: name.into(), text: decode_owned(bytes) };
        for (sign, cause) in SIGNS_OF_NO_TEXT {
            if let Some(at) = memchr::memchr(sign, file.text.as_bytes()) {
                return Err(file.error_at(file.line_at(at), cause));
            }
        }
        Ok(file)
    }

    /// An error about the whole file.
    pub fn error(&self, cause: impl Display) -> FileError {
        FileError { name: self.name.clone(), line: None, cause: cause.to_string() }
    }

    /// An error about one line, counted from 1.
    pub fn error_at(&self, line: usize, cause: impl Display) -> FileError {
        FileError { line: Some(line), ..self.error(cause) }
    }

    /// The line, counted from 1, that the text before a byte ends on.
    pub fn line_at(&self, offset: usize) -> usize {
        1 + memchr::memchr_iter(b'\n', &self.text.as_bytes()[..offset]).count()
    }

    /// The lines with their numbers, counted from 1.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> + Clone {
        (1..).zip(self.text.lines())
    }
}

fn unreadable(name: &str, error: &io::Error) -> FileError {
    FileError { name: name.into(), line: None, cause: format!("cannot be read: {error}") }
}

/// Reads UTF-8, UTF-16 with its byte-order mark, or else Windows-1252, with any line breaks.
pub fn decode(bytes: &[u8]) -> String {
    let unmarked = if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    // A byte-order mark overrides the encoding, and is dropped.
    let (text, _, _) = unmarked.decode(bytes);
    let mut clean = String::with_capacity(text.len());
    let mut rest = &*text;
    while let Some(at) = memchr::memchr(b'\r', rest.as_bytes()) {
        let breaks = ["\r\n", "\r\r\n"].into_iter().find(|mark| rest[at..].starts_with(mark));
        clean.extend([&rest[..at], "\n"]);
        rest = &rest[at + breaks.map_or(1, str::len)..];
    }
    clean + rest
}

/// A large file is most often clean already, and is then not copied.
fn decode_owned(bytes: Vec<u8>) -> String {
    match String::from_utf8(bytes) {
        Ok(text) if text.starts_with('\u{feff}') || text.contains('\r') => decode(text.as_bytes()),
        Ok(text) => text,
        Err(error) => decode(error.as_bytes()),
    }
}

/// Replaces a file in one step, so no reader sees half of it. A link there is replaced, and
/// never followed.
pub fn write_atomically(path: &Path, content: &[u8]) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let mut file = create_draft(folder.unwrap_or(Path::new(".")), Rights::Usual)?;
    file.write_all(content)?;
    file.persist(path).map(drop).map_err(|failure| failure.error)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_common_encoding_reads_alike() {
        let forms: [&[u8]; 4] = [
            "é\nx".as_bytes(),
            b"\xef\xbb\xbf\xc3\xa9\r\nx",
            b"\xe9\rx",
            b"\xff\xfe\xe9\0\r\0\n\0x\0",
        ];
        for bytes in forms {
            assert_eq!(decode(bytes), "é\nx", "{bytes:?}");
        }
    }

    #[test]
    fn what_is_no_text_is_refused_with_its_cause() {
        let error = |bytes: &[u8]| TextFile::from_reader("a", bytes, 9).unwrap_err().to_string();
        assert!(error(b"x\0\n\0").contains("UTF-16 with no byte-order mark"));
        assert!(error(b"x\n\x1a").starts_with("a:2: it has a Ctrl-Z"));
    }

    #[test]
    fn an_endless_file_is_refused() {
        let error = TextFile::from_reader("big", io::repeat(b'x'), MAX_TEXT).unwrap_err();
        assert_eq!(error.to_string(), "big: the file is larger than the limit of 1 MB");
    }
}
