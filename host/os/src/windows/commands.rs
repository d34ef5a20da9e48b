//! How programs are named and started.

use std::{
    env, io,
    os::windows::process::CommandExt,
    process::{Child, Command, ExitStatus, Stdio},
};

use windows_sys::Win32::{
    Foundation::{ERROR_BAD_EXE_FORMAT, ERROR_EXE_MACHINE_TYPE_MISMATCH},
    System::Threading::CREATE_NEW_PROCESS_GROUP,
};

use crate::ProcessEnd;

/// The folders of programs that every user has.
pub const SYSTEM_PATH: &[&str] = &[r"C:\Windows\System32"];

/// Without these, Python has no random numbers, and a compiler no temporary folder or linker.
const NEEDED: [&str; 7] = [
    "SystemRoot",
    "SystemDrive",
    "ProgramData",
    "ProgramFiles",
    "ProgramFiles(x86)",
    "TEMP",
    "TMP",
];

/// The name of the file of a command.
pub fn file_name(command: &str) -> String {
    match command {
        // On most machines `python3.exe` only opens the Microsoft Store.
        "python3" => "python.exe".into(),
        "cc" => "gcc.exe".into(),
        _ => format!("{command}.exe"),
    }
}

/// Gives a command no environment but what the system needs.
pub fn clear_environment(command: &mut Command) {
    command.env_clear();
    command.envs(NEEDED.iter().filter_map(|name| Some((name, env::var_os(name)?))));
}

/// Does nothing: a process is listed under the name of its file.
pub fn set_listed_name(_command: &mut Command, _name: &str) {}

/// Has a command start a process group of its own, which Ctrl-C at the terminal does not reach.
pub fn start_own_group(command: &mut Command) {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP);
}

/// A shell command that starts a process group of its own.
pub fn shell(line: &str) -> Command {
    let mut shell = Command::new("cmd");
    shell.arg("/C").raw_arg(line);
    start_own_group(&mut shell);
    shell
}

/// Starts a command.
pub(crate) fn spawn(command: &mut Command) -> io::Result<Child> {
    command.spawn()
}

/// Kills a process and those that it has started.
pub fn kill_group(leader: &Child) -> io::Result<()> {
    let mut taskkill = Command::new("taskkill");
    taskkill.args(["/F", "/T", "/PID", &leader.id().to_string()]);
    taskkill.stdout(Stdio::null()).stderr(Stdio::null()).status().map(drop)
}

/// How a process with this status ended.
pub fn end_of(status: ExitStatus) -> ProcessEnd {
    let code = status.code().unwrap_or_default();
    // An exception that nothing handled becomes a status with its two top bits set.
    if code as u32 >> 28 == 0xc { ProcessEnd::Signal(code) } else { ProcessEnd::Status(code) }
}

/// Whether a program failed to start for what it is, so that trying again cannot help.
pub fn is_unrunnable(error: &io::Error) -> bool {
    use io::ErrorKind::{InvalidInput, NotFound, PermissionDenied};
    let code = error.raw_os_error().map(|code| code as u32);
    matches!(error.kind(), NotFound | PermissionDenied | InvalidInput)
        || matches!(code, Some(ERROR_BAD_EXE_FORMAT | ERROR_EXE_MACHINE_TYPE_MISMATCH))
}
