//! `NAME.report.txt`: what a student reads beside the file that they dropped.

use std::{
    collections::HashMap,
    fmt::Write,
    hash::{BuildHasher, RandomState},
    path::{Path, PathBuf},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, bounded, unbounded};
use hotbout_referee::Forfeit;
use hotbout_rules::text::escape_lines;
use hotbout_store::{Agent, GameFilter, Store, StoreError, StoredGame};

use crate::{
    views::{Standings, TestView},
    watcher::write_report,
};

/// The rows of each table that a report shows besides its own.
const TOP: usize = 10;

/// What happened in a stored game's forfeit, and the command that repeats it.
pub fn describe_forfeit(game: &StoredGame, forfeit: &Forfeit) -> String {
    let (order, agent) = (&game.record.order, &game.seats[forfeit.seat.index()].agent);
    let retry = forfeit.retry_command(agent, &order.game, order.terms.limit);
    forfeit.explain(&format!("game {}, {}", game.id, order.game), &retry)
}

enum Nudge {
    /// Results have changed, which can wait a moment.
    Results,
    /// A file has been accepted or refused, or a test has ended, which cannot.
    Roster,
    /// The sender is dropped once every report is current.
    Finish(#[expect(dead_code, reason = "only its drop matters")] Sender<()>),
}

/// A thread that keeps the reports current, and writes each only when it changes.
pub struct Reporter {
    nudges: Option<Sender<Nudge>>,
    thread: Option<JoinHandle<()>>,
}

impl Reporter {
    pub fn start(arena: &Path) -> Reporter {
        let (nudges, inbox) = unbounded();
        let mut writer =
            Writer { arena: arena.into(), hasher: RandomState::new(), written: HashMap::new() };
        Reporter { nudges: Some(nudges), thread: Some(thread::spawn(move || writer.run(&inbox))) }
    }

    pub fn nudge(&self, roster_changed: bool) {
        self.send(if roster_changed { Nudge::Roster } else { Nudge::Results });
    }

    /// Waits until every report is current.
    pub fn finish(&self) {
        let (done, wait) = bounded(0);
        self.send(Nudge::Finish(done));
        let _ = wait.recv();
    }

    fn send(&self, nudge: Nudge) {
        let _ = self.nudges.as_ref().map(|nudges| nudges.send(nudge));
    }
}

impl Drop for Reporter {
    fn drop(&mut self) {
        self.nudges = None;
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

struct Writer {
    arena: PathBuf,
    hasher: RandomState,
    /// A hash of each report's text.
    written: HashMap<String, u64>,
}

impl Writer {
    fn run(&mut self, inbox: &Receiver<Nudge>) {
        let mut cost = Duration::ZERO;
        while let Ok(mut nudge) = inbox.recv() {
            // However large the arena, results take a fiftieth of a core and news a fifth.
            let (started, mut wait) = (Instant::now(), Duration::from_secs(1).max(cost * 50));
            loop {
                match nudge {
                    Nudge::Results => {}
                    Nudge::Roster => wait = cost * 4,
                    Nudge::Finish(_) => break,
                }
                match inbox.recv_deadline(started + wait) {
                    Ok(next) => nudge = next,
                    Err(RecvTimeoutError::Timeout | RecvTimeoutError::Disconnected) => break,
                }
            }
            let started = Instant::now();
            if let Err(error) = self.write_all() {
                tracing::warn!("cannot update the reports: {error}");
            }
            cost = started.elapsed();
        }
    }

    fn write_all(&mut self) -> Result<(), StoreError> {
        let store = Store::read(&self.arena)?;
        let mut agents = store.agents()?;
        agents.retain(|agent| agent.source.is_some() || self.written.contains_key(&agent.name));
        if agents.is_empty() {
            return Ok(());
        }
        let standings = Standings::read(&store)?;
        for agent in agents {
            let text = report(&agent, &standings, &store)?;
            let hash = self.hasher.hash_one(&text);
            let changed = self.written.insert(agent.name.clone(), hash) != Some(hash);
            // A retired agent's report is brought up to date once, and never brought back.
            if agent.source.is_none() {
                self.written.remove(&agent.name);
            }
            let write = |path: &Path| {
                let due =
                    if path.symlink_metadata().is_ok() { changed } else { agent.source.is_some() };
                if due { hotbout_files::write_atomically(path, text.as_bytes()) } else { Ok(()) }
            };
            if let Err(error) = write_report(&self.arena, &agent, write).flatten() {
                self.written.insert(agent.name.clone(), 0);
                tracing::debug!("cannot write the report of {}: {error}", agent.name);
            }
        }
        Ok(())
    }
}

fn report(agent: &Agent, standings: &Standings, store: &Store) -> Result<String, StoreError> {
    let mut parts: Vec<String> =
        agent.rejected.iter().map(|why| format!("error: {why}\n")).collect();
    let Some(entrant) = agent.playing.as_ref().filter(|_| !agent.house) else {
        parts.extend(
            parts.is_empty().then(|| format!("{}: retired; its games are kept\n", agent.name)),
        );
        return Ok(parts.join("\n"));
    };
    if let Some(verdict) = standings.heuristics.iter().find_map(|all| all.report(&agent.name)) {
        parts.push(verdict);
        return Ok(parts.join("\n"));
    }
    parts.push(format!(
        "{}: build {} was accepted, and is playing\n",
        agent.name,
        entrant.build.short()
    ));
    parts.extend(TestView::current(store, entrant)?.iter().map(|test| format!("{test}\n")));
    for table in &standings.tables {
        parts.push(match entrant.entry(&table.game).and_then(|entry| entry.refusal.as_ref()) {
            Some(refusal) => format!("{}: not entered\n{refusal}\n", table.game),
            None => table.excerpt(|rank, row| rank < TOP || row.agent == agent.name),
        });
    }
    let ours = |game: &StoredGame, seat: usize| {
        game.seats[seat].agent == agent.name && game.seats[seat].build == entrant.build
    };
    let latest =
        GameFilter { agent: Some(agent.name.clone()), newest_first: true, ..GameFilter::default() };
    for game in store.games(&GameFilter { forfeited: true, ..latest.clone() }, 3)? {
        let forfeits =
            game.record.forfeits.iter().filter(|forfeit| ours(&game, forfeit.seat.index()));
        parts.extend(
            forfeits.map(|forfeit| format!("Forfeited:\n{}\n", describe_forfeit(&game, forfeit))),
        );
    }
    for game in store.games(&latest, 1)? {
        let mut logs = game.record.logs.iter().enumerate();
        if let Some((_, log)) = logs.rfind(|(seat, log)| ours(&game, *seat) && !log.is_empty()) {
            let mut part = format!("The end of what it printed in game {}:\n", game.id);
            escape_lines(log)
                .lines()
                .for_each(|line| writeln!(part, "  {line}").expect("a string takes any text"));
            parts.push(part);
        }
    }
    Ok(parts.join("\n"))
}
