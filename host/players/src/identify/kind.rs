//! What one file is, from its content first and its name second.

use std::{
    collections::VecDeque,
    fs,
    io::{Read, Seek, SeekFrom},
    path::Path,
};

use super::{binary, source};
use crate::{Protocol, Refusal, build::unreadable};

/// How much of a file is searched for clues.
const SEARCHED: u64 = 4 << 20;
/// How many of a folder's files could be its entry point.
const MAX_CANDIDATES: usize = 200;
/// Folders whose files are never the agent, as are those whose names start with a dot.
const SKIPPED_FOLDERS: [&str; 7] =
    ["test", "tests", "doc", "docs", "node_modules", "__pycache__", "cmakefiles"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    C,
    Cpp,
    Java,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    Library,
    Program,
    Jar,
    /// With its interpreter's name and flags.
    Script(Vec<String>),
    Prolog,
    Source(Language),
    Data,
}

#[derive(Clone)]
pub struct File {
    /// Its path within the build.
    pub name: String,
    pub kind: Kind,
    /// Its start; nothing for most data.
    pub content: Vec<u8>,
}

/// The files of a build: those at its top by name, and then those of each level below.
pub fn survey(folder: &Path, protocol: Option<Protocol>) -> Result<Vec<File>, Refusal> {
    let mut files = Vec::new();
    let mut refusal = None;
    let mut kept = 0;
    for name in list(folder).map_err(unreadable)? {
        match File::read(folder, &name, protocol) {
            Ok(mut file) => {
                // A folder of large files must not fill our memory.
                if file.kind == Kind::Data || kept > 2 * SEARCHED as usize {
                    file.content.truncate(1);
                    file.content.shrink_to_fit();
                }
                kept += file.content.len();
                files.push(file);
            }
            // A stray build for another system does not spoil a folder that has its source too.
            Err(Refusal::Unfit(cause)) => drop(refusal.get_or_insert(Refusal::Unfit(cause))),
            Err(Refusal::Incomplete(_)) if name.contains('/') => {}
            Err(other) => return Err(other),
        }
    }
    refusal.filter(|_| files.iter().all(|file| file.kind == Kind::Data)).map_or(Ok(files), Err)
}

fn list(top: &Path) -> std::io::Result<Vec<String>> {
    let mut names = Vec::new();
    let mut waiting = VecDeque::from([String::new()]);
    while let Some(folder) = waiting.pop_front().filter(|_| names.len() < MAX_CANDIDATES) {
        let mut entries = fs::read_dir(top.join(&folder))?.collect::<Result<Vec<_>, _>>()?;
        entries.sort_by_key(fs::DirEntry::file_name);
        for entry in entries {
            let name = entry.file_name().to_string_lossy().into_owned();
            let is_text = entry.file_name() == *name;
            let is_skipped =
                name.starts_with('.') || SKIPPED_FOLDERS.contains(&&*name.to_lowercase());
            let kind = entry.file_type()?;
            if kind.is_dir() && is_text && !is_skipped {
                waiting.push_back(format!("{folder}{name}/"));
            } else if kind.is_file() && !name.eq_ignore_ascii_case("agent.toml") {
                // A recipe is text, so a name must be too.
                if !is_text {
                    fs::rename(entry.path(), entry.path().with_file_name(&name))?;
                }
                names.push(format!("{folder}{name}"));
            }
        }
    }
    names.truncate(MAX_CANDIDATES);
    Ok(names)
}

/// As much of a file as is searched for clues.
pub fn read_start(path: &Path) -> std::io::Result<Vec<u8>> {
    let mut content = Vec::new();
    fs::File::open(path)?.take(SEARCHED).read_to_end(&mut content)?;
    Ok(content)
}

/// The same for a program, with its end: an engine's network can lie between its code and its words.
fn read_both_ends(path: &Path) -> std::io::Result<Vec<u8>> {
    let mut content = read_start(path)?;
    let mut file = fs::File::open(path)?;
    let last_part = file.metadata()?.len().saturating_sub(SEARCHED / 4);
    file.seek(SeekFrom::Start(last_part.max(SEARCHED)))?;
    file.take(SEARCHED).read_to_end(&mut content)?;
    Ok(content)
}

impl File {
    pub fn read(folder: &Path, name: &str, protocol: Option<Protocol>) -> Result<File, Refusal> {
        let path = folder.join(name);
        let compiled = binary::inspect(&path)?;
        let content = match compiled {
            Some(binary::BinaryKind::Library) => Vec::new(),
            Some(binary::BinaryKind::Program) => read_both_ends(&path).map_err(unreadable)?,
            None => read_start(&path).map_err(unreadable)?,
        };
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let kind = match compiled {
            Some(binary::BinaryKind::Library) => Kind::Library,
            Some(binary::BinaryKind::Program) => Kind::Program,
            None if content.is_empty() => Kind::Data,
            None if content.starts_with(b"PK\x03\x04") => {
                if ending == "jar" {
                    Kind::Jar
                } else {
                    Kind::Data
                }
            }
            None if protocol == Some(Protocol::Prolog) && !["txt", "md"].contains(&&*ending) => {
                Kind::Prolog
            }
            None => {
                of_text(&hotbout_files::decode(&content[..content.len().min(1 << 16)]), &ending)
            }
        };
        Ok(File { name: name.into(), kind, content })
    }

    pub fn mentions(&self, text: &str) -> bool {
        memchr::memmem::find(&self.content, text.as_bytes()).is_some()
    }

    pub fn is_at_top(&self) -> bool {
        !self.name.contains('/')
    }

    pub fn has_shebang(&self) -> bool {
        self.content.starts_with(b"#!")
    }

    /// The name of a script's interpreter.
    pub fn interpreter(&self) -> Option<&str> {
        let Kind::Script(words) = &self.kind else { return None };
        words.first().map(String::as_str)
    }

    pub fn shares_language_with(&self, other: &File) -> bool {
        self.kind == other.kind
            || self.interpreter().is_some_and(|it| other.interpreter() == Some(it))
    }

    /// Whether the file has a main function, or its language's guard for one.
    pub fn has_main(&self) -> bool {
        let text = || hotbout_files::decode(&self.content);
        match self.kind {
            Kind::Script(_) => {
                ["__main__", "require.main", "__FILE__ =="].into_iter().any(|it| self.mentions(it))
            }
            Kind::Prolog => text().lines().any(|line| line.starts_with("main(")),
            Kind::Source(Language::Java) => source::java_names(&text()).main.is_some(),
            Kind::Source(Language::C | Language::Cpp) => source::has_c_main(&text()),
            _ => false,
        }
    }
}

fn of_text(text: &str, ending: &str) -> Kind {
    let script = |interpreter: &str| Kind::Script(vec![interpreter.into()]);
    if let Some(words) = interpreter(text) {
        return if words[0] == "swipl" { Kind::Prolog } else { Kind::Script(words) };
    }
    match ending {
        "py" => script("python3"),
        "sh" | "bash" => script("bash"),
        "js" | "mjs" => script("node"),
        "rb" => script("ruby"),
        "pl" if !is_prolog(text) => script("perl"),
        "pl" | "pro" | "prolog" => Kind::Prolog,
        "c" => Kind::Source(Language::C),
        "cpp" | "cc" | "cxx" | "c++" => Kind::Source(Language::Cpp),
        "java" => Kind::Source(Language::Java),
        _ => Kind::Data,
    }
}

/// The name and flags in a `#!` line. Its path is the author's machine's, so only the name counts.
fn interpreter(text: &str) -> Option<Vec<String>> {
    let words = text.trim_start().lines().next()?.strip_prefix("#!")?.split_whitespace();
    let name = |word: &str| word.rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
    let mut words =
        words.skip_while(|word| name(word) == "env" || word.starts_with('-') || word.contains('='));
    let first = name(words.next()?);
    let first = if first.starts_with("python") && !first.starts_with("python2") {
        "python3".into()
    } else {
        first
    };
    Some([first].into_iter().chain(words.map(String::from)).collect())
}

/// Prolog's clauses end in a full stop, and Perl's statements in a semicolon or a brace.
fn is_prolog(text: &str) -> bool {
    let code = || text.lines().map(str::trim).filter(|line| !line.starts_with(['#', '%']));
    let prolog = code().filter(|line| line.ends_with('.') || line.contains(":-")).count();
    let perl = code()
        .filter(|line| line.contains('$') || line.starts_with("use ") || line.starts_with("print "))
        .count();
    prolog > perl || (perl == 0 && text.contains("main("))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pl_file_is_perl_or_prolog_by_its_content() {
        assert_eq!(of_text("% mine\nmain(_, _, '1122').", "pl"), Kind::Prolog);
        assert_eq!(of_text("main(B, _, M) :-\n  a(B) ;\n  b(M).", "pl"), Kind::Prolog);
        let perl = Kind::Script(vec!["perl".into()]);
        assert_eq!(of_text("# Plays first.\nmy $k = <STDIN>;\nprint 0;", "pl"), perl);
        assert_eq!(of_text("#!/usr/bin/perl\nmain();", "pl"), perl);
    }

    #[test]
    fn a_shebang_gives_a_name_and_never_a_path() {
        assert_eq!(interpreter("#!/home/a/venv/bin/python3.9 -u\n").unwrap(), ["python3", "-u"]);
        assert_eq!(interpreter("#! /usr/bin/env -S A=b bash -e").unwrap(), ["bash", "-e"]);
        assert_eq!(interpreter("#!"), None);
    }
}
