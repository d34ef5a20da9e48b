//! What works outside the sandbox works inside it, and what it denies is named.

use hotbout_tests::*;

/// Prints the last cell, which is the only move in the position that [`plays`] gives.
const LAST_CELL: &str = "#include <stdio.h>\nint main(void) { printf(\"%d\\n\", CELL); }\n";

fn ask(place: &Place, agent: &str) -> Ran {
    place.run(&format!("move --agent {agent} --position XOXOXOOX_"))
}

#[track_caller]
fn plays(place: &Place, agent: &str) {
    assert_eq!(ask(place, agent).ok(), "8\n");
}

/// A folder `agent` that is built by a command, and run once for each move.
fn built_by(build: &str, command: &str) -> Place {
    let place = Place::default();
    let manifest = format!("build = {build:?}\ncommand = {command:?}\nprotocol = 'stdin'");
    place.write("agent/agent.toml", manifest);
    place.write("agent/main.c", LAST_CELL);
    place
}

#[test]
fn make_runs_a_generator_that_it_has_compiled() {
    let place = built_by("make -s", "./player");
    place.write(
        "agent/tables.c",
        "#include <stdio.h>\nint main(void) { puts(\"#define CELL 8\"); }\n",
    );
    place.write(
        "agent/Makefile",
        "player: cell.h\n\tcc -include cell.h main.c -o $@\n\
         cell.h: tables\n\t./tables > $@\n\ttouch -d 2001-01-01 $@\n\ttest $@ -ot tables\n",
    );
    plays(&place, "agent");
}

#[test]
fn python_is_found_behind_a_shim_that_agents_may_not_read() {
    let place = Place::default();
    let real = place.shell("python3 -c 'import sys; print(sys.executable)'");
    let version = place.write("home/version", real.trim());
    let shim = format!("#!/bin/sh\nexec \"$(/bin/cat {version:?})\" \"$@\"");
    place.write_program("home/shims/python3", shim);
    place.write("ana.py", "def choose(turn):\n    return turn.moves[0]");
    let mut command = place.command("move --agent ana.py --position XOXOXOOX_");
    assert_eq!(Ran::of(command.env("PATH", place.path("home/shims")), b"").ok(), "8\n");
}

#[test]
fn cmake_builds_an_agent() {
    let place = built_by("cmake -S . -B build && cmake --build build", "./build/player");
    place.write(
        "agent/CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.13)\nproject(player LANGUAGES C)\n\
         add_compile_definitions(CELL=8)\nadd_executable(player main.c)\n",
    );
    plays(&place, "agent");
}

#[test]
fn python_shares_work_and_memory_between_processes() {
    let place = Place::default();
    place.write(
        "agent.py",
        r#"
import multiprocessing
from multiprocessing import shared_memory

def fill(name):
    table = shared_memory.SharedMemory(name)
    table.buf[-1] = 8

if __name__ == "__main__":
    table = shared_memory.SharedMemory(create=True, size=100 << 20)
    for method in ["fork", "spawn", "forkserver"]:
        table.buf[-1] = 0
        with multiprocessing.get_context(method).Pool(1) as pool:
            pool.map(fill, [table.name])
        assert table.buf[-1] == 8
    with multiprocessing.Manager() as manager:
        print(manager.list([multiprocessing.Value("i", 8).value])[0])
    table.unlink()
"#,
    );
    plays(&place, "stdin:agent.py");
}

#[test]
fn an_agent_writes_to_copies_of_its_own_files_and_its_build_stays_as_it_was() {
    let place = Place::default();
    place.write("agent/debug.log", "old\n");
    place.write("agent/notes/seen.txt", "old\n");
    place.write("agent/notes/book.txt", "8");
    place.write(
        "agent/main.py",
        r#"
import json, os, sys
from pathlib import Path

beside = Path(__file__).parent
os.makedirs(beside / "logs", exist_ok=True)
(beside / "logs/fresh.txt").write_text("old\n")
for path in [Path("debug.log"), beside / "notes/seen.txt", Path("logs/fresh.txt")]:
    with open(path, "a") as log:
        log.write("new\n")
    assert path.read_text() == "old\nnew\n", path
assert Path("notes/book.txt").read_text() == "8"
for line in sys.stdin:
    print(json.dumps({"move": json.loads(line)["moves"][0]}))
"#,
    );
    // Each move has a fresh process, which would see what an earlier one did to the build.
    place.write("hotbout.toml", "memory_between_moves = false");
    let result = place.json("match json:agent random --game tictactoe --games 1");
    assert_eq!(result["agents"][0]["forfeits"]["crash"], 0, "{result}");
}

#[test]
fn a_child_process_gets_what_a_managed_runtime_needs() {
    let place = built_by("cc main.c -o player", "sh -c './player; true'");
    place.write(
        "agent/main.c",
        r#"
#define _GNU_SOURCE
#include <assert.h>
#include <pwd.h>
#include <sched.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>
int main(void) {
    cpu_set_t cores;
    assert(sched_getaffinity(0, sizeof cores, &cores) == 0);
    assert(sched_setaffinity(0, sizeof cores, &cores) == 0);
    assert(mlock(&cores, 1) == 0);
    assert(ftruncate(memfd_create("code", 0), 100 << 20) == 0);
    assert(fopen("/proc/self/maps", "r") && tmpfile());
    assert(getpwent()->pw_uid == getuid() && !getpwent());
    puts("8");
}"#,
    );
    plays(&place, "agent");
}

#[test]
fn many_jobs_run_under_a_low_soft_limit_on_open_files() {
    let result = Place::default().shell(
        "ulimit -Sn 64; $HOTBOUT --json match random random --game tictactoe --games 120 --jobs 10",
    );
    assert_mentions(&result, &["\"games\":120"]);
}

#[test]
fn a_failure_names_what_the_sandbox_denied_and_nothing_routine() {
    let place = Place::default();
    let secret = place.write("secret", "").display().to_string();
    for (statement, denied) in [
        (format!("open F, '<', '{secret}'"), format!("reading {secret}")),
        (format!("open F, '>', '{secret}.new'"), format!("writing {secret}.new")),
        (format!("unlink '{secret}'"), format!("removing {secret}")),
        ("socket S, 2, 1, 0".into(), "opening a network socket".into()),
        ("shmget 0, 1, 0600".into(), "the system call shmget".into()),
    ] {
        place.write("agent", format!("#!/usr/bin/perl\n{statement}; exit 3"));
        let clause = format!("; the sandbox denied {denied}\n");
        ask(&place, "stdin:agent").fails(1, &["status 3", &clause]);
    }
    place.write("agent", format!("#!/usr/bin/perl\nprint open(F, '<', '{secret}') ? 8 : 0"));
    ask(&place, "stdin:agent").fails(1, &["illegal", &format!("denied reading {secret}")]);
    place.write("agent.py", "import getpass, subprocess\nraise SystemExit(3)");
    let ran = ask(&place, "stdin:agent.py").fails(1, &["status 3"]);
    assert!(!ran.err.contains("denied"), "{}", ran.err);
}
