//! The system calls that an agent may make by itself. Any other goes to its supervisor, which
//! refuses those that it has no answer for. Landlock, not this, decides which files a call may touch.

use std::collections::BTreeMap;

use libc::*;
use rustix::thread::SecureComputingMode;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen::Dword, SeccompCmpOp as Op, SeccompCondition,
    SeccompFilter, SeccompRule,
};

use super::{
    grants::Role,
    kernel::{LANDLOCK, LANDLOCK_SCOPES},
};

/// Stands for the agent's own process id, which is not known until it has been forked.
pub const OWN_PID: u32 = 0x7e57_ab1e;

#[rustfmt::skip]
const HARMLESS: &[c_long] = &[
    // Descriptors and files.
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv, SYS_pwritev,
    SYS_lseek, SYS_close, SYS_close_range, SYS_dup, SYS_dup3, SYS_pipe2, SYS_eventfd2, SYS_flock,
    SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat, SYS_faccessat2,
    SYS_readlinkat, SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_fsync, SYS_fdatasync,
    SYS_umask, SYS_preadv2, SYS_pwritev2, SYS_copy_file_range,
    // Waiting.
    SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_futex,
    SYS_nanosleep, SYS_clock_nanosleep, SYS_sched_yield, SYS_wait4, SYS_waitid, SYS_restart_syscall,
    // Memory.
    SYS_brk, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_mincore,
    SYS_membarrier, SYS_mlock, SYS_munlock, SYS_get_mempolicy,
    // Its own signals and timers.
    SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_rt_sigpending,
    SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_signalfd4, SYS_getitimer, SYS_setitimer,
    SYS_timer_create, SYS_timer_settime, SYS_timer_gettime, SYS_timer_delete, SYS_timerfd_create,
    SYS_timerfd_settime, SYS_timerfd_gettime, SYS_timer_getoverrun,
    // Facts about itself and the machine.
    SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_times, SYS_getrusage, SYS_getrandom,
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getsid, SYS_getuid, SYS_geteuid, SYS_getgid,
    SYS_getegid, SYS_getresuid, SYS_getresgid, SYS_getgroups, SYS_getpriority, SYS_getcpu, SYS_uname,
    SYS_sysinfo, SYS_sched_getaffinity, SYS_sched_getparam, SYS_sched_getscheduler,
    SYS_sched_get_priority_min, SYS_sched_get_priority_max, SYS_sched_getattr, SYS_capget,
    // Starting and ending.
    SYS_set_tid_address, SYS_set_robust_list, SYS_rseq, SYS_exit, SYS_exit_group,
    // With no capability to change its ids, it can only set those that it has.
    SYS_setuid, SYS_setgid, SYS_setreuid, SYS_setregid, SYS_setresuid, SYS_setresgid,
    // A stream socket reaches only what it has been connected to.
    SYS_sendto, SYS_recvfrom, SYS_sendmsg, SYS_recvmsg, SYS_shutdown, SYS_getsockopt,
    SYS_setsockopt, SYS_getsockname, SYS_getpeername, SYS_accept, SYS_accept4,
];

/// Safe by Landlock alone. The supervisor sees them first.
#[rustfmt::skip]
const WATCHED: &[c_long] = &[
    SYS_execve, SYS_mkdirat, SYS_mknodat, SYS_unlinkat, RENAMEAT, SYS_renameat2, SYS_symlinkat,
    SYS_linkat, SYS_ftruncate, SYS_mmap, SYS_rt_sigaction,
];

/// Tools stop if these fail, so they succeed and do nothing, unless the supervisor can do better.
#[rustfmt::skip]
const PRETENDED: &[c_long] = &[
    SYS_fchmod, SYS_fchmodat, SYS_fchown, SYS_fchownat, SYS_utimensat,
    SYS_setpgid, SYS_setsid, SYS_setpriority, SYS_sched_setaffinity, SYS_sched_setscheduler,
];

/// Runtimes try these, and take `ENOSYS` for an old kernel, so their refusal explains no failure.
#[rustfmt::skip]
pub const OPTIONAL: &[c_long] = &[
    SYS_clone3, SYS_openat2, SYS_fchmodat2, SYS_epoll_pwait2, SYS_io_uring_setup, SYS_pidfd_open,
    SYS_splice, SYS_pkey_alloc, SYS_mbind, SYS_set_mempolicy, SYS_readahead, SYS_inotify_init1,
];

/// Landlock does not govern extended attributes, so to an agent no file system has them.
#[rustfmt::skip]
pub const ATTRIBUTES: &[c_long] = &[
    SYS_getxattr, SYS_lgetxattr, SYS_fgetxattr, SYS_listxattr, SYS_llistxattr, SYS_flistxattr,
    SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr,
];

/// The calls that only x86-64 has, or that libc names only there.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
mod native {
    use libc::*;

    pub const HARMLESS: &[c_long] = &[
        SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getdents, SYS_dup2, SYS_pipe, SYS_poll,
        SYS_select, SYS_epoll_create, SYS_epoll_wait, SYS_pause, SYS_alarm, SYS_time, SYS_getpgrp,
        SYS_getrlimit, SYS_setrlimit, SYS_arch_prctl, SYS_sendfile, SYS_fadvise64,
    ];
    pub const WATCHED: &[c_long] =
        &[SYS_creat, SYS_mkdir, SYS_rmdir, SYS_unlink, SYS_rename, SYS_symlink, SYS_link];
    pub const PRETENDED: &[c_long] = &[SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes];
    pub const FORKS: &[c_long] = &[SYS_fork, SYS_vfork];
    /// Each call that opens a file, and which of its arguments holds the flags.
    pub const OPENS: &[(c_long, u8)] = &[(SYS_openat, 2), (SYS_open, 1)];
}

#[cfg(not(target_arch = "x86_64"))]
mod native {
    use libc::c_long;
    use syscalls::Sysno;

    pub const HARMLESS: &[c_long] = &[Sysno::sendfile as c_long, Sysno::fadvise64 as c_long];
    pub const WATCHED: &[c_long] = &[];
    pub const PRETENDED: &[c_long] = &[];
    pub const FORKS: &[c_long] = &[];
    pub const OPENS: &[(c_long, u8)] = &[(libc::SYS_openat, 2)];
}

/// renameat(2), which libc does not name for every processor.
pub const RENAMEAT: c_long = if cfg!(target_arch = "x86_64") { 264 } else { 38 };

/// The flags of clone(2) that would take a process out of the sandbox's sight.
const ESCAPES: c_int = CLONE_NEWNS
    | CLONE_NEWCGROUP
    | CLONE_NEWUTS
    | CLONE_NEWIPC
    | CLONE_NEWUSER
    | CLONE_NEWPID
    | CLONE_NEWNET
    | CLONE_PARENT;

/// For each call, the rules of which one must hold. With no rules, it always matches.
type Rules = BTreeMap<c_long, Vec<SeccompRule>>;

/// The filters for one kind of agent.
#[derive(Clone)]
pub struct Filters {
    pub supervised: BpfProgram,
    /// For where we ourselves run under a supervisor, as in some containers, since the kernel
    /// allows only one. They are in the order in which they are installed.
    pub unsupervised: Vec<BpfProgram>,
}

pub fn is_pretended(call: c_long) -> bool {
    PRETENDED.contains(&call) || native::PRETENDED.contains(&call)
}

pub fn starts_process(call: c_long) -> bool {
    call == SYS_clone || native::FORKS.contains(&call)
}

impl Filters {
    /// None on a processor that seccompiler does not know.
    pub fn new(role: Role) -> Option<Filters> {
        let allowed = allowed(role);
        // seccompiler has no action that notifies, so that of tracing stands in for it.
        let mut supervised =
            compile(allowed.clone(), SeccompAction::Trace(0), SeccompAction::Allow)?;
        replace_constant(&mut supervised, SECCOMP_RET_TRACE, SECCOMP_RET_USER_NOTIF);
        // Only a process that is filtered already can have a supervisor.
        let is_filtered =
            rustix::thread::secure_computing_mode() != Ok(SecureComputingMode::Disabled);
        let unsupervised = if is_filtered { unsupervised(allowed)? } else { Vec::new() };
        Some(Filters { supervised, unsupervised })
    }
}

pub fn replace_constant(filter: &mut BpfProgram, old: u32, new: u32) {
    filter.iter_mut().filter(|step| step.k == old).for_each(|step| step.k = new);
}

/// What needs no supervisor. A signal can interrupt the wait for one, so this holds the calls that
/// shells make as their children end.
fn allowed(role: Role) -> Rules {
    let mut allowed: Rules = always(HARMLESS).chain(always(native::HARMLESS)).collect();
    let needed = if role == Role::Plugin { CLONE_THREAD } else { 0 };
    // Owning a descriptor's signals, and leases, reach other processes. 15 is F_SETOWN_EX.
    let plain_fcntl = [F_SETOWN, 15, F_SETLEASE].map(|request| test(1, Op::Ne, request));
    let plain_ioctls = [TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX];
    // A datagram socket could be pointed at another.
    let streams = [SOCK_STREAM, SOCK_SEQPACKET]
        .map(|kind| all([test(0, Op::Eq, AF_UNIX), masked(1, 0xf, kind)]));
    allowed.extend([
        (SYS_clone, vec![all([masked(0, ESCAPES | needed, needed)])]),
        (SYS_fcntl, vec![all(plain_fcntl)]),
        (SYS_ioctl, one_of(1, &plain_ioctls.map(|request| request as c_int))),
        (SYS_prctl, one_of(0, &[PR_SET_NAME, PR_GET_NAME, PR_GET_NO_NEW_PRIVS])),
        (SYS_prlimit64, one_of(0, &[0, OWN_PID as c_int])),
        // Any other mode takes room on the disk beyond the limit on a file's size.
        (SYS_fallocate, one_of(1, &[0])),
        (SYS_socket, streams.to_vec()),
        (SYS_socketpair, streams.to_vec()),
        (SYS_mmap, [MAP_SHARED, MAP_ANONYMOUS].map(|flag| all([masked(3, flag, 0)])).into()),
        (SYS_rt_sigaction, vec![all([test(0, Op::Ne, SIGCHLD)])]),
    ]);
    let targets = if *LANDLOCK >= LANDLOCK_SCOPES {
        vec![all([masked(0, c_int::MIN, 0)])]
    } else {
        one_of(0, &[0, OWN_PID as c_int])
    };
    allowed.extend([SYS_kill, SYS_tkill, SYS_tgkill].map(|call| (call, targets.clone())));
    if role != Role::Plugin {
        allowed.extend(always(native::FORKS));
    }
    allowed
}

fn unsupervised(mut allowed: Rules) -> Option<Vec<BpfProgram>> {
    let pretended: Rules = always(PRETENDED).chain(always(native::PRETENDED)).collect();
    allowed.extend(always(WATCHED).chain(always(native::WATCHED)).chain(pretended.clone()));
    // Not every Landlock stops a file from being emptied by an open that does not write.
    let access = O_WRONLY | O_RDWR;
    let modes = [(access | O_TRUNC, O_RDONLY), (access, O_WRONLY), (access, O_RDWR)];
    for &(call, flags) in native::OPENS {
        allowed.insert(call, modes.map(|(mask, mode)| all([masked(flags, mask, mode)])).into());
    }
    Some(vec![
        compile(pretended, SeccompAction::Allow, SeccompAction::Errno(0))?,
        compile(allowed, SeccompAction::Errno(ENOSYS as u32), SeccompAction::Allow)?,
    ])
}

fn compile(rules: Rules, otherwise: SeccompAction, matched: SeccompAction) -> Option<BpfProgram> {
    let processor = std::env::consts::ARCH.try_into().ok()?;
    SeccompFilter::new(rules, otherwise, matched, processor).ok()?.try_into().ok()
}

fn always(calls: &[c_long]) -> impl Iterator<Item = (c_long, Vec<SeccompRule>)> {
    calls.iter().map(|&call| (call, Vec::new()))
}

fn one_of(argument: u8, values: &[c_int]) -> Vec<SeccompRule> {
    values.iter().map(|&value| all([test(argument, Op::Eq, value)])).collect()
}

fn all(tests: impl Into<Vec<SeccompCondition>>) -> SeccompRule {
    SeccompRule::new(tests.into()).expect("a rule has a test")
}

fn masked(argument: u8, mask: c_int, value: c_int) -> SeccompCondition {
    test(argument, Op::MaskedEq((mask as u32).into()), value)
}

fn test(argument: u8, op: Op, value: c_int) -> SeccompCondition {
    SeccompCondition::new(argument, Dword, op, (value as u32).into())
        .expect("a call has six arguments")
}
