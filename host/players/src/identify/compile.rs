//! Compiling on arrival. A compiler reads whatever a source file names, so it is confined too.

use std::{
    fs::{self, Permissions},
    io,
    os::unix::fs::PermissionsExt,
    path::Path,
    time::Duration,
};

use hotbout_referee::Trouble;

use super::{
    kind::{File, Kind, Language},
    unreadable,
};
use crate::{Build, Caps, Core, Errand, Launcher, Refusal};

const TIME: Duration = Duration::from_secs(120);
const PROGRAM: &str = ".hotbout-program";

/// Compiles the entry point with the other files in its language, and gives the command to run.
pub fn source(
    build: &Build,
    language: Language,
    entry: &File,
    files: &[File],
    launcher: &Launcher,
) -> Result<Vec<String>, Refusal> {
    let parts = files.iter().filter(|file| {
        file.kind == Kind::Source(language) && file.name != entry.name && !file.has_main()
    });
    let mut sources: Vec<String> =
        parts.chain([entry]).map(|file| format!("./{}", file.name)).collect();
    let words = |line: &str| line.split(' ').map(String::from).collect::<Vec<_>>();
    let native = format!("-O2 -fmax-errors=5 -w -o {PROGRAM}");
    let (compiler, libraries, command) = match language {
        Language::C => {
            (format!("cc {native}"), words("-lm -pthread"), vec![format!("./{PROGRAM}")])
        }
        Language::Cpp => {
            (format!("c++ -std=gnu++20 {native}"), words("-pthread"), vec![format!("./{PROGRAM}")])
        }
        Language::Java => {
            let (file, class) = java_names(&hotbout_files::decode(&entry.content));
            *sources.last_mut().expect("the entry is there") =
                java_copy(build, entry, file.as_deref()).map_err(unreadable)?;
            let class = class
                .ok_or(Refusal::Unfit(format!("{} has no class with a main method", entry.name)))?;
            (
                "javac -J-XX:TieredStopAtLevel=1 -nowarn -Xmaxerrs 5 -encoding UTF-8 -d .".into(),
                Vec::new(),
                [words("java -cp ./"), vec![class]].concat(),
            )
        }
    };
    run(build, &[words(&compiler), sources, libraries].concat(), launcher)?;
    Ok(command)
}

/// Runs a command that may change the build's files.
pub fn run(build: &Build, command: &[String], launcher: &Launcher) -> Result<(), Refusal> {
    let caps = Caps {
        memory: launcher.caps.memory.max(2 << 30),
        scratch: 512 << 20,
        threads: 256,
        processes: 64,
    };
    let (errand, launcher) = (
        Errand { command, time: TIME, building: true, ..Errand::default() },
        Launcher { caps, ..launcher.clone() },
    );
    let finished = Core::lend(|| errand.run(build, &launcher));
    match finished.output {
        Ok(_) => Ok(seal(&build.files()).map_err(unreadable)?),
        Err(Trouble::Host(error)) => Err(error.into()),
        Err(Trouble::Agent(fault)) => Err(Refusal::Unfit(format!(
            "it does not compile; of the compiler: {fault}\n{}",
            finished.log.trim_end()
        ))),
    }
}

/// Makes what a build command left runnable, and removes any link or pipe: the host reads these
/// files unconfined.
fn seal(top: &Path) -> io::Result<()> {
    let mut waiting = vec![top.to_owned()];
    while let Some(folder) = waiting.pop() {
        fs::set_permissions(&folder, Permissions::from_mode(0o700))?;
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            match entry.file_type()? {
                kind if kind.is_dir() => waiting.push(entry.path()),
                kind if kind.is_file() => {
                    fs::set_permissions(entry.path(), Permissions::from_mode(0o500))?
                }
                _ => fs::remove_file(entry.path())?,
            }
        }
    }
    Ok(())
}

/// javac wants a public class in a file of its name, with no byte-order mark.
fn java_copy(build: &Build, entry: &File, public: Option<&str>) -> io::Result<String> {
    let name = format!("{}.java", public.unwrap_or("Agent"));
    let name =
        if public.is_some() || !entry.name.ends_with(".java") { name } else { entry.name.clone() };
    fs::remove_file(build.files().join(&entry.name))?;
    let _ = fs::remove_file(build.files().join(&name));
    fs::write(build.files().join(&name), hotbout_files::decode(&entry.content))?;
    Ok(format!("./{name}"))
}

/// The public top-level class, and the full name of the top-level class that holds `main`.
fn java_names(source: &str) -> (Option<String>, Option<String>) {
    let (mut public, mut main, mut class, mut package) = (None, None, "", String::new());
    let (mut depth, mut is_public) = (0, false);
    let code = without_comments(source).replace('{', " { ").replace('}', " } ");
    let words: Vec<&str> = code
        .split(|c: char| !(c.is_alphanumeric() || "_$.{}".contains(c)))
        .filter(|word| !word.is_empty())
        .collect();
    for pair in words.windows(2) {
        match (pair[0], depth) {
            ("{", _) => depth += 1,
            ("}", _) => depth -= 1,
            ("package", 0) => package = format!("{}.", pair[1]),
            ("public", 0) => is_public = true,
            ("class" | "enum" | "record" | "interface", 0) => {
                class = pair[1];
                public = public.or(std::mem::take(&mut is_public).then(|| class.into()));
            }
            ("void", 1) if pair[1] == "main" => main = main.or(Some(format!("{package}{class}"))),
            _ => {}
        }
    }
    (public.filter(|name: &String| name.len() < 200), main)
}

/// Java source without its comments, strings and characters.
fn without_comments(mut source: &str) -> String {
    let mut code = String::new();
    while let Some(at) = source.find(['/', '"', '\'']) {
        let (before, rest) = source.split_at(at);
        code.extend([before, " "]);
        let pairs =
            [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'"), ("/", "")];
        let (open, close) = pairs
            .into_iter()
            .find(|(open, _)| rest.starts_with(open))
            .expect("one of these was found");
        source = &rest[open.len()..];
        while !source.is_empty() && !source.starts_with(close) {
            let escaped = source.starts_with('\\') && !open.starts_with('/');
            source = &source[source
                .char_indices()
                .nth(1 + usize::from(escaped))
                .map_or(source.len(), |(at, _)| at)..];
        }
        source = source.strip_prefix(close).unwrap_or(source);
    }
    code + source
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_main_class_is_found_past_comments_and_strings() {
        let source = "package a.b; // public class No {\nclass Part { char c = '{'; String s = \"\\\"}\"; }\n\
                      /* class Nor */ public final class Bot { static class In {} public static void main(String[] a) {} }";
        assert_eq!(java_names(source), (Some("Bot".into()), Some("a.b.Bot".into())));
        assert_eq!(java_names("class A { \"é\\"), (None, None));
    }
}
