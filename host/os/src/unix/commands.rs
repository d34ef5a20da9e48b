//! How programs are named and started.

use std::{
    io,
    os::unix::process::{CommandExt, ExitStatusExt},
    process::{Child, Command, ExitStatus},
};

use rustix::process::{Pid, Signal, kill_process_group};

use crate::ProcessEnd;

/// The folders of programs that every user has.
pub const SYSTEM_PATH: &[&str] = &["/usr/local/bin", "/usr/bin", "/bin"];

/// The name of the file of a command.
pub fn file_name(command: &str) -> String {
    command.into()
}

/// Gives a command no environment but what the system needs.
pub fn clear_environment(command: &mut Command) {
    command.env_clear();
}

/// Sets the name under which a process is listed.
pub fn set_listed_name(command: &mut Command, name: &str) {
    command.arg0(name);
}

/// Has a command start a process group of its own, which Ctrl-C at the terminal does not reach.
pub fn start_own_group(command: &mut Command) {
    command.process_group(0);
}

/// A shell command that starts a process group of its own.
pub fn shell(line: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", line]);
    start_own_group(&mut shell);
    shell
}

/// Starts a command.
pub(crate) fn spawn(command: &mut Command) -> io::Result<Child> {
    for _ in 0..200 {
        match command.spawn() {
            // Another thread's fork can hold a fresh snapshot open for writing until its exec.
            Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy => {
                std::thread::sleep(std::time::Duration::from_millis(10));
            }
            spawned => return spawned,
        }
    }
    command.spawn()
}

/// Kills the group of a process that has started one.
pub fn kill_group(leader: &Child) -> io::Result<()> {
    Ok(kill_process_group(Pid::from_child(leader), Signal::KILL)?)
}

/// How a process with this status ended.
pub fn end_of(status: ExitStatus) -> ProcessEnd {
    match status.signal() {
        Some(signal) => ProcessEnd::Signal(signal),
        None => ProcessEnd::Status(status.code().unwrap_or_default()),
    }
}

/// Whether a program failed to start for what it is, so that trying again cannot help.
pub fn is_unrunnable(error: &io::Error) -> bool {
    use io::ErrorKind::{ArgumentListTooLong, InvalidInput, NotFound, PermissionDenied};
    #[cfg(target_os = "linux")]
    if error.raw_os_error() == Some(libc::ELIBBAD) {
        return true;
    }
    matches!(error.kind(), NotFound | PermissionDenied | InvalidInput | ArgumentListTooLong)
        || error.raw_os_error() == Some(libc::ENOEXEC)
}
