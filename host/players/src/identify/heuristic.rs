//! Telling a program that estimates from one that plays.

use hotbout_rules::{
    puzzles::{Puzzle, rush_hour::Board},
    text::quote,
};

use super::kind::File;
use crate::{Protocol, Recipe, Refusal};

/// Notes the puzzle for which a program is a heuristic: the one that its manifest names, or Rush
/// Hour if its files hold the JSON key of a heuristic's reply and not that of a player's.
pub fn recognise(
    recipe: &mut Recipe,
    declared: Option<&str>,
    protocol: &mut Option<Protocol>,
    files: &[&File],
) -> Result<(), Refusal> {
    let has_key = |key: &str| {
        let forms = [format!("\"{key}\""), format!("'{key}'"), format!("\\\"{key}\\\"")];
        files.iter().any(|file| forms.iter().any(|form| file.mentions(form)))
    };
    let may_speak_json = matches!(protocol, None | Some(Protocol::Json));
    match declared {
        Some(puzzle) if !puzzle.trim().eq_ignore_ascii_case(Board::NAME) => {
            let (puzzle, known) = (quote(puzzle), Board::NAME);
            return Err(Refusal::Unfit(format!(
                "agent.toml: a heuristic is for {known}, not {puzzle}"
            )));
        }
        Some(_) if may_speak_json => {}
        Some(_) if *protocol != Some(Protocol::Plugin) => {
            return Err(Refusal::Unfit("a heuristic is a plugin, or speaks json".into()));
        }
        None if may_speak_json
            && recipe.games.is_none()
            && has_key("estimates")
            && !has_key("move") => {}
        _ => return Ok(()),
    }
    *protocol = Some(Protocol::Json);
    (recipe.games, recipe.heuristics) = (Some(Vec::new()), vec![Board::NAME.into()]);
    Ok(())
}
