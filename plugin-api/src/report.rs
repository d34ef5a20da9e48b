//! What an agent says of the search behind its move.

use std::fmt::Display;

use hotbout_abi::messages::ReportMessage;
use hotbout_search::Search;

/// The most moves of a line that are sent.
const MAX_LINE: usize = 32;

/// The figures that are kept with a move. Each is optional, and the last value given counts.
///
/// ```
/// # use hotbout_api::{GameSpec, Limit, Rng, Seat, Turn, games::nim::Nim};
/// # let game: Nim = GameSpec::of::<Nim>("take=3")?.typed("5")?;
/// # let mut rng = Rng::new(1);
/// # let mut turn = Turn::<Nim>::new(&game, Seat(0), Limit::Nodes(100), &mut rng);
/// # let best = turn.moves().next().unwrap();
/// turn.report().score(35).depth(8).nodes(12_000).line([best]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct MoveReport(ReportMessage);

impl MoveReport {
    /// The evaluation for your seat, with 0 for a level game. Engines count a piece as 100.
    pub fn score(&mut self, score: i32) -> &mut MoveReport {
        self.0.score = Some(score);
        self.0.mate = None;
        self
    }

    /// In place of a score: your moves to a forced win, or below 0 to a forced loss.
    pub fn mate(&mut self, moves: i32) -> &mut MoveReport {
        self.0.mate = Some(moves);
        self.0.score = None;
        self
    }

    /// The plies that were searched.
    pub fn depth(&mut self, plies: u32) -> &mut MoveReport {
        self.0.depth = Some(plies);
        self
    }

    /// The nodes that were searched.
    pub fn nodes(&mut self, nodes: u64) -> &mut MoveReport {
        self.0.nodes = Some(nodes);
        self
    }

    /// The principal variation, from the chosen move on.
    pub fn line(&mut self, moves: impl IntoIterator<Item: Display>) -> &mut MoveReport {
        let moves: Vec<String> =
            moves.into_iter().take(MAX_LINE).map(|it| it.to_string()).collect();
        self.0.line = moves.join(" ");
        self
    }

    /// The score, the depth and the nodes of a search that has deepened.
    pub fn search<E>(&mut self, search: &Search<E>) -> &mut MoveReport {
        let Some(deepest) = search.deepest() else { return self };
        self.depth(deepest.depth).nodes(search.visited());
        match deepest.mate() {
            Some(moves) => self.mate(moves),
            None => self.score(deepest.value),
        }
    }

    /// None if nothing was said.
    pub(crate) fn take_message(&mut self) -> Option<ReportMessage> {
        let message = std::mem::take(&mut self.0);
        (message != ReportMessage::default()).then_some(message)
    }
}
