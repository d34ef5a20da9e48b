//! Requests to end this process, and the signals that end agents.

use std::{io, thread};

use signal_hook::{
    consts::{SIGHUP, SIGINT, SIGTERM},
    iterator::Signals,
};

/// The signal that ends a process for writing a file larger than it may.
pub const FILE_TOO_LARGE: i32 = libc::SIGXFSZ;

/// Calls `stop` on the first request to end. A second ends the program at once.
pub fn on_interrupt(stop: impl FnOnce() + Send + 'static) -> io::Result<()> {
    // Under nohup, a hang-up is to be ignored.
    let hang_up = io::IsTerminal::is_terminal(&io::stderr()).then_some(SIGHUP);
    let mut signals = Signals::new([SIGINT, SIGTERM].into_iter().chain(hang_up))?;
    thread::spawn(move || {
        let mut signals = signals.forever();
        signals.next();
        stop();
        signals.next().map(signal_hook::low_level::emulate_default_handler)
    });
    Ok(())
}

/// A signal's name, with what it usually means for an agent.
pub fn describe_signal(signal: i32) -> String {
    match signal {
        libc::SIGSEGV => "SIGSEGV (a bad memory access, or a stack overflow)".into(),
        libc::SIGBUS => "SIGBUS (a bad memory access)".into(),
        libc::SIGABRT => "SIGABRT (an abort)".into(),
        libc::SIGILL => "SIGILL (an instruction that this processor lacks)".into(),
        libc::SIGFPE => "SIGFPE (a division by zero)".into(),
        libc::SIGKILL => "SIGKILL".into(),
        libc::SIGTERM => "SIGTERM".into(),
        libc::SIGPIPE => "SIGPIPE".into(),
        libc::SIGSYS => "SIGSYS (a system call for another kind of processor)".into(),
        other => format!("signal {other}"),
    }
}
