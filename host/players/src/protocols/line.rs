//! The states that an agent reaches by looking ahead from one root.

use hotbout_rules::{GameSpec, NotationError, Position};

/// The most moves in one question.
const MAX_MOVES: usize = 1000;

/// What an agent is told if its view gives no root.
pub const CANNOT_DEAL: &str = "the game has secrets, and no `sample` to deal them";

/// Whether a seat's view of a game gives a root.
pub fn can_look_ahead(game: &GameSpec) -> bool {
    game.dropped().is_none_or(|game| game.is_searchable)
}

/// A root, and the last line that was asked about. A depth-first search shares most of the next.
pub struct Line {
    root: Box<dyn Position>,
    /// Each move, with the state after it.
    steps: Vec<(String, Box<dyn Position>)>,
}

impl Line {
    pub fn from(root: Box<dyn Position>) -> Line {
        Line { root, steps: Vec::new() }
    }

    /// The state after some moves from the root.
    pub fn reach(&mut self, moves: &[impl AsRef<str>]) -> Result<&dyn Position, NotationError> {
        if moves.len() > MAX_MOVES {
            return Err(NotationError(format!("a question may have at most {MAX_MOVES} moves")));
        }
        let pairs = self.steps.iter().zip(moves);
        let shared = pairs.take_while(|((known, _), step)| known == step.as_ref()).count();
        if shared < moves.len() {
            self.steps.truncate(shared);
        }
        for step in &moves[shared..] {
            let mut next = self.after(self.steps.len()).duplicate();
            next.play_text(step.as_ref())?;
            self.steps.push((step.as_ref().into(), next));
        }
        Ok(self.after(moves.len()))
    }

    fn after(&self, count: usize) -> &dyn Position {
        self.steps[..count].last().map_or(&*self.root, |(_, last)| &**last)
    }
}
