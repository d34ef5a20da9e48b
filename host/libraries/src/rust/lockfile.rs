//! A Rust project's lockfile: the versions that hotbout was tested with, of what the project uses.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

/// Only the plugin API's own tests use it, and a project does not build those.
const FOR_TESTS: &str = "proptest";

#[derive(Deserialize, Serialize)]
struct Lockfile {
    version: u32,
    package: Vec<Package>,
}

#[derive(Deserialize, Serialize)]
struct Package {
    name: String,
    version: String,
    source: Option<String>,
    checksum: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    dependencies: Vec<String>,
}

impl Package {
    /// A lockfile gives the version after the name only where it holds several.
    fn is_called(&self, dependency: &str) -> bool {
        dependency == self.name || dependency == format!("{} {}", self.name, self.version)
    }
}

/// The workspace's lockfile, cut down to `root` and all that it depends on.
pub fn of_package(root: &str, workspace_lockfile: &str) -> String {
    let mut lockfile: Lockfile = toml::from_str(workspace_lockfile).expect("cargo wrote it");
    for package in &mut lockfile.package {
        package.dependencies.retain(|name| name != FOR_TESTS);
    }
    let mut used = BTreeSet::new();
    let mut waiting = vec![root.to_owned()];
    while let Some(name) = waiting.pop() {
        let package = lockfile.package.iter().find(|package| package.is_called(&name));
        let package = package.expect("a lockfile lists all that it names");
        if used.insert(name) {
            waiting.extend(package.dependencies.iter().cloned());
        }
    }
    lockfile.package.retain(|package| used.iter().any(|name| package.is_called(name)));
    toml::to_string(&lockfile).expect("it was read from TOML")
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_project_locks_what_the_plugin_api_needs_and_none_of_the_host() {
        let mut files = crate::rust::api_files();
        let (_, lockfile) = files.find(|(name, _)| name == "Cargo.lock").unwrap();
        let locks = |name| lockfile.contains(&format!("name = \"{name}\"\n"));
        assert!(["hotbout-api", "hotbout-rules", "abi_stable", "rustix"].into_iter().all(locks));
        assert!(!["hotbout", "tokio", "rusqlite", "clap", "proptest"].into_iter().any(locks));
    }
}
