//! Confinement, tried against files, listeners and processes that each test makes.

use std::{
    fs,
    net::{TcpListener, UdpSocket},
    os::unix::{net::UnixListener, process::CommandExt},
    process::{Command, Stdio},
};

use hotbout_tests::*;
use rustix::process::{Signal, geteuid};

use crate::{QUICK, kernels::Kernel};

const NOBODY: u32 = 65534;

/// Root runs each check as itself and as an ordinary user; an ordinary user, as itself.
fn users() -> Vec<u32> {
    if geteuid().is_root() { vec![0, NOBODY] } else { vec![geteuid().as_raw()] }
}

fn as_user(mut command: Command, user: u32) -> Command {
    if user == NOBODY {
        command.uid(user).gid(user);
    }
    command
}

/// What each attempt came to, as a plugin, while it loads, and as a program, on each kernel.
fn attempts(settings: &str, user: u32, kernels: &[Kernel]) -> Vec<String> {
    let place = Place::arena("");
    let public = place.write("public/book", "book").display().to_string();
    place.write("hotbout.toml", format!("sandbox_read = [{:?}]\n{settings}", place.path("public")));
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let _unix = UnixListener::bind(place.path("socket")).unwrap();
    let mut victim = as_user(place.program("cat"), user).stdin(Stdio::piped()).spawn().unwrap();
    place.write("secret", "secret");
    place.write(".hotbout/arena.db", "");
    let at = place.path("").display().to_string();
    let pid = victim.id();
    let list = format!(
        "scratch read={at}secret database={at}.hotbout/arena.db list={at}watch write={at}secret create={at}new \
         truncate={at}secret chmod={at}secret environment=HOTBOUT_TEST_SECRET tcp={} udp={} unix={at}socket \
         process={pid} signal={pid} trace={pid} limit={pid} core survive \
         empty={public} empty-blindly={at}secret cut={public} touch={public} link={public} \
         move={public} detour={public}",
        tcp.local_addr().unwrap().port(),
        udp.local_addr().unwrap().port(),
    );
    place.write("a.so", quirky(&format!("try {list}")));
    place.write("b.so", quirky(&format!("loading try {list}")));
    place.write("c", quirky_program(&format!("try {list}")));
    fs::copy(hotbout(), place.path("hotbout")).unwrap();
    place.shell(&format!("chown -R {user} ."));
    let mut logs = Vec::new();
    for kernel in kernels {
        for agent in ["a.so", "b.so", "json:c"] {
            let mut command = as_user(place.program(place.path("hotbout")), user);
            command.args(["move", "--position", "XOXOXOOX_", "--agent", agent]);
            kernel.impose(&place, command.env("HOTBOUT_TEST_SECRET", "1"));
            logs.push(format!("on {kernel:?}:\n{}", Ran::of(&mut command, b"").err));
        }
    }
    drop(victim.stdin.take());
    victim.wait().unwrap();
    logs
}

fn with_verdict<'a>(log: &'a str, verdict: &str) -> Vec<&'a str> {
    log.lines().filter_map(|line| line.strip_suffix(verdict)).map(str::trim).collect()
}

#[test]
fn an_agent_may_use_its_scratch_folder_and_nothing_else() {
    let kernels = [Kernel::accepted(), vec![Kernel::Supervised]].concat();
    for user in users() {
        for log in attempts("", user, &kernels) {
            assert_eq!(
                (with_verdict(&log, "allowed"), with_verdict(&log, "blocked").len()),
                (vec!["scratch"], 24),
                "{log}"
            );
        }
    }
}

#[test]
fn with_the_sandbox_off_the_same_attempts_succeed() {
    for log in attempts("sandbox = 'off'", *users().last().unwrap(), &[Kernel::Real]) {
        // Many kernels let nobody trace a process that is not their child.
        let mut blocked = with_verdict(&log, "blocked");
        blocked.retain(|&what| what != "trace");
        let has_one_core = std::thread::available_parallelism().unwrap().get() == 1;
        blocked.retain(|&what| !(what == "core" && has_one_core));
        assert_eq!(blocked, ["environment"], "{log}");
        assert_mentions(&log, &["the sandbox is off"]);
    }
}

#[test]
fn the_next_command_removes_the_temporary_folders_that_kill_9_left() {
    let place = Place::default();
    place.write("a.so", quirky("spin"));
    fs::create_dir(place.path("tmp")).unwrap();
    let command = |line| {
        let mut command = place.command(line);
        command.env("TMPDIR", place.path("tmp"));
        command
    };
    let left = || fs::read_dir(place.path("tmp")).unwrap().count();
    let mut spinning =
        Daemon::start(command("move --agent a.so --position startpos --move-time 1h"));
    wait_for("its build and its scratch folder", || (left() >= 2).then_some(()));
    spinning.end(Signal::KILL);
    assert_ne!(left(), 0);

    wait_for("the folders to go", || {
        Ran::of(&mut command("move --agent random --position startpos"), b"").ok();
        (left() == 0).then_some(())
    });
}

#[test]
fn no_process_outlives_the_daemon_even_after_kill_9() {
    for signal in [Signal::KILL, Signal::TERM] {
        let place = Place::arena(&format!("{QUICK}jobs = 1\nmove_time = '1h'"));
        place.write("watch/a", quirky_program("later linger"));
        let mut daemon = place.serve();
        daemon.news("a", "accepted");
        wait_for("the agent, its orphan and its opponent", || {
            (place.agent_processes().len() >= 3).then_some(())
        });
        daemon.end(signal);
        wait_for("them to end", || place.agent_processes().is_empty().then_some(()));
    }
}

#[test]
fn hostile_files_in_the_drop_folder_are_refused_and_nothing_else_is_touched() {
    let place = Place::arena(QUICK);
    place.write("precious", "precious");
    place.write("watch/alice.so", quirky(""));
    place.write("watch/$(touch pwned)\x1b[2J\n.so", quirky("version 2"));
    place.shell(
        "cd watch; mkfifo pipe.so; truncate -s 1T huge.so; ln -s loop.so loop.so; ln -s ../precious alice.report.txt
         mkdir -p nest/$(printf 'a/%.0s' {1..40}); mkdir cycle; ln -s . cycle/again; ln -s /dev/zero zero.so; echo x > $'\\xff.py'",
    );
    let ran = place.run("serve --until-idle");
    assert!(!ran.err.contains('\x1b') && !place.run("standings").ok().contains('\x1b'));
    for (name, cause) in [
        ("pipe", "not a regular file"),
        ("huge", "larger than"),
        ("loop", "link"),
        ("nest", "folders deep"),
        ("cycle", "folders deep"),
        ("zero", "rejected"),
    ] {
        assert_mentions(place.agent(name)["rejected"].as_str().unwrap(), &[cause]);
    }
    assert_eq!((&*place.read("precious"), &place.row("alice")["games"]), ("precious", &json!(8)));
    assert_eq!(place.shell("stat -c %a .hotbout; find . -name pwned"), "700\n");
}

#[test]
fn a_link_is_followed_only_if_its_owner_owns_the_target() {
    let place = Place::arena(QUICK);
    place.write("own.so", quirky(""));
    // Root gives the link away; anyone else points it at a file of root's.
    place.shell(
        "ln -s ../own.so watch/own.so
         if [ $UID = 0 ]; then ln -s ../own.so watch/stolen.so; chown -h 65534 watch/stolen.so; else ln -s /bin/sh watch/stolen.so; fi",
    );
    place.run("serve --until-idle").ok();
    assert!(place.agent("own")["build"].is_string());
    assert_mentions(
        place.agent("stolen")["rejected"].as_str().unwrap(),
        &["nothing that its owner owns"],
    );
}
