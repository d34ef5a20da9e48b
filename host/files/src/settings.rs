//! TOML settings, with errors that name the line and suggest the key that was meant.

use std::fmt::Display;

use hotbout_rules::text::{quote, suggest};
use serde::{
    Deserialize, Deserializer,
    de::{DeserializeOwned, Error},
};
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use crate::{FileError, TextFile};

/// Reads settings. Keys may be in any letter case and use `-` for `_`, except inside the tables
/// named in `verbatim`, whose keys are the user's own. The parser stops at 80 levels of nesting.
pub fn parse_toml<T: DeserializeOwned>(file: &TextFile, verbatim: &[&str]) -> Result<T, FileError> {
    if DeTable::parse(&file.text).is_ok() {
        return read(file, verbatim);
    }
    // What a web page or a word processor adds to text that is copied from it.
    let unfenced =
        file.text.lines().flat_map(|line| [if line.starts_with("```") { "" } else { line }, "\n"]);
    let text = unfenced.collect::<String>().replace('\u{a0}', " ").replace(['“', '”'], "\"");
    read(&TextFile { name: file.name.clone(), text }, verbatim)
}

fn read<T: DeserializeOwned>(file: &TextFile, verbatim: &[&str]) -> Result<T, FileError> {
    let at = |offset: usize, cause: &str| {
        let before = file.text.as_bytes().iter().take(offset);
        file.error_at(1 + before.filter(|&&byte| byte == b'\n').count(), cause)
    };
    let explain = |error: toml::de::Error| {
        let cause = reword(error.message());
        error.span().map_or_else(|| file.error(&cause), |span| at(span.start, &cause))
    };
    let mut root = DeTable::parse(&file.text).map_err(explain)?;
    normalise(root.get_mut(), verbatim)
        .map_err(|key| at(key.span().start, &format!("`{}` is given twice", key.get_ref())))?;
    T::deserialize(toml::de::Deserializer::from(root)).map_err(explain)
}

fn normalise(table: &mut DeTable, verbatim: &[&str]) -> Result<(), Spanned<String>> {
    for (key, mut value) in std::mem::take(table) {
        let plain = key.get_ref().to_lowercase().replace(['-', ' '], "_");
        if let DeValue::Table(inner) = value.get_mut()
            && !verbatim.contains(&plain.as_str())
        {
            normalise(inner, verbatim)?;
        }
        if table.insert(Spanned::new(key.span(), plain.clone().into()), value).is_some() {
            return Err(Spanned::new(key.span(), plain));
        }
    }
    Ok(())
}

/// Serde lists every key or word that it knows; a person wants the likeliest.
fn reword(message: &str) -> String {
    let words: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
    match words.split_first() {
        Some((key, known)) if message.starts_with("unknown field") => {
            format!("there is no setting {}; {}", quote(key), suggest(key, known))
        }
        Some((word, known)) if message.starts_with("unknown variant") => {
            format!("{} is no choice here; {}", quote(word), suggest(word, known))
        }
        _ => message.into(),
    }
}

/// Reads a setting that is text with a meaning, such as a time. A bare number counts as text.
pub fn written_as<'de, D: Deserializer<'de>, T, E: Display>(
    input: D,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> Result<T, D::Error> {
    match toml::Value::deserialize(input)? {
        toml::Value::String(text) => parse(&text),
        other => parse(&other.to_string()),
    }
    .map_err(D::Error::custom)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    #[derive(Debug, Default, PartialEq, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    struct Sample {
        games_per_pair: u32,
        options: BTreeMap<String, String>,
    }

    fn read(text: &str) -> Result<Sample, String> {
        let file = TextFile { name: "a.toml".into(), text: text.into() };
        parse_toml(&file, &["options"]).map_err(|error| error.to_string())
    }

    #[test]
    fn keys_read_in_any_case_but_a_users_own_stay() {
        let options = BTreeMap::from([("Hash".into(), "1".into())]);
        let wanted = Sample { games_per_pair: 4, options };
        assert_eq!(read("Games-Per-Pair = 4\n[OPTIONS]\nHash = '1'"), Ok(wanted));
    }

    #[test]
    fn text_copied_from_a_web_page_reads_like_the_original() {
        let copied = read("```toml\ngames_per_pair\u{a0}= 4\noptions.a = “b”\n```");
        assert_eq!(copied, read("games_per_pair = 4\noptions.a = 'b'"));
        assert_eq!(copied.unwrap().games_per_pair, 4);
    }

    #[test]
    fn mistakes_get_their_line_and_a_suggestion() {
        let error = read("\ngames_per_par = 4").unwrap_err();
        let cause = "there is no setting \"games_per_par\"; did you mean `games_per_pair`?";
        assert_eq!(error, format!("a.toml:2: {cause}"));
        assert!(read("games_per_pair=1\nGAMES_PER_PAIR=2").unwrap_err().contains("given twice"));
    }

    #[test]
    fn deep_nesting_is_refused() {
        assert!(read(&format!("options = {}", "[".repeat(100_000))).is_err());
        assert!(read(&format!("{}a = 1", "a.".repeat(100_000))).is_err());
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_bytes_give_settings_or_a_named_error(
            bytes in prop::collection::vec(any::<u8>(), 0..40),
            text in "[a-z_\\[\\]{}='\"\n.,0-9é ]{0,60}",
        ) {
            for text in [crate::decode(&bytes), text] {
                prop_assert!(read(&text).err().is_none_or(|error| error.starts_with("a.toml")));
            }
        }
    }
}
