//! The line by which an engine declares an option: `option name Hash type spin default 16 ...`.

use hotbout_abi::{DeclaredOption, OptionKind};

const KEYWORDS: [&str; 4] = ["default", "min", "max", "var"];

/// Reads what follows `option`. None for a button, which has no value, and for a line with no name.
pub fn read(line: &str) -> Option<DeclaredOption> {
    let words: Vec<&str> = line.split_ascii_whitespace().collect();
    let type_at = words.iter().position(|&word| word == "type")?;
    let ["name", name @ ..] = &words[..type_at] else { return None };
    let (&kind, rest) = words[type_at + 1..].split_first()?;
    let fields = rest.chunk_by(|_, next| !KEYWORDS.contains(next));
    let values = |key: &'static str| {
        fields.clone().filter(move |field| field[0] == key).map(|field| field[1..].join(" "))
    };
    let value = |key| values(key).next().unwrap_or_default();
    let mut default = value("default");
    let kind = match kind {
        "button" => return None,
        "check" => OptionKind::Switch,
        "combo" if values("var").next().is_some() => {
            OptionKind::Choice { words: values("var").collect() }
        }
        "spin" | "float" => number_kind(kind, &default, &value("min"), &value("max")),
        _ => {
            // A text can hold any word.
            default = rest.strip_prefix(&["default"]).unwrap_or_default().join(" ");
            OptionKind::Text
        }
    };
    (!name.is_empty()).then(|| DeclaredOption { name: name.join(" "), default, kind })
}

/// Engines that are being tuned declare fractions, which UCI does not have.
fn number_kind(kind: &str, default: &str, min: &str, max: &str) -> OptionKind {
    if kind == "float" || [default, min, max].iter().any(|number| number.contains('.')) {
        let bound = |text: &str| text.parse::<f64>().ok().filter(|bound| bound.is_finite());
        let min = bound(min).unwrap_or(f64::MIN);
        return OptionKind::Float { min, max: bound(max).unwrap_or(f64::MAX) };
    }
    let min = min.parse().unwrap_or(i64::MIN);
    OptionKind::Integer { min, max: max.parse().unwrap_or(i64::MAX) }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    #[test]
    fn each_type_is_read_with_its_range() {
        for (line, option) in [
            (
                "name Skill Level type spin default 20 min -20 max 20",
                DeclaredOption::integer("Skill Level", 20, -20..=20),
            ),
            (
                "name C type spin default 1.5 min 0 max 3",
                DeclaredOption::float("C", 1.5, 0.0..=3.0),
            ),
            ("name Ponder type check default false", DeclaredOption::switch("Ponder", false)),
            (
                "name Style type combo default Very Wild var Solid var Very Wild",
                DeclaredOption::choice("Style", "Very Wild", &["Solid", "Very Wild"]),
            ),
            ("name Log type string default my max", DeclaredOption::text("Log", "my max")),
            ("name Log type string default", DeclaredOption::text("Log", "")),
        ] {
            assert_eq!(read(line), Some(option));
        }
        assert_eq!(read("name Clear Hash type button"), None);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn whatever_is_declared_has_a_name(
            line in "(name |type |spin |combo |default |min |var |é |1.5 |-3 ){0,9}",
        ) {
            prop_assert!(read(&line).is_none_or(|option| !option.name.is_empty()));
        }
    }
}
