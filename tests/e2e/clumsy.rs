//! Drops as people really make them: each gets a report, and none holds up another.

use std::{fs, io::Write};

use hotbout_rules::Rng;
use hotbout_tests::*;

/// A move may take an hour, so an agent that spins or sleeps is on trial for all of a test.
const PATIENT: &str = "games = ['tictactoe']\nhouse = ['random']\ngames_per_pair = 2\n\
                       test.enabled = false\nmove_time = '1h'\n";
const AGENT: &str = "import json, sys\nfor line in sys.stdin:\n    \
                     print(json.dumps({'move': json.loads(line)['moves'][0]}))\n";

/// Shell commands that drop something for the team `$T`, each with what the report must then say.
/// `good.py` is an agent, and the libraries have the quirks that they are named after.
const DROPS: [(&str, &str); 24] = [
    ("cp good.py watch/$T.py", "was accepted"),
    ("cp good.py watch/$T.PY", "was accepted"),
    ("cp good.py watch/$T.py.txt", ".py.txt is ignored: its name ends in .txt; rename it"),
    ("cp good.py watch/$T.py.part", "a download that has not finished"),
    ("cp good.py watch/$T.py~", "a backup"),
    ("cp good.py watch/.$T.py", "a hidden file"),
    ("cp good.py watch/$T.pdf", "it is a document"),
    ("echo \"protocol = 'json'\" > watch/$T.toml", "beside no file of the same name"),
    ("touch watch/$T.png", "named after no agent"),
    ("touch watch/$T.py", "it is empty"),
    ("mkdir watch/$T", "it is empty"),
    ("mkfifo watch/$T.py", "a pipe, socket or device"),
    ("ln -s nowhere watch/$T.py", "a link to nothing"),
    ("printf 'PK\\3\\4zip' > watch/$T.zip", "was rejected"),
    ("cp good.py watch/$T.py; cp good.py watch/$T.c", "clash"),
    ("mkdir -p watch/$T/$T; cp good.py watch/$T/$T/main.py", "was accepted"),
    (
        "mkdir -p watch/$T/__MACOSX watch/$T/a/b; touch watch/$T/a/report.pdf
         cp good.py watch/$T/a/b/main.py",
        "was accepted",
    ),
    (
        "mkdir -p watch/$T/env/bin; touch watch/$T/env/pyvenv.cfg; cp good.py watch/$T/main.py
         truncate -s 300M watch/$T/env/big; ln -s /nowhere watch/$T/env/bin/python",
        "env is left out of the build|was accepted",
    ),
    (
        "mkdir watch/$T; cp good.py watch/$T/main.py; touch watch/$T/net.bin.part",
        "net.bin.part looks like an unfinished download",
    ),
    ("mkdir watch/$T; truncate -s 300M watch/$T/main.py", "larger than 256 MiB"),
    (
        "mkdir watch/$T; echo \"build = 'sleep 100'\" > watch/$T/agent.toml",
        "is on trial: it is being built",
    ),
    ("cp sleep.so watch/$T.so", "is on trial: it"),
    ("cp spin.so watch/$T.so", "is on trial: it"),
    ("head -c 5000 spin.so > watch/$T.so", "truncated"),
];

fn classroom() -> Place {
    let place = Place::arena(PATIENT);
    place.write("good.py", AGENT);
    for quirk in ["sleep", "spin"] {
        place.write(&format!("{quirk}.so"), quirky(quirk));
    }
    place
}

#[track_caller]
fn await_report(place: &Place, team: &str, words: &str) {
    let says_so = || {
        let report = place.read(&format!("watch/{team}.report.txt"));
        words.split('|').all(|part| report.contains(part)).then_some(())
    };
    wait_for(&format!("{words:?} in the report of {team}"), says_so);
}

#[test]
fn every_clumsy_drop_gets_a_report_whatever_else_is_dropped() {
    let place = classroom();
    let mut rng = Rng::new(17);
    let mut drops: Vec<_> = DROPS.iter().enumerate().collect();
    drops.extend((0..8).map(|more| (DROPS.len() + more, &DROPS[rng.below(DROPS.len())])));
    rng.shuffle(&mut drops);
    let mut teams = Vec::new();
    let mut daemon = None;
    for (index, (number, (command, words))) in drops.into_iter().enumerate() {
        // Some are there before the daemon is.
        if index == DROPS.len() / 3 {
            daemon = Some(place.serve());
        }
        let team = format!("{}{number}", rng.pick(&["team", "Équipe-", "a_b"]).unwrap());
        place.shell(&format!("T={team}; {command}"));
        teams.push((team, words));
    }
    for (team, words) in teams {
        await_report(&place, &team, words);
    }
    assert!(!daemon.unwrap().log().contains("paused"));
}

#[test]
fn drops_that_spin_for_an_hour_keep_no_other_from_its_trial_and_its_games() {
    let place = classroom();
    let daemon = place.serve();
    place.shell("for n in $(seq 10); do cp spin.so watch/spinner$n.so; done");
    await_report(&place, "spinner1", "is on trial");
    place.write("watch/ana.py", AGENT);
    daemon.news("ana", "accepted");
    wait_for("its games", || (place.row("ana")["games"] == 2).then_some(()));
    let priority = |pid: u32| {
        let stat = fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
        stat.split(' ').nth(18)?.parse::<i32>().ok()
    };
    wait_for("the spinners to give way", || {
        let priorities = place.agent_processes().into_iter().filter_map(priority);
        (priorities.filter(|&nice| nice >= 10).count() >= 10).then_some(())
    });
}

#[test]
fn a_file_that_is_held_open_is_waited_for_and_its_report_says_so() {
    let place = classroom();
    let daemon = place.serve();
    daemon.event("idle");
    let mut file = fs::File::create(place.path("watch/ana.py")).unwrap();
    file.write_all(AGENT.as_bytes()).unwrap();
    await_report(&place, "ana", "a program has it open for writing");
    assert_eq!(place.json("status")["notes"][0]["agent"], "ana");
    drop(file);
    await_report(&place, "ana", "was accepted");
    assert!(!place.read("watch/ana.report.txt").contains("note:"));
}

#[test]
fn a_report_on_an_ignored_file_goes_with_it_even_while_the_daemon_is_down() {
    let place = classroom();
    place.shell("cp good.py watch/ana.py.txt; touch watch/notes.md");
    place.run("serve --until-idle").ok();
    assert_eq!(place.shell("ls watch"), "ana.py.txt\nana.report.txt\nnotes.md\nnotes.report.txt\n");
    place.shell("mv watch/ana.py.txt watch/ana.py; rm watch/notes.md");
    place.run("serve --until-idle").ok();
    assert_eq!(place.shell("ls watch"), "ana.py\nana.report.txt\n");
    assert!(place.read("watch/ana.report.txt").starts_with("ana: build"));
}
