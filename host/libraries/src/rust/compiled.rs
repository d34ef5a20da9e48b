//! The carried plugin API, compiled once for each user of this machine.
//!
//! Only hotbout's own code, and the crates that it locks, are compiled here, so this is not confined.

use std::{
    env::consts::EXE_SUFFIX,
    fs, io,
    path::PathBuf,
    process::{Command, Stdio},
};

use etcetera::{BaseStrategy, choose_base_strategy};
use hotbout_referee::HostError;

use super::api_files;

/// A project that is there only to depend on the API.
const MANIFEST: &str = r#"[package]
name = "dependent"
edition = "2024"

[lib]
path = "empty.rs"

[dependencies]
hotbout-api = { path = "hotbout/plugin-api" }

[workspace]
exclude = ["hotbout"]
"#;

/// Whether cargo may fetch the crates that the API depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Network {
    /// It may not.
    Offline,
    /// It may.
    Online,
}

/// The owner's Rust compiler.
#[derive(Clone, Debug)]
pub struct Toolchain {
    /// The folder that holds it and its standard library.
    pub root: PathBuf,
}

impl Toolchain {
    /// The toolchain of the `rustc` on the owner's `PATH`.
    pub fn find() -> Result<Toolchain, HostError> {
        let mut rustc = Command::new("rustc");
        // No project's `rust-toolchain.toml` is to have a say.
        rustc.args(["--print", "sysroot"]).current_dir("/");
        let answer = rustc.stdin(Stdio::null()).output().ok().filter(|it| it.status.success());
        let Some(answer) = answer else {
            let cause = "it needs `rustc`, which is not installed here; see https://rustup.rs";
            return Err(HostError::Unrunnable(cause.into()));
        };
        Ok(Toolchain { root: String::from_utf8_lossy(&answer.stdout).trim_end().into() })
    }

    /// The compiler itself, and no proxy for it.
    pub fn rustc(&self) -> PathBuf {
        self.root.join(format!("bin/rustc{EXE_SUFFIX}"))
    }

    /// Compiles the API, unless that has been done. Gives the folder that has its
    /// `libhotbout_api.rlib`, and in `deps/` all that this needs.
    pub fn compile_api(&self, network: Network) -> Result<PathBuf, HostError> {
        let project = unpack().map_err(|error| {
            HostError::Unrunnable(format!("the plugin API cannot be put in the cache: {error}"))
        })?;
        let target = project.join("target");
        let compiled = target.join("release");
        if !compiled.join("libhotbout_api.rlib").exists() {
            tracing::info!("compiling the plugin API, which takes about a minute the first time");
        }
        let mut cargo = Command::new("cargo");
        cargo.args(["build", "--release", "--quiet", "--package", "hotbout-api"]);
        cargo.args((network == Network::Offline).then_some("--offline"));
        cargo.env("RUSTC", self.rustc()).env("CARGO_TARGET_DIR", &target).current_dir(project);
        let complaint = match cargo.stdin(Stdio::null()).output() {
            Ok(ended) if ended.status.success() => return Ok(compiled),
            Ok(ended) => String::from_utf8_lossy(&ended.stderr).into_owned(),
            Err(error) => format!("cargo cannot be started: {error}"),
        };
        let advice = match network {
            Network::Offline => "; the arena's owner can run `hotbout packages --rust`, once",
            Network::Online => "",
        };
        let complaint = complaint.lines().take(4).collect::<Vec<_>>().join("\n");
        Err(HostError::Unrunnable(format!("the plugin API is not compiled{advice}\n{complaint}")))
    }
}

/// Writes the project into the user's cache, in a folder that is named by its content.
fn unpack() -> io::Result<PathBuf> {
    let mut files: Vec<(String, String)> = api_files().collect();
    files.push(("Cargo.toml".into(), MANIFEST.into()));
    files.push(("empty.rs".into(), String::new()));
    let hash = blake3::hash(format!("{files:?}").as_bytes()).to_hex();
    let cache = choose_base_strategy().map_err(io::Error::other)?.cache_dir().join("hotbout");
    let project = cache.join(format!("api-{}", &hash[..16]));
    if project.exists() {
        return Ok(project);
    }
    fs::create_dir_all(&cache)?;
    let draft = tempfile::tempdir_in(&cache)?;
    crate::write_texts(draft.path(), &files)?;
    match fs::rename(draft.path(), &project) {
        // Another process has been quicker.
        Err(_) if project.exists() => Ok(project),
        renamed => renamed.map(|()| project),
    }
}
