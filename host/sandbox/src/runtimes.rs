//! The interpreters and compilers on this machine.
//!
//! Only the owner's `PATH` decides where they are. An agent can name one, and never points at one,
//! since each comes with the right to read its installation.

use std::{
    env, fs,
    io::Read,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::OnceLock,
};

use hotbout_os::{
    commands::{SYSTEM_PATH, file_name},
    files::is_runnable,
};
use hotbout_referee::HostError;

use crate::dotnet;

/// What agents may read of the folder that a runtime is installed in.
const INSTALLED_PARTS: [&str; 8] =
    ["bin", "lib", "lib64", "libexec", "include", "conf", "release", "pyvenv.cfg"];

/// A program that agents are known to need.
pub struct Runtime {
    /// The name of its command.
    pub name: &'static str,
    /// The Debian package that has it.
    pub package: &'static str,
    path: OnceLock<Option<PathBuf>>,
}

const fn runtime(name: &'static str, package: &'static str) -> Runtime {
    Runtime { name, package, path: OnceLock::new() }
}

/// Every known runtime.
pub static ALL: [Runtime; 11] = [
    runtime("python3", "python3"),
    runtime("java", "default-jre-headless"),
    runtime("javac", "default-jdk-headless"),
    runtime("swipl", "swi-prolog-core"),
    runtime("perl", "perl"),
    runtime("node", "nodejs"),
    runtime("ruby", "ruby"),
    runtime("dotnet", "dotnet-sdk-10.0 (from Microsoft's repository)"),
    runtime("bash", "bash"),
    runtime("cc", "gcc"),
    runtime("c++", "g++"),
];

impl Runtime {
    /// Where it is. A runtime that is missing is sought again each time, as it may be installed.
    pub fn path(&self) -> Option<PathBuf> {
        if self.path.get().is_none() {
            let path = env::var_os("PATH").unwrap_or_default();
            let folders = env::split_paths(&path).filter(|folder| folder.is_absolute());
            let found = search(own_environment().into_iter().chain(folders), self.name)?;
            self.path.get_or_init(|| self.behind_shim(found));
        }
        self.path.get()?.clone()
    }

    /// Version managers such as pyenv put a script on the `PATH`, which needs the owner's home.
    fn behind_shim(&self, path: PathBuf) -> Option<PathBuf> {
        let mut head = [0; 2];
        fs::File::open(&path).and_then(|mut file| file.read_exact(&mut head)).ok()?;
        let question: &[&str] = match self.name {
            _ if head != *b"#!" => return Some(path),
            "python3" => &["-I", "-c", "import sys; print(sys.executable)"],
            "node" => &["-p", "process.execPath"],
            "perl" => &["-e", "print $^X"],
            "ruby" => &["-e", "print RbConfig.ruby"],
            _ => return Some(path),
        };
        let answer =
            Command::new(path).args(question).current_dir("/").stdin(Stdio::null()).output().ok();
        let real = answer.and_then(|answer| String::from_utf8(answer.stdout).ok());
        let real = real.map(|real| PathBuf::from(real.trim())).filter(|real| real.is_file());
        real.or_else(|| search(SYSTEM_PATH.iter().map(Into::into), self.name))
    }
}

/// The folder of this program, if pip has put it in a virtual environment. Its Python is the one
/// that has the `hotbout` package, whether or not the environment is active.
fn own_environment() -> Option<PathBuf> {
    let program = env::current_exe().ok()?;
    let folder = program.parent()?;
    folder.with_file_name("pyvenv.cfg").exists().then(|| folder.into())
}

fn search(folders: impl Iterator<Item = PathBuf>, name: &str) -> Option<PathBuf> {
    let runnable = |path: &PathBuf| path.metadata().is_ok_and(|file| is_runnable(&file));
    folders.map(|folder| folder.join(file_name(name))).find(runnable)
}

/// Where a command is. The error says what to tell someone who needs it.
pub fn find(name: &str) -> Result<PathBuf, HostError> {
    let name = if name == "python" { "python3" } else { name };
    let Some(runtime) = ALL.iter().find(|runtime| runtime.name == name) else {
        return search(SYSTEM_PATH.iter().map(Into::into), name).ok_or_else(|| {
            let folders = SYSTEM_PATH.join(", ");
            HostError::Unrunnable(format!("it needs `{name}`, which is not in {folders}"))
        });
    };
    runtime.path().ok_or_else(|| {
        HostError::Unrunnable(format!(
            "it needs `{name}`, which is not installed here; on Debian: apt install {}",
            runtime.package
        ))
    })
}

/// The parts of the installation that a runtime's program belongs to, through any link to it.
pub(crate) fn installation(program: &Path) -> Vec<PathBuf> {
    let real = program.canonicalize().unwrap_or_else(|_| program.into());
    let mut parts = vec![real.clone()];
    if let Some(root) = dotnet::root_of(program) {
        parts.extend(dotnet::INSTALLED_PARTS.map(|part| root.join(part)));
        // Its libraries lie around it if it was installed as `PREFIX/lib/dotnet`.
        parts.extend(root.parent().filter(|parent| parent.ends_with("lib")).map(Into::into));
        return parts;
    }
    for prefix in [program, &real].into_iter().filter_map(|path| path.parent()?.parent()) {
        // `~/bin` and `~/.local/bin` are no installation, and hold the owner's own things.
        let home =
            env::home_dir().is_some_and(|home| prefix == home || prefix == home.join(".local"));
        parts.extend(INSTALLED_PARTS.iter().filter(|_| !home).map(|part| prefix.join(part)));
    }
    parts
}

/// The parts of runtimes' installations that a path with no links in it might lie in.
pub(crate) fn installations_around(path: &Path) -> Vec<PathBuf> {
    // Finding a runtime can mean running it, which takes longer than a whole `hotbout move`.
    let mut parts = INSTALLED_PARTS.iter().chain(&dotnet::INSTALLED_PARTS);
    if !parts.any(|part| path.iter().any(|name| name == *part)) {
        return Vec::new();
    }
    ALL.iter().filter_map(Runtime::path).flat_map(|program| installation(&program)).collect()
}
