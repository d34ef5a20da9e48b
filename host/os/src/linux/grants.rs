//! What a confined process may read and write.

use std::{fs, path::PathBuf, sync::LazyLock};

pub use crate::types::{Grants, Role};

/// What programs need in order to run, and that holds nobody's own files.
#[rustfmt::skip]
const SYSTEM: &[&str] = &[
    "/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/libexec", "/usr/local/lib",
    "/nix/store", "/etc/ld.so.cache", "/dev/zero", "/dev/random", "/dev/urandom",
];
/// The same for interpreters and compilers.
#[rustfmt::skip]
const TOOLS: &[&str] = &[
    "/usr/share", "/usr/include", "/usr/local/bin", "/usr/local/include", "/usr/local/share/perl",
    "/etc/localtime", "/etc/ssl/openssl.cnf", "/etc/crypto-policies", "/proc/cpuinfo", "/proc/meminfo",
    "/proc/stat", "/sys/devices/system/cpu", "/sys/kernel/mm/transparent_hugepage",
];

impl Grants {
    pub(super) fn readable(&self) -> impl Iterator<Item = PathBuf> {
        let system: Vec<PathBuf> = match self.role {
            Role::Plugin => SYSTEM.iter().map(Into::into).collect(),
            Role::Program | Role::Compiler => system_paths().collect(),
        };
        system.into_iter().chain(self.more.iter().chain(&self.files).cloned())
    }
}

/// The parts of the system that every program may read.
pub fn system_paths() -> impl Iterator<Item = PathBuf> {
    SYSTEM.iter().chain(TOOLS).map(PathBuf::from).chain(RUNTIME_SETTINGS.iter().cloned())
}

/// Debian keeps parts of its runtimes in `/etc`.
static RUNTIME_SETTINGS: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
    let wanted = |entry: &fs::DirEntry| {
        ["java", "python", "perl"]
            .iter()
            .any(|start| entry.file_name().to_string_lossy().starts_with(start))
    };
    fs::read_dir("/etc")
        .into_iter()
        .flatten()
        .flatten()
        .filter(wanted)
        .map(|entry| entry.path())
        .collect()
});
