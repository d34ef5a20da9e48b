//! Every route. `docs/web.md` describes those that scripts may rely on.

use std::sync::Arc;

use axum::{
    Json, Router,
    body::{Body, Bytes},
    extract::{DefaultBodyLimit, Path, Query, State},
    http::{
        HeaderMap, StatusCode,
        header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE},
    },
    middleware,
    response::{IntoResponse, Response},
    routing::{get, post},
};
use hotbout_store::GameId;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{
    HttpError,
    access::Access,
    assets, guard, metrics,
    open_games::Action,
    pages::{agent, games, puzzles, replay},
    play::{
        setup, {self},
    },
    refusal::Result,
    site::Site,
    upload,
};

type Shared = State<Arc<Site>>;

const JSON: &str = "application/json";
/// Leaves room for a log of the largest size, within JSON.
const MAX_BODY: usize = 2 << 20;

pub fn all(site: Arc<Site>) -> Router {
    Router::new()
        .route(
            "/",
            get(|headers: HeaderMap| async move { assets::respond("index.html", &headers) }),
        )
        .route("/assets/{*name}", get(asset))
        .route("/metrics", get(metrics))
        .route("/api/status", get(status))
        .route("/api/standings", get(standings))
        .route("/api/games", get(games))
        .route("/api/games/{id}", get(game))
        .route("/api/agents/{name}", get(agent).put(upload))
        .route("/api/events", get(events))
        .route("/api/live", get(live))
        .route("/api/overview", get(overview))
        .route("/api/solutions/{row}", get(solutions))
        .route("/api/tunings", get(tunings))
        .route("/api/access", get(|access: Access| async { Json(access) }))
        .route("/api/skins", get(skins))
        .route("/api/skins/{name}", get(skin))
        .route("/api/logs", post(read_log))
        .route("/api/preview", post(preview))
        .route("/api/play", get(choices).post(open_game))
        .route("/api/play/{key}", get(look).post(act))
        .route("/api/play/{key}/log", get(save))
        .fallback(async || HttpError::missing("there is no such page"))
        .layer(DefaultBodyLimit::max(MAX_BODY))
        .layer(middleware::from_fn_with_state(site.clone(), guard::guard))
        .with_state(site)
}

/// Works an answer out and writes it as JSON, both away from the thread that serves connections.
async fn answer<T: Serialize>(
    site: Arc<Site>,
    read: impl FnOnce(&Site) -> Result<T> + Send + 'static,
) -> Result<Response> {
    site.work(|site| read(site).map(|data| Json(data).into_response())).await
}

async fn asset(Path(name): Path<String>, headers: HeaderMap) -> Result<Response> {
    assets::respond(&name, &headers)
}

async fn metrics(State(site): Shared) -> Result<impl IntoResponse> {
    Ok(([(CONTENT_TYPE, metrics::MEDIA_TYPE)], site.work(metrics::read).await?))
}

async fn status(State(site): Shared, access: Access) -> Result<Response> {
    answer(site, move |site| Ok(site.tables()?.status_for(&access))).await
}

async fn standings(State(site): Shared) -> Result<Response> {
    site.work(|site| Ok(Json(&site.tables()?.standings).into_response())).await
}

async fn overview(State(site): Shared) -> Result<impl IntoResponse> {
    Ok(([(CONTENT_TYPE, JSON)], site.work(Site::tables).await?.overview.clone()))
}

async fn solutions(State(site): Shared, Path(row): Path<usize>) -> Result<Response> {
    answer(site, move |site| puzzles::solutions(&*site.tables()?, row)).await
}

async fn tunings(State(site): Shared) -> Result<Response> {
    site.work(|site| Ok(Json(&*site.tunings.get()?).into_response())).await
}

async fn games(
    State(site): Shared,
    access: Access,
    Query(wanted): Query<games::GamesQuery>,
) -> Result<Response> {
    answer(site, move |site| site.with_store(|store| games::page(store, wanted, &access))).await
}

async fn game(State(site): Shared, access: Access, Path(id): Path<GameId>) -> Result<Response> {
    answer(site, move |site| replay::of_game(site.with_store(|it| games::stored(it, id))?, &access))
        .await
}

async fn agent(State(site): Shared, access: Access, Path(name): Path<String>) -> Result<Response> {
    let read = move |site: &Site| {
        let tables = site.tables()?;
        let skins = site.skins()?;
        site.with_store(|store| agent::read(store, &tables, &skins, &name, &access))
    };
    answer(site, read).await
}

async fn upload(
    State(site): Shared,
    access: Access,
    Path(file): Path<String>,
    body: Body,
) -> Result<impl IntoResponse> {
    Ok((StatusCode::ACCEPTED, Json(upload::take(site, access, file, body).await?)))
}

async fn events(State(site): Shared, access: Access) -> Result<Response> {
    site.streams.events(access)
}

#[derive(Deserialize)]
struct Following {
    #[serde(default)]
    boards: bool,
}

async fn live(State(site): Shared, Query(following): Query<Following>) -> Result<Response> {
    site.streams.live(following.boards)
}

async fn skins(State(site): Shared) -> Result<Response> {
    answer(site, |site| Ok(json!(site.skins()?.versions()))).await
}

async fn skin(State(site): Shared, Path(name): Path<String>) -> Result<impl IntoResponse> {
    let skin = site.work(move |site| Ok(site.skins()?.read(&name))).await?;
    let skin =
        skin.ok_or_else(|| HttpError::missing("the agent has no skin"))?.map_err(HttpError::bad)?;
    // Even when it is opened as a page, an SVG file can run nothing and load nothing.
    let inert = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox";
    let headers = [(CONTENT_SECURITY_POLICY, inert), (CACHE_CONTROL, "max-age=3600")];
    Ok((headers, [(CONTENT_TYPE, skin.media_type)], skin.bytes))
}

#[derive(Deserialize)]
struct LogName {
    name: Option<String>,
    #[serde(default)]
    index: usize,
}

async fn read_log(
    State(site): Shared,
    Query(log): Query<LogName>,
    file: Bytes,
) -> Result<Response> {
    let read = move |_: &Site| {
        let (game, count) =
            replay::from_log(log.name.as_deref().unwrap_or("log"), &file, log.index)?;
        Ok(json!({ "count": count, "game": replay::of_game(game, &Access::OWNER)? }))
    };
    answer(site, read).await
}

async fn choices(State(site): Shared) -> Result<Response> {
    answer(site, setup::choices).await
}

async fn preview(
    State(site): Shared,
    access: Access,
    Json(wanted): Json<setup::NewGame>,
) -> Result<Response> {
    answer(site, move |site| setup::preview(site, &access, &wanted)).await
}

async fn open_game(
    State(site): Shared,
    access: Access,
    Json(wanted): Json<setup::NewGame>,
) -> Result<impl IntoResponse> {
    setup::open(site, access, wanted).await.map(Json)
}

async fn look(State(site): Shared, access: Access, Path(key): Path<String>) -> Result<Response> {
    answer(site, move |site| Ok(site.open_games.visit(&key)?.look(&access))).await
}

async fn act(
    State(site): Shared,
    access: Access,
    Path(key): Path<String>,
    Json(action): Json<Action>,
) -> Result<impl IntoResponse> {
    play::act(site, access, &key, action).await.map(Json)
}

async fn save(State(site): Shared, access: Access, Path(key): Path<String>) -> Result<Response> {
    answer(site, move |site| Ok(json!({ "log": site.open_games.visit(&key)?.log(&access)? }))).await
}
