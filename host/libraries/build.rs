//! `carried/` links to the plugin API's sources and manifests, which are compiled in. Links, and
//! names other than `Cargo.toml`, are what `cargo package` keeps.

fn main() {
    println!("cargo::rerun-if-changed=carried");
}
