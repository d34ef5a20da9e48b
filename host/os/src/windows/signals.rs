//! Requests to end this process, and the exceptions that end agents.

use std::io;

use windows_sys::Win32::Foundation::{
    STATUS_ACCESS_VIOLATION, STATUS_DLL_NOT_FOUND, STATUS_ILLEGAL_INSTRUCTION,
    STATUS_INTEGER_DIVIDE_BY_ZERO, STATUS_STACK_BUFFER_OVERRUN, STATUS_STACK_OVERFLOW,
};

/// No process ends with this: Windows has no limit on the size of a process's files.
pub const FILE_TOO_LARGE: i32 = 0;

/// Calls `stop` on the first request to end. A second ends the program at once.
pub fn on_interrupt(stop: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let mut stop = Some(stop);
    let handler = move || match stop.take() {
        Some(stop) => stop(),
        None => std::process::exit(130),
    };
    ctrlc::set_handler(handler).map_err(io::Error::other)
}

/// An exception's code, with what it usually means for an agent.
pub fn describe_signal(code: i32) -> String {
    let meaning = match code {
        STATUS_ACCESS_VIOLATION => " (a bad memory access)",
        STATUS_STACK_OVERFLOW => " (a stack overflow)",
        STATUS_STACK_BUFFER_OVERRUN => " (an abort)",
        STATUS_ILLEGAL_INSTRUCTION => " (an instruction that this processor lacks)",
        STATUS_INTEGER_DIVIDE_BY_ZERO => " (a division by zero)",
        STATUS_DLL_NOT_FOUND => " (a DLL that it needs is missing)",
        _ => "",
    };
    format!("exception {code:#010X}{meaning}")
}
