//! Asking every agent for its move in the same positions.

use std::{
    collections::HashSet,
    sync::atomic::{AtomicUsize, Ordering},
    thread,
    time::Duration,
};

use hotbout_os::cores::Core;
use hotbout_players::{Contestant, Named};
use hotbout_referee::{Clocks, HostError, Player, PlayerError, Seating, Terms, seed, take_turn};
use hotbout_rules::{Limit, Position, Rng, Status, text::escape};
use hotbout_sandbox::Launcher;

use super::play::Poll;
use crate::Manifest;

/// The time that an agent is told it has for a move, unless the course counts nodes.
const MOVE_TIME: Duration = Duration::from_millis(100);
/// One that searches to a fixed depth may take this much longer.
const MARGIN: Duration = Duration::from_secs(5);
/// An agent is asked no more once it has failed this often in a row.
const MAX_FAULTS: usize = 3;
/// A random game is followed for no more plies than this.
const MAX_PLIES: usize = 200;

pub struct Pollster<'a> {
    pub manifest: &'a Manifest,
    pub launcher: &'a Launcher,
    pub positions: usize,
    pub jobs: usize,
}

impl Pollster<'_> {
    /// Each position with every agent's move. `tick` hears of each agent that is done.
    pub fn poll(
        &self,
        agents: &[Option<&Named>],
        tick: &(dyn Fn() + Sync),
    ) -> Result<Vec<Poll>, HostError> {
        let next = AtomicUsize::new(0);
        let work = || {
            let _core = Core::claim();
            let positions = self.positions();
            let mut answers = Vec::new();
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(agent) = agents.get(index) else { return Ok(answers) };
                if let Some(agent) = agent {
                    answers.push((index, self.ask(agent, &positions)?));
                }
                tick();
            }
        };
        let answers: Result<Vec<_>, HostError> = thread::scope(|scope| {
            let threads: Vec<_> = (0..self.jobs).map(|_| scope.spawn(work)).collect();
            threads.into_iter().map(|it| it.join().expect("asking does not panic")).collect()
        });
        let unanswered = |position: &dyn Position| Poll {
            position: position.to_string(),
            legal_moves: position.legal_moves().len(),
            moves: vec![None; agents.len()],
        };
        let mut polls: Vec<Poll> = self.positions().iter().map(|it| unanswered(&**it)).collect();
        for (agent, moves) in answers?.into_iter().flatten() {
            polls.iter_mut().zip(moves).for_each(|(poll, step)| poll.moves[agent] = step);
        }
        Ok(polls)
    }

    /// Each position is a new game, so the agent gets a fresh process if the course would give one.
    fn ask(
        &self,
        agent: &Named,
        positions: &[Box<dyn Position>],
    ) -> Result<Vec<Option<String>>, HostError> {
        let name = escape(&agent.name);
        let mut moves = Vec::new();
        if let Err(cause) = agent.build.plays(&self.manifest.game) {
            tracing::warn!("{name} is not asked for moves: {}", escape(&cause.to_string()));
            return Ok(moves);
        }
        let mut contestant = Contestant::new(agent.build.clone(), self.launcher);
        for (number, position) in (0..).zip(positions) {
            match self.choice(&mut contestant, &**position, number) {
                Ok(step) => moves.push(Some(step)),
                Err(PlayerError::Host(error)) => return Err(error),
                Err(PlayerError::Agent(_)) => {
                    contestant.forfeit();
                    moves.push(None);
                }
            }
            if moves.ends_with(&[const { None }; MAX_FAULTS]) {
                tracing::warn!(
                    "{name} failed in {MAX_FAULTS} positions in a row, and is asked no more"
                );
                break;
            }
        }
        Ok(moves)
    }

    fn choice(
        &self,
        contestant: &mut Contestant,
        position: &dyn Position,
        number: u64,
    ) -> Result<String, PlayerError> {
        let Manifest { game, terms, .. } = self.manifest;
        let counts_nodes = matches!(terms.limit, Limit::Nodes(_));
        let limit = if counts_nodes { terms.limit } else { Limit::MoveTime(MOVE_TIME) };
        let terms = Terms { limit, margin: MARGIN, ..*terms };
        position.check_rules().map_err(HostError::from)?;
        let Status::ToMove(seat) = position.status() else {
            unreachable!("a seat has a choice in each position")
        };
        let seed = seed::derive(self.manifest.seed, "likeness", number);
        contestant.begin(&Seating::new(game, seat, seed, terms))?;
        let mut clocks = Clocks::alike(&terms, position.seats());
        let answer = take_turn(contestant, &mut *position.duplicate(), seat, &mut clocks, None)?;
        Ok(position.move_text(answer.step))
    }

    /// Distinct positions, each from a random game of its own. They follow from the seed.
    fn positions(&self) -> Vec<Box<dyn Position>> {
        let mut rng = Rng::new(self.manifest.seed);
        let mut seen = HashSet::new();
        let candidates = (0..10 * self.positions).filter_map(|_| self.random_position(&mut rng));
        candidates
            .filter(|position| seen.insert(position.to_string()))
            .take(self.positions)
            .collect()
    }

    /// One position of a random game, in which a team would have a choice.
    fn random_position(&self, rng: &mut Rng) -> Option<Box<dyn Position>> {
        let Manifest { game, start, seat, .. } = self.manifest;
        let given = start.as_ref().and_then(|start| game.position(start).ok());
        let mut position = given.unwrap_or_else(|| game.start(rng));
        let mut chosen = None;
        let mut choices = 0;
        for _ in 0..MAX_PLIES {
            let step = match position.status() {
                Status::Over(_) => break,
                Status::Chance => position.roll(rng),
                Status::ToMove(mover) => {
                    let moves = position.legal_moves();
                    if moves.len() > 1 && seat.fixed().is_none_or(|seat| seat == mover.index()) {
                        choices += 1;
                        if rng.below(choices) == 0 {
                            chosen = Some(position.duplicate());
                        }
                    }
                    rng.pick(&moves)?
                }
            };
            if !position.try_play(step) {
                break;
            }
        }
        chosen
    }
}
