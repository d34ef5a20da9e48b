//! Telling a program that estimates from one that plays.

use hotbout_rules::text::quote;

use super::kind::File;
use crate::{Protocol, Recipe, Refusal};

/// Notes the puzzle for which a program is a heuristic: the one that its manifest names, or the
/// first of `puzzles` if its files hold the JSON key of a heuristic's reply and not that of a player's.
pub fn recognise(
    recipe: &mut Recipe,
    declared: Option<&str>,
    puzzles: &[&str],
    protocol: &mut Option<Protocol>,
    files: &[&File],
) -> Result<(), Refusal> {
    let has_key = |key: &str| {
        let forms = [format!("\"{key}\""), format!("'{key}'"), format!("\\\"{key}\\\"")];
        files.iter().any(|file| forms.iter().any(|form| file.mentions(form)))
    };
    let may_speak_json = matches!(protocol, None | Some(Protocol::Json));
    let puzzle = match declared {
        Some(given) => {
            let known = puzzles.iter().find(|puzzle| puzzle.eq_ignore_ascii_case(given.trim()));
            Some(known.ok_or_else(|| {
                let known = puzzles.join(" or ");
                Refusal::Unfit(format!(
                    "agent.toml: a heuristic is for {known}, not {}",
                    quote(given)
                ))
            })?)
        }
        None if may_speak_json
            && recipe.games.is_none()
            && has_key("estimates")
            && !has_key("move") =>
        {
            puzzles.first()
        }
        None => None,
    };
    // A plugin says for itself what it is.
    let Some(puzzle) = puzzle.filter(|_| *protocol != Some(Protocol::Plugin)) else {
        return Ok(());
    };
    if !may_speak_json {
        return Err(Refusal::Unfit("a heuristic is a plugin, or speaks json".into()));
    }
    *protocol = Some(Protocol::Json);
    recipe.games = Some(Vec::new());
    recipe.heuristics = vec![puzzle.to_string()];
    Ok(())
}
