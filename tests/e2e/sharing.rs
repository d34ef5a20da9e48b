//! An arena on a server that a whole class can log in to.

use std::os::unix::process::CommandExt;

use hotbout_tests::*;

use crate::QUICK;

#[test]
fn each_team_has_a_private_folder_with_its_report() {
    let place = Place::arena(&format!("{QUICK}shared = true"));
    place.run("team red 61001").ok();
    place.run("team ../blue 61002").fails(2, &["cannot name a team"]);
    place.shell("chmod 755 .; chmod 777 watch; mkdir -m 755 watch/blue watch/empty");
    place.write("watch/red/libanything.so", quirky(""));
    place.write("watch/blue/main.py", "import json, sys, pick\nfor line in sys.stdin: print(json.dumps({'move': json.loads(line)['moves'][pick.at]}))");
    place.write("watch/blue/pick.py", "at = 0");
    place.write("watch/loose.so", quirky(""));
    place.run("serve --until-idle").ok();
    for team in ["red", "blue"] {
        assert_mentions(&place.read(&format!("watch/{team}/{team}.report.txt")), &["was accepted"]);
    }
    assert_mentions(&place.read("watch/loose.report.txt"), &["your team's own folder"]);
    assert!(place.agent("empty").is_null());
    assert_eq!(place.shell("stat -c %a watch watch/blue watch/red"), "1777\n700\n770\n");

    // Only root can act as the students; the modes above are what keeps them apart.
    let students = if rustix::process::geteuid().is_root() {
        &[(61001, true), (61002, false)][..]
    } else {
        &[]
    };
    for &(student, member) in students {
        let may = |script| {
            Ran::of(place.program("sh").args(["-c", script]).uid(student).gid(student), b"").status
                == 0
        };
        assert_eq!(
            [may("cat watch/red/red.report.txt"), may("echo > watch/red/notes.txt")],
            [member; 2]
        );
        assert!(!may("mv watch/red watch/gone") && !may("ls .hotbout"));
        assert!(may("mkdir watch/taken$(id -u)"));
        let late = place.run(&format!("team taken{student} 61003"));
        late.fails(2, &[&format!("made by user {student}")]);
    }
}
