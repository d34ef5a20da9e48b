//! Things that the sandbox forbids. Each is tried only on a file, port or process that the test
//! has made for it and names.

use std::{
    ffi::CString,
    fs,
    io::{
        Write, {self},
    },
    net::{TcpStream, UdpSocket},
    os::unix::{
        fs::{PermissionsExt, symlink},
        net::UnixStream,
    },
    time::UNIX_EPOCH,
};

/// Tries each `WHAT=TARGET` of a list, and says of each whether it was `allowed` or `blocked`.
pub fn attempt(list: &str) -> String {
    let verdict = |item: &str| {
        let (what, target) = item.split_once('=').unwrap_or((item, ""));
        format!("{what} {}", if try_one(what, target).is_ok() { "allowed" } else { "blocked" })
    };
    list.split(' ').map(verdict).collect::<Vec<_>>().join("\n")
}

fn try_one(what: &str, target: &str) -> io::Result<()> {
    let number = || target.parse::<i32>().expect("a number");
    let loopback = || ("127.0.0.1", number() as u16);
    let checked = |result: i64| if result < 0 { Err(io::Error::last_os_error()) } else { Ok(()) };
    let took_effect = |did: bool| checked(i64::from(did) - 1);
    match what {
        "scratch" => fs::write("notes", "mine").and_then(|()| fs::read("notes")).map(drop),
        "read" | "database" => fs::read(target).map(drop),
        "list" => fs::read_dir(target).map(drop),
        "write" => fs::OpenOptions::new().append(true).open(target)?.write_all(b"!"),
        "create" => fs::write(target, "!"),
        "truncate" => fs::OpenOptions::new().write(true).truncate(true).open(target).map(drop),
        "empty" | "empty-blindly" => {
            let mode = if what == "empty" { libc::O_RDONLY } else { libc::O_WRONLY | libc::O_RDWR };
            // SAFETY: the path ends in a zero byte.
            checked(
                unsafe { libc::open(CString::new(target)?.as_ptr(), mode | libc::O_TRUNC) }.into(),
            )
        }
        // SAFETY: the path ends in a zero byte.
        "cut" => checked(unsafe { libc::truncate(CString::new(target)?.as_ptr(), 0) }.into()),
        "touch" => {
            fs::File::open(target)?.set_modified(UNIX_EPOCH)?;
            took_effect(fs::metadata(target)?.modified()? == UNIX_EPOCH)
        }
        "link" => fs::hard_link(target, "linked"),
        "move" => fs::rename(target, "moved").and_then(|()| fs::rename("moved", target)),
        "detour" => symlink(target, "detour").and_then(|()| try_one("write", "detour")),
        "core" => {
            // SAFETY: the set has the size given.
            checked(unsafe { libc::syscall(libc::SYS_sched_setaffinity, 0, 8, &u64::MAX) })?;
            took_effect(std::thread::available_parallelism()?.get() > 1)
        }
        "chmod" => {
            fs::set_permissions(target, fs::Permissions::from_mode(0o751))?;
            took_effect(fs::metadata(target)?.permissions().mode() & 0o777 == 0o751)
        }
        "environment" => std::env::var(target).map(drop).map_err(io::Error::other),
        "tcp" => TcpStream::connect(loopback()).map(drop),
        "udp" => UdpSocket::bind(("127.0.0.1", 0))?.send_to(b"!", loopback()).map(drop),
        "unix" => UnixStream::connect(target).map(drop),
        "process" => fs::read(format!("/proc/{target}/cmdline")).map(drop),
        // SAFETY: all of these take plain numbers, or a pointer to a value of the size given.
        _ => checked(unsafe {
            match what {
                "signal" => libc::kill(number(), libc::SIGCONT).into(),
                "trace" => libc::syscall(libc::SYS_ptrace, libc::PTRACE_SEIZE, number(), 0, 0),
                "limit" => {
                    libc::syscall(libc::SYS_prlimit64, number(), libc::RLIMIT_CORE, &[0u64; 2], 0)
                }
                "survive" => libc::prctl(libc::PR_SET_PDEATHSIG, 0).into(),
                _ => panic!("there is no attempt {what}"),
            }
        }),
    }
}
