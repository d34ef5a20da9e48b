//! Compiling on arrival. A compiler reads whatever a source file names, so it is confined too.

use std::{fs, io, path::Path, time::Duration};

use hotbout_os::{Rights, cores::Core, files::set_rights};
use hotbout_referee::PlayerError;
use hotbout_sandbox::{Caps, ConfinedRun, Launcher, Role};

use super::{
    kind::{File, Kind, Language},
    source::{JavaMain, java_names},
};
use crate::{Build, Refusal, build::unreadable};

const TIME: Duration = Duration::from_secs(120);
const PROGRAM: &str = ".hotbout-program";
/// Warnings of mistakes that compile, and then crash, hang or misplay.
const WARNINGS: &str = "-Wreturn-type -Wuninitialized -Warray-bounds -Wformat";
/// Warnings that a project's own flags may ask for, and that explain no fault.
const HARMLESS_WARNINGS: [&str; 5] =
    ["-Wunused", "-Wsign-compare", "-Wreorder", "-Wdeprecated", "-Wmisleading-indentation"];
const MAX_WARNINGS: usize = 5;

/// Compiles the entry point with the other files in its language, and gives the command to run.
pub fn source(
    build: &mut Build,
    language: Language,
    entry: &File,
    files: &[File],
    launcher: &Launcher,
) -> Result<Vec<String>, Refusal> {
    // A project in `src/` has its parts all through `src/`; one at the top has them beside it.
    let project = |file: &File| file.name.split_once('/').map(|(folder, _)| folder.to_owned());
    let parts = files.iter().filter(|file| {
        let is_other = file.kind == Kind::Source(language) && file.name != entry.name;
        is_other && project(file) == project(entry) && !file.has_main()
    });
    let parts: Vec<String> = parts.map(|file| format!("./{}", file.name)).collect();
    let (compiler, libraries) = match language {
        Language::C => ("cc", "-lm -pthread"),
        Language::Cpp => ("c++ -std=gnu++20", "-pthread"),
        Language::Java => return java(build, entry, parts, launcher),
    };
    let program = format!("{PROGRAM}{}", std::env::consts::EXE_SUFFIX);
    let command = |warnings: &str| {
        let start =
            words(&format!("{compiler} -O2 -fmax-errors=5 {warnings} -Iinclude -o {program}"));
        [start, parts.clone(), vec![format!("./{}", entry.name)], words(libraries)].concat()
    };
    match run(build, &command(WARNINGS), launcher) {
        // Only the end of the compiler's output is kept, so warnings could crowd out the errors.
        Err(Refusal::Unfit(cause)) if cause.contains(": warning: ") => {
            run(build, &command("-w"), launcher)?;
        }
        compiled => compiled?,
    }
    Ok(vec![format!("./{program}")])
}

fn words(line: &str) -> Vec<String> {
    line.split(' ').map(String::from).collect()
}

fn java(
    build: &mut Build,
    entry: &File,
    parts: Vec<String>,
    launcher: &Launcher,
) -> Result<Vec<String>, Refusal> {
    let names = java_names(&hotbout_files::decode(&entry.content));
    let Some(main) = names.main else {
        return Err(Refusal::Unfit(format!("{} has no main method", entry.name)));
    };
    let stem = names.public.unwrap_or_else(|| java_stem(entry));
    let copy = java_copy(build, entry, &stem).map_err(unreadable)?;
    let compiler =
        words("javac -J-XX:TieredStopAtLevel=1 -nowarn -Xmaxerrs 5 -encoding UTF-8 -d .");
    let compiled = run(build, &[compiler, parts, vec![copy]].concat(), launcher);
    let class = match (main, compiled) {
        (JavaMain::InClass(class), Ok(())) => class,
        (JavaMain::Classless, Ok(())) => stem,
        (JavaMain::Classless, Err(Refusal::Unfit(cause))) if lacks_classless_main(&cause) => {
            return Err(Refusal::Unfit(format!(
                "{} has a main method outside any class, which needs JDK 25, and this machine's \
                 is older: put its methods in a class, with `public static void main(String[] args)`",
                entry.name
            )));
        }
        (_, Err(refusal)) => return Err(refusal),
    };
    Ok([words("java -cp ./"), vec![class]].concat())
}

/// Whether javac's complaint is that of a JDK before 21, or of one with the feature in preview.
fn lacks_classless_main(complaint: &str) -> bool {
    complaint.contains("error: class, interface, ") || complaint.contains("classes are a preview")
}

/// The file's own stem, if a class can have that name.
fn java_stem(entry: &File) -> String {
    let stem = Path::new(&entry.name).file_stem().unwrap_or_default().to_string_lossy();
    let is_name = stem.starts_with(char::is_alphabetic)
        && stem.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if is_name { stem.into() } else { "HotboutMain".into() }
}

/// Runs a command that may change the build's files, and notes its compilers' warnings.
pub fn run(build: &mut Build, command: &[String], launcher: &Launcher) -> Result<(), Refusal> {
    let caps = Caps {
        memory: launcher.caps.memory.max(2 << 30),
        scratch: 512 << 20,
        threads: 256,
        processes: 64,
    };
    let files = build.files();
    let compilation = ConfinedRun {
        files: Some(&files),
        role: Role::Compiler,
        ..ConfinedRun::new(command, TIME)
    };
    let launcher = Launcher { caps, ..launcher.clone() };
    let finished = Core::lend(|| compilation.run(&launcher));
    match finished.output {
        Ok(_) => {
            build.recipe.warnings = warnings(&finished.log);
            Ok(seal(&build.files()).map_err(unreadable)?)
        }
        Err(PlayerError::Host(error)) => Err(build.own_failure(error).into()),
        Err(PlayerError::Agent(fault)) => Err(Refusal::Unfit(format!(
            "it does not compile; of the compiler: {fault}\n{}",
            finished.log.trim_end()
        ))),
    }
}

/// The warnings in a compiler's output that could explain a fault.
fn warnings(output: &str) -> Vec<String> {
    let is_harmless = |line: &str| HARMLESS_WARNINGS.iter().any(|flag| line.contains(flag));
    let mut lines: Vec<&str> =
        output.lines().filter(|line| line.contains(": warning: ") && !is_harmless(line)).collect();
    // A function that returns nothing is the commonest cause, and the hardest to see.
    lines.sort_by_key(|line| !line.contains("-Wreturn-type"));
    let shorten = |line: &str| line[..line.floor_char_boundary(300)].to_owned();
    lines.into_iter().take(MAX_WARNINGS).map(shorten).collect()
}

/// Makes what a build command left runnable, and removes any link or pipe: the host reads these
/// files unconfined.
fn seal(top: &Path) -> io::Result<()> {
    let mut waiting = vec![top.to_owned()];
    while let Some(folder) = waiting.pop() {
        set_rights(&folder, Rights::OwnerOnly)?;
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            match entry.file_type()? {
                kind if kind.is_dir() => waiting.push(entry.path()),
                kind if kind.is_file() => set_rights(&entry.path(), Rights::OwnerRuns)?,
                _ => fs::remove_file(entry.path())?,
            }
        }
    }
    Ok(())
}

/// javac wants a public class in a file of its name, with no byte-order mark.
fn java_copy(build: &Build, entry: &File, stem: &str) -> io::Result<String> {
    let name = Path::new(&entry.name).with_file_name(format!("{stem}.java"));
    fs::remove_file(build.files().join(&entry.name))?;
    let _ = fs::remove_file(build.files().join(&name));
    fs::write(build.files().join(&name), hotbout_files::decode(&entry.content))?;
    Ok(format!("./{}", name.display()))
}
