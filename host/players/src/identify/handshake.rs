//! Finding a program's protocol by speaking each to it, the likeliest first.

use std::{sync::Arc, time::Duration};

use hotbout_referee::{Clock, FaultKind, Player, Seating, Terms, Trouble, View};
use hotbout_rules::{GameSpec, Limit, Seat};

use super::kind::File;
use crate::{Build, Contestant, Core, Launcher, Protocol, Refusal};

/// The CPU time for a protocol of which the files give no sign.
const BRIEFLY: Duration = Duration::from_millis(1500);

/// Each protocol, in the order tried, with words that its programs tend to hold. Those that end
/// the program's input come last, because engines spin when it ends.
const SIGNS: [(Protocol, &[&str]); 5] = [
    (Protocol::Uai, &["uaiok"]),
    (Protocol::Gomocup, &["START", "BEGIN", "TURN"]),
    (Protocol::Json, &["moves"]),
    (Protocol::Board, &["board.txt"]),
    (Protocol::Stdin, &[]),
];

/// The layouts that `stdin` programs commonly read, as `header` and `board`.
const LAYOUTS: [[&str; 2]; 5] =
    [["size", "line"], ["none", "line"], ["player", "rows"], ["size", "rows"], ["none", "rows"]];

/// Boards with one free cell, so that a right answer shows that the board was read.
const LAST_MOVES: [&str; 2] = ["XOXXO_OXO", "OXOOXXX_O"];

pub fn find_protocol(
    build: &mut Build,
    files: &[&File],
    launcher: &Launcher,
) -> Result<(), Refusal> {
    let signed = |words: &[&str]| {
        !words.is_empty() && words.iter().all(|word| files.iter().any(|file| file.mentions(word)))
    };
    let mut order = SIGNS.map(|(protocol, words)| (protocol, signed(words)));
    // Many programs speak of moves, but few of board.txt.
    order.sort_by_key(|&(protocol, signed)| (!signed, signed && protocol == Protocol::Json));
    let mut failures = Vec::new();
    for (protocol, signed) in order {
        let layouts = if protocol == Protocol::Stdin { &LAYOUTS[..] } else { &LAYOUTS[..1] };
        for &[header, board] in layouts {
            let mut trial = build.clone();
            trial.recipe.protocol = protocol;
            if protocol == Protocol::Stdin {
                for (key, value) in [("header", header), ("board", board)] {
                    trial.recipe.options.entry(key.into()).or_insert(value.into());
                }
            }
            if protocol.dialect(&trial.recipe).is_err() {
                break;
            }
            let launcher = Launcher {
                startup_time: if signed { launcher.startup_time } else { BRIEFLY },
                ..launcher.clone()
            };
            let (spoken, log) = Core::lend(|| {
                let mut contestant = Contestant::new(Arc::new(trial.clone()), &launcher);
                (
                    speak(&mut contestant, protocol, launcher.startup_time.min(2 * BRIEFLY)),
                    contestant.take_log(),
                )
            });
            match spoken {
                Ok(()) => {
                    *build = trial;
                    return Ok(());
                }
                Err(Trouble::Host(error)) => return Err(error.into()),
                Err(Trouble::Agent(fault)) => {
                    let hung = fault.kind == FaultKind::Timeout;
                    failures.push((protocol, fault, log));
                    if hung {
                        break;
                    }
                }
            }
        }
    }
    if let (protocol, true) = order[0] {
        // Its trial, or its first game, then says what is wrong in that protocol's own terms.
        build.recipe.protocol = protocol;
        return Ok(());
    }
    failures.dedup_by_key(|(protocol, ..)| *protocol);
    let log = failures.last().map_or("", |(_, _, log)| log.trim_end());
    if let Some((_, fault, _)) = failures.last()
        && !log.is_empty()
        && failures
            .iter()
            .all(|(_, fault, other)| fault.kind == FaultKind::Crash && other.trim_end() == log)
    {
        // Nothing that it was told made a difference, so the protocol is not the trouble.
        return Err(Refusal::Unfit(format!("{fault}\n{log}")));
    }
    let tried: String =
        failures.iter().map(|(protocol, fault, _)| format!("\nas {protocol}: {fault}")).collect();
    Err(Refusal::Unfit(format!(
        "it answered in no protocol; name one with `protocol` in agent.toml{tried}\n{log}"
    )))
}

fn speak(contestant: &mut Contestant, protocol: Protocol, time: Duration) -> Result<(), Trouble> {
    let own = contestant
        .build()
        .recipe
        .games
        .iter()
        .flatten()
        .find_map(|game| game.parse::<GameSpec>().ok());
    let game = match protocol {
        Protocol::Uai => "ataxx",
        Protocol::Gomocup => "tictactoe:k=15,line=5",
        Protocol::Json => own.as_ref().map_or("ataxx", GameSpec::as_str),
        _ => "tictactoe",
    };
    let game: GameSpec = game.parse().expect("these games exist");
    let terms = Terms { margin: time, ..Terms::new(Limit::MoveTime(Duration::from_millis(5))) };
    let (clock, seating) =
        (Clock::new(&terms), Seating { game: game.clone(), seat: Seat(0), seed: 0, terms });
    contestant.begin(&seating)?;
    let positions = match protocol {
        Protocol::Uai | Protocol::Gomocup => Vec::new(),
        Protocol::Json => vec![first_turn(&game)],
        _ => LAST_MOVES.map(|board| game.position(board).expect("these are positions")).into(),
    };
    for mut position in positions {
        let hotbout_rules::Status::ToMove(seat) = position.status() else { continue };
        let step = contestant.act(&View::new(&*position, seat), &clock.allowance(&clock))?.step;
        if protocol != Protocol::Json && !position.try_play(step) {
            return Err(FaultKind::illegal_move(&position.move_text(step)));
        }
    }
    Ok(())
}

/// The first position of a game in which a seat is to move.
fn first_turn(game: &GameSpec) -> Box<dyn hotbout_rules::Position> {
    let mut dice = hotbout_rules::Rng::new(0);
    let mut position = game.start(&mut dice);
    while position.status() == hotbout_rules::Status::Chance
        && position.try_play(position.roll(&mut dice))
    {}
    position
}
