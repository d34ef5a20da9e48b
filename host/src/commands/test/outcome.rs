//! What a test found, as it is printed.

use std::path::Path;

use anyhow::Result;
use hotbout_arena::regression::{Pairing, Summary, TEST_PURPOSE};
use hotbout_players::Named;
use hotbout_rules::text::{escape, shell_word};
use hotbout_store::{Provenance, StoredGame};
use serde_json::json;

use crate::cli::Global;

pub struct TestOutcome {
    /// The new agent and the old one.
    pub agents: [Named; 2],
    pub provenances: [Provenance; 2],
    pub pairing: Pairing,
    pub summary: Summary,
    /// Those that the summary names.
    pub lost_games: Vec<StoredGame>,
}

impl TestOutcome {
    /// Each agent's name and build, safe for a terminal.
    pub fn titles(&self) -> [String; 2] {
        let title = |agent: &Named| format!("{} ({})", escape(&agent.name), agent.build.id.short());
        self.agents.each_ref().map(title)
    }

    /// Each agent's limit.
    fn limits(&self) -> [String; 2] {
        let limit =
            |agent: &Named| agent.terms.limit.unwrap_or(self.pairing.terms.limit).to_string();
        self.agents.each_ref().map(limit)
    }

    /// The bounds, the game, the terms and the seed.
    pub fn conditions(&self) -> String {
        let Pairing { game, terms, seed, .. } = &self.pairing;
        let sprt = self.summary.rules.sprt;
        let [lower, upper] = sprt.bounds;
        let [new, old] = self.limits();
        let mut terms_text = if new == old { new } else { format!("{new} against {old}") };
        if !terms.adjudication.is_off() {
            terms_text += &format!(", {}", terms.adjudication);
        }
        format!("{} bounds {lower}, {upper}; {game}, {terms_text}; seed {seed}", sprt.model)
    }

    /// A line for each build of which more is known than its hash.
    pub fn provenance_lines(&self) -> impl Iterator<Item = String> {
        let sides = ["new", "old"].into_iter().zip(&self.provenances);
        sides.filter_map(|(side, known)| Some(format!("{side} build: {}", known.line()?)))
    }

    pub fn print(&self, log: Option<&Path>, global: &Global) -> Result<()> {
        let TestOutcome { pairing, summary, provenances, .. } = self;
        let [limit, old_limit] = self.limits();
        let mut answer = json!(summary);
        for (key, value) in [
            ("headline", json!(summary.headline())),
            ("game", json!(pairing.game)),
            ("limit", json!(limit)),
            ("old_limit", json!(old_limit)),
            ("build", json!(pairing.seats.new.build)),
            ("old_build", json!(pairing.seats.old.build)),
            ("provenance", json!({ "new": provenances[0], "old": provenances[1] })),
            ("seed", json!(pairing.seed)),
        ] {
            answer[key] = value;
        }
        let [new, old] = self.titles();
        let mut lines = vec![format!("{new} against {old}: {summary}")];
        lines.extend(self.provenance_lines());
        lines.push(format!("pairs {:?}; {}", summary.pairs, self.conditions()));
        lines.extend(
            self.replay_command(log).map(|it| format!("lost games {:?}: {it}", summary.lost_games)),
        );
        global.print(&answer, lines.join("\n  "))
    }

    /// The command that shows the first lost game, if it is kept anywhere.
    fn replay_command(&self, log: Option<&Path>) -> Option<String> {
        let first = self.summary.lost_games.first()?;
        if self.pairing.series.purpose.starts_with(TEST_PURPOSE) {
            return Some(format!("hotbout replay {first}"));
        }
        let log = escape(&shell_word(&log?.to_string_lossy()));
        Some(format!("hotbout replay {log} --number {first}"))
    }
}
