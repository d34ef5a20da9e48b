//! Confinement by Landlock and seccomp. It is made ready before the fork, and entered before the
//! exec, so it holds before any of the agent's code runs.

use std::{
    io,
    os::fd::{AsFd, AsRawFd, FromRawFd, OwnedFd},
    path::Path,
    sync::{Arc, LazyLock},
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

use super::{
    grants::{Grants, Role},
    kernel::{LANDLOCK, LANDLOCK_MOVES, SECCOMP},
    supervisor::{Listener, Supervisor},
    syscalls::{
        Filters, {self},
    },
};
use crate::Caps;
pub use crate::types::Guard;

/// Set for every confined agent, so that one which is itself `hotbout` knows.
pub const CONFINED: &str = "HOTBOUT_CONFINED";

static PLUGIN_FILTERS: LazyLock<Option<Filters>> = LazyLock::new(|| Filters::new(Role::Plugin));
static PROGRAM_FILTERS: LazyLock<Option<Filters>> = LazyLock::new(|| Filters::new(Role::Program));

/// What the sandbox promises, and whether this machine can keep each promise.
pub fn guards() -> Vec<Guard> {
    let landlock = *LANDLOCK > 0;
    let seccomp = *SECCOMP && PLUGIN_FILTERS.is_some();
    let guard = |promise, needs, enforced| Guard { promise, needs, enforced };
    vec![
        guard(
            "agents read and write only their own files",
            "Landlock, in Linux 5.13, and seccomp filters",
            landlock && seccomp,
        ),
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
    ruleset: OwnedFd,
    filters: Filters,
    /// Where the supervisor waits for the listener.
    channel: Arc<OwnedFd>,
}

impl Confinement {
    /// Fails on a machine that cannot enforce it.
    pub fn new(grants: Grants, caps: Caps) -> io::Result<(Confinement, Supervisor)> {
        let filters = if grants.role == Role::Plugin { &PLUGIN_FILTERS } else { &PROGRAM_FILTERS };
        let filters = (**filters).clone().filter(|_| *SECCOMP).ok_or(io::ErrorKind::Unsupported)?;
        let ruleset = ruleset(&grants)?.ok_or(io::ErrorKind::Unsupported)?;
        let supervisor = Supervisor::start(grants, caps)?;
        Ok((Confinement { ruleset, filters, channel: supervisor.channel() }, supervisor))
    }

    /// Confines the calling process for good. It allocates nothing, so it may follow a fork.
    pub(super) fn enter(&mut self) -> io::Result<()> {
        set_no_new_privs(true)?;
        // Root keeps only its way through other people's folders, which Landlock then bounds.
        let kept = CapabilitySet::DAC_READ_SEARCH & capabilities(None)?.permitted;
        let inheritable = CapabilitySet::empty();
        set_capabilities(None, CapabilitySets { effective: kept, permitted: kept, inheritable })?;
        allow_own_proc(&self.ruleset);
        let ruleset = self.ruleset.as_raw_fd();
        // SAFETY: landlock_restrict_self(2) takes a descriptor and flags.
        if unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset, 0) } != 0 {
            return Err(io::Error::last_os_error());
        }
        let Filters { supervised, unsupervised } = &mut self.filters;
        for filter in unsupervised.iter_mut().chain([&mut *supervised]) {
            syscalls::replace_constant(filter, syscalls::OWN_PID, std::process::id());
        }
        match install_with_listener(supervised) {
            Ok(listener) => Ok(Listener::send(listener.as_fd(), self.channel.as_fd())?),
            Err(error)
                if error.kind() == io::ErrorKind::ResourceBusy && !unsupervised.is_empty() =>
            {
                let installed =
                    unsupervised.iter().try_for_each(|it| seccompiler::apply_filter(it));
                installed.map_err(|_| io::Error::last_os_error())
            }
            Err(error) => Err(error),
        }
    }
}

fn install_with_listener(filter: &BpfProgram) -> io::Result<OwnedFd> {
    let mut flags = libc::SECCOMP_FILTER_FLAG_NEW_LISTENER;
    // Both came with Linux 5.19. With this flag, no handler interrupts a call that we have taken up.
    if *LANDLOCK >= LANDLOCK_MOVES {
        flags |= libc::SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV;
    }
    let program = libc::sock_fprog { len: filter.len() as u16, filter: filter.as_ptr() as *mut _ };
    let mode = libc::SECCOMP_SET_MODE_FILTER;
    // SAFETY: `program` points at `len` instructions, which the kernel only reads.
    match unsafe { libc::syscall(libc::SYS_seccomp, mode, flags, &raw const program) } {
        ..0 => Err(io::Error::last_os_error()),
        // SAFETY: the descriptor is new, and nobody else has it.
        listener => Ok(unsafe { OwnedFd::from_raw_fd(listener as i32) }),
    }
}

fn ruleset(grants: &Grants) -> io::Result<Option<OwnedFd>> {
    const LATEST: ABI = ABI::V9;
    let handled = Ruleset::default().handle_access(AccessFs::from_all(LATEST));
    let handled = handled.and_then(|rules| rules.handle_access(AccessNet::from_all(LATEST)));
    let mut rules = handled
        .and_then(|rules| rules.scope(Scope::from_all(LATEST))?.create())
        .map_err(io::Error::other)?;
    let writing = AccessFs::from_all(LATEST)
        & !(AccessFs::MakeChar | AccessFs::MakeBlock | AccessFs::IoctlDev);
    let reads = grants.readable().map(|path| (path, AccessFs::from_read(LATEST)));
    let writes =
        grants.writable().into_iter().chain(["/dev/null".into()]).map(|path| (path, writing));
    for (path, access) in reads.chain(writes) {
        let handle = match open(&path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty()) {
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
