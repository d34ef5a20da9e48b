//! An arena on a server that a whole class can log in to.

use std::os::unix::process::CommandExt;

use hotbout_tests::*;

use crate::QUICK;

const ANA: u32 = 61001;
const BOB: u32 = 61002;

/// Whether a shell command works for a student. Only root can act as one.
fn may(place: &Place, student: u32, script: &str) -> bool {
    let is_root = rustix::process::geteuid().is_root();
    assert!(is_root, "this test acts as students, so it needs root; `tests/run` arranges that");
    let mut shell = place.program("sh");
    Ran::of(shell.args(["-ec", script]).uid(student).gid(student), b"").status == 0
}

#[test]
fn where_others_can_write_to_the_drop_folder_each_team_has_a_private_one() {
    let place = Place::arena(QUICK);
    place.run(&format!("team red {ANA}")).ok();
    place.run(&format!("team ../blue {BOB}")).fails(2, &["cannot name a team"]);
    place.shell("chmod 777 watch; mkdir -m 755 watch/blue watch/empty");
    place.write("watch/red/libanything.so", quirky("print"));
    let main = "import json, sys\nat = int(open('at.txt').read())\n\
                for line in sys.stdin: print(json.dumps({'move': json.loads(line)['moves'][at]}))";
    place.write("watch/blue/main.py", main);
    place.write("watch/blue/at.txt", "0");
    place.write("watch/loose.so", quirky(""));
    place.write("watch/red.so", quirky("an impostor"));
    place.run("serve --until-idle").ok();
    for team in ["red", "blue"] {
        assert_mentions(&place.read(&format!("watch/{team}/{team}.report.txt")), &["was accepted"]);
    }
    assert_mentions(&place.read("watch/loose.report.txt"), &["your team's own folder"]);
    let public = place.read("watch/red.report.txt");
    assert!(public.starts_with("note: watch/red.so is ignored") && public.lines().count() == 1);
    assert_mentions(&place.read("watch/empty/empty.report.txt"), &["holds no agent yet"]);
    assert!(place.agent("empty").is_null());
    assert_eq!(place.shell("stat -c %a watch watch/blue watch/red"), "1777\n700\n770\n");
}

#[test]
fn a_group_of_the_owners_own_shares_nothing() {
    let place = Place::arena(QUICK);
    place.write("watch/ana.so", quirky(""));
    place.shell("chmod 775 watch");
    place.run("serve --until-idle").ok();
    let is_personal = place.shell("stat -c %U watch") == place.shell("stat -c %G watch");
    assert_eq!(place.agent("ana")["build"].is_string(), is_personal);
}

#[test]
fn as_root_students_can_neither_read_nor_replace_nor_hand_in_each_others_files() {
    let place = Place::arena(QUICK);
    place.shell("chmod 755 .; chmod 777 watch");
    place.run(&format!("team red {ANA}")).ok();
    place.run(&format!("team blue {BOB}")).ok();
    place.write("agent.so", quirky(""));
    assert!(may(&place, ANA, "cp agent.so watch/red/"));
    // Root stands in for a system that lets anyone link to any file.
    place.shell("ln watch/red/agent.so watch/blue/stolen.so; chmod o-r watch/red/agent.so");
    place.run("serve --until-idle").ok();
    assert!(place.agent("red")["build"].is_string());
    assert_mentions(&place.read("watch/blue/blue.report.txt"), &["this team cannot read"]);

    for (student, is_member) in [(ANA, true), (BOB, false)] {
        assert_eq!(may(&place, student, "cat watch/red/red.report.txt"), is_member);
        assert_eq!(may(&place, student, "echo > watch/red/notes.txt"), is_member);
        assert!(!may(&place, student, "mv watch/red watch/gone"));
        assert!(!may(&place, student, "ls .hotbout"));
        assert!(may(&place, student, "mkdir watch/taken$(id -u)"));
        let late = place.run(&format!("team taken{student} 61003"));
        late.fails(2, &[&format!("made by user {student}")]);
    }
}
