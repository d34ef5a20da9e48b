//! The end of what an agent prints.

const KEPT: usize = 4096;

/// Keeps the last [`KEPT`] bytes.
#[derive(Default)]
pub struct Log(Vec<u8>);

impl Log {
    pub fn push(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(&bytes[bytes.len().saturating_sub(KEPT)..]);
        self.0.drain(..self.0.len().saturating_sub(KEPT));
    }

    pub fn push_line(&mut self, line: &str) {
        self.push(line.as_bytes());
        self.push(b"\n");
    }

    pub fn text(&self) -> String {
        // Every JVM announces the options that it is given.
        let ours = |line: &&str| line.starts_with("Picked up JAVA_TOOL_OPTIONS");
        String::from_utf8_lossy(&self.0).split_inclusive('\n').filter(|line| !ours(line)).collect()
    }

    pub fn take(&mut self) -> String {
        std::mem::take(self).text()
    }
}
