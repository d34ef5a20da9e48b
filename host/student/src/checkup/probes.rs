//! The positions in which agents tend to fail, found by random play.

use std::time::Duration;

use hotbout_arena::Conditions;
use hotbout_referee::Terms;
use hotbout_rules::{GameSpec, Limit, Position, Rng, Status};

/// How many random games are searched. A forced pass ends only some of them.
const GAMES: usize = 60;
/// How many positions of each kind an agent gets.
const EACH: usize = 4;
const NEARLY_EMPTY: Duration = Duration::from_millis(250);

/// Some positions of one kind, and the terms on which they are put.
pub struct Probe {
    pub kind: &'static str,
    pub positions: Vec<Box<dyn Position>>,
    pub terms: Terms,
}

/// Each position of a random game in which a seat is to move.
pub fn random_game(game: &GameSpec, dice: &mut Rng) -> Vec<Box<dyn Position>> {
    random_turns(game.start(dice), dice)
}

/// The same, but only the positions that an agent can meet under these conditions.
fn agents_turns(
    game: &GameSpec,
    conditions: &Conditions,
    dice: &mut Rng,
) -> Vec<Box<dyn Position>> {
    let given = conditions.start.as_ref().and_then(|start| game.position(start).ok());
    let mut turns = random_turns(given.unwrap_or_else(|| game.start(dice)), dice);
    if let Some(seat) = conditions.seat {
        turns.retain(|position| position.status() == Status::ToMove(seat));
    }
    turns
}

fn random_turns(mut position: Box<dyn Position>, dice: &mut Rng) -> Vec<Box<dyn Position>> {
    let mut turns = Vec::new();
    // A game that need not end is cut short.
    while turns.len() < 2000 {
        let step = match position.status() {
            Status::Over(_) => break,
            Status::Chance => position.roll(dice),
            Status::ToMove(_) => {
                turns.push(position.duplicate());
                dice.pick(&position.legal_moves()).expect("a seat that is to move has a move")
            }
        };
        // Rules that have failed say so when the first of these positions is put.
        if !position.try_play(step) {
            break;
        }
    }
    turns
}

/// Whether the seat to move can do nothing but pass.
pub fn must_pass(position: &dyn Position) -> bool {
    position.parse_move("pass").is_ok_and(|pass| position.legal_moves() == [pass])
}

/// The probes that the game has positions for. An agent that is told no time gets no low clock.
pub fn probes(
    game: &GameSpec,
    conditions: &Conditions,
    is_told_time: bool,
    seed: u64,
) -> Vec<Probe> {
    let terms = conditions.terms;
    let mut dice = Rng::new(seed);
    let games: Vec<_> = (0..GAMES).map(|_| agents_turns(game, conditions, &mut dice)).collect();
    let from_each = |ply: &dyn Fn(usize, usize) -> usize| -> Vec<_> {
        let picked = games.iter().take(EACH).enumerate();
        picked
            .filter_map(|(at, turns)| Some(turns.get(ply(at, turns.len()))?.duplicate()))
            .collect()
    };
    let all_that = |wanted: &dyn Fn(&dyn Position) -> bool| -> Vec<_> {
        let found = games.iter().filter_map(|turns| turns.iter().find(|it| wanted(&***it)));
        found.take(EACH).map(|position| position.duplicate()).collect()
    };
    let passes = all_that(&must_pass);
    let forced = if passes.is_empty() {
        ("forced moves", all_that(&|position| position.legal_moves().len() == 1))
    } else {
        ("forced passes", passes)
    };
    let limit = Limit::Clock { base: NEARLY_EMPTY, increment: Duration::ZERO };
    let hurried =
        if is_told_time { from_each(&|at, turns| turns / 2 + at % 2) } else { Vec::new() };
    let probes = [
        ("openings", from_each(&|at, _| at), terms),
        (forced.0, forced.1, terms),
        ("endgames", from_each(&|at, turns| turns.saturating_sub(1 + at)), terms),
        ("250ms on the clock", hurried, Terms { limit, ..terms }),
    ];
    let probes =
        probes.into_iter().map(|(kind, positions, terms)| Probe { kind, positions, terms });
    probes.filter(|probe| !probe.positions.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_game_has_probes_and_ataxx_has_forced_passes() {
        for (name, seed) in GameSpec::names().into_iter().zip(0..) {
            let game: GameSpec = name.parse().unwrap();
            let found = probes(&game, &Terms::new(game.default_limit()).into(), true, seed);
            assert!(found.len() >= 3, "{name}");
            assert!(name != "ataxx" || found[1].kind == "forced passes");
        }
    }
}
