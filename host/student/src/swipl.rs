//! Running one of this crate's Prolog programs, confined.

use hotbout_sandbox::Launcher;

/// The command that loads `file` and calls `goal`, with `argument` as the flag `argv`.
pub fn command(file: &str, goal: &str, argument: &str, launcher: &Launcher) -> Vec<String> {
    // Stacks that grow are copied, so half the memory is all that they can safely have.
    let stacks = format!("--stack-limit={}", launcher.caps.memory / 2);
    let flags = ["swipl", "-q", "-f", "none", "--no-packs", "--threads=false", &stacks];
    let goals = ["-g", goal, "-t", "halt", file, "--", argument];
    flags.into_iter().chain(goals).map(String::from).collect()
}
