//! A test's verdict and lost games as Markdown, for the summary of a CI job.

use std::{fs::File, io::Write, path::Path};

use anyhow::{Context, Result};
use hotbout_arena::regression::Summary;
use hotbout_formats::logs;
use hotbout_rules::text::escape;
use hotbout_store::StoredGame;

use super::outcome::TestOutcome;

/// A file that is added to, as the steps of one job share it.
pub struct SummaryFile {
    file: File,
    failure: String,
}

impl SummaryFile {
    /// It is opened before the games, so that a wrong path costs none.
    pub fn open(path: &Path) -> Result<SummaryFile> {
        let failure = format!("cannot write {}", escape(&path.to_string_lossy()));
        let file = File::options().create(true).append(true).open(path).context(failure.clone())?;
        Ok(SummaryFile { file, failure })
    }

    pub fn add(mut self, outcome: &TestOutcome) -> Result<()> {
        self.file.write_all(summary(outcome).as_bytes()).context(self.failure)
    }
}

fn summary(outcome: &TestOutcome) -> String {
    let summary = &outcome.summary;
    let Summary { games, wins, draws, losses, llr, llr_bounds: [fail, pass], .. } = summary;
    let [new, old] = outcome.titles().map(|title| code(&title));
    let headline = summary.headline();
    let verdict = serde_json::json!(summary.verdict);
    let verdict = verdict.as_str().expect("a verdict is a word");
    let mut text = format!("## {new} against {old}: {headline}\n\n");
    text += "| Verdict | Elo | LLR | Games | Won | Drawn | Lost |\n|---|---|---|--:|--:|--:|--:|\n";
    text += &format!("| **{verdict}** | {} | {llr:.2} ({fail:.2}, {pass:.2}) ", summary.elo());
    text += &format!("| {games} | {wins} | {draws} | {losses} |\n\n");
    text.extend(summary.remarks().iter().map(|remark| format!("- {remark}\n")));
    let given = outcome.provenance_lines().chain([outcome.conditions()]);
    text.extend(given.map(|line| format!("- {}\n", code(&line))));
    if !outcome.lost_games.is_empty() {
        text += "\n### Lost games\n\nSave one as a file, and `hotbout replay FILE` shows it.\n";
    }
    text.extend(outcome.lost_games.iter().map(lost_game));
    text + "\n"
}

fn lost_game(game: &StoredGame) -> String {
    let log = logs::text::write(game);
    let fence = backticks_beyond(&log, 3);
    let title = format!("Game {}, of {} moves", game.id, game.record.times.len());
    format!(
        "\n<details><summary>{title}</summary>\n\n{fence}text\n{}\n{fence}\n\n</details>\n",
        log.trim_end()
    )
}

/// One line as a code span, in which nothing is markup, a link or a mention.
fn code(line: &str) -> String {
    let ticks = backticks_beyond(line, 1);
    let gap = if ticks.len() > 1 { " " } else { "" };
    format!("{ticks}{gap}{}{gap}{ticks}", escape(line))
}

/// A run of backticks that is longer than any in the text.
fn backticks_beyond(text: &str, least: usize) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}
