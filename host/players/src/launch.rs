//! From a build to a confined process.

use std::{
    ffi::OsString,
    io::ErrorKind,
    os::unix::process::CommandExt,
    path::{Path, PathBuf},
    process::Command,
    sync::Arc,
};

use hotbout_referee::{HostError, Trouble};

use crate::{
    Build, Launcher, Protocol, Sandbox, dotnet,
    os::{
        child::Child,
        sandbox::{self, Confinement, Grants, Role},
    },
    process::Process,
    runtimes,
    scratch::Scratch,
    worker,
};

/// One process to start for a build.
pub struct Launch<'a> {
    pub build: &'a Build,
    pub scratch: &'a Arc<Scratch>,
    pub launcher: &'a Launcher,
}

impl Launch<'_> {
    /// The agent itself, as its recipe says.
    pub fn agent(&self) -> Result<Process, Trouble> {
        let recipe = &self.build.recipe;
        if recipe.protocol != Protocol::Plugin {
            return self
                .program(&recipe.protocol.command(recipe, self.scratch, self.launcher)?, false);
        }
        let mut command = Command::new(&self.launcher.worker);
        command.arg0("hotbout-worker").arg(worker::FLAG).env_clear();
        command.args(recipe.bundled.iter().chain(&recipe.command).map(|word| self.resolve(word)));
        self.start(command, vec![self.launcher.worker.clone()], Role::Plugin)
    }

    /// Any command. If `building`, it runs in the build's files, and may change them.
    pub fn program(&self, words: &[String], building: bool) -> Result<Process, Trouble> {
        let unrunnable = |cause| HostError::Build(self.build.id, cause);
        let (first, arguments) =
            words.split_first().ok_or(unrunnable("its command is empty".into()))?;
        let own = first.contains('/');
        let program = if own {
            self.resolve(first).into()
        } else {
            runtimes::find(first).map_err(unrunnable)?
        };
        // A shell script can call any runtime; anything else needs its own alone.
        let runtimes: Vec<PathBuf> = match &**first {
            "sh" | "bash" | "dash" | "make" => {
                runtimes::ALL.iter().filter_map(|runtime| runtime.path()).collect()
            }
            _ if dotnet::is_launcher(&program) => {
                vec![runtimes::find("dotnet").map_err(unrunnable)?]
            }
            _ => Vec::from_iter((!own).then(|| program.clone())),
        };
        let folders = runtimes.iter().filter_map(|runtime| runtime.parent());
        let (own_folders, system): (Vec<&Path>, Vec<&Path>) = folders
            .chain(runtimes::SYSTEM_PATH.map(Path::new))
            .partition(|folder| !runtimes::SYSTEM_PATH.map(Path::new).contains(folder));
        let mut command = Command::new(program);
        command.args(arguments.iter().map(|word| self.resolve(word))).env_clear();
        command.env(
            "PATH",
            std::env::join_paths(own_folders.iter().chain(&system)).unwrap_or_default(),
        );
        command.envs([
            ("PYTHONUNBUFFERED", "1"),
            ("PYTHONDONTWRITEBYTECODE", "1"),
            ("PYTHONHASHSEED", "0"),
        ]);
        // Left alone, a JVM sizes itself by the whole machine's memory, and writes to /tmp.
        let memory = self.launcher.caps.memory;
        let java = format!(
            "-XX:MaxRAM={memory} -XX:MaxRAMPercentage=70 -XX:-UsePerfData -Djava.io.tmpdir=."
        );
        command.env("JAVA_TOOL_OPTIONS", java);
        let dotnet_root = runtimes.iter().find_map(|runtime| dotnet::root_of(runtime));
        dotnet::configure(&mut command, dotnet_root.as_deref(), memory);
        if building && dotnet_root.is_some() {
            dotnet::prepare_home(self.scratch.path())
                .map_err(|error| HostError::machine("write to a scratch folder", error))?;
        }
        let mut readable: Vec<PathBuf> =
            runtimes.iter().flat_map(|runtime| runtimes::installation(runtime)).collect();
        readable.sort();
        readable.dedup();
        self.start(command, readable, if building { Role::Compiler } else { Role::Program })
    }

    fn resolve(&self, word: &str) -> OsString {
        word.strip_prefix("./").map_or(word.into(), |file| self.build.files().join(file).into())
    }

    fn start(
        &self,
        mut command: Command,
        mut readable: Vec<PathBuf>,
        role: Role,
    ) -> Result<Process, Trouble> {
        let launcher = self.launcher;
        launcher.stop.check()?;
        readable.extend_from_slice(&launcher.readable);
        let scratch = self.scratch.path();
        let grants =
            Grants { role, scratch: scratch.into(), build: self.build.files(), more: readable };
        let writable = grants.writable();
        command.current_dir(if role == Role::Compiler { &grants.build } else { scratch });
        command.envs([("HOME", scratch), ("TMPDIR", scratch)]).env("LANG", "C.UTF-8");
        let confined = launcher.sandbox != Sandbox::Off;
        command.envs(confined.then_some((sandbox::CONFINED, "1")));
        let (confinement, supervisor) = (confined && !sandbox::is_confined())
            .then(|| Confinement::new(grants, launcher.caps))
            .transpose()
            .map_err(|error| HostError::machine("confine an agent", error))?
            .unzip();
        let child = Child::spawn(&mut command, launcher.caps, confinement).map_err(|error| {
            let lasting = matches!(
                error.kind(),
                ErrorKind::NotFound
                    | ErrorKind::PermissionDenied
                    | ErrorKind::InvalidInput
                    | ErrorKind::ArgumentListTooLong
            );
            let cause = format!("{} cannot be started: {error}", command.get_program().display());
            match lasting || matches!(error.raw_os_error(), Some(libc::ENOEXEC | libc::ELIBBAD)) {
                true => HostError::Build(self.build.id, self.build.without_paths(cause)),
                false => HostError::machine("start an agent", error),
            }
        })?;
        Ok(Process::new(child, supervisor, writable, self.scratch.clone(), launcher))
    }
}
