//! Archives as agents, and the receipt of each drop.

use std::fs;

use hotbout_tests::*;

const ARENA: &str = "games = ['nim']\nhouse = []\ntest.enabled = false";

/// Plays the first legal move.
pub const FIRST: &str = "import json, sys
for line in sys.stdin:
    print(json.dumps({'move': json.loads(line)['moves'][0]}), flush=True)
";

#[test]
fn a_zip_or_tar_is_an_agent_and_each_drop_gets_a_receipt() {
    let place = Place::arena(ARENA);
    place.write("work/project/main.py", FIRST);
    place.write("work/project/venv/pyvenv.cfg", "");
    place.write("work/report.pdf", "%PDF");
    place.shell("cd work; python3 -m zipfile -c ../watch/ana.zip project report.pdf");
    place.shell("cd work; ln -s main.py project/venv/python; tar czf ../watch/bo.tar.gz project");
    let daemon = place.serve();
    let build = daemon.event("accepted")["build"].clone();
    assert_eq!(daemon.event("accepted")["build"], build);

    place.shell(
        "cd work; ln -s main.py project/b.py; tar czf ../new project; mv ../new ../watch/bo.tar.gz",
    );
    assert_mentions(&daemon.rejection("bo"), &["in bo.tar.gz: project/b.py is a link"]);
    let has_both =
        |report: &String| report.matches("receipt: watch/bo.tar.gz arrived at 2").count() == 2;
    let report = || fs::read_to_string(place.path("watch/bo.report.txt")).ok().filter(has_both);
    let hash = format!("hash: {}", build.as_str().unwrap());
    assert_mentions(&wait_for("two receipts", report), &[&hash, "left out: project/venv"]);
}

#[test]
fn an_uploaded_archive_plays_and_its_team_reads_the_receipt() {
    let place = Place::arena(ARENA);
    place.write("project/main.py", FIRST);
    place.shell("tar czf packed project");
    let token = place.json("token ana")["token"].as_str().unwrap().to_owned();
    let (daemon, site) = place.serve_web("");
    let site = site.bearing(&token);
    site.send("PUT /api/agents/ana.tar.gz", fs::read(place.path("packed")).unwrap());
    let build = daemon.news("ana", "accepted")["build"].clone();
    let receipt = &site.get("/api/agents/ana").json()["receipts"][0];
    assert_eq!((&receipt["hash"], &receipt["accepted"]), (&build, &json!(true)));
}
