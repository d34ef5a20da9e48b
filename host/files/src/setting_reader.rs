//! Serde's view of a settings file, which knows the key or the word that was meant.

use std::{
    fmt::Display,
    num::{NonZeroU8, NonZeroU64},
};

use hotbout_rules::{
    Limit,
    text::{quote, suggest},
};
use serde::{
    Deserialize, Deserializer,
    de::{
        IntoDeserializer, Visitor, {self},
    },
    forward_to_deserialize_any,
};
use toml::{
    Spanned,
    de::{DeTable, DeValue, ValueDeserializer},
};

/// The field that any one of [`LIMIT_KEYS`] fills.
const LIMIT: &str = "limit";
const LIMIT_KEYS: [&str; 4] = ["clock", "move_time", "nodes", "depth"];

/// What is wrong with a setting, and at which byte of the file.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct SettingError {
    pub offset: Option<usize>,
    pub cause: String,
}

impl SettingError {
    fn or_at(self, offset: usize) -> SettingError {
        SettingError { offset: self.offset.or(Some(offset)), ..self }
    }
}

impl de::Error for SettingError {
    fn custom<T: Display>(cause: T) -> SettingError {
        SettingError { offset: None, cause: cause.to_string() }
    }

    fn unknown_variant(word: &str, known: &'static [&'static str]) -> SettingError {
        Self::custom(format!("{} is no choice here; {}", quote(word), suggest(word, known)))
    }
}

impl From<toml::de::Error> for SettingError {
    fn from(error: toml::de::Error) -> SettingError {
        SettingError { offset: error.span().map(|span| span.start), cause: error.message().into() }
    }
}

/// A key in the one spelling that settings have.
pub fn plain_key(key: &str) -> String {
    key.to_lowercase().replace(['-', ' '], "_")
}

/// One value of a file.
pub struct SettingReader<'de>(pub Spanned<DeValue<'de>>);

impl<'de> Deserializer<'de> for SettingReader<'de> {
    type Error = SettingError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, SettingError> {
        Ok(ValueDeserializer::from(self.0).deserialize_any(visitor)?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, SettingError> {
        visitor.visit_some(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, SettingError> {
        let word = String::deserialize(self)?;
        visitor.visit_enum(word.into_deserializer())
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, SettingError> {
        let span = self.0.span();
        match self.0.into_inner() {
            DeValue::Table(table) => visitor.visit_map(Settings::of(table, fields)?),
            other => SettingReader(Spanned::new(span, other)).deserialize_any(visitor),
        }
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit
        unit_struct newtype_struct seq tuple tuple_struct map identifier ignored_any
    }
}

/// The settings of one table that are still to be read, the next one last.
struct Settings<'de>(Vec<(Spanned<String>, Spanned<DeValue<'de>>)>);

impl<'de> Settings<'de> {
    /// Fails if a key is none of `fields`, or fills one that an earlier key has.
    fn of(table: DeTable<'de>, fields: &[&'static str]) -> Result<Settings<'de>, SettingError> {
        let spellings =
            |field: &&'static str| if *field == LIMIT { LIMIT_KEYS.to_vec() } else { vec![*field] };
        let known: Vec<&str> = fields.iter().flat_map(spellings).collect();
        let mut given: Vec<_> = table.into_iter().collect();
        given.sort_by_key(|(key, _)| key.span().start);
        let mut settings = Settings(Vec::new());
        for (key, value) in given {
            let plain = plain_key(key.get_ref());
            let mut earlier = settings.0.iter().map(|(key, _)| key.get_ref());
            let cause = match earlier.find(|earlier| field_of(earlier) == field_of(&plain)) {
                _ if !known.contains(&&*plain) => {
                    format!("there is no setting {}; {}", quote(&plain), suggest(&plain, &known))
                }
                Some(earlier) if *earlier == plain => format!("`{plain}` is given twice"),
                Some(_) => "give only one of `clock`, `move_time`, `nodes` and `depth`".into(),
                None => {
                    settings.0.push((Spanned::new(key.span(), plain), value));
                    continue;
                }
            };
            return Err(SettingError { offset: Some(key.span().start), cause });
        }
        settings.0.reverse();
        Ok(settings)
    }
}

impl<'de> de::MapAccess<'de> for Settings<'de> {
    type Error = SettingError;

    fn next_key_seed<K: de::DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, SettingError> {
        let Some((key, _)) = self.0.last() else { return Ok(None) };
        seed.deserialize(field_of(key.get_ref()).into_deserializer()).map(Some)
    }

    fn next_value_seed<V: de::DeserializeSeed<'de>>(
        &mut self,
        seed: V,
    ) -> Result<V::Value, SettingError> {
        let (key, value) = self.0.pop().expect("serde asks for the key first");
        let read = if field_of(key.get_ref()) == LIMIT {
            let limit = read_limit(key.get_ref(), SettingReader(value));
            limit.and_then(|limit| {
                seed.deserialize(serde_json::json!(limit)).map_err(de::Error::custom)
            })
        } else {
            seed.deserialize(SettingReader(value))
        };
        read.map_err(|error| error.or_at(key.span().start))
    }
}

fn field_of(key: &str) -> &str {
    if LIMIT_KEYS.contains(&key) { LIMIT } else { key }
}

fn read_limit(key: &str, value: SettingReader) -> Result<Limit, SettingError> {
    match key {
        "clock" => written_as(value, Limit::parse_clock),
        "move_time" => written_as(value, Limit::parse_move_time),
        "depth" => NonZeroU8::deserialize(value).map(|plies| Limit::Depth(plies.get().into())),
        _ => NonZeroU64::deserialize(value).map(|nodes| Limit::Nodes(nodes.get())),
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
    .map_err(de::Error::custom)
}
