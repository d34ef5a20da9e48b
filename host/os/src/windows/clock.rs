//! CPU time.

use std::time::Duration;

/// The CPU time that the calling thread has used. Windows counts it in steps of about 16 ms.
pub fn thread_cpu_time() -> Duration {
    cpu_time::ThreadTime::try_now().map(|time| time.as_duration()).unwrap_or_default()
}
