//! Stored games, a page at a time.

use hotbout_formats::GameView;
use hotbout_rules::{GameSpec, text::quote};
use hotbout_store::{GameFilter, GameId, Store, StoredGame};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{HttpError, access::Access, refusal::Result};

const MAX_PAGE: usize = 500;
/// How many games one request looks through for those of one kind, which no index finds.
const SPAN: u64 = 40_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GamesQuery {
    agent: Option<String>,
    game: Option<String>,
    #[serde(default)]
    forfeits: bool,
    #[serde(default)]
    newest: bool,
    after: Option<GameId>,
    limit: Option<usize>,
}

/// `{games, next}`, where `next` is the `after` of the next page, or null at the end.
pub fn page(store: &Store, wanted: GamesQuery, access: &Access) -> Result<Value> {
    let GamesQuery { agent, game, forfeits: forfeited, newest: newest_first, after, limit } =
        wanted;
    if let Some(name) = &agent
        && store.agent(name)?.is_none()
    {
        return Err(HttpError::missing(format!("the arena has no agent {}", quote(name))));
    }
    let limit = limit.unwrap_or(100).clamp(1, MAX_PAGE);
    let end = store.game_count()? + 1;
    let from = after.unwrap_or(if newest_first { end } else { 0 }).min(end);
    let until = if newest_first { from.checked_sub(SPAN) } else { Some(from + SPAN) };
    let until = until.filter(|&until| game.is_some() && until < end);
    let league = store.league()?;
    let stored_name = |text: String| {
        let is_dropped =
            league.iter().any(|it| it.game.build().is_some() && it.game.without_build() == text);
        if is_dropped { Ok(text) } else { text.parse::<GameSpec>().map(String::from) }
    };
    let game = game.map(stored_name).transpose().map_err(HttpError::bad)?;
    let filter =
        GameFilter { agent, forfeited, game, after, until, newest_first, ..GameFilter::default() };
    let mut games = store.games(&filter, limit + 1)?;
    let next = if games.len() > limit { Some(games[limit - 1].id) } else { until };
    games.truncate(limit);
    let games: Vec<Value> = games.into_iter().map(|game| view(game, access)).collect();
    Ok(json!({ "games": games, "next": next }))
}

pub fn stored(store: &Store, id: GameId) -> Result<StoredGame> {
    store.game(id)?.ok_or_else(|| HttpError::missing(format!("there is no game {id}")))
}

/// Takes out all that an agent has written, unless the asker may read it.
pub fn redact(StoredGame { seats, record, .. }: &mut StoredGame, access: &Access) {
    let private = |seat: usize| !access.reads(&seats[seat].agent);
    record.logs.iter_mut().enumerate().filter(|it| private(it.0)).for_each(|it| it.1.clear());
    for forfeit in record.forfeits.iter_mut().filter(|it| private(it.seat.index())) {
        forfeit.log.clear();
        forfeit.fault.detail.clear();
    }
}

/// A line of `hotbout --json games`, as the asker may see it.
pub fn view(mut game: StoredGame, access: &Access) -> Value {
    redact(&mut game, access);
    json!(GameView::from(&game))
}
