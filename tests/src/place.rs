//! A throwaway folder in which the real binary is run.

use std::{
    fs,
    io::Write,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use serde_json::Value;
use tempfile::TempDir;

use crate::{Daemon, Site, assert_mentions, hotbout, items};

/// A folder that is both the arena and the current folder of each command.
pub struct Place(TempDir);

/// A command that has ended.
#[derive(Debug)]
pub struct Ran {
    /// Its exit status; -1 if a signal ended it.
    pub status: i32,
    /// What it printed on stdout.
    pub out: String,
    /// What it printed on stderr.
    pub err: String,
}

impl Ran {
    /// Runs a command to its end, with `input` on a stdin that is then closed.
    pub fn of(command: &mut Command, input: &[u8]) -> Ran {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        let mut stdin = child.stdin.take().expect("stdin is a pipe");
        let output = std::thread::scope(|scope| {
            scope.spawn(move || stdin.write_all(input));
            child.wait_with_output().expect("the command ends")
        });
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into());
        Ran { status: output.status.code().unwrap_or(-1), out, err }
    }

    /// The stdout of a command that must have succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, 0, "{}{}", self.out, self.err);
        self.out
    }

    /// Checks the status of a failure, and that stderr mentions each part.
    #[track_caller]
    pub fn fails(self, status: i32, parts: &[&str]) -> Ran {
        assert_eq!(self.status, status, "{}{}", self.out, self.err);
        assert_mentions(&self.err, parts);
        self
    }

    /// Stdout as JSON, whatever the status.
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {self:#?}"))
    }
}

impl Default for Place {
    fn default() -> Place {
        Place(
            tempfile::Builder::new().prefix("hotbout-test-").tempdir().expect("a temporary folder"),
        )
    }
}

impl Place {
    /// An arena with these settings and an empty drop folder.
    pub fn arena(settings: &str) -> Place {
        let place = Place::default();
        place.write("hotbout.toml", settings);
        fs::create_dir(place.path("watch")).expect("the drop folder is made");
        place
    }

    /// A folder that keeps each game's trial, as an arena does, so that only one command pays for it.
    pub fn keeping_trials() -> Place {
        let place = Place::default();
        place.write(".hotbout/lock", "");
        place
    }

    /// A path within the folder.
    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a file in place, as `cp` does, and makes its folders.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().expect("it is inside")).expect("the folders are made");
        fs::write(&path, content).expect("the file is written");
        path
    }

    /// Writes a file that can be run.
    pub fn write_program(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.write(name, content);
        fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).expect("the mode is set");
        path
    }

    /// A file's text; empty if it is missing.
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// Any program, to be run in the folder.
    pub fn program(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        if cfg!(feature = "portable") {
            let settings = self.read("hotbout.toml");
            if !settings.contains("sandbox") {
                self.write("hotbout.toml", format!("sandbox = 'off'\n{settings}"));
            }
        }
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env_remove("RUST_LOG").env_remove("RUST_BACKTRACE");
        command
    }

    /// `hotbout` with arguments that are parted by spaces, except within single quotes.
    pub fn command(&self, line: &str) -> Command {
        let mut command = self.program(hotbout());
        for (index, part) in line.split('\'').enumerate() {
            match index % 2 {
                0 => command.args(part.split_whitespace()),
                _ => command.arg(part),
            };
        }
        command
    }

    /// Runs `hotbout` with an empty stdin.
    pub fn run(&self, line: &str) -> Ran {
        Ran::of(&mut self.command(line), b"")
    }

    /// Runs a shell command, which must succeed. `$HOTBOUT` is the binary.
    #[track_caller]
    pub fn shell(&self, script: &str) -> String {
        Ran::of(self.program("bash").args(["-ec", script]).env("HOTBOUT", hotbout()), b"").ok()
    }

    /// The JSON of a command that must succeed.
    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        self.json_lines(line).pop().expect("the command prints JSON")
    }

    /// Each line of JSON of a command that must succeed.
    #[track_caller]
    pub fn json_lines(&self, line: &str) -> Vec<Value> {
        let out = self.run(&format!("--json {line}")).ok();
        out.lines().map(|line| serde_json::from_str(line).expect("each line is JSON")).collect()
    }

    /// One agent's entry in `status`, or null.
    pub fn agent(&self, name: &str) -> Value {
        let status = self.json("status");
        items(&status["agents"])
            .iter()
            .find(|agent| agent["name"] == name)
            .cloned()
            .unwrap_or_default()
    }

    /// One agent's row in the first table of the standings, or null.
    pub fn row(&self, name: &str) -> Value {
        let standings = self.json("standings");
        items(&standings["tables"][0]["rows"])
            .iter()
            .find(|row| row["agent"] == name)
            .cloned()
            .unwrap_or_default()
    }

    /// The ids of the processes that are at work in the arena's scratch folders.
    pub fn agent_processes(&self) -> Vec<u32> {
        let processes = fs::read_dir("/proc").expect("/proc is there").flatten();
        let ours = |entry: &fs::DirEntry| {
            fs::read_link(entry.path().join("cwd"))
                .is_ok_and(|folder| folder.starts_with(self.path(".hotbout")))
        };
        processes
            .filter(ours)
            .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
            .collect()
    }

    /// Starts the daemon with its web pages on a free port, and more flags.
    pub fn serve_web(&self, flags: &str) -> (Daemon, Site) {
        let daemon =
            Daemon::start(self.command(&format!("--json serve --listen 127.0.0.1:0 {flags}")));
        let site = Site::of(&daemon);
        (daemon, site)
    }

    /// Starts the daemon.
    pub fn serve(&self) -> Daemon {
        Daemon::start(self.command("--json serve --no-web"))
    }
}
