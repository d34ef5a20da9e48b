//! A move as people are told of it.

use hotbout_referee::{Record, ReplayError};
use hotbout_rules::{MoveCode, MoveWords, Position, Seat, Status};
use serde::Serialize;

/// What a list of moves says of one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Caption {
    /// The seat that acts. Chance has none, unless the game's words name one that rolls or draws.
    pub seat: Option<Seat>,
    /// The move in the game's notation, or `?` for a secret.
    pub notation: String,
    /// What follows the seat's name in a sentence, if the game has words for its moves.
    pub words: Option<String>,
}

impl Caption {
    /// The caption of a move that is about to be played.
    pub fn of(position: &dyn Position, code: MoveCode) -> Caption {
        Caption::new(position, position.move_text(code), position.describe(code))
    }

    /// The caption of the next move, for someone who may not learn which it is.
    pub fn of_secret(position: &dyn Position) -> Caption {
        Caption::new(position, "?".into(), position.describe_secret())
    }

    /// The caption of every move of a game, secrets included.
    pub fn of_record(record: &Record) -> Result<Vec<Caption>, ReplayError> {
        let mut captions = Vec::new();
        let mut moves = record.moves();
        crate::replay(record, |_, position| {
            let Some(text) = moves.next() else { return };
            // A forfeit comes before the next move, and may change whose move that is.
            let mut position = position.duplicate();
            for forfeit in record.forfeits.iter().filter(|forfeit| forfeit.ply == captions.len()) {
                let is_over = matches!(position.status(), Status::Over(_));
                if !is_over && forfeit.seat.index() < position.seats() {
                    forfeit.apply(&mut *position);
                }
            }
            captions.extend(position.parse_move(text).map(|code| Caption::of(&*position, code)));
        })?;
        Ok(captions)
    }

    /// A sentence such as `ana plays b2` or `ana rolls 7`, with each seat called as `name` says.
    pub fn sentence(&self, name: impl FnOnce(Seat) -> String) -> String {
        let actor = self.seat.map_or("chance".into(), name);
        match &self.words {
            Some(words) => format!("{actor} {words}"),
            None => format!("{actor} plays {}", self.notation),
        }
    }

    fn new(position: &dyn Position, notation: String, words: Option<MoveWords>) -> Caption {
        match (words, position.status()) {
            (Some(MoveWords { seat, text }), _) => {
                Caption { seat: Some(seat), notation, words: Some(text) }
            }
            (None, Status::ToMove(seat)) => Caption { seat: Some(seat), notation, words: None },
            (None, _) => Caption { seat: None, notation, words: None },
        }
    }
}
