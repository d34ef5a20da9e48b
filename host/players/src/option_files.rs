//! The files that an engine's options name, such as a network or a folder of tablebases.

use std::path::{Path, PathBuf};

use hotbout_abi::OptionKind;
use hotbout_rules::text::{join, quote};
use hotbout_sandbox::Launcher;

use crate::{Build, Protocol, Refusal, agent_options};

/// What parts the folders in one option, as in `SyzygyPath`.
const SEPARATOR: &str = ":";

impl Build {
    /// Whether an option is text that is for the engine itself to read.
    fn takes_path(&self, option: &str) -> bool {
        let Some(introduction) = &self.recipe.introduction else { return false };
        let declared = agent_options::find(option, &introduction.options);
        introduction.options.is_empty() || declared.is_ok_and(|it| it.kind == OptionKind::Text)
    }

    /// Makes absolute each path in an option that the machine's own user has typed, unless it is
    /// of one of the build's files. Gives those paths.
    pub(crate) fn resolve_paths(&self, option: &str, value: &mut String) -> Vec<PathBuf> {
        if !self.takes_path(option) {
            return Vec::new();
        }
        let mut paths = Vec::new();
        let mut parts = Vec::new();
        for part in value.split(SEPARATOR) {
            let path = in_home(part);
            let is_own = path.is_relative() && self.files().join(&path).exists();
            match path.canonicalize() {
                Ok(real) if !is_own && (is_named_as_path(option) || part.contains(['/', '.'])) => {
                    parts.push(real.to_string_lossy().into_owned());
                    paths.push(real);
                    continue;
                }
                Err(error) if !is_own && is_named_as_path(option) && part.contains('/') => {
                    tracing::warn!("the option {} names {}: {error}", quote(option), quote(part));
                }
                _ => {}
            }
            parts.push(part.into());
        }
        *value = join(parts, SEPARATOR);
        paths
    }

    /// Fails if the build's own settings name a path that the sandbox hides. An engine that finds
    /// no tablebases plays on without a word.
    pub(crate) fn check_paths(&self, launcher: &Launcher) -> Result<(), Refusal> {
        if self.recipe.protocol != Protocol::Uci {
            return Ok(());
        }
        for (option, value) in &self.recipe.options {
            let is_hidden = |part: &&str| part.starts_with('/') && !launcher.shows(Path::new(part));
            if let Some(path) = value.split(SEPARATOR).find(is_hidden) {
                return Err(Refusal::Unfit(format!(
                    "its option {} names {}, which the sandbox hides: put it among the engine's \
                     files, or list it under `sandbox_read` in hotbout.toml",
                    quote(option),
                    quote(path)
                )));
            }
        }
        Ok(())
    }
}

fn is_named_as_path(option: &str) -> bool {
    let option = option.to_lowercase();
    ["file", "path", "dir"].iter().any(|word| option.contains(word))
}

/// A shell leaves a `~` alone in the middle of a word.
fn in_home(path: &str) -> PathBuf {
    let parts = path.strip_prefix("~/").zip(std::env::home_dir());
    parts.map_or(path.into(), |(rest, home)| home.join(rest))
}
