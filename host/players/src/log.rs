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

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.0).into_owned()
    }

    pub fn take(&mut self) -> String {
        std::mem::take(self).text()
    }
}
