//! Confinement by Landlock and seccomp. It is made ready before the fork, and entered before the
//! exec, so it holds before any of the agent's code runs.

use std::{
    fs, io,
    os::fd::{AsRawFd, OwnedFd},
    path::{Path, PathBuf},
    sync::LazyLock,
};

use landlock::{
    ABI, Access, AccessFs, AccessNet, BitFlags, PathBeneath, Ruleset, RulesetAttr,
    RulesetCreatedAttr, Scope,
};
use rustix::{
    fs::{Mode, OFlags, open},
    io::Errno,
    thread::{
        CapabilitySet, CapabilitySets, capabilities, no_new_privs, set_capabilities,
        set_no_new_privs,
    },
};
use seccompiler::BpfProgram;

use super::syscalls;

/// Set for every confined agent, so that one which is itself `hotbout` knows.
pub const CONFINED: &str = "HOTBOUT_CONFINED";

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

/// The version of Landlock that the kernel offers; 0 if none.
static LANDLOCK: LazyLock<i64> = LazyLock::new(|| {
    // SAFETY: with this flag, landlock_create_ruleset(2) reads no memory and gives the version.
    unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0usize, 0usize, 1) }.max(0)
});

/// The filters for plugins, and for programs; none if the kernel takes no filter.
static FILTERS: LazyLock<Option<[Vec<BpfProgram>; 2]>> = LazyLock::new(|| {
    // SAFETY: a null filter is refused with EFAULT by a kernel that has filters, and never read.
    unsafe { libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, 0, 0usize) };
    let offered = io::Error::last_os_error().raw_os_error() == Some(libc::EFAULT);
    let filters = |forks| syscalls::filters(forks, *LANDLOCK >= 6).filter(|_| offered);
    Some([filters(false)?, filters(true)?])
});

/// One thing that the sandbox promises.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Guard {
    /// The promise.
    pub promise: &'static str,
    /// What it needs of the kernel.
    pub needs: &'static str,
    /// Whether this machine has that.
    pub enforced: bool,
}

/// What the sandbox promises, and whether this machine can keep each promise.
pub fn guards() -> Vec<Guard> {
    let (landlock, seccomp) = (*LANDLOCK > 0, FILTERS.is_some());
    let guard = |promise, needs, enforced| Guard { promise, needs, enforced };
    vec![
        guard("agents read and write only their own files", "Landlock, in Linux 5.13", landlock),
        guard("agents cannot read other processes", "Landlock, in Linux 5.13", landlock),
        guard("agents have no network", "seccomp filters", seccomp),
        guard("agents cannot signal or trace other processes", "seccomp filters", seccomp),
        guard("agents cannot leave their core or process group", "seccomp filters", seccomp),
        guard(
            "memory, threads and processes are capped",
            "/proc",
            Path::new("/proc/self/stat").exists(),
        ),
    ]
}

/// Whether this process is itself a confined agent.
pub fn is_confined() -> bool {
    std::env::var_os(CONFINED).is_some() && no_new_privs() == Ok(true)
}

/// A sandbox that is ready to be entered.
pub struct Confinement {
    ruleset: Option<OwnedFd>,
    filters: Vec<BpfProgram>,
}

impl Confinement {
    /// A `program`, unlike a plugin, may start processes, and read what interpreters need.
    pub fn new(readable: &[PathBuf], writable: &[&Path], program: bool) -> io::Result<Confinement> {
        let mut readable: Vec<PathBuf> =
            readable.iter().cloned().chain(SYSTEM.iter().map(Into::into)).collect();
        if program {
            readable.extend(TOOLS.iter().map(Into::into).chain(RUNTIME_SETTINGS.iter().cloned()));
        }
        let ruleset = if *LANDLOCK > 0 { ruleset(&readable, writable)? } else { None };
        let filters = FILTERS.as_ref().map(|filters| filters[usize::from(program)].clone());
        Ok(Confinement { ruleset, filters: filters.unwrap_or_default() })
    }

    /// Confines the calling process for good. It allocates nothing, so it may follow a fork.
    pub fn enter(&mut self) -> io::Result<()> {
        set_no_new_privs(true)?;
        // Root keeps only its way through other people's folders, which Landlock then bounds.
        let kept = if self.ruleset.is_some() {
            CapabilitySet::DAC_READ_SEARCH
        } else {
            CapabilitySet::empty()
        };
        let kept = kept & capabilities(None)?.permitted;
        set_capabilities(
            None,
            CapabilitySets {
                effective: kept,
                permitted: kept,
                inheritable: CapabilitySet::empty(),
            },
        )?;
        if let Some(ruleset) = &self.ruleset {
            allow_own_proc(ruleset);
            // SAFETY: landlock_restrict_self(2) takes a descriptor and flags.
            if unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0) }
                != 0
            {
                return Err(io::Error::last_os_error());
            }
        }
        let pid = std::process::id();
        for filter in &mut self.filters {
            filter
                .iter_mut()
                .filter(|step| step.k == syscalls::OWN_PID)
                .for_each(|step| step.k = pid);
            seccompiler::apply_filter(filter).map_err(|_| io::Error::last_os_error())?;
        }
        Ok(())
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

fn ruleset(readable: &[PathBuf], writable: &[&Path]) -> io::Result<Option<OwnedFd>> {
    const LATEST: ABI = ABI::V9;
    let handled = Ruleset::default().handle_access(AccessFs::from_all(LATEST));
    let handled = handled.and_then(|rules| rules.handle_access(AccessNet::from_all(LATEST)));
    let mut rules = handled
        .and_then(|rules| rules.scope(Scope::from_all(LATEST))?.create())
        .map_err(io::Error::other)?;
    let writing = AccessFs::from_all(LATEST)
        & !(AccessFs::MakeChar | AccessFs::MakeBlock | AccessFs::IoctlDev);
    let reads = readable.iter().map(|path| (path.as_path(), AccessFs::from_read(LATEST)));
    let writes =
        writable.iter().copied().chain([Path::new("/dev/null")]).map(|path| (path, writing));
    for (path, access) in reads.chain(writes) {
        let handle = match open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty()) {
            Err(Errno::NOENT | Errno::NOTDIR | Errno::ACCESS) => continue,
            handle => handle?,
        };
        // The crate drops the rights that the kernel lacks, or that only a folder can have.
        rules = rules.add_rule(PathBeneath::new(handle, access)).map_err(io::Error::other)?;
    }
    Ok(rules.into())
}

/// Runtimes read `/proc/self`, which can be named only from inside the new process.
fn allow_own_proc(ruleset: &OwnedFd) {
    #[repr(C, packed)]
    struct Beneath {
        access: u64,
        folder: i32,
    }
    if let Ok(folder) = open(c"/proc/self", OFlags::PATH | OFlags::CLOEXEC, Mode::empty()) {
        let reading: BitFlags<AccessFs> = AccessFs::ReadFile | AccessFs::ReadDir;
        let rule = Beneath { access: reading.bits(), folder: folder.as_raw_fd() };
        // SAFETY: `rule` is the landlock_path_beneath_attr that rule type 1 takes.
        unsafe {
            libc::syscall(libc::SYS_landlock_add_rule, ruleset.as_raw_fd(), 1, &raw const rule, 0)
        };
    }
}
