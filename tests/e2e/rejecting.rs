//! The ways in which a file is broken.

use std::fs;

use hotbout_tests::*;

use crate::QUICK;

/// Drops a broken file over a good one, and checks what is said and who plays.
#[track_caller]
fn rejects(broken: Vec<u8>, parts: &[&str]) {
    let place = Place::arena(&format!(
        "{QUICK}move_time = '100ms'\ntrial_time = '300ms'\nstartup_time = '1s'"
    ));
    place.write("watch/alice.so", quirky(""));
    let daemon = place.serve();
    let good = daemon.news("alice", "accepted")["build"].clone();
    place.write("watch/alice.so", broken);
    let reason = daemon.rejection("alice");
    assert_mentions(&reason, parts);
    assert_mentions(&reason, &["watch/alice.so was rejected", &good.as_str().unwrap()[..8]]);
    daemon.event("idle");
    let agent = place.agent("alice");
    assert_eq!((&agent["build"], &agent["rejected"]), (&good, &json!(reason)));
    assert_eq!(place.row("alice")["games"], 4);
    assert_mentions(&place.read("watch/alice.report.txt"), &[&reason]);
}

#[test]
fn a_truncated_file_is_rejected() {
    let place = Place::default();
    let whole = quirky("");
    for length in [0, 3, 20, 1024, whole.len() / 2, whole.len() * 3 / 4, whole.len() - 1] {
        place.write("cut.so", &whole[..length]);
        place.run("match cut.so random").fails(2, &["cut.so cannot play", "copy"]);
    }
    rejects(whole[..whole.len() * 3 / 4].into(), &["truncated", "copy the whole file again"]);
}

#[test]
fn a_panic_is_rejected_with_its_place_and_a_command_that_repeats_it() {
    let place = "the len is 49 but the index is 49 (tests/quirky/src/quirks.rs:";
    let retry =
        "hotbout move --agent watch/alice.so --game ataxx --position 'x5o/7/7/7/7/7/o5x x 0 1'";
    rejects(quirky("panic"), &["panicked", place, "move 1 of a trial game", retry]);
}

#[test]
fn a_hang_is_rejected() {
    rejects(quirky("spin"), &["ran out of time", "seems to hang"]);
    rejects(quirky("sleep"), &["sat idle"]);
    rejects(quirky("loading spin"), &["at start-up"]);
}

#[test]
fn a_crash_or_an_illegal_move_is_rejected() {
    rejects(quirky("segfault"), &["SIGSEGV"]);
    rejects(quirky("loading abort"), &["at start-up", "SIGABRT"]);
    rejects(quirky("illegal"), &["an illegal move"]);
}

#[test]
fn a_library_with_another_table_or_none_is_rejected() {
    let other = patched(fs::read(built("libabi_v1.so")).unwrap(), b"describe", b"describx");
    rejects(other, &["another ABI"]);
    let place = Place::default();
    place.shell("echo 'int f(void) { return 1; }' | cc -shared -x c - -o plain.so");
    rejects(fs::read(place.path("plain.so")).unwrap(), &["export_agent!"]);
}

#[test]
fn a_file_for_another_system_is_rejected() {
    let with_head = |head: &[u8]| [head, &[0; 4096]].concat();
    rejects(with_head(b"\xcf\xfa\xed\xfe"), &["macOS"]);
    rejects(with_head(b"MZ\x90\0"), &["Windows"]);
    let mut riscv = quirky("");
    riscv[18] = 243;
    rejects(riscv, &["another processor (riscv64)"]);
    rejects(patched(quirky(""), b"GLIBC_2.3", b"GLIBC_9.3"), &["needs glibc 9.3"]);
}

#[test]
fn a_build_enters_the_games_that_it_can_play_but_may_not_lose_one() {
    let place = Place::arena("games = ['ataxx', 'tictactoe']\nhouse = []");
    place.write("watch/alice.so", quirky("tictactoe panic"));
    let daemon = place.serve();
    assert_eq!(daemon.news("alice", "accepted")["games"], json!(["ataxx"]));
    daemon.event("idle");
    assert_mentions(&place.read("watch/alice.report.txt"), &["tictactoe: not entered", "panicked"]);
    place.write("watch/alice.so", quirky("ataxx panic"));
    assert_mentions(&daemon.rejection("alice"), &["a trial game of ataxx"]);
    place.write("watch/alice.so", quirky(""));
    assert_eq!(daemon.news("alice", "accepted")["games"], json!(["ataxx", "tictactoe"]));
    assert!(place.agent("alice")["rejected"].is_null());
}
