//! A game, board by board.

use std::fmt::Write;

use hotbout_referee::ReplayError;
use hotbout_rules::text::{escape, escape_lines};
use hotbout_store::StoredGame;

/// Every move of a game and the board after it, as text that is safe for a terminal.
pub fn trace(StoredGame { id, seats, record, .. }: &StoredGame) -> Result<String, ReplayError> {
    let names: Vec<String> = seats.iter().map(|seat| escape(&seat.agent)).collect();
    let (order, mut ply) = (&record.order, 0);
    let players = names.join(" against ");
    let mut text = format!("Game {id}: {players} ({}, {})\n", order.game, order.terms.limit);
    record.replay(|played, position| {
        if let Some((seat, step)) = played {
            ply += 1;
            let mover = seat.map_or("chance", |seat| &names[seat.index()]);
            let _ = writeln!(text, "{ply}. {mover} plays {step}");
        }
        let _ = writeln!(text, "{}", position.draw(None).to_text());
        for forfeit in record.forfeits.iter().filter(|forfeit| forfeit.ply == ply) {
            let (name, why) = (&names[forfeit.seat.index()], escape_lines(&forfeit.fault.detail));
            let _ = writeln!(text, "{name} forfeits ({}): {why}", forfeit.fault.kind);
        }
    })?;
    let scores: Vec<String> =
        names.iter().zip(&record.scores).map(|(name, score)| format!("{name} {score}")).collect();
    Ok(match scores.is_empty() {
        true => format!("{text}Game {id} is not over\n\n"),
        false => format!("{text}Game {id} ends ({}): {}\n\n", record.ending, scores.join(", ")),
    })
}
