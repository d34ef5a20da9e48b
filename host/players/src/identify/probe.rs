//! One attempt to speak a protocol to a program.

use std::{sync::Arc, time::Duration};

use hotbout_os::cores::Core;
use hotbout_referee::{
    Clocks, FaultKind, HostError, Player, PlayerError, Seating, Terms, take_turn,
};
use hotbout_rules::{GameSpec, Limit, Position, Rng, Seat, Status};
use hotbout_sandbox::Launcher;

use crate::{Build, Contestant, Introduction, Protocol};

/// The most boards that one probe shows.
const MAX_BOARDS: u64 = 8;
/// Boards are shown until a program that misreads them is this unlikely to answer them all.
const LUCK: f64 = 0.02;

/// Starts the build and asks it to play in `game`. Gives what it said of itself, and what it
/// printed.
pub fn speak(
    build: &Build,
    game: &GameSpec,
    launcher: &Launcher,
) -> (Result<Option<Introduction>, PlayerError>, String) {
    Core::lend(|| {
        let mut contestant = Contestant::new(Arc::new(build.clone()), launcher);
        let spoken = ask(&mut contestant, game, launcher.startup_time);
        (spoken.map(|()| contestant.introduction()), contestant.take_log())
    })
}

/// How long a program takes to read its first byte, if it does so within the start-up time.
pub fn loading_time(build: &Build, launcher: &Launcher) -> Result<Duration, PlayerError> {
    Core::lend(|| {
        let mut process = build.start(&build.new_scratch(launcher)?, launcher)?;
        let started = std::time::Instant::now();
        process.send_first(b"\n", launcher.startup_time)?;
        Ok(started.elapsed())
    })
}

fn ask(contestant: &mut Contestant, game: &GameSpec, time: Duration) -> Result<(), PlayerError> {
    let protocol = contestant.build().recipe.protocol;
    let terms = Terms { margin: time, ..Terms::new(Limit::MoveTime(Duration::from_millis(5))) };
    let mut clocks = Clocks::alike(&terms, game.seats());
    contestant.begin(&Seating::new(game, Seat(0), 0, terms))?;
    let positions = match protocol {
        Protocol::Uai | Protocol::Uci | Protocol::Ugi | Protocol::Gomocup | Protocol::Gtp => {
            Vec::new()
        }
        Protocol::Json => vec![first_turn(game)],
        _ => crowded_boards(game),
    };
    for mut position in positions {
        let Status::ToMove(seat) = position.status() else { continue };
        match take_turn(contestant, &mut *position, seat, &mut clocks, None) {
            // A wrong move in JSON is still JSON, but any program can print a number.
            Err(PlayerError::Agent(fault))
                if protocol == Protocol::Json && fault.kind == FaultKind::Illegal => {}
            // Its trial shows the rest, if the rules then hold.
            Err(PlayerError::Host(HostError::Rules(_))) => {}
            answer => drop(answer?),
        }
    }
    Ok(())
}

/// The first position of a game in which a seat is to move.
fn first_turn(game: &GameSpec) -> Box<dyn Position> {
    let mut dice = Rng::new(0);
    let mut position = game.start(&mut dice);
    while position.status() == Status::Chance && position.try_play(position.roll(&mut dice)) {}
    position
}

/// Boards with few free cells, so that legal answers to all of them show that they were read.
fn crowded_boards(game: &GameSpec) -> Vec<Box<dyn Position>> {
    let cells = first_turn(game).legal_moves().len();
    let mut boards: Vec<Box<dyn Position>> = Vec::new();
    let mut luck = 1.0;
    let mut always_free = first_turn(game).legal_moves();
    for seed in 0..MAX_BOARDS {
        if luck <= LUCK && always_free.is_empty() {
            break;
        }
        let board = last_turn(game, &mut Rng::new(seed));
        let free = board.legal_moves();
        always_free.retain(|cell| free.contains(cell));
        luck *= free.len() as f64 / cells as f64;
        boards.push(board);
    }
    boards
}

/// Plays at random until every move would end the game.
fn last_turn(game: &GameSpec, dice: &mut Rng) -> Box<dyn Position> {
    let mut position = first_turn(game);
    loop {
        let mut moves = position.legal_moves();
        dice.shuffle(&mut moves);
        let unfinished = moves.into_iter().find_map(|step| {
            let mut next = position.duplicate();
            let goes_on = next.try_play(step) && matches!(next.status(), Status::ToMove(_));
            goes_on.then_some(next)
        });
        match unfinished {
            Some(next) => position = next,
            None => return position,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_one_cell_is_free_on_every_board_of_a_probe() {
        for options in ["k=3", "k=4", "k=4,line=4", "k=6", "k=10", "k=20,line=5"] {
            let boards = crowded_boards(&format!("tictactoe:{options}").parse().unwrap());
            let is_always_free = |cell| boards.iter().all(|it| it.legal_moves().contains(cell));
            assert!(!boards[0].legal_moves().iter().any(is_always_free), "{options}");
        }
    }
}
