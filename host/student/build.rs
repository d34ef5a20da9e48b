//! Lists the files that `hotbout new` writes, so that they are compiled in.
//!
//! `carried/` links to the plugin API's sources and manifests. Links, and names other than
//! `Cargo.toml`, are what `cargo package` keeps.

use std::{env, fs, io, path::Path};

fn list(top: &Path, folder: &Path, entries: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(top.join(folder))? {
        let name = folder.join(entry?.file_name());
        match top.join(&name) {
            path if path.is_dir() => list(top, &name, entries)?,
            path => entries.push(format!("({name:?}, include_str!({path:?}))")),
        }
    }
    Ok(())
}

fn main() -> io::Result<()> {
    let [package, out] =
        ["CARGO_MANIFEST_DIR", "OUT_DIR"].map(|key| env::var(key).expect("cargo sets it"));
    for folder in ["carried", "templates"] {
        println!("cargo::rerun-if-changed={folder}");
        let mut entries = Vec::new();
        list(&Path::new(&package).join(folder), Path::new(""), &mut entries)?;
        entries.sort();
        fs::write(
            Path::new(&out).join(format!("{folder}.rs")),
            format!("&[{}]", entries.join(",\n")),
        )?;
    }
    Ok(())
}
