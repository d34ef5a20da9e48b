//! From a command to a confined process.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    process::Command,
    sync::Arc,
};

use hotbout_os::{
    child::Child,
    commands,
    confinement::{
        Confinement, {self},
    },
    grants::{Grants, Role},
};
use hotbout_referee::HostError;

use crate::{
    dotnet,
    launcher::{Launcher, Sandbox},
    log::hide_folder,
    process::Process,
    runtimes,
    scratch::Scratch,
};

const PYTHON_SETTINGS: [(&str, &str); 4] = [
    ("PYTHONUNBUFFERED", "1"),
    ("PYTHONDONTWRITEBYTECODE", "1"),
    ("PYTHONHASHSEED", "0"),
    ("PYTHONUTF8", "1"),
];

/// One process to start. In its words, one that starts with `./` is one of its own files.
pub struct Launch<'a> {
    /// The folder of its own files, if it has any.
    pub files: Option<&'a Path>,
    /// The folder that it may write to.
    pub scratch: &'a Arc<Scratch>,
    /// Its sandbox and caps.
    pub launcher: &'a Launcher,
}

impl Launch<'_> {
    /// The launcher's worker program, in the narrow sandbox of a plugin.
    pub fn worker(&self, arguments: &[String]) -> Result<Process, HostError> {
        let mut command = Command::new(&self.launcher.worker);
        commands::set_listed_name(&mut command, "hotbout-worker");
        command.args(arguments.iter().map(|word| self.resolve(word)));
        commands::clear_environment(&mut command);
        self.start(command, vec![self.launcher.worker.clone()], Role::Plugin)
    }

    /// Any command. A compiler runs in its own files, and may change them.
    pub fn program(&self, words: &[String], role: Role) -> Result<Process, HostError> {
        let Some((first, arguments)) = words.split_first() else {
            return Err(HostError::Unrunnable("its command is empty".into()));
        };
        let is_own_file = first.contains(std::path::is_separator);
        let program = if is_own_file { self.resolve(first).into() } else { runtimes::find(first)? };
        // A shell script can call any runtime; anything else needs its own alone.
        let runtimes: Vec<PathBuf> = match &**first {
            "sh" | "bash" | "dash" | "make" => {
                runtimes::ALL.iter().filter_map(|runtime| runtime.path()).collect()
            }
            _ if dotnet::is_launcher(&program) => vec![runtimes::find("dotnet")?],
            _ if is_own_file => Vec::new(),
            _ => vec![program.clone()],
        };
        let mut command = Command::new(program);
        command.args(arguments.iter().map(|word| self.resolve(word)));
        commands::clear_environment(&mut command);
        command.env("PATH", search_path(&runtimes)).envs(PYTHON_SETTINGS);
        // Left alone, a JVM sizes itself by the whole machine's memory, and writes to /tmp.
        let memory = self.launcher.caps.memory;
        let java = format!(
            "-XX:MaxRAM={memory} -XX:MaxRAMPercentage=70 -XX:-UsePerfData -Djava.io.tmpdir=."
        );
        command.env("JAVA_TOOL_OPTIONS", java);
        let dotnet_root = runtimes.iter().find_map(|runtime| dotnet::root_of(runtime));
        dotnet::configure(&mut command, dotnet_root.as_deref(), memory);
        if role == Role::Compiler && dotnet_root.is_some() {
            dotnet::prepare_home(self.scratch.path())
                .map_err(|error| HostError::machine("write to a scratch folder", error))?;
        }
        let mut readable: Vec<PathBuf> =
            runtimes.iter().flat_map(|runtime| runtimes::installation(runtime)).collect();
        if let Some(packages) = self.launcher.packages.as_ref().filter(|it| it.exists()) {
            command.env("PYTHONPATH", packages);
            readable.push(packages.clone());
        }
        readable.sort();
        readable.dedup();
        self.start(command, readable, role)
    }

    fn resolve(&self, word: &str) -> OsString {
        match (self.files, word.strip_prefix("./")) {
            (Some(folder), Some(file)) => folder.join(file).into(),
            _ => word.into(),
        }
    }

    fn start(
        &self,
        mut command: Command,
        mut readable: Vec<PathBuf>,
        role: Role,
    ) -> Result<Process, HostError> {
        let launcher = self.launcher;
        launcher.stop.check()?;
        readable.extend_from_slice(&launcher.readable);
        let scratch = self.scratch.path();
        let files = self.files.map(Path::to_owned);
        let grants = Grants { role, scratch: scratch.into(), files, more: readable };
        let writable = grants.writable();
        command.current_dir(self.files.filter(|_| role == Role::Compiler).unwrap_or(scratch));
        command.envs([("HOME", scratch), ("TMPDIR", scratch)]).env("LANG", "C.UTF-8");
        let is_confined = launcher.sandbox != Sandbox::Off;
        if is_confined {
            command.env(confinement::CONFINED, "1");
        }
        // What a confined process starts is confined with it.
        let (confinement, supervisor) = (is_confined && !confinement::is_confined())
            .then(|| Confinement::new(grants, launcher.caps))
            .transpose()
            .map_err(|error| HostError::machine("confine an agent", error))?
            .unzip();
        match Child::spawn(&mut command, launcher.caps, launcher.cores, confinement) {
            Ok(child) => {
                Ok(Process::new(child, supervisor, writable, self.scratch.clone(), launcher))
            }
            Err(error) if commands::is_unrunnable(&error) => {
                let program = command.get_program().display();
                let cause = format!("{program} cannot be started: {error}");
                Err(HostError::Unrunnable(hide_folder(cause, self.files)))
            }
            Err(error) => Err(HostError::machine("start an agent", error)),
        }
    }
}

/// A `PATH` on which the runtimes' own folders come before the system's.
fn search_path(runtimes: &[PathBuf]) -> OsString {
    let system: Vec<&Path> = commands::SYSTEM_PATH.iter().map(Path::new).collect();
    let folders = runtimes.iter().filter_map(|runtime| runtime.parent());
    let own = folders.filter(|folder| !system.contains(folder));
    std::env::join_paths(own.chain(system.iter().copied())).unwrap_or_default()
}
