//! The copy of the plugin API that a Rust project gets. It is made from this workspace's own files.

use include_dir::{Dir, include_dir};
use toml::{Table, Value};

use super::lockfile;
use crate::texts_below;

static CARRIED: Dir = include_dir!("$CARGO_MANIFEST_DIR/carried");
/// Where the copy goes in a project. It is a workspace of its own, so its manifests need no change.
const FOLDER: &str = "hotbout";

/// The path in a project, and the text, of each file of the copy.
pub fn api_files() -> impl Iterator<Item = (String, String)> {
    texts_below(&CARRIED).into_iter().map(|(name, text)| match name {
        "Cargo.toml.in" => (format!("{FOLDER}/Cargo.toml"), workspace(text)),
        "Cargo.lock.in" => ("Cargo.lock".into(), lockfile::of_package("hotbout-api", text)),
        _ => (format!("{FOLDER}/{}", name.trim_end_matches(".in")), text.into()),
    })
}

/// The root manifest, cut down to the crates that are carried.
fn workspace(root: &str) -> String {
    let mut root: Table = root.parse().expect("cargo has read this manifest");
    let Some(Value::Table(mut workspace)) = root.remove("workspace") else {
        unreachable!("the root manifest is a workspace's")
    };
    let carried = texts_below(&CARRIED);
    let manifests = || carried.iter().filter(|(name, _)| name.ends_with("/Cargo.toml.in"));
    let members = manifests().map(|(name, _)| name.trim_end_matches("/Cargo.toml.in").into());
    workspace.insert("members".into(), Value::Array(members.collect()));
    workspace.remove("default-members");
    if let Some(Value::Table(dependencies)) = workspace.get_mut("dependencies") {
        let keys = || manifests().flat_map(|(_, text)| text.lines());
        dependencies
            .retain(|name, _| keys().any(|line| line.split(['.', ' ']).next() == Some(name)));
    }
    Table::from_iter([("workspace".into(), workspace.into())]).to_string()
}
