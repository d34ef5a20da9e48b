//! An option that an agent says it has.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// The name, the type, the default and the range of one of an agent's options.
///
/// ```
/// use hotbout_abi::DeclaredOption;
///
/// let depth = DeclaredOption::integer("depth", 4, 1..=40);
/// assert_eq!(depth.default, "4");
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DeclaredOption {
    /// Its name. Users may type it in any case.
    pub name: String,
    /// Its value where none is given.
    pub default: String,
    /// The values that it takes.
    #[serde(flatten)]
    pub kind: OptionKind,
}

/// No range is made of anything but finite numbers.
impl Eq for DeclaredOption {}

/// The values that an option takes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum OptionKind {
    /// A whole number.
    Integer {
        /// The least.
        min: i64,
        /// The greatest.
        max: i64,
    },
    /// Any number.
    Float {
        /// The least.
        min: f64,
        /// The greatest.
        max: f64,
    },
    /// `true` or `false`.
    Switch,
    /// One of some words.
    Choice {
        /// The words.
        words: Vec<String>,
    },
    /// Any text. A type from a later release reads as this.
    #[serde(other)]
    Text,
}

impl DeclaredOption {
    /// A whole number, which `hotbout tune` can tune.
    pub fn integer(name: &str, default: i64, range: RangeInclusive<i64>) -> DeclaredOption {
        let (min, max) = range.into_inner();
        DeclaredOption::new(name, default, OptionKind::Integer { min, max })
    }

    /// Any number, which `hotbout tune` can tune.
    pub fn float(name: &str, default: f64, range: RangeInclusive<f64>) -> DeclaredOption {
        let min = range.start().max(f64::MIN);
        let max = range.end().min(f64::MAX);
        DeclaredOption::new(name, default, OptionKind::Float { min, max })
    }

    /// `true` or `false`.
    pub fn switch(name: &str, default: bool) -> DeclaredOption {
        DeclaredOption::new(name, default, OptionKind::Switch)
    }

    /// One of some words.
    pub fn choice(name: &str, default: &str, words: &[&str]) -> DeclaredOption {
        let words = words.iter().map(|&word| word.to_owned()).collect();
        DeclaredOption::new(name, default, OptionKind::Choice { words })
    }

    /// Any text, which the agent checks itself.
    pub fn text(name: &str, default: &str) -> DeclaredOption {
        DeclaredOption::new(name, default, OptionKind::Text)
    }

    fn new(name: &str, default: impl ToString, kind: OptionKind) -> DeclaredOption {
        DeclaredOption { name: name.into(), default: default.to_string(), kind }
    }
}
