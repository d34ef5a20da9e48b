//! Each fault has its name and costs one game, and the clocks are fair.

use hotbout_tests::*;

/// The quirk as a plugin, and as a program.
fn both_forms(place: &Place, quirk: &str) -> [&'static str; 2] {
    place.write("a.so", quirky(quirk));
    place.write("a", quirky_program(quirk));
    ["a.so", "json:a"]
}

/// Two games on one job, so the second shows that the first left nothing broken.
#[track_caller]
fn forfeits(place: &Place, agent: &str, flags: &str, kind: &str, parts: &[&str]) {
    let ran = place.run(&format!("--json match {agent} random --games 2 --jobs 1 {flags}"));
    let result = ran.json();
    assert_eq!(
        (&result["agents"][0]["forfeits"][kind], &result["agents"][1]["wins"]),
        (&json!(2), &json!(2)),
        "{agent}: {}",
        ran.err
    );
    assert_mentions(&ran.err, parts);
    assert_mentions(
        &ran.err,
        &[&format!("retry: hotbout move --agent {agent} --game ataxx --position 'x5o")],
    );
}

fn each_forfeits(settings: &str, flags: &str, faults: &[(&str, &str, &str)]) {
    let place = Place::arena(settings);
    for &(quirk, kind, part) in faults {
        both_forms(&place, quirk)
            .iter()
            .for_each(|agent| forfeits(&place, agent, flags, kind, &[part]));
    }
}

#[test]
fn a_crash_of_any_kind_is_named() {
    let faults = [
        ("segfault", "crash", "SIGSEGV"),
        ("abort", "crash", "SIGABRT"),
        ("overflow", "crash", "stack"),
        ("panic", "crash", "index out of bounds"),
        ("exit", "crash", "status 3"),
    ];
    each_forfeits("", "", &faults);
}

#[test]
fn a_spin_a_sleep_and_a_stop_run_out_of_time() {
    let faults = [
        ("spin", "timeout", "of CPU used"),
        ("sleep", "timeout", ": it slept"),
        ("stop", "timeout", ": a signal has stopped it"),
    ];
    each_forfeits("", "--move-time 50ms", &faults);
}

#[test]
fn a_sleeper_is_caught_under_a_node_limit_too() {
    let place = Place::default();
    both_forms(&place, "sleep");
    place.run("move --agent a.so --position startpos --nodes 1").fails(1, &["(timeout)"]);
}

#[test]
fn a_bad_reply_is_named() {
    let faults = [
        ("close", "protocol", "closed its output"),
        ("endless", "protocol", "it wrote"),
        ("illegal", "illegal", "an illegal move"),
    ];
    each_forfeits("", "", &faults);
    let place = Place::default();
    for (quirk, part) in
        [("empty", "its reply \"\""), ("banana", "its reply \"banana\" is unreadable")]
    {
        forfeits(&place, both_forms(&place, quirk)[1], "", "protocol", &[part]);
    }
}

#[test]
fn each_cap_is_enforced() {
    let faults = [
        ("hog", "memory", "memory"),
        ("huge", "memory", "ran out of memory"),
        ("threads", "memory", "more than 64 threads"),
        ("stash", "memory", "more than 64 MiB of memory"),
        ("stash /dev/shm/table", "memory", "more than 64 MiB of memory"),
        ("stash table", "memory", "more than 8 MiB of files"),
        ("hoard", "memory", "more than 8 MiB of files"),
    ];
    each_forfeits("memory = '64MiB'\nscratch = '8MiB'", "", &faults);
    let place = Place::default();
    let [plugin, program] = both_forms(&place, "fork");
    forfeits(&place, plugin, "", "crash", &["it cannot fork"]);
    forfeits(&place, program, "", "memory", &["more than 16 processes"]);
}

#[test]
fn memory_that_forked_children_share_is_counted_once() {
    let place = Place::arena("memory = '64MiB'");
    place.write("a", quirky_program("share"));
    assert_eq!(place.run("move --agent json:a --position XOXOXOOX_").ok(), "8\n");
}

#[test]
fn time_in_children_that_nobody_waits_for_is_charged() {
    let place = Place::default();
    place.write("a", quirky_program("disown 5"));
    forfeits(&place, "json:a", "--move-time 100ms", "timeout", &["of CPU used"]);

    // This one ends as soon as its child has answered, well before the meter's first look.
    place.write(
        "b.c",
        "#include <stdio.h>\n#include <time.h>\n#include <unistd.h>\n\
         int main(void) { int ends[2]; char byte; pipe(ends);\n\
         if (fork()) return read(ends[0], &byte, 1);\n\
         while (clock() < CLOCKS_PER_SEC / 25); puts(\"8\"); }",
    );
    let ran = place.run("move --agent stdin:b.c --position XOXOXOOX_ --move-time 1ms");
    ran.fails(1, &["of CPU used"]);
}

#[test]
fn noise_costs_nothing_and_reaches_no_terminal() {
    let place = Place::default();
    for agent in both_forms(&place, "shout") {
        let ran = place.run(&format!("move --agent {agent} --position XOXOXOOX_"));
        assert!(
            ran.err.len() < 20_000 && !ran.err.contains('\x1b') && ran.err.contains("\\u{1b}[2J")
        );
        assert_eq!(ran.ok(), "8\n");
    }
}

#[test]
fn time_in_threads_and_children_is_charged_and_sleep_is_not() {
    each_forfeits("", "--move-time 50ms", &[("helper 200", "timeout", "of CPU used")]);
    let place = Place::default();
    forfeits(
        &place,
        both_forms(&place, "delegate 200")[1],
        "--move-time 50ms",
        "timeout",
        &["of CPU used"],
    );
    for agent in both_forms(&place, "nap 300") {
        assert_eq!(
            place.run(&format!("move --agent {agent} --position XOXOXOOX_ --move-time 50ms")).ok(),
            "8\n"
        );
    }
}

#[test]
fn thinking_on_the_opponents_time_is_charged_and_then_stopped() {
    // The board is large enough that several moves are left after any opening.
    let place = Place::arena("games = ['tictactoe:k=5,line=5']\nhouse = []\ngames_per_pair = 1");
    place.write("watch/eager.so", quirky("later ponder"));
    place.write("watch/calm.so", quirky("later nap 400"));
    place.run("serve --until-idle --seed 1").ok();
    let game = place.json("games");
    let seat = usize::from(game["seats"][1]["agent"] == "eager");
    let times: Vec<u64> = items(&game["times_us"])
        .iter()
        .skip(seat)
        .step_by(2)
        .map(|time| time.as_u64().unwrap())
        .collect();
    // It has one whole turn of the opponent's, which on a busy machine may take until the third.
    assert!(times.iter().filter(|&&time| time > 100_000).count() <= 1, "{times:?}");
    assert!(times.iter().sum::<u64>() > 2_000, "{times:?}");
}

#[test]
fn without_memory_between_moves_each_move_has_a_fresh_process() {
    for (memory, crashes) in [(true, 1), (false, 0)] {
        let place = Place::arena(&format!("memory_between_moves = {memory}"));
        for agent in both_forms(&place, "remember") {
            let result = place.json(&format!("match {agent} random --game tictactoe --games 1"));
            assert_eq!(result["agents"][0]["forfeits"]["crash"], crashes);
        }
    }
}

#[test]
fn start_up_has_its_own_limit_and_failing_it_is_no_score() {
    let place = Place::arena("startup_time = '500ms'");
    for agent in both_forms(&place, "loading think 150") {
        place.run(&format!("move --agent {agent} --position X________ --move-time 20ms")).ok();
    }
    for quirk in ["loading spin", "loading exit"] {
        for agent in both_forms(&place, quirk) {
            assert_eq!(
                place.run(&format!("match {agent} random")).fails(2, &["at start-up"]).out,
                ""
            );
        }
    }
}
