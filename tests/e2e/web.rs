//! The routes, as scripts use them, and the guards around them.

use std::{fs, os::unix::fs::symlink};

use hotbout_tests::*;
use rustix::process::Signal;

const SMALL: &str = "games = ['tictactoe']\nhouse = ['random', 'greedy']\ngames_per_pair = 4\n";
const PICTURE: &str = r#"<svg xmlns="http://www.w3.org/2000/svg"/>"#;

#[test]
fn the_routes_give_the_json_of_the_command_line() {
    let place = Place::arena(SMALL);
    let (mut daemon, site) = place.serve_web("");
    daemon.event("idle");
    let mut events = site.stream("/api/events");
    place.write("watch/a\"b.so", quirky("later illegal"));
    assert_eq!(events.find(|event| event["event"] == "accepted").unwrap()["agent"], "a\"b");
    events.find(|event| event["event"] == "idle").unwrap();
    for command in ["status", "standings"] {
        let same = || site.get(&format!("/api/{command}")).json() == place.json(command);
        wait_for(command, || same().then_some(()));
    }
    for (query, flags) in [
        ("", ""),
        ("&agent=greedy", "--agent greedy"),
        ("&forfeits=true&game=tictactoe", "--forfeits"),
    ] {
        let mut games = Vec::new();
        let mut after = json!(0);
        while !after.is_null() {
            let page = site.get(&format!("/api/games?limit=3&after={after}{query}")).json();
            games.extend_from_slice(items(&page["games"]));
            after = page["next"].clone();
        }
        assert!(games.len() > 3);
        assert_eq!(games, place.json_lines(&format!("games {flags}")));
    }
    assert_eq!(site.get("/api/games?newest=true&limit=1").json()["games"][0]["id"], 12);
    site.get("/api/games?agent=nobody").refused(404, "no agent");
    site.get("/api/games?game=atax").refused(400, "did you mean");
    site.get("/api/games/99").refused(404, "no game 99");
    let forfeits = place.json_lines("games --forfeits").len();
    let labels = &format!(r#"{{game="tictactoe",agent="a\"b",kind="illegal"}} {forfeits}"#);
    assert_mentions(&site.get("/metrics").body, &["\nhotbout_games_total 12\n", labels]);
    assert_eq!(daemon.end(Signal::TERM), 0);
}

#[test]
fn a_second_daemon_finds_a_free_port_unless_it_is_given_one() {
    let places = [(); 3].map(|()| Place::arena("games = []"));
    let daemons = [0, 1].map(|at| Daemon::start(places[at].command("--json serve")));
    let [first, second] = daemons.each_ref().map(Site::of);
    assert!(first.address != second.address && first.address.starts_with("127.0.0.1:"));
    assert_mentions(&second.get("/").head, &["content-security-policy: default-src 'none'"]);
    places[2].run(&format!("serve --listen {}", first.address)).fails(2, &["cannot listen on"]);
    assert!(!places[2].run("serve --until-idle").err.contains("http://"));
}

#[test]
fn other_names_other_sites_and_paths_as_agents_are_refused() {
    let place = Place::arena("games = []");
    let (_daemon, site) = place.serve_web("");
    site.with("Host: other.example").get("/api/status").refused(403, "--host");
    site.with("Origin: http://other.example").post("/api/play", json!({})).refused(403, "site");
    let path = place.write("outside.so", quirky(""));
    site.post("/api/play", json!({ "seats": [null, path] })).refused(400, "no agent");
    let friendly = json!({ "seats": [null, "random"] });
    site.with("X-Forwarded-For: 192.0.2.1").post("/api/play", friendly).refused(401, "token");
    site.send("POST /api/logs?name=a.txt", "game: tictactoe\r\nmoves: 4\r\n4\r\n")
        .refused(400, "a.txt:3: move 2");
    let mut replies = (0..100).map(|_| site.post("/api/play", json!({ "seats": [null, null] })));
    assert_eq!(replies.position(|reply| reply.status == 429), Some(64));
}

#[test]
fn beyond_loopback_logs_and_agents_need_the_teams_token() {
    let place = Place::arena(SMALL);
    place.write("watch/alice.so", quirky("later panic"));
    place.write("watch/bob.so", quirky("panic"));
    let (daemon, site) = place.serve_web("--host arena.example");
    daemon.event("idle");
    let [alice, bob, staff] = ["alice", "bob", "teacher --staff"]
        .map(|team| site.bearing(&place.run(&format!("token {team}")).ok()));
    let id = &place.json("games --agent alice")["id"];
    let tells =
        |site: &Site, path: &str| site.get(path).json().to_string().contains("out of bounds");
    for path in ["/api/games", &format!("/api/games/{id}"), "/api/agents/alice"] {
        assert_eq!(
            [&site, &alice, &bob, &staff].map(|it| tells(it, path)),
            [false, true, false, true]
        );
    }
    for path in ["/api/status", "/api/agents/bob"] {
        assert_eq!([&site, &alice, &bob].map(|it| tells(it, path)), [false, false, true]);
    }
    let friendly = json!({ "game": "tictactoe", "seats": [null, "alice"] });
    site.post("/api/play", friendly.clone()).refused(401, "needs a token");
    assert!(bob.with("Host: arena.example").post("/api/play", friendly).json()["key"].is_string());
    place.run("token bob --revoke").ok();
    bob.get("/api/status").refused(401, "not in force");
    place.run("export site").ok();
    assert_eq!(place.shell("grep -rl 'out of bounds' site || true"), "");
    place.run("export watch").fails(2, &["holds other files"]);
}

#[test]
fn an_upload_takes_the_place_of_the_teams_file_and_follows_no_link() {
    let place = Place::arena(SMALL);
    let (daemon, site) = place.serve_web("");
    let alice = site.bearing(&place.run("token alice").ok());
    site.send("PUT /api/agents/alice", "x").refused(401, "needs a token");
    alice.send("PUT /api/agents/bob", "x").refused(403, "that of");
    alice.send("PUT /api/agents/alice.%2F..%2Fx", "x").refused(400, "cannot be the name");
    alice.send("PUT /api/agents/alice.toml", "x").refused(400, "cannot be the name");
    alice.send("PUT /api/agents/alice.so", "").refused(400, "empty");
    alice.send("PUT /api/agents/alice.png", vec![0; (256 << 10) + 1]).refused(413, "limit");
    place.write("watch/libalice.so", quirky("one"));
    let first = daemon.news("alice", "accepted");
    symlink(place.write("precious", "mine"), place.path("watch/alice.svg")).unwrap();
    alice.send("PUT /api/agents/alice.svg", PICTURE).json();
    alice.send("PUT /api/agents/alice", quirky("two")).json();
    assert_ne!(daemon.event("accepted")["build"], first["build"]);
    assert_eq!(
        (place.read("precious"), place.path("watch/libalice.so").exists()),
        ("mine".into(), false)
    );
    let skin =
        wait_for("the skin", || Some(site.get("/api/skins/alice")).filter(|it| it.status == 200));
    assert_mentions(&skin.head, &["image/svg+xml", "sandbox"]);
}

#[test]
fn in_a_shared_arena_an_upload_goes_into_the_teams_folder() {
    let place = Place::arena(&format!("{SMALL}shared = true"));
    fs::create_dir(place.path("elsewhere")).unwrap();
    symlink(place.path("elsewhere"), place.path("watch/bob")).unwrap();
    place.write("watch/alice.svg", PICTURE);
    let (daemon, site) = place.serve_web("");
    let staff = site.bearing(&place.run("token teacher --staff").ok());
    staff.send("PUT /api/agents/bob.so", "x").refused(409, "not a folder");
    staff.send("PUT /api/agents/alice.so", quirky("")).json();
    daemon.news("alice", "accepted");
    assert_eq!(place.agent("alice")["source"], "watch/alice/alice.so");
    assert_eq!(site.get("/api/skins").json(), json!({}));
    site.post("/api/play", json!({ "seats": [null, "random"] })).refused(401, "token");
}

#[test]
fn nobody_is_shown_a_hand_of_tiles_that_is_not_their_own() {
    let place = Place::arena("games = ['tsuro']\nhouse = ['random']\ngames_per_pair = 0\njobs = 1");
    place.write("watch/slow.so", quirky("later nap 40"));
    let (_daemon, site) = place.serve_web("");
    let held = |drawing: &Value| {
        let below =
            |shape: &&Value| shape["shape"] == "tile" && shape["at"][1].as_f64() > Some(7.0);
        items(&drawing["shapes"]).iter().filter(below).count()
    };
    let mut boards = site.stream("/api/live?boards=true").map(|boards| boards[0].clone());
    let board = boards.find(|board| board["plies"].as_u64() > Some(8)).unwrap();
    assert_eq!(held(&board["drawing"]), 0);

    let path = |key: &Value| format!("/api/play/{}", key.as_str().unwrap());
    let opened = site.post("/api/play", json!({ "game": "tsuro", "seats": [null, null] })).json();
    let host = path(&opened["key"]);
    let seats = [host.clone(), path(&site.get(&host).json()["invitations"][0]["key"])];
    for turn in 0..2 {
        let step =
            json!({ "do": "move", "text": site.get(&seats[turn]).json()["legal"][0]["text"] });
        site.post(&seats[1 - turn], step.clone()).refused(409, "not your turn");
        site.post(&seats[turn], step).json();
    }
    let views = seats.each_ref().map(|seat| site.get(seat).json());
    for view in &views {
        assert_eq!(items(&view["moves"]).iter().filter(|step| step["notation"] == "?").count(), 3);
        assert!(held(&view["drawing"]) >= 3 && items(&view["invitations"]).is_empty());
    }
    assert!(views[0]["position"] != views[1]["position"] && items(&views[1]["legal"]).is_empty());
    site.get(&format!("{host}/log")).refused(403, "hidden");
}
