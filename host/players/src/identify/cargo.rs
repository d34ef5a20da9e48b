//! Building a dropped Cargo project. Cargo itself would obey the project's settings and scripts, so
//! the manifest is read here, and the compiler alone runs, confined.

use std::{
    collections::BTreeMap,
    env::consts::{DLL_SUFFIX, EXE_SUFFIX},
    fs,
    path::Path,
};

use hotbout_files::{MAX_TEXT, TextFile};
use hotbout_libraries::rust::{Network, Toolchain};
use hotbout_referee::HostError;
use hotbout_rules::text::{join, quote};
use hotbout_sandbox::Launcher;
use serde::Deserialize;

use super::{
    compile,
    kind::{File, Kind},
};
use crate::{Build, Refusal};

const MANIFEST: &str = "Cargo.toml";
const API: &str = "hotbout-api";
const ADVICE: &str = "build it on Linux, and drop what cargo makes";

#[derive(Deserialize)]
struct Manifest {
    package: Option<Package>,
    #[serde(default)]
    lib: Target,
    #[serde(default)]
    bin: Vec<Target>,
    #[serde(default)]
    dependencies: toml::Table,
    #[serde(default)]
    features: BTreeMap<String, Vec<String>>,
}

#[derive(Deserialize)]
struct Package {
    edition: Option<String>,
}

#[derive(Default, Deserialize)]
struct Target {
    path: Option<String>,
}

/// Whether some files are a Cargo project to build: a plugin's that comes without its library, or any
/// other that has nothing else to run.
pub fn is_project(folder: &Path, files: &[File]) -> bool {
    let Ok(manifest) = TextFile::read(&folder.join(MANIFEST), MAX_TEXT) else { return false };
    if manifest.text.contains(API) {
        files.iter().all(|file| file.kind != Kind::Library)
    } else {
        files.iter().all(|file| file.kind == Kind::Data)
    }
}

/// Compiles a project, and gives the library or the program.
pub fn build(build: &mut Build, launcher: &Launcher) -> Result<File, Refusal> {
    let files = build.files();
    let manifest = Manifest::read(&files)?;
    let toolchain = Toolchain::find().map_err(unfit)?;
    let mut launcher = launcher.clone();
    launcher.readable.push(toolchain.root.clone());
    let main = manifest.bin.first().and_then(|bin| bin.path.as_deref()).unwrap_or("src/main.rs");
    let library = manifest.lib.path.as_deref().unwrap_or("src/lib.rs");
    let uses_api = manifest.dependencies.contains_key(API);
    let (source, kind, product) = if uses_api && files.join(library).exists() {
        (library, "cdylib", format!("hotbout-plugin{DLL_SUFFIX}"))
    } else {
        (main, "bin", format!("hotbout-program{EXE_SUFFIX}"))
    };
    let mut command = vec![toolchain.rustc().display().to_string()];
    command.extend(manifest.flags());
    command.push(format!("--crate-type={kind}"));
    if uses_api {
        let api = toolchain.compile_api(Network::Offline).map_err(unfit)?;
        command.push(format!("--extern=hotbout_api={}", api.join("libhotbout_api.rlib").display()));
        command.push(format!("-Ldependency={}", api.join("deps").display()));
        launcher.readable.push(api);
    }
    command.extend(["-o".into(), product.clone(), format!("./{source}")]);
    compile::run(build, &command, &launcher)?;
    build.recipe.entry = Some(source.into());
    File::read(&files, &product, None)
}

/// What this machine lacks is for the project's author to hear of.
fn unfit(error: HostError) -> Refusal {
    Refusal::Unfit(error.to_string())
}

impl Manifest {
    /// Fails for a project that needs more than the compiler and the API.
    fn read(folder: &Path) -> Result<Manifest, Refusal> {
        let refuse = |cause: String| Refusal::Unfit(format!("{MANIFEST}: {cause}"));
        let text = fs::read(folder.join(MANIFEST)).map_err(crate::build::unreadable)?;
        let manifest: Manifest = toml::from_str(&hotbout_files::decode(&text))
            .map_err(|error| refuse(error.to_string().trim_end().into()))?;
        let others = manifest.dependencies.keys().filter(|name| *name != API);
        let others = join(others.map(|name| quote(name)), ", ");
        if !others.is_empty() {
            return Err(refuse(format!(
                "it depends on {others}, and a project that is built here can have only {API}: \
                 do without, or {ADVICE}"
            )));
        }
        if manifest.package.is_none() {
            return Err(refuse(format!("it has no [package]: drop one member, or {ADVICE}")));
        }
        if folder.join("build.rs").exists() {
            return Err(refuse(format!("its build.rs is not run here: do without, or {ADVICE}")));
        }
        Ok(manifest)
    }

    /// The compiler's flags for a release build.
    fn flags(&self) -> Vec<String> {
        let edition = self.package.as_ref().and_then(|package| package.edition.as_deref());
        let release = ["--crate-name=agent", "-Copt-level=3", "-Cstrip=debuginfo", "-Awarnings"];
        let mut flags = release.map(String::from).to_vec();
        flags.push(format!("--edition={}", edition.unwrap_or("2015")));
        let mut enabled = vec!["default"];
        let mut followed = 0;
        while let Some(&feature) = enabled.get(followed) {
            followed += 1;
            flags.push(format!("--cfg=feature={feature:?}"));
            for implied in self.features.get(feature).into_iter().flatten() {
                if !enabled.contains(&implied.as_str()) {
                    enabled.push(implied);
                }
            }
        }
        flags
    }
}
