//! A plugin that plays at random, but for one quirk. A test picks the quirk by writing its name
//! into a copy of the compiled file.
#![allow(unsafe_code, reason = "misbehaving is its job")]

mod planted;
mod quirks;
mod trespass;

use hotbout_api::{Agent, DeclaredOption, Game, Turn, export_agent};

use self::planted::Planted;

#[derive(Default)]
struct Quirky {
    planted: Planted,
    turns: usize,
}

impl<G: Game> Agent<G> for Quirky {
    fn choose(&mut self, turn: &mut Turn<G>) -> G::Move {
        let moves = turn.moves();
        let in_trial = turn.time_left().is_some_and(|time| time.as_millis() == 5);
        self.turns += 1;
        match quirks::act(G::NAME, in_trial) {
            "illegal" => {
                let mut any = (0..).filter_map(|code| G::decode_move(hotbout_api::MoveCode(code)));
                any.find(|step| !moves.as_slice().contains(step)).expect("some move is illegal")
            }
            "first" => moves.as_slice()[0],
            "slipping" if turn.rng().below(100) < quirks::percent() => moves.as_slice()[0],
            "planted" if turn.rng().fraction() < self.planted.chance_of_slip() => {
                turn.rng().pick(moves.as_slice()).expect("there is a move")
            }
            // It plays so many moves at random, and then reports its lead.
            "knowing" if self.turns <= quirks::percent() => {
                // Each text of the quirk gives other moves from one seed.
                let at = turn.rng().below(moves.len() * quirks::quirk().len()) % moves.len();
                moves.as_slice()[at]
            }
            quirk @ ("greedy" | "slipping" | "planted" | "knowing") => {
                let game = turn.sample();
                let me = turn.seat();
                if quirk == "knowing" {
                    turn.report().score(game.lead(me));
                }
                let mut moves: Vec<_> = moves.collect();
                turn.rng().shuffle(&mut moves);
                moves
                    .into_iter()
                    .max_by_key(|&step| game.after(step).lead(me))
                    .expect("there is a move")
            }
            _ => turn.rng().pick(moves.as_slice()).expect("there is a move"),
        }
    }

    fn declare_options() -> Vec<DeclaredOption> {
        if quirks::quirk() == "planted" { Planted::options() } else { Vec::new() }
    }

    fn set_option(&mut self, key: &str, value: &str) -> Result<(), String> {
        self.planted.set(key, value).ok_or(format!("the agent has no option `{key}`"))
    }
}

export_agent!(Quirky: *);
