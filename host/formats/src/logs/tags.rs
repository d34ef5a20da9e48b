//! The tags of one PGN game, and what they say of its players and its end.

use hotbout_referee::{Fault, FaultKind};
use hotbout_rules::{Seat, text::Cause};

use super::result::places;

/// The most tags of one game.
const MAX_TAGS: usize = 200;

/// Each tag's name in lower case and its value, in the order written.
#[derive(Default)]
pub struct Tags(Vec<(String, String)>);

impl Tags {
    pub fn add(&mut self, name: String, value: String) -> Result<(), Cause> {
        if self.0.len() == MAX_TAGS {
            return Err(format!("the game has more than the limit of {MAX_TAGS} tags").into());
        }
        self.0.push((name, value));
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.index_of(name).map(|index| self.0[index].1.as_str())
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|(known, _)| known == name)
    }

    fn is_from(&self, program: &str) -> bool {
        self.get("site").is_some_and(|site| site.eq_ignore_ascii_case(program))
    }

    fn names_white_first(&self) -> bool {
        let white_and_black = self.index_of("white").zip(self.index_of("black"));
        white_and_black.is_some_and(|(white, black)| white < black)
    }

    /// The names of x and o. A `Winner` tag outweighs the order in which they are given.
    pub fn players(&self, places: &[u8]) -> [String; 2] {
        let mut players = self.players_as_written();
        if let Some(loser) = places.iter().position(|&place| place > 0)
            && self.get("winner") == Some(players[loser])
        {
            players.reverse();
        }
        players.map(String::from)
    }

    fn players_as_written(&self) -> [&str; 2] {
        // cuteataxx's colours can be any words, and their tags follow `Round`.
        if self.is_from("cuteataxx")
            && let Some(round) = self.index_of("round")
            && let [(_, x), (_, o), (next, _), ..] = &self.0[round + 1..]
            && next == "result"
        {
            return [x, o];
        }
        let colours =
            if self.names_white_first() { ["white", "black"] } else { ["black", "white"] };
        colours.map(|colour| self.get(colour).unwrap_or_default())
    }

    /// Whether `White` is named first by an unknown program, which may still mean x by `Black`.
    pub fn leave_sides_in_doubt(&self) -> bool {
        let is_known = self.is_from("hotbout") || self.is_from("cuteataxx");
        self.names_white_first() && !is_known && self.get("winner").is_none()
    }

    /// The loser's forfeit, if a tag gives one as the reason for the result.
    pub fn forfeit(&self, result: &str) -> Option<(Seat, Fault)> {
        let loser = places(result)?.iter().position(|&place| place > 0)?;
        let reason =
            ["forfeit", "adjudicated", "termination"].iter().find_map(|tag| self.get(tag))?;
        // cuteataxx has words for every reason but this one.
        let reason = if reason == "*" && self.is_from("cuteataxx") { "Crash" } else { reason };
        let words = reason.to_lowercase().replace("time", "timeout");
        let kind = FaultKind::ALL.into_iter().find(|kind| words.contains(kind.name()))?;
        Some((Seat(loser as u8), Fault { kind, detail: reason.into() }))
    }

    /// Whether the moves may end with one that came too late to count, as cuteataxx's do.
    pub fn lists_late_move(&self, fault: &Fault) -> bool {
        fault.kind == FaultKind::Timeout && self.get("forfeit").is_none()
    }
}
