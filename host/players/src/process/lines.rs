//! Reading agents that speak in lines.

use std::{borrow::Cow, time::Duration};

use hotbout_referee::Trouble;

use super::Process;
use crate::os::child::Exit;

/// What a protocol makes of one line.
pub enum Heard<T> {
    Answer(T),
    /// Part of the protocol that needs no reply, such as a search's progress.
    Chatter,
    /// Anything else. It goes to the log, and is quoted if no answer follows.
    Stray,
}

impl Process {
    /// Reads lines until one is an answer. A line has no space at either end, and is never empty.
    pub fn listen<T>(
        &mut self,
        mut hear: impl FnMut(&str) -> Result<Heard<T>, Trouble>,
    ) -> Result<T, Trouble> {
        loop {
            let Some(end) = self.line_end()? else { return Err(self.postmortem()) };
            let bytes = &self.inbox[std::mem::replace(&mut self.taken, end)..end];
            let line =
                str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::from);
            let line =
                line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}' || c == '\0');
            match if line.is_empty() { Heard::Chatter } else { hear(line)? } {
                Heard::Answer(answer) => return Ok(answer),
                Heard::Chatter => {}
                Heard::Stray => {
                    self.log.push_line(line);
                    self.stray = Some(line.into());
                }
            }
        }
    }

    /// Reads until the agent ends. Each line goes to `each`, as it was written.
    pub fn read_to_exit(
        &mut self,
        mut each: impl FnMut(&mut crate::log::Log, &str),
    ) -> Result<Option<Exit>, Trouble> {
        while let Some(end) = self.line_end()? {
            let bytes = &self.inbox[std::mem::replace(&mut self.taken, end)..end];
            each(&mut self.log, &String::from_utf8_lossy(bytes));
        }
        let exit = self.await_exit()?;
        self.drain_stderr();
        Ok(exit)
    }

    /// Sends to the log what the agent has said since its last answer, so that none of it is taken
    /// for the next.
    pub fn discard_leftovers(&mut self) {
        self.log.push(self.inbox[self.taken..].trim_ascii_start());
        self.taken = self.inbox.len();
    }

    /// Waits until the agent has finished starting, for a protocol with no word for that.
    pub fn await_quiet(&mut self) -> Result<(), Trouble> {
        let (mut quiet, mut pause) = (0, Duration::from_millis(1));
        while quiet < 2 {
            self.stop.check()?;
            self.meter.look()?;
            quiet = if self.meter.is_busy() { 0 } else { quiet + 1 };
            self.poll(false, Duration::ZERO)?;
            self.discard_leftovers();
            self.drain_stderr();
            std::thread::sleep(pause);
            pause = (pause * 3 / 2).min(Duration::from_millis(10));
        }
        self.check_alive()
    }

    /// Fails if the agent has ended.
    pub fn check_alive(&mut self) -> Result<(), Trouble> {
        self.child.exit().map_or(Ok(()), |exit| Err(self.blame(Some(exit))))
    }

    /// Whether the agent has written anything on stderr.
    pub fn has_written_errors(&self) -> bool {
        self.complained
    }

    /// Where the next line ends in the inbox; the last needs no line break. None after the last.
    fn line_end(&mut self) -> Result<Option<usize>, Trouble> {
        let mut searched = 0;
        loop {
            let unread = &self.inbox[self.taken..];
            if let Some(at) = unread[searched..].iter().position(|&byte| byte == b'\n') {
                return Ok(Some(self.taken + searched + at + 1));
            }
            if self.child.stdout.is_none()
                || (self.meter.has_gone_quiet() && !unread.is_empty() && self.child.stdin.is_some())
            {
                return Ok((!unread.is_empty()).then_some(self.inbox.len()));
            }
            searched = unread.len();
            self.wait(false)?;
        }
    }
}
