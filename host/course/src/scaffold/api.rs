//! The copy of the plugin API that a Rust project gets. It is made from this workspace's own files.

use toml::{Table, Value};

const CARRIED: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/carried.rs"));
/// Where the copy goes in a project. It is a workspace of its own, so its manifests need no change.
const FOLDER: &str = "hotbout";

/// Each file's path in the project, and its text.
pub fn files() -> impl Iterator<Item = (String, String)> {
    CARRIED.iter().map(|&(name, text)| match name {
        "Cargo.toml.in" => (format!("{FOLDER}/Cargo.toml"), workspace(text)),
        // The versions that hotbout was tested with. Cargo drops the rest at the first build.
        "Cargo.lock.in" => ("Cargo.lock".into(), text.into()),
        _ => (format!("{FOLDER}/{}", name.trim_end_matches(".in")), text.into()),
    })
}

/// The root manifest, cut down to the crates that are carried.
fn workspace(root: &str) -> String {
    let mut root: Table = root.parse().expect("cargo has read this manifest");
    let Some(Value::Table(mut workspace)) = root.remove("workspace") else {
        unreachable!("the root manifest is a workspace's")
    };
    let manifests = || CARRIED.iter().filter(|(name, _)| name.ends_with("/Cargo.toml.in"));
    let members = manifests().map(|(name, _)| name.trim_end_matches("/Cargo.toml.in").into());
    workspace.insert("members".into(), Value::Array(members.collect()));
    workspace.remove("default-members");
    if let Some(Value::Table(dependencies)) = workspace.get_mut("dependencies") {
        dependencies
            .retain(|name, _| manifests().any(|(_, text)| text.contains(&format!("\n{name}."))));
    }
    Table::from_iter([("workspace".into(), workspace.into())]).to_string()
}
