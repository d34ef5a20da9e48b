//! Runs an arena until it is idle, then asks its leader for an opening move.
//!
//! Usage: `embed ARENA [WORKER]`, where WORKER is a `hotbout` binary to host the plugins.

use hotbout::{Arena, Event, Rng, Standings};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    hotbout::serve_if_asked();

    let mut arguments = std::env::args_os().skip(1);
    let mut arena = Arena::open(arguments.next().ok_or("usage: embed ARENA [WORKER]")?);
    if let Some(worker) = arguments.next() {
        arena = arena.worker(worker);
    }

    let running = arena.run()?;
    for event in running.events() {
        match event {
            Event::Accepted { agent, build, .. } => println!("{agent} plays as {}", build.short()),
            Event::Rejected { reason, .. } => println!("{reason}"),
            Event::Idle => break,
            _ => {}
        }
    }

    for table in Standings::read(&arena.store()?)?.tables {
        let leader = &table.rows.first().ok_or("nobody plays")?.agent;
        let start = table.game.start(&mut Rng::new(0)).to_string();
        let step = hotbout::ask(&arena, leader, &table.game, &start)?;
        println!("{leader} leads at {}, and opens with {step}", table.game);
    }
    Ok(running.stop()?)
}
