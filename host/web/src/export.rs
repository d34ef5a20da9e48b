//! Pages that need no server: the same scripts, with their data written beside or inside them.

use std::{collections::BTreeMap, fs, path::Path};

use base64::{Engine, prelude::BASE64_STANDARD};
use hotbout_arena::{Arena, tuning::TuningRun};
use hotbout_files::write_atomically;
use hotbout_rules::text::escape;
use hotbout_store::{GameFilter, StoredGame};
use serde_json::{Map, Value, json};

use crate::{
    HttpError,
    access::Access,
    assets,
    pages::{agent, games, puzzles, replay, tables::Tables, tuning},
    refusal::Result,
    skins::Skins,
    tokens,
};

/// Stands in every page written here, so that a later export knows what it may replace.
const MARK: &str = r#"<meta name="generator" content="hotbout">"#;

/// Writes an arena's tables, and replays of each agent's newest games. Says how many there are.
pub fn site(arena: &Arena, folder: &Path, games_each: usize) -> Result<usize> {
    let store = arena.store()?;
    let skins = Skins::find(arena)?;
    let tables = Tables::read(arena, &store)?;
    if tables.status.agents.is_empty() {
        return Err(HttpError::bad("the arena has no agents yet: start it with `hotbout serve`"));
    }
    let index = folder.join("index.html");
    let replays = folder.join("replays");
    let occupied = fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some());
    if occupied && !fs::read_to_string(&index).is_ok_and(|page| page.contains(MARK)) {
        let folder = escape(&folder.to_string_lossy());
        return Err(HttpError::bad(format!(
            "{folder} holds other files: give a new or empty folder"
        )));
    }
    fs::create_dir_all(&replays).map_err(|error| HttpError::unwritable(&replays, error))?;
    let mut data = Map::new();
    let mut chosen = BTreeMap::new();
    for name in tables.status.agents.iter().map(|agent| &agent.name) {
        let page = agent::read(&store, &tables, &skins, name, &Access::STRANGER)?;
        data.insert(format!("agents/{name}"), page);
        let filter =
            GameFilter { agent: Some(name.clone()), newest_first: true, ..Default::default() };
        let newest = store.games(&filter, games_each.min(i32::MAX as usize))?.into_iter();
        chosen.extend(newest.map(|game| (game.id, game)));
    }
    chosen.retain(|_, game| game.record.times.len() <= replay::MAX_MOVES);
    let list = chosen.values().rev().map(|game| games::view(game.clone(), &Access::STRANGER));
    // Only a replay shows the reports, and each has a file of its own.
    let list = list.map(|mut game| {
        game["reports"].take();
        game
    });
    data.insert("games".into(), list.collect());
    data.insert("tunings".into(), json!(tuning::recent(arena)));
    data.insert("overview".into(), serde_json::from_slice(&tables.overview).expect("it is JSON"));
    data.insert("skins".into(), pictures(&skins, skins.versions().into_keys()));
    // The page comes first, so that an export that is cut short can be run again.
    write(&index, &page("site", data))?;
    // A page that is opened from a disk may load scripts, and may not fetch.
    let script = |name: String, data: Value| {
        write(&replays.join(name), &format!("document.currentScript.replay = {data};\n"))
    };
    for (id, game) in &chosen {
        script(format!("{id}.js"), replay::of_game(game.clone(), &Access::STRANGER)?)?;
    }
    for row in 0..tables.ranked().count() {
        script(format!("solutions-{row}.js"), puzzles::solutions(&tables, row)?)?;
    }
    Ok(chosen.len())
}

/// One page that plays a game back, with the skins of an arena's agents and no agent's log.
pub fn replay(game: &StoredGame, arena: &Arena) -> Result<String> {
    let skins = Skins::find(arena)?;
    let mut data = Map::new();
    let names = game.seats.iter().map(|seat| &*seat.agent);
    data.insert("skins".into(), pictures(&skins, names));
    data.insert("replay".into(), replay::of_game(game.clone(), &Access::STRANGER)?);
    Ok(page("replay", data))
}

/// Writes one page that plots a tuning run. It reloads itself until the run is over.
pub fn tuning(run: &TuningRun, path: &Path) -> Result<()> {
    let mut data = Map::new();
    data.insert("skins".into(), json!({}));
    data.insert("tunings".into(), json!([run.view()]));
    write(path, &page("tuning", data))
}

fn write(path: &Path, text: &str) -> Result<()> {
    write_atomically(path, text.as_bytes()).map_err(|error| HttpError::unwritable(path, error))
}

fn pictures<'a>(skins: &Skins, names: impl Iterator<Item = &'a str>) -> Value {
    names.filter_map(|name| Some((name, skins.read(name)?.ok()?.data_url()))).collect()
}

/// The live page with its files inside it. The nonce is made after the data, which so cannot know it.
fn page(kind: &str, data: Map<String, Value>) -> String {
    let nonce = tokens::secret();
    let url = |media_type: &str, text: &str| {
        format!("data:{media_type};base64,{}", BASE64_STANDARD.encode(text))
    };
    let files = |ending: &'static str| assets::ALL.iter().filter(move |it| it.0.ends_with(ending));
    let module = |&(name, text): &(&str, &str)| {
        let text = text.replace("from \"./", "from \"hotbout/");
        (format!("hotbout/{name}"), url("text/javascript;charset=utf-8", &text))
    };
    let imports = json!({ "imports": files(".js").map(module).collect::<Value>() });
    let styles: String = files(".css").map(|asset| asset.1).collect();
    let icon = url("image/svg+xml", assets::text("icon.svg").expect("it is embedded"));
    // With no `<` in it, the data cannot end its element.
    let data = json!({ "kind": kind, "data": data }).to_string().replace('<', "\\u003c");
    let head = format!(
        r#"{MARK}
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'nonce-{nonce}'; style-src 'nonce-{nonce}'; img-src data:; base-uri 'none'; form-action 'none'">
<link rel="icon" href="{icon}">
<style nonce="{nonce}">{styles}</style>
<script type="application/json" id="archive">{data}</script>
<script type="importmap" nonce="{nonce}">{imports}</script>
<script type="module" nonce="{nonce}">import "hotbout/main.js";</script>
"#
    );
    let live = assets::text("index.html").expect("it is embedded");
    let [links, end] = ["<link", "</head>"].map(|tag| live.find(tag).expect("the page has it"));
    [&live[..links], &head, &live[end..]].concat()
}
