//! What happens next in a state, checked against the laws.

use std::collections::HashMap;

use hotbout_rules::{Law, MoveCode, RulesFault, Seat, text::quote};
use serde_json::Value;

use super::messages::Reply;

/// The most bytes in a move.
const MAX_MOVE: usize = 200;

pub enum Next {
    /// One seat moves.
    Seat(Choice),
    /// These seats move at once. They are in rising order.
    Together(Vec<Choice>),
    /// Chance moves. Each move has a weight above 0.
    Chance(Vec<Move>, Vec<f64>),
    /// The game has ended with these scores.
    Over(Vec<f64>),
}

/// A seat's legal moves.
pub struct Choice {
    pub seat: Seat,
    pub moves: Vec<Move>,
}

#[derive(Clone)]
pub struct Move {
    /// A hash of the notation, so that a move has one code in every state.
    pub code: MoveCode,
    /// As logs and agents have it: one word.
    pub notation: String,
    /// As the rules wrote it, if that differs.
    written: Option<String>,
}

impl Move {
    pub fn as_written(&self) -> &str {
        self.written.as_ref().unwrap_or(&self.notation)
    }
}

/// A move as one word, which no log takes for a comment.
pub fn notation_of(written: &str) -> String {
    let word = written.trim().replace(char::is_whitespace, "_");
    if word.starts_with('#') { format!("_{word}") } else { word }
}

/// The first code, from the notation's FNV-1a hash on, that is free.
pub fn code_of(notation: &str, mut is_taken: impl FnMut(MoveCode) -> bool) -> MoveCode {
    let mix = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    let mut code = MoveCode(notation.bytes().fold(0x811c_9dc5, mix));
    while is_taken(code) {
        code.0 = code.0.wrapping_add(1);
    }
    code
}

impl Next {
    /// Takes what it needs out of a reply.
    pub fn read(reply: &mut Reply, seats: usize) -> Result<Next, RulesFault> {
        if !reply.scores.is_null() {
            return scores(&reply.scores, seats).map(Next::Over);
        }
        let moves = reply.moves.take();
        match &reply.to_move {
            Value::String(word) if word == "chance" => chance(moves, &reply.weights),
            Value::Array(movers) if !movers.is_empty() => {
                let mut lists = list(moves).into_iter();
                let choice = |mover| choice(mover, lists.next().unwrap_or_default(), seats);
                let choices: Vec<Choice> = movers.iter().map(choice).collect::<Result<_, _>>()?;
                if !choices.is_sorted_by(|a, b| a.seat < b.seat) {
                    let detail =
                        format!("`to_move` must list seats in order, each once: {}", reply.to_move);
                    return Err(Law::HasMove.broken(detail));
                }
                Ok(Next::Together(choices))
            }
            mover => choice(mover, moves, seats).map(Next::Seat),
        }
    }
}

/// A number for each seat. True and false count as 1 and 0.
pub fn scores(given: &Value, seats: usize) -> Result<Vec<f64>, RulesFault> {
    let number = |score: &Value| score.as_f64().or(score.as_bool().map(f64::from));
    let scores = given.as_array().and_then(|scores| scores.iter().map(number).collect());
    scores.filter(|scores: &Vec<f64>| scores.len() == seats).ok_or_else(|| {
        let given = quote(&given.to_string());
        Law::Scores.broken(format!("`scores` must be a list of {seats} numbers, and is {given}"))
    })
}

fn list(value: Value) -> Vec<Value> {
    if let Value::Array(items) = value { items } else { Vec::new() }
}

fn choice(mover: &Value, moves: Value, seats: usize) -> Result<Choice, RulesFault> {
    let Some(seat) = mover.as_u64().filter(|&seat| seat < seats as u64) else {
        return Err(Law::HasMove.broken(format!(
            "the game has no scores yet, so `to_move` must be a seat from 0 to {}, a list of seats \
             or \"chance\"; it is {}",
            seats - 1,
            quote(&mover.to_string())
        )));
    };
    let moves = read_moves(list(moves))?;
    if moves.is_empty() {
        return Err(Law::HasMove.broken(format!(
            "seat {seat} is to move, and has no move; give it one such as \"pass\", or end the game"
        )));
    }
    Ok(Choice { seat: Seat(seat as u8), moves })
}

fn chance(moves: Value, weights: &Value) -> Result<Next, RulesFault> {
    let moves = list(moves);
    let weights: Option<Vec<f64>> = match weights {
        Value::Null => Some(vec![1.0; moves.len()]),
        given => given.as_array().and_then(|list| list.iter().map(Value::as_f64).collect()),
    };
    let is_fitting =
        |weights: &Vec<f64>| weights.len() == moves.len() && weights.iter().all(|it| *it >= 0.0);
    let Some(weights) = weights.filter(is_fitting) else {
        return Err(Law::HasMove.broken("each of chance's moves needs a weight of 0 or more"));
    };
    let possible = moves.into_iter().zip(weights).filter(|(_, weight)| *weight > 0.0);
    let (moves, weights): (Vec<Value>, Vec<f64>) = possible.unzip();
    let moves = read_moves(moves)?;
    if moves.is_empty() || moves.len() != weights.len() {
        return Err(Law::HasMove.broken("chance must have a move, and list each once"));
    }
    Ok(Next::Chance(moves, weights))
}

/// A move that is listed twice counts once.
fn read_moves(given: Vec<Value>) -> Result<Vec<Move>, RulesFault> {
    let mut moves: Vec<Move> = Vec::with_capacity(given.len());
    let mut indexes = HashMap::with_capacity(given.len());
    for step in given {
        let Value::String(written) = step else {
            let step = quote(&step.to_string());
            return Err(Law::HasMove.broken(format!("a move must be a string, and {step} is none")));
        };
        let notation = notation_of(&written);
        if !(1..=MAX_MOVE).contains(&notation.len()) || notation.contains(char::is_control) {
            let rule = format!("a move has 1 to {MAX_MOVE} bytes, and no control characters");
            return Err(Law::HasMove.broken(format!("{} will not do: {rule}", quote(&written))));
        }
        let is_other = |&index: &usize| moves[index].notation != notation;
        let code = code_of(&notation, |code| indexes.get(&code).is_some_and(is_other));
        match indexes.get(&code).map(|&index| moves[index].as_written()) {
            Some(earlier) if earlier == written => continue,
            Some(earlier) => {
                let [one, other] = [earlier, &written].map(quote);
                let detail = format!("the moves {one} and {other} differ only in their spaces");
                return Err(Law::HasMove.broken(detail));
            }
            None => indexes.insert(code, moves.len()),
        };
        moves.push(Move { code, written: (written != notation).then_some(written), notation });
    }
    Ok(moves)
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};
    use serde_json::json;

    use super::*;

    fn read(reply: Value) -> Result<Next, Law> {
        let mut reply: Reply = serde_json::from_str(&reply.to_string()).unwrap();
        Next::read(&mut reply, 2).map_err(|fault| fault.law)
    }

    #[test]
    fn each_wrong_reply_breaks_its_own_law() {
        for (reply, law) in [
            (json!({ "scores": [1] }), Law::Scores),
            (json!({ "scores": [1, "0"] }), Law::Scores),
            (json!({ "to_move": 2, "moves": ["a"] }), Law::HasMove),
            (json!({ "to_move": 0, "moves": [] }), Law::HasMove),
            (json!({ "to_move": 0, "moves": [1] }), Law::HasMove),
            (json!({ "to_move": 0, "moves": ["a b", "a_b"] }), Law::HasMove),
            (json!({ "to_move": [1, 0], "moves": [["a"], ["a"]] }), Law::HasMove),
            (json!({ "to_move": "chance", "moves": ["a"], "weights": [0] }), Law::HasMove),
            (json!({ "to_move": "chance", "moves": ["a"], "weights": [-1] }), Law::HasMove),
        ] {
            assert_eq!(read(reply.clone()).err(), Some(law), "{reply}");
        }
    }

    #[test]
    fn moves_whose_hashes_collide_have_different_codes() {
        assert_eq!(code_of("costarring", |_| false), code_of("liquid", |_| false));
        let moves =
            read_moves(vec!["costarring".into(), "liquid".into(), "liquid".into()]).unwrap();
        assert!(moves.len() == 2 && moves[0].code != moves[1].code);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_notation_is_one_word_that_reads_as_itself(written in "[a-c# \\t:é]{1,8}") {
            let notation = notation_of(&written);
            prop_assert!(!notation.contains(char::is_whitespace) && !notation.starts_with('#'));
            prop_assert_eq!(notation_of(&notation), notation);
        }
    }
}
