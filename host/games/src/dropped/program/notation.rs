//! A position as text: where the game began, and the moves since, as in `21 0 moves 1 3`.
//!
//! The rules' own text is for people, and need not hold all of a state. The moves always do.

use hotbout_rules::Seat;

use super::{Abilities, messages::Ask};

/// The name of any game's first position.
pub const START: &str = "start";
const MOVES: &str = "moves";
const FORFEIT: &str = "forfeit:";

pub fn guide(abilities: &Abilities) -> String {
    let own = if abilities.answers.contains(&Ask::Parse) { ", or the game's own text" } else { "" };
    format!("`{START}`{own}; then, if any have been played, `{MOVES}` and the moves.")
}

pub fn has_moves(text: &str) -> bool {
    text.split_whitespace().any(|word| word == MOVES)
}

pub fn write(origin: &str, moves: &str) -> String {
    let origin = origin.replace('\n', "\\n");
    if moves.is_empty() { origin } else { format!("{origin} {MOVES}{moves}") }
}

/// The text of the origin, and that of the moves.
pub fn split(text: &str) -> (String, &str) {
    let text = text.trim();
    let is_word = |&(at, _): &(usize, &str)| {
        let [before, after] =
            [text[..at].chars().next_back(), text[at + MOVES.len()..].chars().next()];
        before.is_none_or(char::is_whitespace) && after.is_none_or(char::is_whitespace)
    };
    let (origin, moves) = match text.match_indices(MOVES).find(is_word) {
        Some((at, _)) => (&text[..at], &text[at + MOVES.len()..]),
        None => (text, ""),
    };
    (origin.trim().replace("\r\n", "\n").replace("\\n", "\n"), moves)
}

/// The word that stands among the moves for a seat's forfeit.
pub fn write_forfeit(seat: Seat) -> String {
    format!("{FORFEIT}{seat}")
}

pub fn read_forfeit(word: &str, seats: usize) -> Option<Seat> {
    Seat::parse(word.strip_prefix(FORFEIT)?, seats).ok()
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_position_reads_as_it_was_written(
            origin in "[a-c]([a-c \n]|removes){0,8}[a-c]",
            moves in "( (a1|moves|é)){0,4}",
        ) {
            let text = write(&origin, &moves);
            prop_assert!(!text.contains('\n'));
            prop_assert_eq!(split(&text), (origin, &*moves));
        }
    }
}
