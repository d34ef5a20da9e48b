//! TOML settings, with errors that name the line and suggest the key that was meant.

use std::fmt::Display;

use serde::de::DeserializeOwned;
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use crate::{
    FileError, TextFile,
    setting_reader::{SettingError, SettingReader, plain_key},
};

/// What a web page or a word processor adds to text that is copied from it.
const COPYING_MARKS: [(&str, &str); 4] = [
    ("```", "``` marks code on a web page: remove this line"),
    ("“", "it has curly quotes: write straight ones, like \"this\""),
    ("”", "it has curly quotes: write straight ones, like \"this\""),
    ("\u{a0}", "it has a no-break space: type a plain one"),
];

/// Reads settings. A setting's key may be in any letter case and use `-` for `_`; the keys of a map
/// are the user's own. A setting called `limit` is written as `clock`, `move_time` or `nodes`.
/// The parser stops at 80 levels of nesting.
pub fn parse_toml<T: DeserializeOwned>(file: &TextFile) -> Result<T, FileError> {
    let root = DeTable::parse(&file.text).map_err(|error| syntax_error(file, &error))?;
    let root = Spanned::new(0..0, DeValue::Table(root.into_inner()));
    T::deserialize(SettingReader(root)).map_err(|SettingError { offset, cause }| match offset {
        Some(offset) => file.error_at(line_at(file, offset), cause),
        None => file.error(cause),
    })
}

/// An error about a setting at the top of a file, with its line if it is there.
pub fn error_in_setting(file: &TextFile, key: &str, cause: impl Display) -> FileError {
    let root = DeTable::parse(&file.text).map(Spanned::into_inner).unwrap_or_default();
    match root.keys().find(|given| plain_key(given.get_ref()) == key) {
        Some(given) => file.error_at(line_at(file, given.span().start), cause),
        None => file.error(cause),
    }
}

fn syntax_error(file: &TextFile, error: &toml::de::Error) -> FileError {
    let Some(span) = error.span() else { return file.error(error.message()) };
    let number = line_at(file, span.start);
    let line = file.text.lines().nth(number - 1).unwrap_or_default();
    let mark = COPYING_MARKS.iter().find(|(mark, _)| line.contains(mark));
    file.error_at(number, mark.map_or(error.message(), |(_, cause)| cause))
}

fn line_at(file: &TextFile, offset: usize) -> usize {
    1 + file.text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::{prelude::*, test_runner::RngSeed};
    use serde::Deserialize;

    use super::*;

    #[derive(Debug, Default, PartialEq, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    struct Sample {
        games_per_pair: u32,
        limit: Option<hotbout_rules::Limit>,
        options: BTreeMap<String, String>,
    }

    fn read(text: &str) -> Result<Sample, String> {
        let file = TextFile { name: "a.toml".into(), text: text.into() };
        parse_toml(&file).map_err(|error| error.to_string())
    }

    #[test]
    fn keys_read_in_any_case_but_a_users_own_stay() {
        let options = BTreeMap::from([("Hash".into(), "1".into())]);
        let wanted = Sample { games_per_pair: 4, limit: None, options };
        assert_eq!(read("Games-Per-Pair = 4\n[OPTIONS]\nHash = '1'"), Ok(wanted));
    }

    #[test]
    fn the_marks_of_a_web_page_are_refused_by_name() {
        for (text, cause) in [
            ("```toml\ngames_per_pair = 4", "a.toml:1: ``` marks code"),
            ("\noptions.a = “b”", "a.toml:2: it has curly quotes"),
            ("games_per_pair\u{a0}= 4", "a.toml:1: it has a no-break space"),
        ] {
            let error = read(text).unwrap_err();
            assert!(error.starts_with(cause), "{error}");
        }
    }

    #[test]
    fn a_limit_is_given_by_one_of_three_keys() {
        let limit = |text| read(text).map(|sample| sample.limit.unwrap().to_string());
        assert_eq!(limit("Clock = '2s+20ms'").unwrap(), "2s+20ms");
        assert_eq!(limit("move-time = 2").unwrap(), "2s a move");
        assert_eq!(limit("nodes = 5").unwrap(), "5 nodes a move");
        assert!(limit("nodes = 0").unwrap_err().starts_with("a.toml:1: invalid value"));
        assert!(limit("nodes = 1\nclock = 1").unwrap_err().contains("give only one of"));
        assert!(limit("node = 1").unwrap_err().ends_with("did you mean `nodes`?"));
        assert!(limit("limit = 1").unwrap_err().contains("there is no setting"));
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
