//! An example game, to be dropped in an arena's `games/` as `breakthrough.so`.

mod notation;
mod rules;

hotbout_api::export_game!(rules::Breakthrough);
