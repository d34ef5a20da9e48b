//! The tags of one PGN game, and what they say of its players and its end.

use hotbout_referee::{Fault, FaultKind};
use hotbout_rules::{GameSpec, Limit, Rng, text::Cause};

use super::comment::parse_seconds;
use crate::logs::text::parse_limit;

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

    /// The names of White and Black.
    pub fn chess_players(&self) -> [String; 2] {
        ["white", "black"].map(|colour| self.get(colour).unwrap_or_default().into())
    }

    /// The game that is played; none for a variant that hotbout does not have.
    pub fn game(&self, first_move: Option<&str>) -> Result<Option<GameSpec>, Cause> {
        let open = |name: &str| name.parse::<GameSpec>().map_err(|error| Cause::from(error.0));
        let ataxx = || open(&format!("ataxx:rules={}", self.get("rules").unwrap_or("uai")));
        let chess960 = || open("chess:variant=960");
        let variant = self.get("variant").unwrap_or_default().to_lowercase();
        let game = match variant.replace([' ', '-', '_'], "").as_str() {
            "ataxx" => ataxx()?,
            "chess960" | "fischerandom" | "fischerrandom" | "frc" | "dfrc" => chess960()?,
            "" if self.is_of_ataxx(first_move) => ataxx()?,
            "" | "standard" | "chess" | "normal" | "fromposition" => {
                let fits =
                    |game: &GameSpec| self.get("fen").is_none_or(|it| game.position(it).is_ok());
                let chess = open("chess")?;
                if fits(&chess) || !fits(&chess960()?) { chess } else { chess960()? }
            }
            _ => return Ok(None),
        };
        Ok(Some(game))
    }

    fn is_of_ataxx(&self, first_move: Option<&str>) -> bool {
        if let Some(fen) = self.get("fen") {
            return !fen.contains(['k', 'K']);
        }
        let opens = |game: &str| {
            let mut start =
                game.parse::<GameSpec>().expect("it is built in").start(&mut Rng::new(0));
            first_move.is_some_and(|step| start.play_text(step).is_ok())
        };
        self.get("rules").is_some() || (opens("ataxx") && !opens("chess"))
    }

    /// The limits of White and Black, if hotbout has their like.
    pub fn limits(&self) -> Option<[Limit; 2]> {
        let limit = |side: &str| {
            let tag = |name: &str| self.get(&format!("{side}{name}")).or(self.get(name));
            let own = tag("limit").and_then(|limit| parse_limit(limit).ok());
            own.or_else(|| time_control(tag("timecontrol")?))
        };
        Some([limit("white")?, limit("black")?])
    }

    /// The fault that a tag gives as the reason for the result.
    pub fn fault(&self) -> Option<Fault> {
        let reason =
            ["forfeit", "adjudicated", "termination"].iter().find_map(|tag| self.get(tag))?;
        // cuteataxx has words for every reason but this one.
        let reason = if reason == "*" && self.is_from("cuteataxx") { "Crash" } else { reason };
        let kind_of = |word: &str| match word {
            "time" | "stalled" => Some(FaultKind::Timeout),
            "abandoned" | "crashed" => Some(FaultKind::Crash),
            _ => FaultKind::ALL.into_iter().find(|kind| word == kind.name()),
        };
        let kind = reason.to_lowercase().split(|c: char| !c.is_alphabetic()).find_map(kind_of)?;
        Some(Fault { kind, detail: reason.into() })
    }

    /// Whether the moves may end with one that came too late to count, as those of
    /// cuteataxx and fastchess do.
    pub fn lists_late_move(&self, fault: &Fault) -> bool {
        fault.kind == FaultKind::Timeout && self.get("forfeit").is_none()
    }
}

/// Reads `60+0.6`, `60` or `5/move`.
fn time_control(text: &str) -> Option<Limit> {
    if let Some(time) = text.strip_suffix("/move") {
        return parse_seconds(time).map(Limit::MoveTime);
    }
    let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
    Some(Limit::Clock { base: parse_seconds(base)?, increment: parse_seconds(increment)? })
}
