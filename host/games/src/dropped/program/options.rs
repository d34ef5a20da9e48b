//! A game's options, each read as a value of the same type as its default.

use std::collections::BTreeMap;

use hotbout_rules::{
    SpecError,
    text::{escape, quote, suggest},
};
use serde_json::{Map, Value};

/// The options of one variant.
#[derive(Debug, PartialEq)]
pub struct Chosen {
    /// Those that differ from their defaults.
    pub values: Map<String, Value>,
    /// The same, in the one spelling that names the variant.
    pub spelling: String,
    /// Every option, with its value.
    pub in_force: Vec<(String, String)>,
}

/// Reads a list such as `pile=9`. With `takes_any`, a key need not have a default.
pub fn read(
    game: &str,
    list: &str,
    defaults: &Map<String, Value>,
    takes_any: bool,
) -> Result<Chosen, SpecError> {
    let mut given = BTreeMap::new();
    for item in list.split(',').map(str::trim).filter(|item| !item.is_empty()) {
        let Some((key, text)) = item.split_once('=').filter(|_| escape(item) == item) else {
            return Err(SpecError(format!("{} is not written as key=value", quote(item))));
        };
        let key = key.trim();
        let (key, default) = match defaults.iter().find(|(own, _)| own.eq_ignore_ascii_case(key)) {
            Some((own, default)) => (own.as_str(), default),
            None if takes_any => (key, &Value::Null),
            None => {
                let hint = suggest(key, &defaults.keys().map(String::as_str).collect::<Vec<_>>());
                return Err(SpecError(format!("{game} has no option {}; {hint}", quote(key))));
            }
        };
        let value = typed_like(default, text.trim())
            .map_err(|wanted| SpecError(format!("{key} must be {wanted}, not {}", quote(text))))?;
        if given.insert(key.to_owned(), value).is_some() {
            return Err(SpecError(format!("the option {} is given twice", quote(key))));
        }
    }
    given.retain(|key, value| defaults.get(key) != Some(value));
    let spelt = |value: &Value| value.as_str().map_or_else(|| value.to_string(), escape);
    let changed = given.iter().map(|(key, value)| format!("{key}={}", spelt(value)));
    let all: BTreeMap<&String, &Value> = defaults.iter().chain(&given).collect();
    Ok(Chosen {
        spelling: changed.collect::<Vec<_>>().join(","),
        in_force: all.into_iter().map(|(key, value)| (escape(key), spelt(value))).collect(),
        values: given.into_iter().collect(),
    })
}

/// The value, or what is expected. With no default to go by, the text's own form decides.
fn typed_like(default: &Value, text: &str) -> Result<Value, &'static str> {
    let whole = text.parse::<i64>().ok().map(Value::from);
    let number = text.parse::<f64>().ok().filter(|number| number.is_finite()).map(Value::from);
    let truth = text.to_lowercase().parse::<bool>().ok().map(Value::from);
    match default {
        Value::Bool(_) => truth.ok_or("true or false"),
        Value::Number(default) if default.is_f64() => number.ok_or("a number"),
        Value::Number(_) => whole.ok_or("a whole number"),
        Value::String(_) => Ok(text.into()),
        _ => Ok(whole.or(number).or(truth).unwrap_or(text.into())),
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};
    use serde_json::json;

    use super::*;

    fn chosen(list: &str) -> Result<Chosen, String> {
        let defaults = json!({ "pile": 21, "rate": 0.5, "swap": true, "name": "a", "extra": null });
        read("stones", list, defaults.as_object().unwrap(), false).map_err(|error| error.0)
    }

    #[test]
    fn a_variant_has_one_spelling_with_its_defaults_left_out() {
        let variant = chosen(" SWAP = False, pile=021,rate=2,name=7,extra=7").unwrap();
        assert_eq!(variant.spelling, "extra=7,name=7,rate=2.0,swap=false");
        let values = json!({ "extra": 7, "name": "7", "rate": 2.0, "swap": false });
        assert_eq!(Value::from(variant.values), values);
    }

    #[test]
    fn a_wrong_option_is_named() {
        assert_eq!(chosen("pile=x").unwrap_err(), "pile must be a whole number, not \"x\"");
        assert!(chosen("piel=3").unwrap_err().ends_with("did you mean `pile`?"));
        assert!(chosen("pile=3,Pile=4").unwrap_err().contains("given twice"));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_spelling_reads_as_itself(list in "((pile|rate|swap|name|extra)=(-?[0-9.]{1,3}|true|x y),){0,3}") {
            if let Ok(variant) = chosen(&list) {
                prop_assert_eq!(chosen(&variant.spelling), Ok(variant));
            }
        }
    }
}
