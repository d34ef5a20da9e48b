//! The system calls that an agent may make. Any other fails with `ENOSYS`, which runtimes take as
//! an old kernel and work around. Landlock, not this, decides which files a call may touch.

use std::collections::BTreeMap;

use libc::*;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen::Dword, SeccompCmpOp as Op, SeccompCondition,
    SeccompFilter, SeccompRule,
};

/// Stands for the agent's own process id, which is not known until it has been forked.
pub const OWN_PID: u32 = 0x7e57_ab1e;

#[rustfmt::skip]
const HARMLESS: &[c_long] = &[
    // Descriptors and files.
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv, SYS_pwritev,
    SYS_lseek, SYS_close, SYS_close_range, SYS_dup, SYS_dup3, SYS_pipe2, SYS_eventfd2, SYS_openat,
    SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat, SYS_faccessat2,
    SYS_readlinkat, SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_mkdirat, SYS_unlinkat,
    SYS_renameat2, SYS_symlinkat, SYS_linkat, SYS_ftruncate, SYS_fsync, SYS_fdatasync, SYS_umask,
    // Waiting.
    SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_futex,
    SYS_nanosleep, SYS_clock_nanosleep, SYS_sched_yield, SYS_wait4, SYS_waitid, SYS_restart_syscall,
    // Memory.
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_mincore,
    SYS_membarrier,
    // Its own signals and timers.
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_rt_sigpending,
    SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_signalfd4, SYS_getitimer, SYS_setitimer,
    SYS_timer_create, SYS_timer_settime, SYS_timer_gettime, SYS_timer_delete, SYS_timerfd_create,
    SYS_timerfd_settime, SYS_timerfd_gettime,
    // Facts about itself and the machine.
    SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_times, SYS_getrusage, SYS_getrandom,
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getsid, SYS_getuid, SYS_geteuid, SYS_getgid,
    SYS_getegid, SYS_getresuid, SYS_getresgid, SYS_getgroups, SYS_getpriority, SYS_getcpu, SYS_uname,
    SYS_sysinfo, SYS_sched_getaffinity, SYS_sched_getparam, SYS_sched_getscheduler,
    SYS_sched_get_priority_min, SYS_sched_get_priority_max,
    // Starting and ending.
    SYS_execve, SYS_set_tid_address, SYS_set_robust_list, SYS_rseq, SYS_exit, SYS_exit_group,
    // A connected pair of stream sockets is a pipe by another name.
    SYS_sendto, SYS_recvfrom, SYS_shutdown, SYS_getsockopt, SYS_getsockname,
];

/// The same calls under the older names that only x86-64 has.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const OLD_NAMES: [&[c_long]; 3] = [
    &[
        SYS_open, SYS_creat, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getdents, SYS_mkdir,
        SYS_rmdir, SYS_unlink, SYS_rename, SYS_renameat, SYS_symlink, SYS_link, SYS_dup2, SYS_pipe,
        SYS_poll, SYS_select, SYS_epoll_create, SYS_epoll_wait, SYS_pause, SYS_alarm, SYS_time,
        SYS_getpgrp, SYS_getrlimit, SYS_arch_prctl,
    ],
    &[SYS_fork, SYS_vfork],
    &[SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes],
];
#[cfg(not(target_arch = "x86_64"))]
const OLD_NAMES: [&[c_long]; 3] = [&[], &[], &[]];

/// Landlock does not govern these, and tools stop if they fail, so they succeed and do nothing.
const PRETENDED: &[c_long] =
    &[SYS_fchmod, SYS_fchmodat, SYS_fchown, SYS_fchownat, SYS_utimensat, SYS_flock];

/// The filters in the order in which they are installed. `scoped` says that Landlock keeps signals
/// within the sandbox; otherwise an agent may signal only its first process and its own group.
pub fn filters(forks: bool, scoped: bool) -> Option<Vec<BpfProgram>> {
    let [harmless, forking, pretended] = OLD_NAMES;
    let always =
        |calls: &[c_long]| calls.iter().map(|&call| (call, Vec::new())).collect::<Vec<_>>();
    let test = |argument, op, value: u64| {
        SeccompCondition::new(argument, Dword, op, value).expect("a call has six arguments")
    };
    let all = |tests| SeccompRule::new(tests).expect("a rule has a test");
    let one_of = |argument, values: &[u64]| {
        values.iter().map(|&value| all(vec![test(argument, Op::Eq, value)])).collect()
    };

    let escapes = CLONE_NEWNS
        | CLONE_NEWCGROUP
        | CLONE_NEWUTS
        | CLONE_NEWIPC
        | CLONE_NEWUSER
        | CLONE_NEWPID
        | CLONE_NEWNET
        | CLONE_PARENT;
    let needed = if forks { 0 } else { CLONE_THREAD as u64 };
    // Owning a descriptor's signals, and leases, reach other processes. 15 is F_SETOWN_EX.
    let plain_fcntl = [F_SETOWN, 15, F_SETLEASE].map(|request| test(1, Op::Ne, request as u64));
    // A datagram socket could be pointed at another.
    let connected = |kind: c_int| {
        all(vec![test(0, Op::Eq, AF_UNIX as u64), test(1, Op::MaskedEq(0xf), kind as u64)])
    };
    let own = |allowed: &[u64]| if scoped { Vec::new() } else { one_of(0, allowed) };
    let mut allowed: BTreeMap<_, _> =
        [always(HARMLESS), always(harmless)].concat().into_iter().collect();
    allowed.extend([
        (SYS_clone, vec![all(vec![test(0, Op::MaskedEq(escapes as u64 | needed), needed)])]),
        (SYS_fcntl, vec![all(plain_fcntl.into())]),
        (
            SYS_ioctl,
            one_of(
                1,
                &[TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX]
                    .map(|request| request as u32 as u64),
            ),
        ),
        (
            SYS_prctl,
            one_of(0, &[PR_SET_NAME, PR_GET_NAME, PR_GET_NO_NEW_PRIVS].map(|option| option as u64)),
        ),
        (SYS_prlimit64, one_of(0, &[0])),
        (SYS_socketpair, [SOCK_STREAM, SOCK_SEQPACKET].map(connected).into()),
        (SYS_kill, own(&[0, OWN_PID.into()])),
        (SYS_tgkill, own(&[OWN_PID.into()])),
        (SYS_tkill, own(&[OWN_PID.into()])),
    ]);
    let compile = |rules, otherwise, matched| {
        SeccompFilter::new(rules, otherwise, matched, std::env::consts::ARCH.try_into().ok()?)
            .ok()?
            .try_into()
            .ok()
    };
    let mut filters = Vec::new();
    if forks {
        let pretended = [always(PRETENDED), always(pretended)].concat();
        allowed.extend(always(forking).into_iter().chain(pretended.clone()));
        filters.push(compile(
            pretended.into_iter().collect(),
            SeccompAction::Allow,
            SeccompAction::Errno(0),
        )?);
    }
    filters.push(compile(allowed, SeccompAction::Errno(ENOSYS as u32), SeccompAction::Allow)?);
    Some(filters)
}
