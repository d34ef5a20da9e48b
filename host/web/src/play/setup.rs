//! Choosing a game, a start and the players.

use std::{sync::Arc, time::Duration};

use hotbout_players::Named;
use hotbout_referee::{Record, ScoreSheet, Terms, seed};
use hotbout_rules::{GameName, GameSpec, Limit, text::quote};
use hotbout_runner::{friendly::FriendlyGame, single_move::check_agents};
use hotbout_store::GameId;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    HttpError,
    access::Access,
    open_games::unfit,
    pages::{
        games,
        replay::{
            rounded, {self},
        },
    },
    refusal::Result,
    site::Site,
};

const MAX_THINKING_MS: u64 = 10_000;
/// A friendly game is not lost on time by an agent that pays the clock no heed.
const MARGIN: Duration = Duration::from_secs(5);

/// A game to open. It starts from a stored game, a log, a position, or the game's own start.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NewGame {
    game: Option<String>,
    position: Option<String>,
    from: Option<GameId>,
    log: Option<String>,
    ply: Option<usize>,
    /// For each seat an agent's name, or null for a person.
    #[serde(default)]
    seats: Vec<Option<String>>,
    thinking_ms: Option<u64>,
}

impl NewGame {
    fn record(&self, site: &Site, access: &Access, terms: Terms, seed: u64) -> Result<Record> {
        match (self.from, &self.log) {
            (Some(id), _) => Ok(site.with_store(|store| games::stored(store, id))?.record),
            (_, Some(log)) => Ok(replay::from_log("log", log.as_bytes(), 0)?.0.record),
            _ => {
                let game = game(site, access, self.game.as_deref().unwrap_or("ataxx"))?;
                let sheet =
                    ScoreSheet::without_builds(&game, self.position.as_deref(), terms, seed);
                Ok(sheet.map_err(HttpError::bad)?.record().clone())
            }
        }
    }

    fn terms(&self) -> Terms {
        let time = self.thinking_ms.unwrap_or(1000).clamp(1, MAX_THINKING_MS);
        Terms { margin: MARGIN, ..Terms::new(Limit::MoveTime(Duration::from_millis(time))) }
    }
}

/// Only a name will do, and only those who may run agents can have a new variant tried.
fn game(site: &Site, access: &Access, text: &str) -> Result<GameSpec> {
    let name = GameName::from(text.to_lowercase());
    let name = name.rules().trim();
    if !game_names(site)?.iter().any(|known| known == name) {
        return text.parse().map_err(HttpError::bad);
    }
    let games = site.arena.games();
    match games.last_accepted(text).map_err(HttpError::bad)? {
        Some(game) => Ok(game),
        None => {
            access.may_run_agents()?;
            games.find(text).map_err(HttpError::bad)
        }
    }
}

/// The games that have been dropped or are in the league, and then the other built-in ones.
fn game_names(site: &Site) -> Result<Vec<String>> {
    let league = site.with_store(|store| Ok(store.league()?))?;
    let dropped = league.iter().filter(|contest| contest.game.build().is_some());
    let mut names: Vec<String> = Vec::new();
    for name in dropped.map(|contest| contest.game.game().into()).chain(site.arena.games().names())
    {
        names.extend((!names.contains(&name)).then_some(name));
    }
    Ok(names)
}

/// The games and the agents that can be chosen.
pub fn choices(site: &Site) -> Result<Value> {
    let tables = site.tables()?;
    let agents = tables.status.agents.iter().filter(|it| !it.house && !it.plays.is_empty());
    let agents: Vec<&str> = agents.map(|agent| &*agent.name).collect();
    Ok(
        json!({ "games": game_names(site)?, "bundled": site.arena.bundled().names(), "agents": agents }),
    )
}

/// What the game would start from. It is not live yet, so nothing is hidden.
pub fn preview(site: &Site, access: &Access, wanted: &NewGame) -> Result<Value> {
    let record = wanted.record(site, access, wanted.terms(), 0)?;
    let position = hotbout_games::position_at(&record, wanted.ply).map_err(HttpError::bad)?;
    let game = hotbout_games::open(&record.order.game).map_err(HttpError::bad)?;
    Ok(json!({
        "game": game,
        "guide": game.guide(),
        "seats": game.seats(),
        "position": position.to_string(),
        "drawing": rounded(&position.draw(None)),
    }))
}

pub async fn open(site: Arc<Site>, access: Access, wanted: NewGame) -> Result<Value> {
    let mut turn = None;
    if wanted.seats.iter().any(Option::is_some) {
        access.may_run_agents()?;
        turn = site.open_games.thinkers.clone().acquire_owned().await.ok();
    }
    let open = move |site: &Site| {
        let _turn = turn;
        let terms = wanted.terms();
        let seed = seed::fresh();
        let mut record = wanted.record(site, &access, terms, seed)?;
        replay::check_length(&record)?;
        // The seats change hands, so the reasons of earlier forfeits have no known reader.
        if access.guarded {
            record.forfeits.iter_mut().for_each(|forfeit| forfeit.fault.detail.clear());
        }
        let seats = wanted.seats.iter().take(hotbout_rules::MAX_SEATS + 1);
        let seats = seats.map(|name| name.as_ref().map(|name| agent(site, name)).transpose());
        let friendly =
            FriendlyGame::resume(&record, wanted.ply, seats.collect::<Result<_>>()?, terms, seed)?;
        let agents: Vec<Named> = friendly.agents().iter().flatten().cloned().collect();
        check_agents(&agents, friendly.game(), terms, &site.open_games.launcher()?)
            .map_err(|error| unfit(error, &access))?;
        Ok(json!({ "key": site.open_games.open(friendly)? }))
    };
    site.work(open).await
}

/// Only a name will do: a path or an option would let a visitor run what the arena has not taken.
fn agent(site: &Site, name: &str) -> Result<Named> {
    let builds = &site.open_games.builds;
    let playing = site.with_store(|store| Ok(store.agent(name)?.and_then(|it| it.playing)))?;
    let build = match (playing, site.arena.bundled().find(name)) {
        (Some(entrant), _) => builds.open(entrant.build).map(Some),
        (None, Some(agent)) => builds.bundled(agent.name),
        (None, None) => Ok(None),
    };
    let unknown = || HttpError::bad(format!("no agent {} is playing", quote(name)));
    let build = Arc::new(build.map_err(HttpError::failed)?.ok_or_else(unknown)?);
    Ok(Named::new(name, build))
}
