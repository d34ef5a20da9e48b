//! A tick that interrupts a thread's blocking read. A read that the tick bounds needs no poll
//! before it, which saves one of a move's five system calls, and a timer.

use std::{cell::Cell, mem::zeroed, ptr::null_mut, sync::LazyLock, time::Duration};

/// A signal that is ignored by default, so that a stray one harms nothing.
const SIGNAL: i32 = libc::SIGURG;

thread_local! {
    static TICKING: Cell<bool> = const { Cell::new(false) };
}

/// Whether our handler is in place. One that an embedding program has set is left alone.
static HANDLED: LazyLock<bool> = LazyLock::new(|| {
    extern "C" fn ignore(_: i32) {}
    // SAFETY: all-zero is a valid `sigaction`, and the handler does nothing. With no SA_RESTART,
    // it makes a blocked read fail with EINTR.
    unsafe {
        let mut old: libc::sigaction = zeroed();
        let mut new: libc::sigaction = zeroed();
        new.sa_sigaction = ignore as extern "C" fn(i32) as usize;
        libc::sigaction(SIGNAL, null_mut(), &mut old) == 0
            && old.sa_sigaction == libc::SIG_DFL
            && libc::sigaction(SIGNAL, &new, null_mut()) == 0
    }
});

/// While this lives, the thread that made it is interrupted at every period.
pub struct Ticker(libc::timer_t);

impl Ticker {
    /// None if the thread ticks already, or cannot.
    pub fn start(period: Duration) -> Option<Ticker> {
        if TICKING.get() || !*HANDLED {
            return None;
        }
        let period =
            libc::timespec { tv_sec: period.as_secs() as _, tv_nsec: period.subsec_nanos() as _ };
        // SAFETY: all-zero is a valid `sigevent` and `sigset_t`, and each pointer is to a local.
        unsafe {
            let mut event: libc::sigevent = zeroed();
            let mut set = zeroed();
            let mut timer = null_mut();
            event.sigev_notify = libc::SIGEV_THREAD_ID;
            event.sigev_signo = SIGNAL;
            event.sigev_notify_thread_id = rustix::thread::gettid().as_raw_pid();
            libc::sigaddset(&mut set, SIGNAL);
            libc::pthread_sigmask(libc::SIG_UNBLOCK, &set, null_mut());
            let made = libc::timer_create(libc::CLOCK_MONOTONIC, &mut event, &mut timer) == 0;
            let ticker = made.then(|| Ticker(timer))?;
            let times = libc::itimerspec { it_interval: period, it_value: period };
            TICKING.set(libc::timer_settime(timer, 0, &times, null_mut()) == 0);
            Some(ticker)
        }
    }
}

impl Drop for Ticker {
    fn drop(&mut self) {
        TICKING.set(false);
        // SAFETY: the timer is ours, and is deleted once.
        unsafe { libc::timer_delete(self.0) };
    }
}

/// Whether a blocking read on this thread is sure to be interrupted.
pub fn is_ticking() -> bool {
    TICKING.get()
}
