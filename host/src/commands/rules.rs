use anyhow::Result;
use hotbout_formats::{row, table};
use hotbout_rules::{GameSpec, Rng};
use serde_json::{Value, json};

use crate::cli::{Exit, Global};

/// The columns to which paragraphs are wrapped.
const WIDTH: usize = 80;

/// Explain a game: its rules, options, notation and properties
#[derive(clap::Args)]
pub struct Args {
    /// The game, such as tsuro:seats=4 [default: a list of all]
    game: Option<String>,
}

pub fn run(args: Args, global: &Global) -> Result<Exit> {
    let seed = global.seed.unwrap_or(0);
    match args.game {
        Some(game) => {
            let game = global.games().find(&game)?;
            global.print(&describe(&game, seed), explain(&game, seed))?;
        }
        None => {
            let arena = global.games();
            let found = arena.names().into_iter().map(|name| arena.find(&name));
            let found =
                found.filter_map(|it| it.inspect_err(|error| tracing::warn!("{error}")).ok());
            let games: Vec<GameSpec> = found.collect();
            let described: Value = games.iter().map(|game| describe(game, seed)).collect();
            global.print(&json!({ "games": described }), overview(&games))?;
        }
    }
    Ok(Exit::Success)
}

fn describe(game: &GameSpec, seed: u64) -> Value {
    let guide = game.guide();
    let options = game.options().iter().zip(&guide.options);
    let options = options.map(
        |((key, value), (_, meaning))| json!({ "key": key, "value": value, "meaning": meaning }),
    );
    json!({
        "game": game,
        "summary": guide.summary,
        "rules": guide.rules,
        "seats": game.seats(),
        "limit": game.default_limit().to_string(),
        "options": Value::from_iter(options),
        "notation": { "position": guide.position, "move": guide.moves },
        "start": game.start(&mut Rng::new(seed)).to_string(),
        "properties": game.properties(),
    })
}

fn yes_or_no(has: bool) -> &'static str {
    if has { "yes" } else { "no" }
}

fn overview(games: &[GameSpec]) -> String {
    let summaries: Vec<_> = games.iter().map(|game| row![game, game.guide().summary]).collect();
    let header: Vec<&str> =
        ["property"].into_iter().chain(games.iter().map(GameSpec::name)).collect();
    let mut rows: Vec<_> = games[0].properties().list().map(|(name, _)| row![name]).into();
    for game in games {
        rows.iter_mut()
            .zip(game.properties().list())
            .for_each(|(row, (_, has))| row.push(yes_or_no(has).into()));
    }
    let [summaries, properties] =
        [table::render(&["game", "summary"], &summaries), table::render(&header, &rows)];
    format!(
        "{summaries}\n\n{properties}\n\nThe properties are for the default options. `hotbout rules GAME` says more."
    )
}

fn explain(game: &GameSpec, seed: u64) -> String {
    let guide = game.guide();
    let options = game.options().iter().zip(&guide.options);
    let options: Vec<_> = options
        .map(|((key, value), (_, meaning))| row![format!("{key}={value}"), meaning])
        .collect();
    let properties = game.properties().list().map(|(name, has)| row![name, yes_or_no(has)]);
    let seats =
        if game.seats() == 1 { "one seat".into() } else { format!("{} seats", game.seats()) };
    let mut parts = vec![format!("{game}: {}", guide.summary)];
    parts.extend(guide.rules.iter().map(|paragraph| wrap(paragraph)));
    parts.extend([
        format!("It has {seats}. The default limit is {}.", game.default_limit()),
        if options.is_empty() {
            String::new()
        } else {
            table::render(&["option", "meaning"], &options)
        },
        wrap(&format!("Position: {} This is the start:", guide.position)),
        format!("  {}", game.start(&mut Rng::new(seed))),
        wrap(&format!("Move: {}", guide.moves)),
        table::render(&["property", "holds"], &properties),
    ]);
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n")
}

fn wrap(paragraph: &str) -> String {
    textwrap::fill(&paragraph.split_whitespace().collect::<Vec<_>>().join(" "), WIDTH)
}
