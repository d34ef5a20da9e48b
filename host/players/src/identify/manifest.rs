//! `agent.toml`: what an author says about an agent, where hotbout cannot work it out.

use std::{collections::BTreeMap, path::Path};

use hotbout_files::{MAX_TEXT, TextFile, parse_toml};
use hotbout_rules::{GameName, GameSpec};
use serde::{Deserialize, Deserializer, de::Error};

use crate::{Protocol, Refusal, build::unreadable};

const NAME: &str = "agent.toml";

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AgentManifest {
    #[serde(deserialize_with = "command")]
    pub command: Option<Vec<String>>,
    #[serde(deserialize_with = "script")]
    pub build: Option<Vec<String>>,
    pub protocol: Option<Protocol>,
    #[serde(deserialize_with = "games")]
    pub games: Option<Vec<String>>,
    pub heuristic: Option<String>,
    #[serde(deserialize_with = "options")]
    pub options: BTreeMap<String, String>,
}

impl AgentManifest {
    pub fn read(folder: &Path) -> Result<AgentManifest, Refusal> {
        let mut entries = std::fs::read_dir(folder).map_err(unreadable)?.flatten();
        let Some(found) = entries.find(|entry| entry.file_name().eq_ignore_ascii_case(NAME)) else {
            return Ok(AgentManifest::default());
        };
        let file = std::fs::File::open(found.path()).map_err(unreadable)?;
        TextFile::from_reader(NAME, file, MAX_TEXT)
            .and_then(|file| parse_toml(&file))
            .map_err(|error| Refusal::Unfit(error.to_string()))
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "give a text, or a list of texts")]
enum Words {
    Line(String),
    List(Vec<String>),
}

fn command<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Vec<String>>, D::Error> {
    let words = match Words::deserialize(input)? {
        Words::Line(line) => {
            shlex::split(&line).ok_or_else(|| D::Error::custom("a quote is not closed"))?
        }
        Words::List(words) => words,
    };
    if words.is_empty() { Err(D::Error::custom("the command is empty")) } else { Ok(Some(words)) }
}

fn script<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Vec<String>>, D::Error> {
    Ok(Some(match Words::deserialize(input)? {
        Words::Line(line) => vec!["sh".into(), "-ec".into(), line],
        Words::List(words) => words,
    }))
}

fn games<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Vec<String>>, D::Error> {
    let games = match Words::deserialize(input)? {
        Words::Line(game) => vec![game],
        Words::List(games) => games,
    };
    // Any other name may be that of a dropped game.
    let is_built_in =
        |game: &&String| GameSpec::names().contains(&GameName::from(game.to_string()).game());
    let games: Vec<String> = games.iter().map(|game| game.trim().to_lowercase()).collect();
    for game in games.iter().filter(is_built_in) {
        game.parse::<GameSpec>().map_err(D::Error::custom)?;
    }
    Ok(Some(games))
}

fn options<'de, D: Deserializer<'de>>(input: D) -> Result<BTreeMap<String, String>, D::Error> {
    let option = |(key, value): (String, toml::Value)| {
        let value = value.as_str().map_or_else(|| value.to_string(), String::from);
        if format!("{key}{value}").contains(char::is_control) {
            Err(D::Error::custom("an option must fit on one line"))
        } else {
            Ok((key, value))
        }
    };
    BTreeMap::deserialize(input)?.into_iter().map(option).collect()
}
