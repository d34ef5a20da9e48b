//! Which files in the drop folder stand for which agents.

use std::{
    collections::BTreeMap,
    fs, io,
    path::{Path, PathBuf},
};

use hotbout_store::source::{Source, is_litter, is_partial};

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

/// The files that claim each name.
pub fn scan(arena: &Path) -> io::Result<BTreeMap<String, Vec<Source>>> {
    let mut claims: BTreeMap<String, Vec<Source>> = BTreeMap::new();
    let base = arena.join(DROP_FOLDER);
    for path in listing(&base)? {
        let source = Source { base: base.clone(), path, settings: None, trusted: false };
        claims.entry(agent_name(&base.join(&source.path))).or_default().push(source);
    }
    Ok(claims)
}

fn listing(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let names = fs::read_dir(folder)?.take(MAX_ENTRIES).map(|entry| Ok(entry?.file_name().into()));
    let mut names: Vec<PathBuf> = names.collect::<io::Result<_>>()?;
    names.retain(|name| !is_ignored(&name.to_string_lossy()));
    names.sort();
    Ok(names)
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
