//! The workers that an issuer has heard from.

use std::{
    collections::{HashMap, VecDeque},
    time::{Duration, Instant},
};

use hotbout_rules::text::escape;
use hotbout_runner::WorkerStatus;
use tracing::{info, warn};

use crate::wire::{Presence, WorkerId};

/// How many reports a rate is taken over.
const RATE_REPORTS: usize = 32;
/// How long a worker's trouble is shown, and is not logged again.
const TROUBLE_LASTS: Duration = Duration::from_secs(120);
const MAX_JOBS: usize = 4096;

#[derive(Default)]
pub struct KnownWorkers(HashMap<WorkerId, Member>);

struct Member {
    presence: Presence,
    heard: Instant,
    games: u64,
    /// Its count of games at some recent times.
    marks: VecDeque<(Instant, u64)>,
    /// The newest is last.
    troubles: Vec<(Instant, String)>,
}

impl Member {
    fn jobs(&self) -> usize {
        if self.presence.refusal.is_some() { 0 } else { self.presence.jobs.min(MAX_JOBS) }
    }

    fn status(&self) -> WorkerStatus {
        let Presence { name, holds, clock_factor, refusal, .. } = &self.presence;
        let (since, before) = self.marks[0];
        let trouble = self.troubles.last().filter(|(when, _)| when.elapsed() < TROUBLE_LASTS);
        let refusal = refusal.as_ref().map(|why| format!("declines all games: {why}"));
        WorkerStatus {
            name: name.clone(),
            jobs: self.jobs(),
            busy: holds.len(),
            games: self.games,
            games_per_minute: 60.0 * (self.games - before) as f64
                / since.elapsed().as_secs_f64().max(1e-3),
            clock_factor: *clock_factor,
            trouble: refusal.or(trouble.map(|(_, trouble)| trouble.clone())),
        }
    }
}

impl KnownWorkers {
    pub fn hear(&mut self, presence: Presence) {
        let now = Instant::now();
        let name = escape(&presence.name);
        let known = self.0.get(&presence.worker).map(|member| &member.presence.refusal);
        match &presence.refusal {
            refusal if known == Some(refusal) => {}
            Some(why) => warn!("worker {name} declines all games: {}", escape(why)),
            None => info!("worker {name} joins; jobs: {}", presence.jobs),
        }
        let member = self.0.entry(presence.worker).or_insert_with(|| Member {
            presence: Presence::default(),
            heard: now,
            games: 0,
            marks: [(now, 0)].into(),
            troubles: Vec::new(),
        });
        member.presence = presence;
        member.heard = now;
    }

    pub fn part(&mut self, worker: WorkerId) {
        if let Some(member) = self.0.remove(&worker) {
            info!("worker {} leaves", escape(&member.presence.name));
        }
    }

    /// Nobody is to blame for a silence while the server is away.
    pub fn excuse_all(&mut self) {
        self.0.values_mut().for_each(|member| member.heard = Instant::now());
    }

    pub fn drop_silent(&mut self, patience: Duration) {
        for (_, member) in self.0.extract_if(|_, member| member.heard.elapsed() > patience) {
            warn!("worker {} is silent; its games go to others", escape(&member.presence.name));
        }
    }

    pub fn credit(&mut self, worker: WorkerId, games: usize) {
        if let Some(member) = self.0.get_mut(&worker).filter(|_| games > 0) {
            member.games += games as u64;
            member.marks.push_back((Instant::now(), member.games));
            member.marks.drain(..member.marks.len().saturating_sub(RATE_REPORTS));
        }
    }

    /// `trouble` completes a sentence about the worker.
    pub fn blame(&mut self, worker: WorkerId, trouble: String) {
        let Some(Member { presence, troubles, .. }) = self.0.get_mut(&worker) else { return };
        troubles.retain(|(when, _)| when.elapsed() < TROUBLE_LASTS);
        if troubles.iter().all(|(_, told)| *told != trouble) {
            warn!("worker {} {}", escape(&presence.name), escape(&trouble));
            troubles.push((Instant::now(), trouble));
        }
    }

    pub fn slots(&self) -> usize {
        self.0.values().map(Member::jobs).sum()
    }

    /// The workers that take this issuer's work.
    pub fn willing(&self) -> impl Iterator<Item = WorkerId> {
        self.0.iter().filter(|(_, member)| member.jobs() > 0).map(|(&worker, _)| worker)
    }

    pub fn call(&self) -> Vec<WorkerStatus> {
        let mut workers: Vec<_> = self.0.values().map(Member::status).collect();
        workers.sort_by(|a, b| a.name.cmp(&b.name));
        workers
    }
}
