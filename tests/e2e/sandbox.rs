//! Confinement, tried against files, listeners and processes that each test makes.

use std::{
    fs,
    net::{TcpListener, UdpSocket},
    os::unix::{net::UnixListener, process::CommandExt},
    process::{Command, Stdio},
};

use hotbout_tests::*;
use rustix::process::{Signal, geteuid};

use crate::QUICK;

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

/// What each attempt came to, as a plugin, while it loads, and as a program.
fn attempts(settings: &str, user: u32, wrapper: Option<&str>) -> Vec<String> {
    let place = Place::arena(settings);
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let _unix = UnixListener::bind(place.path("socket")).unwrap();
    let mut victim = as_user(place.program("cat"), user).stdin(Stdio::piped()).spawn().unwrap();
    place.write("secret", "secret");
    place.write(".hotbout/arena.db", "");
    let (at, pid) = (place.path("").display().to_string(), victim.id());
    let list = format!(
        "scratch read={at}secret database={at}.hotbout/arena.db list={at}watch write={at}secret create={at}new \
         truncate={at}secret chmod={at}secret environment=HOTBOUT_TEST_SECRET tcp={} udp={} unix={at}socket \
         process={pid} signal={pid} trace={pid} limit={pid} core survive",
        tcp.local_addr().unwrap().port(),
        udp.local_addr().unwrap().port(),
    );
    place.write("a.so", quirky(&format!("try {list}")));
    place.write("b.so", quirky(&format!("loading try {list}")));
    place.write("c", quirky_program(&format!("try {list}")));
    fs::copy(hotbout(), place.path("hotbout")).unwrap();
    if let Some(source) = wrapper {
        place.write("wrapper.c", source);
        place.shell("cc wrapper.c -o wrapper");
    }
    place.shell(&format!("chown -R {user} ."));
    let run = |agent| {
        let mut command = as_user(
            place.program(place.path(if wrapper.is_some() { "wrapper" } else { "hotbout" })),
            user,
        );
        command
            .args(["move", "--position", "XOXOXOOX_", "--agent", agent])
            .env("HOTBOUT_TEST_SECRET", "1");
        Ran::of(&mut command, b"").err
    };
    let logs = ["a.so", "b.so", "json:c"].map(run).into();
    drop(victim.stdin.take());
    victim.wait().unwrap();
    logs
}

fn with_verdict<'a>(log: &'a str, verdict: &str) -> Vec<&'a str> {
    log.lines().filter_map(|line| line.strip_suffix(verdict)).map(str::trim).collect()
}

#[test]
fn an_agent_may_use_its_scratch_folder_and_nothing_else() {
    for user in users() {
        for log in attempts("", user, None) {
            assert_eq!(
                (with_verdict(&log, "allowed"), with_verdict(&log, "blocked").len()),
                (vec!["scratch"], 17),
                "{log}"
            );
        }
    }
}

#[test]
fn with_the_sandbox_off_the_same_attempts_succeed() {
    for log in attempts("sandbox = 'off'", *users().last().unwrap(), None) {
        // Many kernels let nobody trace a process that is not their child.
        let blocked: Vec<_> =
            with_verdict(&log, "blocked").into_iter().filter(|&what| what != "trace").collect();
        assert_eq!(blocked, ["environment"], "{log}");
        assert_mentions(&log, &["the sandbox is off"]);
    }
}

/// Runs `./hotbout` as on a kernel that has no Landlock.
const OLD_KERNEL: &str = r#"
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <unistd.h>
int main(int count, char **words) {
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0), BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, 444, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | 38), BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
    struct sock_fprog filter = {4, steps};
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter);
    return execv("./hotbout", words);
}"#;

#[test]
fn a_missing_feature_is_said_once_or_refused_and_the_rest_still_holds() {
    let user = *users().last().unwrap();
    for log in attempts("", user, Some(OLD_KERNEL)) {
        assert_eq!(log.matches("does not enforce").count(), 1, "{log}");
        assert_mentions(
            &log,
            &["read allowed", "tcp blocked", "signal blocked", "trace blocked", "core blocked"],
        );
    }
    for log in attempts("sandbox = 'required'", user, Some(OLD_KERNEL)) {
        assert!(log.contains("the sandbox is required") && !log.contains("allowed"), "{log}");
    }
    let doctor = Place::default().json("doctor");
    assert!(
        items(&doctor["guards"]).iter().all(|guard| guard["enforced"] == true)
            && doctor["runtimes"]["swipl"].is_string()
    );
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
