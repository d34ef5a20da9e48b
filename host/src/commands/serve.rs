use std::time::{Duration, Instant};

use anyhow::Result;
use crossbeam_channel::RecvTimeoutError;
use hotbout_arena::{
    Arena, Event,
    views::{Standings, Status, TestView},
};

use crate::cli::{Exit, Global, flags::JobsFlag, lab::LabFlags, on_interrupt, terminal};

/// Run the daemon: play whatever is dropped in watch/
#[derive(clap::Args, Default)]
pub struct Args {
    #[command(flatten)]
    jobs: JobsFlag,
    /// Stop once every game is played; exit 1 if a playing build is a regression
    #[arg(long)]
    until_idle: bool,
    /// Serve no web pages
    #[arg(long)]
    no_web: bool,
    /// Serve the web pages on this address, such as 0.0.0.0:8080 [default: 127.0.0.1:7744, or a free port]
    #[cfg(feature = "web")]
    #[arg(long, value_name = "ADDR", value_parser = parse_address, conflicts_with = "no_web")]
    listen: Option<std::net::SocketAddr>,
    /// A name by which browsers reach this machine, such as arena.example.edu
    #[cfg(feature = "web")]
    #[arg(long, value_name = "NAME", conflicts_with = "no_web")]
    host: Vec<String>,
    #[command(flatten)]
    lab: LabFlags,
}

#[cfg(feature = "web")]
fn parse_address(text: &str) -> Result<std::net::SocketAddr, &'static str> {
    let address = if text.parse::<u16>().is_ok() { &format!("127.0.0.1:{text}") } else { text };
    let found = std::net::ToSocketAddrs::to_socket_addrs(address).ok();
    let first = found.and_then(|found| found.min_by_key(|address| address.is_ipv6()));
    first.ok_or("give a port, or an address and a port like 0.0.0.0:8080")
}

#[cfg(feature = "web")]
fn start_web(args: &Args, arena: &Arena) -> Result<Option<hotbout_web::Server>> {
    if args.no_web || args.until_idle {
        return Ok(None);
    }
    let listen = hotbout_web::Listen { address: args.listen, hosts: args.host.clone() };
    let server = hotbout_web::Server::start(arena, &listen)?;
    terminal::note(format_args!("Watch and play at http://{}/", server.address()));
    Ok(Some(server))
}

pub fn run(args: Args, global: &Global) -> Result<Exit> {
    let mut arena = global.open_arena().jobs(args.jobs.jobs);
    if args.until_idle {
        arena = arena.until_idle();
    }
    let course = hotbout_course::course_file(arena.folder());
    let arena = arena.course(course);
    let runner = args.lab.runner(&arena.builds(), &arena.launcher()?)?;
    let running = arena.run_on(runner)?;
    let stopper = running.stopper();
    on_interrupt(move || stopper.stop())?;
    tracing::info!("watching {}", arena.drop_folder().display());
    #[cfg(feature = "web")]
    let web = start_web(&args, &arena)?;
    let mut board = terminal::is_live().then(LiveStandings::new);
    loop {
        let event = match board.as_ref().and_then(|board| board.due) {
            Some(due) => running.events().recv_deadline(due),
            None => running.events().recv().map_err(Into::into),
        };
        #[cfg(feature = "web")]
        web.iter().zip(&event).for_each(|(web, event)| web.announce(event));
        match &event {
            Err(RecvTimeoutError::Disconnected) => break,
            Ok(event) if global.json => global.print(event, "")?,
            _ => {}
        }
        board.iter_mut().for_each(|board| board.update(&arena, event.as_ref().ok()));
    }
    #[cfg(feature = "web")]
    drop(web);
    running.stop()?;
    if board.take().is_some() {
        terminal::note(Standings::read(&arena.store()?)?);
    }
    tracing::info!("stopped");
    if args.until_idle {
        let status = Status::read(&*arena.store()?)?;
        let told =
            status.regressions().inspect(|test| tracing::error!("{}: regression", test.title()));
        if told.count() > 0 {
            return Ok(Exit::Negative);
        }
    }
    Ok(Exit::Success)
}

/// The standings at the foot of a terminal. They redraw only after an event, so idling is free.
struct LiveStandings {
    text: indicatif::ProgressBar,
    idle: bool,
    earliest: Instant,
    due: Option<Instant>,
}

impl LiveStandings {
    fn new() -> LiveStandings {
        LiveStandings {
            text: terminal::live_text(),
            idle: false,
            earliest: Instant::now(),
            due: None,
        }
    }

    fn update(&mut self, arena: &Arena, event: Option<&Event>) {
        self.idle = event.map_or(self.idle, |event| *event == Event::Idle);
        let started = Instant::now();
        self.due = Some(self.earliest).filter(|&earliest| earliest > started);
        if self.due.is_none() {
            self.text.set_message(self.draw(arena).unwrap_or_else(|error| error.to_string()));
            self.earliest =
                Instant::now() + (started.elapsed() * 50).max(Duration::from_millis(250));
        }
    }

    fn draw(&self, arena: &Arena) -> Result<String> {
        let store = arena.store()?;
        let tables = Standings::read(&store)?.tables;
        let (height, width) = console::Term::stderr().size();
        let tests = store.running_tests()?.into_iter().take(3).map(TestView::from);
        let tests: Vec<String> =
            tests.map(|test| format!("\n{}\n  {}", test.title(), test.summary.figures())).collect();
        let rows = (usize::from(height).saturating_sub(4 + 2 * tests.len()) / tables.len().max(1))
            .saturating_sub(3)
            .max(1);
        let mut text: String = tables
            .iter()
            .map(|table| format!("\n{}", table.excerpt(|rank, _| rank < rows)))
            .collect();
        text += &tests.concat();
        let state = if self.idle { "idle: drop a build in watch/" } else { "playing" };
        text += &format!("\n{} games; {state}; Ctrl-C stops", store.game_count()?);
        let lines =
            text.lines().map(|line| console::truncate_str(line, usize::from(width) - 1, ""));
        Ok(lines.collect::<Vec<_>>().join("\n"))
    }
}
