//! A game, board by board.

use std::fmt::Write;

use hotbout_games::Caption;
use hotbout_referee::ReplayError;
use hotbout_rules::text::{escape, escape_lines, join};
use hotbout_store::StoredGame;

/// Every move of a game and the board after it, as text that is safe for a terminal.
pub fn trace(game: &StoredGame) -> Result<String, ReplayError> {
    let StoredGame { id, record, .. } = game;
    let names: Vec<String> = game.seat_names().iter().map(|name| escape(name)).collect();
    let captions = Caption::of_record(record)?;
    let players = names.join(" against ");
    let order = &record.order;
    let mut text = format!("Game {id}: {players} ({}, {})\n", order.game, order.terms.limit);
    let mut ply = 0;
    hotbout_games::replay(record, |played, position| {
        if played.is_some() {
            let sentence = captions[ply].sentence(|seat| names[seat.index()].clone());
            ply += 1;
            let _ = writeln!(text, "{ply}. {sentence}");
        }
        let _ = writeln!(text, "{}", escape_lines(&position.draw(None).to_text()) + "\n");
        for forfeit in record.forfeits.iter().filter(|forfeit| forfeit.ply == ply) {
            let name = &names[forfeit.seat.index()];
            let detail = escape_lines(&forfeit.fault.detail);
            let _ = writeln!(text, "{name} forfeits ({}): {detail}", forfeit.fault.kind);
        }
    })?;
    if record.scores.is_empty() {
        return Ok(format!("{text}Game {id} is not over\n\n"));
    }
    let scores = names.iter().zip(&record.scores).map(|(name, score)| format!("{name} {score}"));
    Ok(format!("{text}Game {id} ends ({}): {}\n\n", record.ending, join(scores, ", ")))
}
