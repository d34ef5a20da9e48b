//! Calling games off.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use hotbout_referee::HostError;

/// A flag that calls games off. Its clones are the same flag.
#[derive(Clone, Debug, Default)]
pub struct Stop {
    raised: Arc<AtomicBool>,
    parent: Option<Arc<Stop>>,
}

impl Stop {
    /// A flag that can be raised alone, and that also counts as raised when this one is.
    pub fn child(&self) -> Stop {
        Stop { raised: Arc::default(), parent: Some(Arc::new(self.clone())) }
    }

    /// Calls the games off. They end within a few hundredths of a second.
    pub fn raise(&self) {
        self.raised.store(true, Ordering::Relaxed);
    }

    /// Whether the games are called off.
    pub fn is_raised(&self) -> bool {
        self.raised.load(Ordering::Relaxed) || self.parent.as_ref().is_some_and(|up| up.is_raised())
    }

    /// Fails with [`HostError::Stopped`] once the flag is raised.
    pub fn check(&self) -> Result<(), HostError> {
        if self.is_raised() { Err(HostError::Stopped) } else { Ok(()) }
    }
}
