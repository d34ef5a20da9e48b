//! What proves to the server who is calling. No error or debug text ever holds any of it.

use std::{fmt, fs, path::Path};

use async_nats::ConnectOptions;
use hotbout_files::{FileError, TextFile};

const MAX_BYTES: u64 = 16 << 10;

/// A user and a password, or a token.
#[derive(Clone, PartialEq, Eq)]
pub struct Credentials {
    user: Option<String>,
    secret: String,
}

impl Credentials {
    /// Reads `USER:PASSWORD`, or a token, which has no colon.
    pub fn parse(text: &str) -> Credentials {
        match text.trim().split_once(':') {
            Some((user, secret)) => Credentials { user: Some(user.into()), secret: secret.into() },
            None => Credentials { user: None, secret: text.trim().into() },
        }
    }

    /// Reads a file that has the same on its one line, besides blank lines and `#` comments.
    pub fn read(path: &Path) -> Result<Credentials, FileError> {
        const WANTED: &str = "write USER:PASSWORD or a token, on one line";
        let file = TextFile::read(path, MAX_BYTES)?;
        if fs::metadata(path).is_ok_and(|file| hotbout_os::files::is_public(&file)) {
            tracing::warn!("{}", file.error("every user can read it: chmod 600 keeps it secret"));
        }
        let lines = file.lines().map(|(number, line)| (number, line.trim()));
        let mut lines = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
        match (lines.next(), lines.next()) {
            (Some((_, line)), None) => Ok(Credentials::parse(line)),
            (None, _) => Err(file.error(format!("it holds no credentials: {WANTED}"))),
            (_, Some((number, _))) => {
                Err(file.error_at(number, format!("a second line: {WANTED}")))
            }
        }
    }

    pub(crate) fn sign(&self, options: ConnectOptions) -> ConnectOptions {
        match self.clone() {
            Credentials { user: Some(user), secret } => options.user_and_password(user, secret),
            Credentials { user: None, secret } => options.token(secret),
        }
    }
}

impl fmt::Debug for Credentials {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Credentials(..)")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(content: &str) -> Result<Credentials, String> {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, content).unwrap();
        Credentials::read(file.path()).map_err(|error| error.to_string())
    }

    #[test]
    fn a_file_reads_the_same_however_it_was_saved() {
        let wanted = Credentials { user: Some("lab".into()), secret: "a:b #c".into() };
        for content in ["lab:a:b #c", "\u{feff}lab:a:b #c\r\n", "# Room 2\n\n  lab:a:b #c \n\n"] {
            assert_eq!(read(content), Ok(wanted.clone()));
        }
    }

    #[test]
    fn a_refusal_names_the_line_and_not_the_secret() {
        let error = read("lab\nhunter2\n").unwrap_err();
        assert!(error.contains("a second line") && !error.contains("hunter2"), "{error}");
        assert!(read("\n").unwrap_err().contains("no credentials"));
    }
}
