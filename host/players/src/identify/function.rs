//! Telling a Python file that has a function `choose(turn)` from one that is a whole program.

use super::{
    entry,
    kind::{File, Kind},
};
use crate::{Protocol, Refusal};

/// The signs of a Python program that reads its own input.
const READING: [&str; 5] = ["stdin", "input(", "open(0", "read(0", "board.txt"];

/// The file whose function is the agent, if that is what some files are.
pub fn find(files: &[File], protocol: Option<Protocol>) -> Result<Option<File>, Refusal> {
    let parts = || files.iter().filter(|file| file.kind != Kind::Data && !entry::is_tool(file));
    let has_program = || parts().any(|file| !is_python(file) || reads_input(file));
    let functions: Vec<File> = parts().filter(|file| defines_choose(file)).cloned().collect();
    let is_function = match protocol {
        Some(named) => named == Protocol::Function,
        None => !has_program(),
    };
    if !is_function || functions.is_empty() {
        return Ok(None);
    }
    entry::choose(&functions).cloned().map(Some)
}

fn is_python(file: &File) -> bool {
    file.interpreter() == Some("python3")
}

fn reads_input(file: &File) -> bool {
    let text = hotbout_files::decode(&file.content);
    let mut code = text.lines().map(|line| line.split('#').next().unwrap_or_default());
    code.any(|line| READING.iter().any(|sign| line.contains(sign)))
}

/// Whether a file gives the name `choose` to something, outside any function or class.
fn defines_choose(file: &File) -> bool {
    let defines = |line: &str| {
        let line = line.replace([' ', '\t'], "");
        line.starts_with("defchoose(") || line.starts_with("choose=")
    };
    let text = hotbout_files::decode(&file.content);
    is_python(file) && text.lines().filter(|line| !line.starts_with([' ', '\t'])).any(defines)
}

/// Whether a file has the very function of the manual.
pub fn takes_turn(file: &File) -> bool {
    defines_choose(file) && file.mentions("def choose(turn") && file.mentions("turn.")
}
