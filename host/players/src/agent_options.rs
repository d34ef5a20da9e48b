//! An agent's options as users type them, such as `alice:Hash=16,Depth=3`.

use std::collections::BTreeMap;

use hotbout_abi::{DeclaredOption, OptionKind};
use hotbout_rules::text::{Cause, escape, join, quote, suggest};

/// The settings for an agent or its protocol.
pub type AgentOptions = BTreeMap<String, String>;

/// Parts an agent from its list of options, if it has one. The list starts at the first colon that
/// is followed by `NAME=`.
pub fn split(given: &str) -> Option<(&str, &str)> {
    let mut splits = given.match_indices(':').map(|(at, _)| (&given[..at], &given[at + 1..]));
    splits
        .find(|(_, list)| list.split_once('=').is_some_and(|(name, _)| !name.contains([':', '/'])))
}

/// Reads `NAME=VALUE,NAME=VALUE`. A name alone means `true`.
pub fn parse(list: &str) -> Result<AgentOptions, Cause> {
    if list.contains(char::is_control) {
        return Err("an option must fit on one line".into());
    }
    let mut options = AgentOptions::new();
    for item in list.split(',').filter(|item| !item.trim().is_empty()) {
        let (name, value) = item.split_once('=').unwrap_or((item, "true"));
        let name = name.trim();
        if name.is_empty() {
            return Err(format!("{} is not written as NAME=VALUE", quote(item)).into());
        }
        if options.keys().any(|earlier| earlier.eq_ignore_ascii_case(name)) {
            return Err(format!("the option {} is given twice", quote(name)).into());
        }
        options.insert(name.into(), value.trim().into());
    }
    Ok(options)
}

/// Writes options as [`parse`] reads them.
pub fn write(options: &AgentOptions) -> String {
    join(options.iter().map(|(name, value)| format!("{name}={value}")), ",")
}

/// The declared option of this name, in any case.
pub fn find<'a>(name: &str, declared: &'a [DeclaredOption]) -> Result<&'a DeclaredOption, Cause> {
    let exact = declared.iter().find(|option| option.name == name);
    let found = exact.or(declared.iter().find(|option| option.name.eq_ignore_ascii_case(name)));
    found.ok_or_else(|| {
        let names: Vec<&str> = declared.iter().map(|option| &*option.name).collect();
        escape(&format!("it has no option `{name}`; {}", suggest(name, &names))).into()
    })
}

/// The options as the agent spells them, if each is declared and in range, or none is declared.
pub fn check(given: &AgentOptions, declared: &[DeclaredOption]) -> Result<AgentOptions, Cause> {
    if declared.is_empty() {
        return Ok(given.clone());
    }
    let mut checked = AgentOptions::new();
    for (name, value) in given {
        let option = find(name, declared)?;
        let value = check_value(value, &option.kind).map_err(|wanted| {
            format!("{} is {}, not {}", escape(&format!("`{name}`")), escape(&wanted), quote(value))
        })?;
        checked.insert(option.name.clone(), value);
    }
    Ok(checked)
}

/// The value as the agent spells it, or else what it should have been.
fn check_value(value: &str, kind: &OptionKind) -> Result<String, String> {
    match kind {
        OptionKind::Integer { min, max } => match value.parse::<i64>() {
            Ok(number) if (*min..=*max).contains(&number) => Ok(number.to_string()),
            _ => Err(format!("a whole number from {min} to {max}")),
        },
        OptionKind::Float { min, max } => match value.parse::<f64>() {
            Ok(number) if (*min..=*max).contains(&number) => Ok(value.into()),
            _ => Err(format!("a number from {min} to {max}")),
        },
        OptionKind::Switch => match value.to_lowercase().as_str() {
            "true" | "on" | "yes" | "1" => Ok("true".into()),
            "false" | "off" | "no" | "0" => Ok("false".into()),
            _ => Err("true or false".into()),
        },
        OptionKind::Choice { words } => {
            let letters =
                |word: &str| word.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
            let exact = words.iter().find(|word| *word == value);
            let found = exact.or(words.iter().find(|word| letters(word) == letters(value)));
            found.cloned().ok_or_else(|| format!("one of {}", words.join(", ")))
        }
        OptionKind::Text => Ok(value.into()),
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    fn checked(list: &str) -> Result<String, String> {
        let declared = [
            DeclaredOption::integer("Depth", 4, 1..=40),
            DeclaredOption::float("Skill Level", 1.0, 0.0..=2.5),
            DeclaredOption::switch("Ponder", false),
            DeclaredOption::choice("search", "mtdf", &["mtdf", "alphabeta"]),
        ];
        Ok(write(&check(&parse(list)?, &declared)?))
    }

    #[test]
    fn the_list_starts_after_any_protocol_and_path() {
        assert_eq!(split("uci:./engine:Hash=16,A=1"), Some(("uci:./engine", "Hash=16,A=1")));
        assert_eq!(split("alice~1:Book=c:/a=b"), Some(("alice~1", "Book=c:/a=b")));
        assert_eq!(split("uci:./a=b/engine"), None);
    }

    #[test]
    fn options_take_the_spelling_that_is_declared() {
        let spelt = checked("depth=+3, skill level = 0.5,PONDER,Search=MTD(f)");
        assert_eq!(spelt.unwrap(), "Depth=3,Ponder=true,Skill Level=0.5,search=mtdf");
    }

    #[test]
    fn each_mistake_is_named() {
        for (list, cause) in [
            ("Depht=3", "no option `Depht`; did you mean `Depth`?"),
            ("Depth=41", "a whole number from 1 to 40"),
            ("Skill Level=nan", "a number from 0 to 2.5"),
            ("search=mcts", "one of mtdf, alphabeta"),
            ("Depth=1,depth=2", "given twice"),
            ("Depth=1\nquit", "one line"),
        ] {
            assert!(checked(list).unwrap_err().contains(cause), "{list}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn whatever_is_read_is_written_back_alike(list in "[a-cA-Cé=,: ]{0,20}") {
            if let Ok(options) = parse(&list) {
                prop_assert_eq!(parse(&write(&options)), Ok(options));
            }
        }
    }
}
