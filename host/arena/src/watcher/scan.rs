//! Which files in the drop folder stand for which agents.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs, io,
    os::unix::fs::{DirBuilderExt, PermissionsExt},
    path::{Path, PathBuf},
};

use hotbout_store::source::{Source, SourceError, is_litter, is_partial};

use super::teams;
use crate::Settings;

/// The drop folder, within an arena.
pub const DROP_FOLDER: &str = "watch";
/// The most entries of one folder that are looked at.
const MAX_ENTRIES: usize = 20_000;

/// The agent's name for a file: its stem, without `lib` if it is a library.
pub fn agent_name(path: &Path) -> String {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let stem = if path.is_dir() { path.file_name() } else { path.file_stem() };
    let stem = stem.unwrap_or_default().to_string_lossy();
    let library = path.extension().is_some_and(|ending| {
        ["so", "dylib"].iter().any(|known| ending.eq_ignore_ascii_case(known))
    });
    let name = stem.strip_prefix("lib").filter(|rest| library && !rest.is_empty()).unwrap_or(&stem);
    // The name goes into tables and into its report's file name.
    let tame = hotbout_rules::text::escape(name).replace('\\', "_");
    tame[..tame.floor_char_boundary(100)].into()
}

/// Whether a file of this name is no agent.
pub fn is_ignored(name: &str) -> bool {
    let lower = name.to_lowercase();
    let (stem, ending) = lower.rsplit_once('.').unwrap_or((&lower, ""));
    is_litter(name)
        || is_partial(name)
        || ["readme", "license", "licence"].contains(&stem)
        || ["md", "txt", "toml", "log", "d", "rlib", "png", "svg"].contains(&ending)
}

/// Where builds are looked for.
pub struct Places {
    drop_folder: PathBuf,
    shared: bool,
    /// The owner's own folders and files.
    others: Vec<PathBuf>,
}

impl Places {
    pub fn new(arena: &Path, settings: &Settings) -> Places {
        Places {
            drop_folder: arena.join(DROP_FOLDER),
            shared: settings.shared,
            others: settings.watch.clone(),
        }
    }

    /// The folders besides the drop folder in which a change matters.
    pub fn other_folders(&self) -> impl Iterator<Item = PathBuf> {
        self.others.iter().filter_map(|path| {
            if path.is_dir() { Some(products(path)) } else { path.parent().map(Into::into) }
        })
    }

    /// The files that claim each name.
    pub fn scan(&self) -> io::Result<BTreeMap<String, Vec<Source>>> {
        let mut claims: BTreeMap<String, Vec<Source>> = BTreeMap::new();
        let mut claim = |name, source| claims.entry(name).or_default().push(source);
        for source in sources(&self.drop_folder, Path::new(""), false)? {
            let name = agent_name(&self.drop_folder.join(&source.path));
            if !(self.shared && teams::is_team_folder(&self.drop_folder.join(&source.path))) {
                claim(name, source);
                continue;
            }
            teams::make_private(&self.drop_folder, &source.path);
            // A team's one file is its build. Several files together are.
            match sources(&self.drop_folder, &source.path, false).as_deref() {
                Ok([]) => {}
                Ok([only])
                    if only.settings.is_some()
                        || !self.drop_folder.join(&source.path).join("agent.toml").exists() =>
                {
                    claim(name, only.clone())
                }
                _ => claim(name, source),
            }
        }
        for path in &self.others {
            if path.is_file() || path.join("agent.toml").exists() {
                claim(agent_name(path), Source::named(path));
                continue;
            }
            let found = sources(&products(path), Path::new(""), true).unwrap_or_default();
            for source in found.into_iter().filter(is_product) {
                claim(agent_name(&source.base.join(&source.path)), source);
            }
        }
        Ok(claims)
    }
}

/// Copies all that the daemon would read in one arena's drop folder to another's.
pub fn copy_drop_folder(from: &Path, to: &Path) -> io::Result<()> {
    let (base, target) = (from.join(DROP_FOLDER), to.join(DROP_FOLDER));
    fs::DirBuilder::new().mode(0o700).create(&target)?;
    for entry in fs::read_dir(&base).into_iter().flatten().flatten().take(MAX_ENTRIES) {
        let source = Source {
            base: base.clone(),
            path: entry.file_name().into(),
            settings: None,
            trusted: false,
        };
        let copied = source.walk(&mut |found| {
            let path = if found.alone {
                target.join(found.name)
            } else {
                target.join(&source.path).join(found.name)
            };
            found.copy_to(&path, 0o700).map(drop)
        });
        // What the daemon would refuse is left out.
        if let Err(SourceError::Machine(error)) = copied {
            return Err(error);
        }
    }
    Ok(())
}

/// The folder itself, or for cargo's `target`, the profile with the builds.
fn products(folder: &Path) -> PathBuf {
    let profiles = ["release", "debug"].map(|profile| folder.join(profile));
    profiles
        .into_iter()
        .find(|profile| profile.join(".fingerprint").is_dir())
        .unwrap_or(folder.into())
}

/// Whether something in a build folder is an agent, and not a by-product or a source.
fn is_product(source: &Source) -> bool {
    let path = source.base.join(&source.path);
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let runnable =
        path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0);
    runnable
        || ["so", "jar", "py", "pl", "sh"].contains(&&*ending)
        || path.join("agent.toml").exists()
}

/// What one folder below `base` holds, each file with the settings beside it.
fn sources(base: &Path, folder: &Path, trusted: bool) -> io::Result<Vec<Source>> {
    let names = fs::read_dir(base.join(folder))?
        .take(MAX_ENTRIES)
        .map(|entry| Ok(folder.join(entry?.file_name())));
    let paths: BTreeSet<PathBuf> = names.collect::<io::Result<_>>()?;
    let source = |path: &PathBuf| {
        let beside =
            [path.with_extension("toml"), folder.join(agent_name(&base.join(path)) + ".toml")];
        let settings =
            beside.into_iter().find(|beside| paths.contains(beside) && !base.join(path).is_dir());
        Source { base: base.into(), path: path.clone(), settings, trusted }
    };
    Ok(paths
        .iter()
        .filter(|path| !is_ignored(&path.file_name().unwrap_or_default().to_string_lossy()))
        .map(source)
        .collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_library_loses_its_lib() {
        let files = ["libalice.so", "alice.v2.so", "librarian.py", "lib.so", "a\x1b[2J.so"];
        let names = files.map(|file| agent_name(Path::new(file)));
        assert_eq!(names, ["alice", "alice.v2", "librarian", "lib", "a_u{1b}[2J"]);
    }
}
