//! Going through a record again, against the rules.

use hotbout_rules::{GameSpec, Position, Seat, Status};

use crate::{ADJUDICATED, Record};

/// A record that the rules do not bear out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("after {ply} moves: {cause}")]
pub struct ReplayError {
    /// How many moves were good.
    pub ply: usize,
    /// What is wrong.
    pub cause: String,
}

impl Record {
    /// Plays the moves and forfeits again. `visit` sees the first position, and then each mover
    /// (none for chance) with its move and the position after it. The last position is returned.
    pub fn replay(
        &self,
        game: &GameSpec,
        mut visit: impl FnMut(Option<(Option<Seat>, &str)>, &dyn Position),
    ) -> Result<Box<dyn Position>, ReplayError> {
        let fail = |ply, cause| ReplayError { ply, cause };
        let mut position = game.position(&self.start).map_err(|error| fail(0, error.0))?;
        let mut moves = self.moves();
        let mut forfeits = self.forfeits.iter().peekable();
        visit(None, &*position);
        for ply in 0.. {
            while let Some(forfeit) = forfeits.next_if(|forfeit| forfeit.ply == ply) {
                let over = matches!(position.status(), Status::Over(_));
                if over || forfeit.seat.index() >= position.seats() {
                    return Err(fail(ply, format!("seat {} cannot forfeit", forfeit.seat)));
                }
                forfeit.apply(&mut *position);
            }
            let Some(text) = moves.next() else { break };
            let mover = match position.status() {
                Status::ToMove(seat) => Some(seat),
                _ => None,
            };
            position.play_text(text).map_err(|error| fail(ply, error.0))?;
            visit(Some((mover, text)), &*position);
        }
        position.check_rules().map_err(|fault| fail(self.times.len(), fault.for_terminal()))?;
        match forfeits.next() {
            Some(forfeit) => Err(fail(forfeit.ply, "a forfeit is out of order".into())),
            None => Ok(position),
        }
    }

    /// Checks that the start and the dice are the order's, that every move is legal, and that the
    /// result is the one that the rules give. An adjudicated game is taken at its word for its places.
    pub fn verify(&self, game: &GameSpec) -> Result<(), ReplayError> {
        let fail = |ply, cause: &str| Err(ReplayError { ply, cause: cause.into() });
        if !self.order.first_position(game).is_ok_and(|first| first.to_string() == self.start) {
            return fail(0, "the start is not the one ordered");
        }
        let mut dice = self.order.dice();
        let mut due = None;
        let mut plies = 0;
        let mut loaded = None;
        let last = self.replay(game, |played, position| {
            if let Some((None, text)) = played
                && due.as_deref().is_some_and(|due| due != text)
            {
                loaded.get_or_insert(plies);
            }
            plies += usize::from(played.is_some());
            let forfeits_now = self.forfeits.iter().filter(|forfeit| forfeit.ply == plies);
            let mut next = position.duplicate();
            forfeits_now
                .filter(|forfeit| forfeit.seat.index() < position.seats())
                .for_each(|forfeit| forfeit.apply(&mut *next));
            due = (next.status() == Status::Chance).then(|| next.move_text(next.roll(&mut dice)));
        })?;
        let mut wanted = self.clone();
        match last.status() {
            Status::Over(outcome) => wanted.close(&*last, &outcome),
            _ if self.ending == ADJUDICATED && self.places.len() == last.seats() => {
                wanted.close_early(&*last, &self.places);
            }
            _ => return fail(plies, "the game is not over"),
        }
        match loaded {
            Some(ply) => fail(ply, "chance's move is not the one that the seed gives"),
            None if self.times.len() != plies => fail(plies, "the times do not fit the moves"),
            None if !self.has_orderly_reports() => fail(plies, "the reports do not fit the moves"),
            None if wanted != *self => fail(plies, "the result is not the one that the rules give"),
            None => Ok(()),
        }
    }
}
