//! The `hotbout` command.
#![forbid(unsafe_code)]

mod cli;
mod commands;

fn main() -> std::process::ExitCode {
    hotbout::serve_if_asked();
    cli::run()
}
