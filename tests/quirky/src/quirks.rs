//! The quirks. One is written `[WHEN] NAME [ARGUMENT]`, where WHEN is `later` (not in a trial),
//! `loading` (before `main`, or while the library loads) or a game's name.

use std::{
    ffi::CStr,
    fs::File,
    hint::black_box,
    io::Write,
    os::fd::AsRawFd,
    sync::{Mutex, Once},
    thread::{Builder, sleep, spawn},
    time::Duration,
};

static SLOT: [u8; 1024] = {
    let marker = b"<write the quirk here>";
    let mut slot = [0; 1024];
    slot.split_at_mut(marker.len()).0.copy_from_slice(marker);
    slot
};

pub fn quirk() -> &'static str {
    CStr::from_bytes_until_nul(black_box(&SLOT))
        .ok()
        .and_then(|text| text.to_str().ok())
        .unwrap_or("")
}

/// The number that ends the quirk: for `slipping`, how many moves in 100 are not greedy.
#[allow(dead_code, reason = "only the plugin has a strength")]
pub fn percent() -> usize {
    quirk().rsplit(' ').next().and_then(|word| word.parse().ok()).unwrap_or(0)
}

#[used]
#[unsafe(link_section = ".init_array")]
static CONSTRUCTOR: extern "C" fn() = {
    extern "C" fn construct() {
        quirk().strip_prefix("loading ").map(perform);
    }
    construct
};

/// Does what the quirk says for one move, and gives its name.
pub fn act(game: &str, in_trial: bool) -> &'static str {
    match quirk().split_once(' ') {
        Some(("later", _)) if in_trial => "",
        Some(("loading", _)) => "",
        Some((when @ ("ataxx" | "tictactoe"), _)) if when != game => "",
        Some(("later" | "ataxx" | "tictactoe", rest)) => perform(rest),
        _ => perform(quirk()),
    }
}

fn perform(quirk: &'static str) -> &'static str {
    let (name, argument) = quirk.split_once(' ').unwrap_or((quirk, ""));
    let millis = || Duration::from_millis(argument.parse().expect("a count of milliseconds"));
    match name {
        "panic" => _ = black_box([0; 49])[black_box(49)],
        // SAFETY: none.
        "segfault" => unsafe { std::ptr::write_volatile(black_box(8 as *mut u8), 1) },
        "abort" => std::process::abort(),
        "exit" => std::process::exit(3),
        "spin" => burn(Duration::MAX),
        "think" => burn(millis()),
        "sleep" => sleep(Duration::MAX),
        "nap" => sleep(millis()),
        "print" => print!("thinking aloud \x1b[2J"),
        "overflow" => _ = descend(0),
        // SAFETY: these take plain numbers.
        "stop" => _ = unsafe { libc::raise(libc::SIGSTOP) },
        "close" => {
            // SAFETY: nothing uses a descriptor afterwards.
            (0..256).for_each(|descriptor| _ = unsafe { libc::close(descriptor) });
            sleep(Duration::MAX);
        }
        "endless" => loop {
            // A plugin's moves leave by a descriptor of their own, from 100 up.
            for descriptor in [1, 101] {
                // SAFETY: the buffer has this length.
                unsafe { libc::write(descriptor, [b'x'; 4096].as_ptr().cast(), 4096) };
            }
        },
        "shout" => {
            let noise = b"\xff\xfe bestmove a1 \x1b[2J\r\n".repeat(100_000);
            std::io::stderr().write_all(&noise).expect("stderr is open");
        }
        "hog" => loop {
            black_box(vec![1u8; 8 << 20]).leak();
        },
        "huge" => _ = black_box(vec![1u8; 64 << 30]),
        "threads" => loop {
            let _ = Builder::new().stack_size(32 << 10).spawn(|| sleep(Duration::MAX));
        },
        "fork" => {
            // Bounded, so that a failing guard cannot take the machine with it.
            (0..200).for_each(|_| in_child(|| sleep(Duration::from_secs(60))));
            sleep(Duration::MAX);
        }
        "hoard" => {
            (0..200).for_each(|count| _ = std::fs::write(format!("file{count}"), [1; 1 << 20]));
            sleep(Duration::MAX);
        }
        "delegate" => {
            in_child(|| burn(millis()));
            // SAFETY: a null status is allowed.
            unsafe { libc::wait(std::ptr::null_mut()) };
        }
        "disown" => {
            // SAFETY: it takes plain numbers.
            unsafe { libc::signal(libc::SIGCHLD, libc::SIG_IGN) };
            (0..40).for_each(|_| in_child_unwaited(|| burn(millis())));
        }
        "share" => {
            black_box(vec![1u8; 40 << 20]).leak();
            (0..2).for_each(|_| in_child(|| sleep(Duration::from_secs(100))));
            sleep(Duration::from_millis(150));
        }
        "stash" => {
            (0..32).for_each(|_| stash(argument, 4 << 20));
            sleep(Duration::MAX);
        }
        "helper" => spawn(move || burn(Duration::from_millis(argument.parse().expect("a count"))))
            .join()
            .expect("it ends"),
        "ponder" => ONCE.call_once(|| _ = spawn(|| burn(Duration::MAX))),
        "linger" => {
            in_child(|| in_child(|| sleep(Duration::from_secs(100))));
            sleep(Duration::MAX);
        }
        "remember" => assert!(
            !std::mem::replace(&mut *SEEN.lock().expect("one thread"), true),
            "it remembers"
        ),
        "try" => eprintln!("{}", crate::trespass::attempt(argument)),
        _ => {}
    }
    name
}

static ONCE: Once = Once::new();
static SEEN: Mutex<bool> = Mutex::new(false);

fn descend(depth: u64) -> u64 {
    if black_box(depth) == u64::MAX { 0 } else { black_box([descend(depth + 1); 64])[0] }
}

fn in_child(work: impl FnOnce()) {
    // SAFETY: the child only works and exits, and this process has one thread.
    match unsafe { libc::fork() } {
        0 => {
            work();
            // SAFETY: it takes a plain number.
            unsafe { libc::_exit(0) }
        }
        failed => assert!(failed > 0, "it cannot fork"),
    }
}

/// Returns once the child has ended, which a pipe tells us, and never waits for it.
fn in_child_unwaited(work: impl FnOnce()) {
    let (mut reader, writer) = std::io::pipe().expect("a pipe");
    in_child(work);
    drop(writer);
    std::io::copy(&mut reader, &mut std::io::sink()).expect("it is read to its end");
}

/// Fills shared memory, which is anonymous or a removed file, and unmaps all but its first page.
fn stash(path: &str, size: usize) {
    let file = (!path.is_empty()).then(|| File::create_new(path).expect("it is made"));
    let mut flags = libc::MAP_SHARED | libc::MAP_ANONYMOUS;
    let mut descriptor = -1;
    if let Some(file) = &file {
        file.set_len(size as u64).expect("it grows");
        std::fs::remove_file(path).expect("it is removed");
        flags = libc::MAP_SHARED;
        descriptor = file.as_raw_fd();
    }
    // SAFETY: the mapping is new and has this size, and nothing uses it afterwards.
    unsafe {
        let access = libc::PROT_READ | libc::PROT_WRITE;
        let start = libc::mmap(std::ptr::null_mut(), size, access, flags, descriptor, 0);
        start.write_bytes(1, size);
        libc::munmap(start.add(1 << 16), size - (1 << 16));
    }
}

/// Uses this much of the thread's CPU time.
fn burn(time: Duration) {
    let mut budget = hotbout_api::search::Budget::time(time);
    while budget.visit().is_ok() {}
}
