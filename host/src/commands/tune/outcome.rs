//! What a finished run prints: the values, and the test that would show what they are worth.

use anyhow::Result;
use hotbout_arena::tuning::Tuner;
use hotbout_formats::{row, table};
use hotbout_players::agent_options::{self, AgentOptions};
use hotbout_rules::text::{escape, shell_word};
use hotbout_stats::{NumberKind, Parameter};
use serde_json::{Map, json};

use super::Args;
use crate::cli::Global;

pub fn print(tuner: &Tuner, args: &Args, global: &Global) -> Result<()> {
    let run = tuner.run();
    let mut values = Map::new();
    let mut rows = Vec::new();
    for (parameter, &value) in run.parameters.iter().zip(tuner.values()) {
        let Parameter { name, kind, start, min, max, .. } = parameter;
        let value = parameter.rounded(value);
        let number = if *kind == NumberKind::Int { json!(value as i64) } else { json!(value) };
        values.insert(name.clone(), number);
        rows.push(row![name, start, value, min, max]);
    }
    let [tuned, untuned] = [tuner.values().to_vec(), run.starts()]
        .map(|values| with_options(&args.agent, &run.options(values), global));
    let test = test_command([&tuned, &untuned], args, global);
    let games = run.games();
    let mut text = table::render(&["option", "untuned", "tuned", "min", "max"], &rows);
    text += &format!("\n{games} games of {}, {}; seed {}\n", run.game, run.limit, run.seed);
    if run.forfeits > 0 {
        text += &format!("{} of them were forfeited\n", run.forfeits);
    }
    if run.leads.iter().all(|&lead| lead == 0) {
        tracing::warn!("no choice of values ever outscored another: does the agent use them?");
    }
    text += &format!("To see what that is worth:\n  {}", escape(&test));
    let answer = json!({
        "games": games,
        "params": values,
        "agent": tuned,
        "test": test,
        "forfeits": run.forfeits,
        "seed": run.seed,
    });
    global.print(&answer, text)
}

/// The agent as the user gave it, with these options over any that it had.
pub fn with_options(given: &str, options: &AgentOptions, global: &Global) -> String {
    let (plain, list) = global.open_arena().split_options(given).unwrap_or((given, ""));
    let mut all = agent_options::parse(list).expect("the agent was found by this list");
    all.retain(|name, _| !options.keys().any(|tuned| tuned.eq_ignore_ascii_case(name)));
    all.extend(options.clone());
    format!("{plain}:{}", agent_options::write(&all))
}

fn test_command(agents: [&str; 2], args: &Args, global: &Global) -> String {
    let [tuned, untuned] = agents.map(shell_word);
    let arena = shell_word(&global.arena.to_string_lossy());
    let arena = if arena == "." { String::new() } else { format!(" -C {arena}") };
    format!("hotbout{arena} test {tuned} {untuned} {} --bounds 0,5", args.play.to_words())
}
