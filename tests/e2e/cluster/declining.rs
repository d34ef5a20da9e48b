use std::fs;

use hotbout_tests::{
    Daemon, Place, assert_mentions, hotbout,
    lab::{Machine, Nats},
    patched, quirky, repository, wait_for,
};

use super::{hear, issue, league};

#[test]
fn workers_of_another_version_or_with_no_sandbox_decline_and_say_why() {
    let nats = Nats::start("");
    let place = league(2);
    let home = Place::default();
    place.write("hotbout.toml", format!("sandbox = 'required'\n{}", place.read("hotbout.toml")));
    let older = patched(fs::read(hotbout()).unwrap(), b"(lab protocol 2)", b"(lab protocol 0)");
    home.write("copy", older);
    // A file that this process has had open for writing may be busy in another test's child.
    home.shell("install copy older");
    let mut command = home.program(home.path("older"));
    command.args(["worker", "--name", "old", "--nats", &nats.url()]);
    let old = Daemon::start(command);
    let open = Machine::start(&format!("--name open --nats {}", nats.url()), |home, _| {
        home.write("hotbout.toml", "sandbox = 'off'");
    });
    let daemon = issue(&place, "serve --patience 5s", &nats);
    hear(&old, "(lab protocol 0), and the arena is");
    hear(&open.process, "the sandbox is required");
    let both = |text: &String| text.matches("declines all games").count() == 2;
    let status = wait_for("both reasons", || Some(place.run("status").ok()).filter(both));
    assert_mentions(&status, &["lab protocol 0", "it is off on this worker", "0 games stored"]);
    let _fit = nats.worker("fit");
    daemon.event("idle");
    let games = place.json_lines("games");
    assert!(games.len() == 6 && games.iter().all(|game| game["machine"] == "fit"));
}

#[test]
fn a_missing_interpreter_is_no_forfeit() {
    let nats = Nats::start("");
    let place = Place::default();
    let _bare = Machine::start(&format!("--name bare --nats {}", nats.url()), |home, command| {
        command.env("PATH", home.path("nothing"));
    });
    place.write("alice.py", fs::read(repository().join("examples/agents/json_agent.py")).unwrap());
    let line = format!("match alice.py random --game tictactoe --games 2 --nats {}", nats.url());
    place.run(&line).fails(2, &["every worker declines it; on bare", "needs `python3`"]);
}

/// An agent that needs a file which only the arena's machine lets it read, as it might a module.
#[test]
fn a_build_that_fails_only_on_a_worker_is_declined_and_a_true_crash_counts() {
    let nats = Nats::start("");
    let place = Place::default();
    let _worker = nats.worker("poor");
    let module = place.write("modules/numbers", "");
    place.write("hotbout.toml", format!("sandbox_read = [{:?}]", place.path("modules")));
    let agent = fs::read_to_string(repository().join("examples/agents/json_agent.py")).unwrap();
    place.write("alice.py", format!("open({module:?}).close()\n{agent}"));
    let line = |agent| {
        format!("--json match {agent} random --game tictactoe --games 2 --nats {}", nats.url())
    };
    place.run(&line("alice.py")).fails(2, &["it plays on the arena's machine", "PermissionError"]);
    place.write("bob.so", quirky("panic"));
    assert_eq!(place.run(&line("bob.so")).json()["agents"][0]["forfeits"]["crash"], 2);
}
