//! From bytes in any common encoding to clean text.

use std::{
    fmt::{self, Display},
    fs::{File, Permissions},
    io::{self, Read, Write},
    os::unix::fs::PermissionsExt,
    path::Path,
};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use hotbout_rules::text::escape;

/// The most bytes in a board, a settings file or any other file that a person types.
pub const MAX_TEXT: u64 = 1_000_000;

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
        Ok(TextFile { name: name.into(), text: decode(&bytes) })
    }

    /// An error about the whole file.
    pub fn error(&self, cause: impl Display) -> FileError {
        FileError { name: self.name.clone(), line: None, cause: cause.to_string() }
    }

    /// An error about one line, counted from 1.
    pub fn error_at(&self, line: usize, cause: impl Display) -> FileError {
        FileError { line: Some(line), ..self.error(cause) }
    }

    /// The lines with their numbers, counted from 1.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> + Clone {
        (1..).zip(self.text.lines())
    }
}

fn unreadable(name: &str, error: &io::Error) -> FileError {
    FileError { name: name.into(), line: None, cause: format!("cannot be read: {error}") }
}

/// Reads UTF-8, UTF-16 with or without its mark, or else Windows-1252.
pub fn decode(bytes: &[u8]) -> String {
    let text = match (Encoding::for_bom(bytes), bytes) {
        (Some((encoding, _)), _) => encoding.decode(bytes).0,
        (None, [1..=255, 0, _, 0, ..] | [1..=255, 0]) => UTF_16LE.decode(bytes).0,
        (None, [0, 1..=255, 0, _, ..]) => UTF_16BE.decode(bytes).0,
        (None, _) => {
            str::from_utf8(bytes).map_or_else(|_| WINDOWS_1252.decode(bytes).0, Into::into)
        }
    };
    // Old DOS tools end a file with Ctrl-Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\x1a', '\0']);
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
}

/// Replaces a file in one step, so no reader sees half of it. A link there is replaced, and
/// never followed.
pub fn write_atomically(path: &Path, content: &[u8]) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let mut file = tempfile::Builder::new()
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(folder.unwrap_or(Path::new(".")))?;
    file.write_all(content)?;
    file.persist(path).map(drop).map_err(|failure| failure.error)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_common_encoding_reads_alike() {
        let forms: [&[u8]; 6] = [
            "é\nx".as_bytes(),
            b"\xef\xbb\xbf\xc3\xa9\r\nx",
            b"\xe9\rx\x1a",
            b"\xff\xfe\xe9\0\r\0\n\0x\0",
            b"\xe9\0\n\0x\0",
            b"\0\xe9\0\n\0x",
        ];
        for bytes in forms {
            assert_eq!(decode(bytes), "é\nx", "{bytes:?}");
        }
    }

    #[test]
    fn an_endless_file_is_refused() {
        let error = TextFile::from_reader("big", io::repeat(b'x'), MAX_TEXT).unwrap_err();
        assert_eq!(error.to_string(), "big: the file is larger than the limit of 1 MB");
    }
}
