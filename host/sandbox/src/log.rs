//! The end of what an agent prints.

use std::path::{MAIN_SEPARATOR, Path};

const KEPT: usize = 4096;

/// Keeps the last 4 KiB.
#[derive(Default)]
pub struct Log(Vec<u8>);

impl Log {
    /// Adds bytes.
    pub fn push(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(&bytes[bytes.len().saturating_sub(KEPT)..]);
        // Moving the rest down for every line would cost more than the line.
        if self.0.len() > 2 * KEPT {
            self.0.drain(..self.0.len() - KEPT);
        }
    }

    /// Adds a line.
    pub fn push_line(&mut self, line: &str) {
        self.push(line.as_bytes());
        self.push(b"\n");
    }

    /// The text.
    pub fn text(&self) -> String {
        // Every JVM announces the options that it is given.
        let ours = |line: &&str| line.starts_with("Picked up JAVA_TOOL_OPTIONS");
        let kept = &self.0[self.0.len().saturating_sub(KEPT)..];
        String::from_utf8_lossy(kept).split_inclusive('\n').filter(|line| !ours(line)).collect()
    }

    /// Gives the text, and forgets it.
    pub fn take(&mut self) -> String {
        std::mem::take(self).text()
    }
}

/// The text without the path of a program's files, which means nothing to its author.
pub fn hide_folder(text: String, files: Option<&Path>) -> String {
    match files {
        Some(folder) if text.contains(MAIN_SEPARATOR) => {
            text.replace(&format!("{}{MAIN_SEPARATOR}", folder.display()), "")
        }
        _ => text,
    }
}
