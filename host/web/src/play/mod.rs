//! The requests that open a game in the browser, and that act in one.

pub mod setup;

use std::sync::Arc;

use serde_json::Value;

use crate::{access::Access, open_games::Action, refusal::Result, site::Site};

/// Does what a visitor asks, and shows them the game.
pub async fn act(site: Arc<Site>, access: Access, key: &str, action: Action) -> Result<Value> {
    let visit = site.open_games.visit(key)?;
    let thinkers = site.open_games.thinkers.clone();
    let turn = match action {
        Action::Think => thinkers.acquire_owned().await.ok(),
        _ => None,
    };
    let act = move |site: &Site| {
        // The turn is held here, as the agent thinks on even if the browser hangs up.
        let _turn = turn;
        visit.act(&site.open_games, action, &access).map(|()| visit.look(&access))
    };
    site.work(act).await
}
