//! What only the portable back end does. `tests/run-portable` runs these, and others of the suite.

use hotbout_tests::*;

#[test]
fn nothing_runs_until_its_user_takes_the_offer_in_the_new_project() {
    let place = Place::default();
    assert_mentions(&place.run("new ana --lang python --game nim").ok(), &["no sandbox"]);
    let check = || place.run("-C ana check ana --game nim --nodes 50");
    check().fails(2, &["only Linux has hotbout's sandbox", "`sandbox = \"off\"`"]);
    let offer = place.read("ana/hotbout.toml");
    place.write("ana/hotbout.toml", offer.replace("# sandbox =", "sandbox ="));
    assert_mentions(&check().ok(), &["This would earn"]);
}

#[test]
fn a_shared_arena_and_a_graded_course_are_refused() {
    Place::arena("shared = true").run("serve --until-idle").fails(2, &["`shared` needs Linux"]);
    let place = Place::default();
    place.run("course init").ok();
    place.run("course run").fails(2, &["a graded course needs Linux"]);
    place.run("serve --until-idle").fails(2, &["a graded course needs Linux"]);
}

#[test]
fn hangs_sleeps_and_the_work_of_children_are_timeouts() {
    let place = Place::default();
    let spin = "subprocess.run([sys.executable, '-c', 'while True: pass'])";
    for (body, cause) in
        [("while True: pass", "ran out"), ("time.sleep(99)", "sat idle"), (spin, "ran out")]
    {
        place.write(
            "ana.py",
            format!("import subprocess, sys, time\ndef choose(turn):\n    {body}"),
        );
        let line = "move --agent ana.py --game nim --position 5 --move-time 0.2s";
        place.run(line).fails(1, &[cause]);
    }
}
