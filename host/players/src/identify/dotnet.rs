//! .NET agents: a project to build, or the assembly that a build left.

use std::{fs, path::Path};

use hotbout_sandbox::Launcher;

use super::{
    compile,
    kind::{File, Kind},
};
use crate::{Build, Refusal, build::unreadable};

const OUTPUT: &str = ".hotbout-out";
/// Only an assembly that is a program has this file beside it.
const CONFIGURATION: &str = ".runtimeconfig.json";

/// The assembly to run, if the files are a .NET program with no start script. A project is built.
pub fn program(build: &mut Build, launcher: &Launcher) -> Result<Option<File>, Refusal> {
    let top = names_in(&build.files())?;
    let is_script = |name: &String| matches!(name.split('.').next(), Some("run" | "start"));
    if top.iter().any(|name| is_script(name) && !top.contains(&configuration_of(name))) {
        return Ok(None);
    }
    let mut assembly = only_assembly(&top);
    if assembly.is_none() && top.iter().any(|name| name.ends_with(".csproj")) {
        let command = ["dotnet", "build", "-c", "Release", "-o", OUTPUT].map(String::from);
        compile::run(build, &command, launcher)?;
        let built = only_assembly(&names_in(&build.files().join(OUTPUT))?);
        let built = built.ok_or_else(|| {
            Refusal::Unfit("its project makes no program: set its OutputType to Exe".into())
        })?;
        assembly = Some(format!("{OUTPUT}/{built}"));
    }
    let Some(name) = assembly else { return Ok(None) };
    let mut content = super::kind::read_start(&build.files().join(&name)).map_err(unreadable)?;
    // An assembly's strings are UTF-16, and its signs are sought as ASCII.
    content.retain(|&byte| byte != 0);
    Ok(Some(File { name, kind: Kind::Program, content }))
}

fn configuration_of(name: &str) -> String {
    format!("{}{CONFIGURATION}", name.split('.').next().unwrap_or_default())
}

fn names_in(folder: &Path) -> Result<Vec<String>, Refusal> {
    let entries = fs::read_dir(folder).map_err(unreadable)?.flatten();
    let files = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()));
    Ok(files.filter_map(|entry| entry.file_name().into_string().ok()).collect())
}

fn only_assembly(names: &[String]) -> Option<String> {
    let stems = names.iter().filter_map(|name| name.strip_suffix(CONFIGURATION));
    let mut assemblies = stems.map(|stem| format!("{stem}.dll")).filter(|it| names.contains(it));
    assemblies.next().filter(|_| assemblies.next().is_none())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_program_is_the_assembly_with_a_runtime_configuration() {
        let names = ["Bot", "Bot.dll", "Bot.runtimeconfig.json", "Library.dll"].map(String::from);
        assert_eq!(only_assembly(&names).as_deref(), Some("Bot.dll"));
        assert_eq!(only_assembly(&names[2..]), None);
    }
}
