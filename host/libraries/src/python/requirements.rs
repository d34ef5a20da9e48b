//! `requirements.txt`: packages by name and version.

use std::{fmt, str::FromStr};

use hotbout_files::{FileError, TextFile};
use hotbout_rules::text::{Cause, quote};

/// The most characters in one requirement.
const MAX_LENGTH: usize = 300;

/// A package of the index, with any extras, versions and markers, such as `numpy>=2`.
///
/// A path, an address or one of pip's options is none, since each could run code of its author's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Requirement {
    name: String,
    text: String,
}

impl Requirement {
    /// The package's name, spelt in the one way that PEP 503 gives.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What each line of a file asks for, or what is wrong with it.
    pub fn each_in(file: &TextFile) -> impl Iterator<Item = Result<Requirement, FileError>> {
        file.lines().filter_map(|(number, line)| {
            let line = line.split('#').next().unwrap_or_default().trim();
            let parsed = (!line.is_empty()).then(|| line.parse())?;
            Some(parsed.map_err(|cause| file.error_at(number, cause)))
        })
    }
}

pub(super) fn normalise(name: &str) -> String {
    let words = name.split(['-', '_', '.']).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase()
}

impl FromStr for Requirement {
    type Err = Cause;

    fn from_str(text: &str) -> Result<Requirement, Cause> {
        let text = text.trim();
        let is_in_name = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
        let (name, rest) = text.split_at(text.find(|c| !is_in_name(c)).unwrap_or(text.len()));
        let rest = rest.trim_start();
        let is_file = [
            ".whl", ".zip", ".gz", ".tar", ".tgz", ".bz2", ".xz", ".tbz", ".txz", ".tlz", ".lz",
            ".lzma",
        ]
        .iter()
        .any(|ending| text.to_lowercase().split(['[', ';', ' ']).any(|it| it.ends_with(ending)));
        let is_plain = name.starts_with(|c: char| c.is_ascii_alphanumeric())
            && (rest.is_empty() || rest.starts_with(['=', '<', '>', '~', '!', '[', '(', ';']))
            && rest.chars().all(|c| is_in_name(c) || " \t=<>~![](),;*+'\"".contains(c))
            && !rest.contains(" -")
            && text.len() <= MAX_LENGTH;
        if !is_plain || is_file {
            let form =
                "give a name and any versions, such as numpy>=2, and no file, address or option";
            return Err(format!("{} is no package: {form}", quote(text)).into());
        }
        Ok(Requirement { name: normalise(name), text: text.into() })
    }
}

impl fmt::Display for Requirement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    fn read(text: &str) -> Result<Vec<String>, FileError> {
        let file = TextFile::from_reader("requirements.txt", text.as_bytes(), 1000)?;
        Requirement::each_in(&file).map(|found| found.map(|it| it.name)).collect()
    }

    #[test]
    fn a_file_as_people_save_it_gives_the_names() {
        let text = "\u{feff}# mine\r\nNumPy >= 2, <3  # arrays\r\n\r\nscikit_learn[all]==1.5.*\r\n\
                    tomli; python_version < '3.11'";
        assert_eq!(read(text).unwrap(), ["numpy", "scikit-learn", "tomli"]);
    }

    #[test]
    fn nothing_that_could_run_its_authors_code_is_a_requirement() {
        for line in [
            "-e .",
            "--index-url=x",
            "./mine",
            "a @ http://x/a",
            "a.tar.gz",
            "a b",
            "a==1 --hash=x",
        ] {
            let error = read(&format!("numpy\n{line}")).unwrap_err();
            assert_eq!(error.line, Some(2), "{line}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn what_is_accepted_reads_back_the_same(text in "[a-cA.=<>@/ 12-]{0,9}") {
            if let Ok(first) = text.parse::<Requirement>() {
                prop_assert!(!first.text.contains(['/', '@']) && !first.text.starts_with('-'));
                prop_assert_eq!(first.to_string().parse::<Requirement>().ok(), Some(first));
            }
        }
    }
}
