//! The workspace's own binaries and plugins, built once.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    sync::LazyLock,
};

/// The root of the checkout.
pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the tests are inside the checkout")
}

/// Cargo cannot make a test depend on another package's binary or cdylib, so this builds them.
static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
    let this = std::env::current_exe().expect("a test knows its path");
    let folder = this.ancestors().nth(2).expect("a test is in target/PROFILE/deps").to_owned();
    // nextest gives each test a process of its own, and one build serves a whole run.
    let run = std::env::var("NEXTEST_RUN_ID").ok();
    let stamp = folder.join("built-for-run");
    if run.is_none() || run != fs::read_to_string(&stamp).ok() {
        build(&folder);
        fs::write(stamp, run.unwrap_or_default()).expect("the stamp is written");
    }
    folder
});

fn build(folder: &Path) {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--quiet", "--workspace", "--lib", "--bins", "--examples"]);
    cargo.args(cfg!(feature = "portable").then_some("--features=hotbout/portable"));
    cargo.args(folder.ends_with("release").then_some("--release")).current_dir(repository());
    // Build scripts that watch these would see a change, and rebuild on every run.
    for (name, _) in std::env::vars()
        .filter(|(name, _)| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_"))
    {
        cargo.env_remove(name);
    }
    assert!(cargo.status().expect("cargo starts").success(), "the workspace does not build");
}

/// A product of the build, such as `libstarter.so` or `examples/embed`.
pub fn built(name: &str) -> PathBuf {
    FOLDER.join(name)
}

/// A `PATH` whose `python3` has the packages of `tests/requirements.txt`.
pub fn path_with_test_python() -> String {
    let folder = repository().join("target/test-python/bin");
    assert!(folder.exists(), "tests/run installs the Python packages that this test needs");
    format!("{}:{}", folder.display(), std::env::var("PATH").unwrap_or_default())
}

/// The `hotbout` binary.
pub fn hotbout() -> PathBuf {
    built("hotbout")
}

/// The bytes with each `old` overwritten by `new`, which is no longer.
pub fn patched(mut bytes: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
    let places: Vec<usize> = memchr::memmem::find_iter(&bytes, old).collect();
    assert!(!places.is_empty(), "{} is not in the file", old.escape_ascii());
    for at in places {
        bytes[at..at + new.len()].copy_from_slice(new);
    }
    bytes
}

/// A compiled plugin with one of the quirks in `tests/quirky`. Each text gives another build.
pub fn quirky(quirk: &str) -> Vec<u8> {
    with_quirk("libquirky.so", quirk)
}

/// The same as a program that speaks `json`.
pub fn quirky_program(quirk: &str) -> Vec<u8> {
    with_quirk("quirky-program", quirk)
}

fn with_quirk(file: &str, quirk: &str) -> Vec<u8> {
    let bytes = fs::read(built(file)).expect("the fixture is built");
    patched(bytes, b"<write the quirk here>", format!("{quirk}\0").as_bytes())
}
