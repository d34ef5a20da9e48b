use anyhow::Result;
use hotbout_formats::{row, table};
use hotbout_os::confinement::guards;
use hotbout_sandbox::{Sandbox, runtimes};
use serde_json::json;

use crate::cli::{Exit, Global};

/// Show what this machine enforces, and which interpreters it has; exit 1 if a guard is missing
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args, global: &Global) -> Result<Exit> {
    let settings = global.open_arena().read_settings()?;
    let guards = guards();
    let is_whole = guards.iter().all(|guard| guard.enforced);
    let is_off = settings.sandbox == Sandbox::Off;
    let enforced = |guard: &hotbout_os::confinement::Guard| {
        let state = if !guard.enforced {
            format!("NOT enforced: needs {}", guard.needs)
        } else if is_off {
            "available, with the sandbox off by your settings".into()
        } else {
            "enforced".into()
        };
        row![guard.promise, state]
    };
    let found = |runtime: &runtimes::Runtime| runtime.path().map(|path| path.display().to_string());
    let place = |runtime: &runtimes::Runtime| {
        row![
            runtime.name,
            found(runtime)
                .unwrap_or(format!("missing; on Debian: apt install {}", runtime.package))
        ]
    };
    let sandbox = format!("{:?}", settings.sandbox).to_lowercase();
    let warning = if is_off {
        ", so agents are NOT confined"
    } else if is_whole {
        ""
    } else {
        ", and this machine cannot enforce it, so no agent will run. To run agents that you trust \
         with no sandbox, put `sandbox = \"off\"` in hotbout.toml"
    };
    let text = format!(
        "{}\n\n{}\n\nThe sandbox is {sandbox}{warning}. An agent gets {} MiB of memory, {} MiB of files, {} threads and {} processes.",
        table::render(
            &["guard", "on this machine"],
            &guards.iter().map(enforced).collect::<Vec<_>>()
        ),
        table::render(&["runtime", "path"], &runtimes::ALL.iter().map(place).collect::<Vec<_>>()),
        settings.memory >> 20,
        settings.scratch >> 20,
        settings.threads,
        settings.processes,
    );
    let runtimes: serde_json::Map<_, _> =
        runtimes::ALL.iter().map(|runtime| (runtime.name.into(), json!(found(runtime)))).collect();
    global.print(&json!({ "sandbox": sandbox, "guards": guards, "runtimes": runtimes }), text)?;
    Ok(if is_whole { Exit::Success } else { Exit::Negative })
}
