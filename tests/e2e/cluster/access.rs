use hotbout_tests::{
    Place, Ran,
    lab::{Machine, Nats},
};

const SECRET: &str = "hunter2-hunter2";

#[test]
fn credentials_and_tls_work_and_no_secret_reaches_a_log_or_an_agent() {
    let place = Place::default();
    place.shell(
        "key='-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2'
         openssl req -x509 $key -subj /CN=lab -keyout ca.key -out ca.pem
         openssl req -x509 $key -subj /CN=machine -keyout machine.key -out machine.pem \
             -CA ca.pem -CAkey ca.key -addext basicConstraints=CA:FALSE \
             -addext subjectAltName=IP:127.0.0.1",
    );
    let [ca, cert, key] =
        ["ca.pem", "machine.pem", "machine.key"].map(|it| place.path(it).display().to_string());
    let nats = Nats::start(&format!(
        "authorization {{ user: lab, password: '{SECRET}' }}
         tls {{ ca_file: '{ca}', cert_file: '{cert}', key_file: '{key}', verify: true, timeout: 20 }}"
    ));
    let tls = format!("--nats {} --nats-ca {ca} --nats-cert {cert} --nats-key {key}", nats.url());
    let worker = Machine::start(&tls, |_, command| {
        command.env("HOTBOUT_NATS_SECRET", format!("lab:{SECRET}")).env("RUST_LOG", "trace");
    });
    place.write("secret", format!("\u{feff}lab:{SECRET}\r\n"));
    place.write("wrong", format!("lab:{SECRET}3"));
    place.write(
        "alice.py",
        "import json, os, sys\nassert 'hunter2' not in str(os.environ)\nfor line in sys.stdin:\n    \
         print(json.dumps({'move': json.loads(line)['moves'][0]}), flush=True)\n",
    );
    let run = |flags: &str| {
        let line = format!("match random greedy {flags} --games 2");
        let ran = Ran::of(place.command(&line).env("RUST_LOG", "trace"), b"");
        assert!(!ran.err.contains(SECRET), "{}", ran.err);
        ran
    };
    let score = run(&format!("alice.py --json --game tictactoe {tls} --nats-credentials secret"));
    assert_eq!(score.json()["games"], 6);
    assert_eq!(score.json()["agents"][2]["forfeits"]["crash"], 0);
    assert!(!worker.process.log().contains(SECRET));
    run(&tls).fails(2, &["wants credentials"]);
    run(&format!("{tls} --nats-credentials wrong")).fails(2, &["refused the credentials"]);
    run(&format!("--nats tls://lab:{SECRET}@127.0.0.1:{}", nats.port)).fails(2, &["certificate"]);
}

#[test]
fn a_server_that_will_not_do_is_named_with_the_cause() {
    let mut nats = Nats::start("max_payload: 64KB");
    let place = Place::default();
    let line = format!("serve --nats {}", nats.url());
    place.run(&line).fails(2, &[&nats.url(), "max_payload"]);
    place.run(&format!("{line} --lab a.b")).fails(2, &["letters, digits and hyphens"]);
    place.run("worker").fails(2, &["--nats URL"]);
    nats.kill();
    place.run(&line).fails(2, &["cannot reach the NATS server", &nats.url()]);
}
