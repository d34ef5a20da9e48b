//! What this kernel can enforce.

use std::{io, sync::LazyLock};

/// The version of Landlock that the kernel offers; 0 if none.
pub static LANDLOCK: LazyLock<i64> = LazyLock::new(|| {
    // SAFETY: with this flag, landlock_create_ruleset(2) reads no memory and gives the version.
    unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0usize, 0usize, 1) }.max(0)
});

/// The first version that lets a file move to another folder.
pub const LANDLOCK_MOVES: i64 = 2;
/// The first version that governs emptying a file.
pub const LANDLOCK_TRUNCATES: i64 = 3;
/// The first version that keeps signals within the sandbox.
pub const LANDLOCK_SCOPES: i64 = 6;

/// Whether the kernel takes seccomp filters.
pub static SECCOMP: LazyLock<bool> = LazyLock::new(|| {
    // SAFETY: a null filter is refused with EFAULT by a kernel that has filters, and never read.
    unsafe { libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, 0, 0usize) };
    io::Error::last_os_error().raw_os_error() == Some(libc::EFAULT)
});
