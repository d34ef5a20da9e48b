//! A few short games that show whether a build can play at all.
//!
//! They are hurried, so that a report comes at once. A fault in them counts only if the agent also
//! fails under the conditions of each kind of game that the trial admits to.

use hotbout_referee::Adjudication;
use std::{
    cmp::Reverse,
    sync::Arc,
    time::{Duration, Instant},
};

use hotbout_os::cores::Core;
use hotbout_players::{Build, Contestant};
use hotbout_referee::{
    Allowance, Answer, Clock, FaultKind, Forfeit, HostError, Order, Player, PlayerError, Ply,
    Ruling, Seating, Terms, View, seed,
};
use hotbout_rules::{GameSpec, Limit, Rng, Seat, format_duration};
use hotbout_sandbox::Launcher;

use super::activity::Activity;
use crate::{Conditions, Settings};

/// The time that the agent is told it has for each move of a hurried game.
const HURRIED_MOVE: Duration = Duration::from_millis(5);
/// A slow agent passes once a game has gone well for this long.
const ENOUGH: Duration = Duration::from_millis(400);

/// One build's trial at one game.
pub struct Trial<'a> {
    build: &'a Arc<Build>,
    game: &'a GameSpec,
    launcher: &'a Launcher,
    hurried: Terms,
    /// The conditions of the games that the trial admits to.
    admits_to: Vec<Conditions>,
    seed: u64,
    activity: Activity,
}

/// The fault for which a build fails its trial.
#[derive(Clone, Debug)]
pub struct TrialFault {
    /// What the agent did.
    pub forfeit: Forfeit,
    /// The limit under which it did so.
    pub limit: Limit,
}

impl TrialFault {
    /// The lines that tell the author of `agent` what happened, and how to repeat it.
    pub fn explain(&self, agent: &str, game: &GameSpec) -> String {
        let retry = self.forfeit.retry_command(agent, game, self.limit);
        self.forfeit.explain(&format!("a trial game of {game} against random"), &retry)
    }
}

/// One game of a trial.
struct TrialGame<'a> {
    terms: Terms,
    start: Option<&'a str>,
    seat: Seat,
    /// The game is not called off before the agent has moved at this ply or a later one.
    through_ply: usize,
    /// Nor before this long after the agent's first move.
    patience: Duration,
}

impl<'a> Trial<'a> {
    /// The trial that an arena with these settings gives.
    pub fn new(
        build: &'a Arc<Build>,
        game: &'a GameSpec,
        settings: &Settings,
        launcher: &'a Launcher,
        seed: u64,
    ) -> Trial<'a> {
        let hurried = Terms {
            limit: Limit::MoveTime(HURRIED_MOVE),
            margin: settings.trial_time,
            adjudication: Adjudication::default(),
            ..settings.terms(game)
        };
        let admits_to = settings.conditions(game);
        Trial { build, game, launcher, hurried, admits_to, seed, activity: Activity::default() }
    }

    /// The same trial, for a build that is to play under these conditions too.
    pub fn admitting_to(mut self, conditions: Conditions) -> Trial<'a> {
        if !self.admits_to.contains(&conditions) {
            self.admits_to.push(conditions);
        }
        self
    }

    pub(super) fn telling(self, activity: &Activity) -> Trial<'a> {
        Trial { activity: activity.clone(), ..self }
    }

    /// Plays the trial, and gives the fault that fails it, if any. It pins the calling thread.
    pub fn run(mut self) -> Result<Option<TrialFault>, HostError> {
        let _core = Core::claim();
        let Some(forfeit) = self.play_hurried()? else { return Ok(None) };
        self.admits_to.sort_by_key(|conditions| Reverse(longest_move(&conditions.terms)));
        let most_generous = &self.admits_to[0];
        let mut fault = TrialFault { forfeit: forfeit.clone(), limit: most_generous.terms.limit };
        let mut outlasted = outlasted_time(&forfeit, &self.hurried);
        for (index, conditions) in self.admits_to.iter().enumerate() {
            if is_unrestricted(conditions) && longest_move(&conditions.terms) <= outlasted {
                continue;
            }
            let Some(again) = self.play_in_earnest(conditions, &forfeit)? else { return Ok(None) };
            outlasted = outlasted.max(outlasted_time(&again, &conditions.terms));
            if index == 0 {
                fault.forfeit = again;
            }
        }
        if fault.forfeit.fault.kind == FaultKind::Timeout {
            fault.forfeit.fault.detail += "\nit seems to hang: no game here would wait longer";
        }
        Ok(Some(fault))
    }

    /// The first seat and the last.
    fn seats(&self) -> Vec<Seat> {
        vec![Seat(0), Seat(self.game.seats() as u8 - 1)]
    }

    fn play_hurried(&self) -> Result<Option<Forfeit>, HostError> {
        let _step = self.activity.begin(format!(
            "it is playing trial games of {}, which wait up to {} for a move",
            self.game,
            format_duration(self.hurried.margin)
        ));
        let game = |seat| TrialGame {
            terms: self.hurried,
            start: None,
            seat,
            through_ply: 0,
            patience: ENOUGH,
        };
        self.play_all(self.seats().into_iter().map(game))
    }

    /// Plays under real conditions, at least as far as the hurried game came.
    fn play_in_earnest(
        &self,
        conditions: &Conditions,
        hurried: &Forfeit,
    ) -> Result<Option<Forfeit>, HostError> {
        let _step = self.activity.begin(format!(
            "it failed a hurried game of {} ({} on move {}), and is playing again with the real \
             limit of {}",
            self.game,
            hurried.fault.kind,
            hurried.ply + 1,
            conditions.terms.limit
        ));
        if is_unrestricted(conditions) && hurried.ply > 1 {
            // With more time it may play another game, and never come to this position.
            let same_position = TrialGame {
                terms: conditions.terms,
                start: Some(&hurried.position),
                seat: hurried.seat,
                through_ply: 0,
                patience: Duration::ZERO,
            };
            if let Some(again) = self.play_all([same_position].into_iter())? {
                return Ok(Some(Forfeit { ply: hurried.ply, ..again }));
            }
        }
        let game = |seat| TrialGame {
            terms: conditions.terms,
            start: conditions.start.as_deref(),
            seat,
            through_ply: if seat == hurried.seat { hurried.ply } else { 0 },
            patience: ENOUGH,
        };
        let seats = conditions.seat.map_or_else(|| self.seats(), |seat| vec![seat]);
        self.play_all(seats.into_iter().map(game))
    }

    /// Plays games with one contestant, until its first forfeit.
    fn play_all<'b>(
        &self,
        games: impl Iterator<Item = TrialGame<'b>>,
    ) -> Result<Option<Forfeit>, HostError> {
        let mut contestant = Contestant::new(self.build.clone(), self.launcher);
        for game in games {
            if let Some(forfeit) = self.play(&game, &mut contestant)? {
                return Ok(Some(forfeit));
            }
        }
        Ok(None)
    }

    fn play(
        &self,
        game: &TrialGame,
        contestant: &mut Contestant,
    ) -> Result<Option<Forfeit>, HostError> {
        let seats = self.game.seats();
        let seed = seed::derive(self.seed, "trial", game.seat.0.into());
        let mut order = Order::single(self.game, &vec![self.build.id; seats], game.terms, seed);
        order.start = game.start.map(String::from);
        let mut opponents: Vec<_> = (1..seats).map(|_| RandomPlayer(Rng::new(0))).collect();
        let mut players: Vec<_> = opponents.iter_mut().map(|it| it as &mut dyn Player).collect();
        players.insert(game.seat.index(), contestant);
        let mut first_move = None;
        let onlooker = |ply: Ply| {
            if ply.seat != Some(game.seat) || !ply.record.forfeits.is_empty() {
                return Ruling::PlayOn;
            }
            let played_for = first_move.get_or_insert_with(Instant::now).elapsed();
            let was_slow = ply.record.times.last() > Some(&(ENOUGH.as_micros() as u64));
            let is_enough = played_for >= game.patience || was_slow;
            if is_enough && ply.record.times.len() > game.through_ply {
                return Ruling::CallOff;
            }
            Ruling::PlayOn
        };
        match hotbout_referee::play(self.game, order, &mut players, onlooker) {
            Err(HostError::Stopped) => self.launcher.stop.check().map(|()| None),
            played => Ok(played?.forfeits.into_iter().next()),
        }
    }
}

/// Whether games under these conditions can have any seat and position of a hurried game.
fn is_unrestricted(conditions: &Conditions) -> bool {
    conditions.start.is_none() && conditions.seat.is_none()
}

/// The most time that one move may take.
fn longest_move(terms: &Terms) -> Duration {
    let clock = Clock::new(terms);
    clock.allowance(&clock).cap
}

/// The time that a forfeit shows the agent to need more than; zero unless it is a timeout.
fn outlasted_time(forfeit: &Forfeit, terms: &Terms) -> Duration {
    if forfeit.fault.kind == FaultKind::Timeout { longest_move(terms) } else { Duration::ZERO }
}

/// Random moves, with no process to start.
struct RandomPlayer(Rng);

impl Player for RandomPlayer {
    fn begin(&mut self, seating: &Seating) -> Result<(), PlayerError> {
        self.0 = Rng::new(seating.seed);
        Ok(())
    }

    fn act(&mut self, view: &View, _: &Allowance) -> Result<Answer, PlayerError> {
        let step = self.0.pick(&view.legal_moves()).expect("a seat that is to move has a move");
        Ok(Answer::new(step, Duration::ZERO))
    }
}
