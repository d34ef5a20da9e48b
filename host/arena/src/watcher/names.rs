//! From a file's name to its agent's, or to the reason why it is no agent.

use std::path::Path;

use hotbout_builds::{
    archive,
    source::{is_document, is_litter, is_partial},
};
use hotbout_rules::text::escape;

/// The drop folder, within an arena.
pub const DROP_FOLDER: &str = "watch";
/// The ending of the reports that the daemon writes.
pub const REPORT_ENDING: &str = ".report.txt";
/// The endings of the files that are programs, or their source.
const PROGRAM_ENDINGS: [&str; 13] =
    ["so", "jar", "py", "sh", "js", "mjs", "rb", "pl", "c", "cc", "cpp", "java", "rs"];

/// The agent's name for a file: its stem, without `lib` if it is a library.
pub fn agent_name(path: &Path) -> String {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if path.is_dir() { tame(&name) } else { agent_name_of_file(&name) }
}

fn agent_name_of_file(name: &str) -> String {
    if let Some(stem) = archive::stem(name) {
        return tame(stem);
    }
    let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
    let is_library = ["so", "dylib"].contains(&&*ending(name));
    let without_lib = stem.strip_prefix("lib").filter(|rest| is_library && !rest.is_empty());
    tame(without_lib.unwrap_or(&stem))
}

/// A name goes into tables and into its report's file name.
fn tame(name: &str) -> String {
    let tame = escape(name).replace('\\', "_");
    tame[..tame.floor_char_boundary(100)].into()
}

/// The last ending of a name, in lower case.
pub fn ending(name: &str) -> String {
    Path::new(name).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Whether a name is that of a program, or of its source.
pub fn is_program(name: &str) -> bool {
    PROGRAM_ENDINGS.contains(&&*ending(name))
}

/// Whether a name is that of a skin.
pub fn is_picture(name: &str) -> bool {
    ["png", "svg"].contains(&&*ending(name))
}

/// Whether a file of this name is no agent.
pub fn is_ignored(name: &str) -> bool {
    why_ignored(name).is_some()
}

/// Why a file of this name is no agent, if it is none.
pub fn why_ignored(name: &str) -> Option<String> {
    let ending = ending(name);
    let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
    let why = if is_partial(name) {
        "its name is that of a download that has not finished"
    } else if name.starts_with('.') {
        "it is a hidden file"
    } else if is_litter(name) {
        "its name is that of a backup, or of a tool's own file"
    } else if ending == "txt" && is_program(&stem) {
        return Some(format!("its name ends in .txt; rename it to {}", escape(&stem)));
    } else if is_document(name) || ["txt", "log"].contains(&&*ending) {
        "it is a document; an agent that needs one goes in a folder with it"
    } else if ending == "toml" {
        "it is beside no file of the same name, whose settings it could be"
    } else if is_picture(name) {
        "it is named after no agent, whose skin it could be"
    } else if ["d", "rlib"].contains(&&*ending) {
        "it is a by-product of cargo; drop the library that ends in .so"
    } else {
        return None;
    };
    Some(why.into())
}

/// The agent in whose report the author of an ignored file would look: `ana` for `ana.py.txt`.
pub fn intended_agent(name: &str) -> String {
    let bare = name.trim_start_matches(['.', '#', '~']).trim_end_matches(['~', '#']);
    let mut meant = Path::new(bare);
    while let Some(stem) = meant.file_stem().filter(|&stem| stem != meant.as_os_str())
        && !is_program(&meant.to_string_lossy())
    {
        meant = Path::new(stem);
    }
    let agent = agent_name_of_file(&meant.to_string_lossy());
    if agent.is_empty() { "unnamed".into() } else { agent }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_library_loses_its_lib() {
        let files =
            ["libalice.so", "alice.v2.so", "librarian.py", "lib.so", "a\x1b[2J.so", "b.tar.gz"];
        let names = files.map(|file| agent_name(Path::new(file)));
        assert_eq!(names, ["alice", "alice.v2", "librarian", "lib", "a_u{1b}[2J", "b"]);
    }

    #[test]
    fn an_ignored_file_is_reported_under_the_name_that_its_author_meant() {
        for file in ["ana.py.txt", ".ana.py.swp", "ana.py~", "#ana.c#", "libana.so.part", "ana.md"]
        {
            assert!(is_ignored(file), "{file}");
            assert_eq!(intended_agent(file), "ana", "{file}");
        }
        assert_eq!(intended_agent("ana.v2.so.part"), "ana.v2");
        assert_eq!(intended_agent("..."), "unnamed");
    }
}
