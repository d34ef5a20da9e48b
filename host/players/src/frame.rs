//! A message between host and worker: a kind, a length in four bytes, and that many more.

use hotbout_abi::messages::MAX_MESSAGE;

pub const HEAD: usize = 5;
/// Ends the session, if there is one, and starts another.
pub const OPEN: u8 = b'o';
pub const CALL: u8 = b'c';
/// A good answer. The first, unasked, is the plugin's description.
pub const DONE: u8 = b'+';
/// An error, as text.
pub const FAILED: u8 = b'-';

pub fn start(bytes: &mut Vec<u8>) {
    bytes.resize(HEAD, 0);
}

pub fn finish(bytes: &mut [u8], kind: u8) -> &[u8] {
    let length = (bytes.len() - HEAD) as u32;
    bytes[0] = kind;
    bytes[1..HEAD].copy_from_slice(&length.to_le_bytes());
    bytes
}

pub fn parse_head(head: &[u8]) -> Option<(u8, usize)> {
    let (&kind, length) = head.split_first()?;
    let length = u32::from_le_bytes(length.try_into().ok()?) as usize;
    ([OPEN, CALL, DONE, FAILED].contains(&kind) && length <= MAX_MESSAGE).then_some((kind, length))
}
