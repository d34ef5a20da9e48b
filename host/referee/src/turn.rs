//! One turn. Every move that an agent makes, in a game or alone, is asked for here.

use hotbout_rules::{Position, Seat};

use crate::{Answer, Clocks, FaultKind, History, HostError, Player, PlayerError, View};

/// Asks a player for its move, charges its clock, and plays the move if it is legal.
pub fn take_turn(
    player: &mut dyn Player,
    position: &mut dyn Position,
    seat: Seat,
    clocks: &mut Clocks,
    history: Option<History>,
) -> Result<Answer, PlayerError> {
    let answer = player.act(&View::new(position, seat, history), &clocks.allowance(seat));
    // Rules that have failed can make any move look unreadable or illegal.
    position.check_rules().map_err(HostError::from)?;
    let answer = answer?;
    clocks.0[seat.index()].charge(answer.cpu)?;
    let is_legal = position.try_play(answer.step);
    position.check_rules().map_err(HostError::from)?;
    if !is_legal {
        return Err(FaultKind::illegal_move(&position.move_text(answer.step)));
    }
    Ok(answer)
}
