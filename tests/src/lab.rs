//! A real NATS server on loopback, and workers for it.

use std::{
    fs,
    process::Command,
    thread::{
        JoinHandle, {self},
    },
};

use hotbout_cluster::{Link, StandIn, Worker};
use hotbout_referee::{Order, Record, ScoreSheet};

use crate::{Daemon, Place, wait_for};

/// It is killed when dropped.
pub struct Nats {
    process: Option<Daemon>,
    /// Its folder.
    pub place: Place,
    /// The port that it listens on.
    pub port: u16,
}

impl Nats {
    /// Starts a server with JetStream, on a free port, with these settings besides.
    pub fn start(settings: &str) -> Nats {
        let mut nats = Nats { process: None, place: Place::default(), port: 0 };
        nats.place.write("nats.conf", settings);
        nats.revive();
        nats
    }

    /// Kills the server.
    pub fn kill(&mut self) {
        self.process = None;
    }

    /// Kills the server, and deletes all that it has stored.
    pub fn kill_and_wipe(&mut self) {
        self.kill();
        fs::remove_dir_all(self.place.path("store")).expect("it has a store");
    }

    /// Starts the server again, on the same port.
    pub fn revive(&mut self) {
        let port = if self.port == 0 { "-1".into() } else { self.port.to_string() };
        let mut command = self.place.program("nats-server");
        command.env("PATH", std::env::var("PATH").unwrap_or_default() + ":/usr/sbin");
        command.args(["-c", "nats.conf", "-js", "-sd", "store", "-a", "127.0.0.1", "-p", &port]);
        let process = Daemon::start(command);
        let log =
            wait_for("nats-server", || Some(process.log()).filter(|log| log.contains("is ready")));
        let port = log.split("connections on 127.0.0.1:").nth(1).and_then(|it| it.lines().next());
        self.port = port.and_then(|port| port.parse().ok()).expect("it names its port");
        self.process = Some(process);
    }

    /// Its process id.
    pub fn pid(&self) -> u32 {
        self.process.as_ref().expect("it runs").pid()
    }

    /// Its address, for `--nats`.
    pub fn url(&self) -> String {
        format!("nats://127.0.0.1:{}", self.port)
    }

    /// A worker of one job, in a folder of its own.
    pub fn worker(&self, name: &str) -> Machine {
        Machine::start(&format!("--name {name} --nats {}", self.url()), |_, _| {})
    }

    /// A worker in this process, whose games `stand_in` plays.
    pub fn simulated_worker(&self, name: &str, stand_in: StandIn) -> Simulated {
        let link = Link::new(&self.url()).expect("the address is good");
        let mut worker = Worker::new(link, &self.place.path(name));
        worker.name = name.into();
        worker.stand_in = Some(stand_in);
        let stop = worker.launcher.stop.clone();
        let thread = thread::spawn(|| worker.run().expect("the worker runs"));
        Simulated { stop: Box::new(move || stop.raise()), thread: Some(thread) }
    }
}

/// A running `hotbout worker`. It is killed when dropped.
pub struct Machine {
    /// The process.
    pub process: Daemon,
    /// Its folder.
    pub place: Place,
}

impl Machine {
    /// Starts one with these flags, once `prepare` has seen to its folder and its command.
    pub fn start(flags: &str, prepare: impl FnOnce(&Place, &mut Command)) -> Machine {
        let place = Place::default();
        let mut command = place.command(&format!("worker --jobs 1 {flags}"));
        prepare(&place, &mut command);
        Machine { process: Daemon::start(command), place }
    }
}

/// A worker on a thread. It leaves when dropped.
pub struct Simulated {
    stop: Box<dyn Fn()>,
    thread: Option<JoinHandle<()>>,
}

impl Simulated {
    /// Asks it to leave, and does not wait.
    pub fn dismiss(&self) {
        (self.stop)();
    }
}

impl Drop for Simulated {
    fn drop(&mut self) {
        self.dismiss();
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

/// A legal game of random moves, for a simulated worker.
pub fn random_game(order: Order) -> Record {
    let game = order.game.as_str().parse().expect("a built-in game");
    let mut dice = order.dice();
    let mut sheet = ScoreSheet::new(&game, order).expect("a good order");
    while !sheet.is_over() {
        let position = sheet.position();
        let step = dice.pick(&position.legal_moves()).expect("a game with no chance has a move");
        sheet.play(&position.move_text(step)).expect("the move is legal");
    }
    let mut record = sheet.into_record();
    record.times.fill(1000);
    record
}
