//! Starting an agent's process, and making sure that it ends.

use std::{
    cell::RefCell,
    io,
    process::{self, Command, Stdio},
};

use super::{confinement::Confinement, pipes::Pipes, process_group::kill_descendants};
use crate::{Caps, ProcessEnd, commands};

/// A process. Dropping it kills it, and those that it has started.
pub struct Child {
    inner: RefCell<process::Child>,
    /// Our ends of its standard streams.
    pub pipes: Pipes,
}

impl Child {
    /// Starts a process. Its caps hold only as far as its meter sees them broken.
    pub fn spawn(
        command: &mut Command,
        _caps: Caps,
        _cores: usize,
        _confinement: Option<Confinement>,
    ) -> io::Result<Child> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        commands::start_own_group(command);
        let mut inner = commands::spawn(command)?;
        Ok(Child { pipes: Pipes::take_from(&mut inner), inner: RefCell::new(inner) })
    }

    pub(super) fn id(&self) -> u32 {
        self.inner.borrow().id()
    }

    /// How the first process ended, if it has.
    pub fn exit(&self) -> Option<ProcessEnd> {
        self.inner.borrow_mut().try_wait().ok()?.map(commands::end_of)
    }

    /// Does nothing. What an agent does between its turns is charged to its next move.
    pub fn pause(&self) {}

    /// Does nothing.
    pub fn resume(&self) {}
}

impl Drop for Child {
    fn drop(&mut self) {
        // Once it has been waited for, its id may be another's.
        if self.exit().is_none() {
            kill_descendants(self.id());
        }
        let inner = self.inner.get_mut();
        let _ = inner.kill();
        let _ = inner.wait();
    }
}

/// Does nothing.
pub fn raise_descriptor_limit() {}
