//! Asking an agent for one move, outside any game of the referee's.

use hotbout_os::cores::Core;
use hotbout_players::{Contestant, Named};
use hotbout_referee::{
    Clocks, Forfeit, HostError, Player, PlayerError, Seating, Terms, seed, take_turn,
};
use hotbout_rules::{
    GameSpec, Limit, Position, Seat, Status,
    text::{escape_lines, quote},
};
use hotbout_sandbox::Launcher;

use crate::error::PlayError;

/// Checks that each agent plays the game and starts, so that a failure to is never a score.
pub fn check_agents(
    agents: &[Named],
    game: &GameSpec,
    terms: Terms,
    launcher: &Launcher,
) -> Result<(), PlayError> {
    for (index, agent) in agents.iter().enumerate() {
        if agents[..index].iter().any(|earlier| earlier.seat() == agent.seat()) {
            continue;
        }
        let limit = agent.terms.limit.unwrap_or(terms.limit);
        seat(agent, &Seating::new(game, Seat(0), 0, Terms { limit, ..terms }), launcher)?;
    }
    Ok(())
}

/// A contestant that is ready for a game.
pub fn seat(
    agent: &Named,
    seating: &Seating,
    launcher: &Launcher,
) -> Result<Contestant, PlayError> {
    let refuse =
        |why: &str| PlayError::Agent { agent: agent.given.clone(), why: escape_lines(why) };
    agent.build.plays(&seating.game).map_err(|cause| refuse(&cause.to_string()))?;
    let protocol = agent.build.recipe.protocol;
    if matches!(seating.terms.limit, Limit::Depth(_)) && !protocol.carries_depth() {
        let agent = quote(&agent.given);
        tracing::warn!("{agent} is not told the depth: the {protocol} protocol has no word for it");
    }
    let mut contestant = Contestant::new(agent.build.clone(), launcher);
    match contestant.begin(seating) {
        Ok(()) => Ok(contestant),
        Err(PlayerError::Host(error)) => Err(error.into()),
        Err(PlayerError::Agent(fault)) => {
            Err(refuse(&format!("{fault}\n{}", contestant.take_log())))
        }
    }
}

/// What an agent did when it was asked for one move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    /// Its move in the game's notation, or what it did instead.
    pub step: Result<String, Forfeit>,
    /// The end of what it printed.
    pub log: String,
}

/// Starts an agent, and asks it for the move in a position.
pub fn choose(
    agent: &Named,
    game: &GameSpec,
    position: &dyn Position,
    terms: Terms,
    seed: u64,
    launcher: &Launcher,
) -> Result<Choice, PlayError> {
    position.check_rules().map_err(HostError::from)?;
    let mover = match position.status() {
        Status::ToMove(seat) => seat,
        Status::Chance => return Err(PlayError::usage("chance moves next, not a player")),
        Status::Over(_) => {
            let ending = position.ending().unwrap_or_default();
            return Err(PlayError::Usage(format!("the game is over ({ending})")));
        }
    };
    let seating = Seating::new(game, mover, seed::for_seat(seed, mover), terms);
    Core::lend(|| {
        let mut contestant = seat(agent, &seating, launcher)?;
        let mut clocks = Clocks::alike(&terms, position.seats());
        let answer =
            take_turn(&mut contestant, &mut *position.duplicate(), mover, &mut clocks, None);
        let log = contestant.take_log();
        let step = match answer {
            Ok(answer) => Ok(position.move_text(answer.step)),
            Err(PlayerError::Host(error)) => return Err(error.into()),
            Err(PlayerError::Agent(fault)) => {
                let position = position.to_string();
                Err(Forfeit { seat: mover, ply: 0, fault, position, log: log.clone() })
            }
        };
        Ok(Choice { step, log })
    })
}
