//! Figures in Prometheus's text format.

use std::fmt::{Display, Write};

use hotbout_arena::views::Row;
use hotbout_referee::FaultKind;

use crate::{refusal::Result, site::Site};

pub const MEDIA_TYPE: &str = "text/plain; version=0.0.4; charset=utf-8";

#[derive(Default)]
struct Page {
    text: String,
    family: &'static str,
}

impl Page {
    fn family(&mut self, name: &'static str, help: &str) -> &mut Page {
        let kind = if name.ends_with("_total") { "counter" } else { "gauge" };
        let _ = writeln!(self.text, "# HELP hotbout_{name} {help}\n# TYPE hotbout_{name} {kind}");
        self.family = name;
        self
    }

    fn sample(&mut self, labels: &[(&str, &str)], value: impl Display) {
        let label = |(name, value): &(&str, &str)| {
            let value = value.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n");
            format!("{name}=\"{value}\"")
        };
        let labels = labels.iter().map(label).collect::<Vec<_>>().join(",");
        let labels = if labels.is_empty() { labels } else { format!("{{{labels}}}") };
        let _ = writeln!(self.text, "hotbout_{}{labels} {value}", self.family);
    }
}

pub fn read(site: &Site) -> Result<String> {
    let tables = site.tables()?;
    let mut page = Page::default();
    let agents = &tables.status.agents;
    let games = site.with_store(|it| Ok(it.game_count()?))?;
    page.family("games_total", "Games stored.").sample(&[], games);
    let playing = agents.iter().filter(|agent| agent.build.is_some()).count();
    page.family("agents_playing", "Agents with a good build.").sample(&[], playing);
    let rejected = agents.iter().filter(|agent| agent.rejected.is_some()).count();
    page.family("agents_rejected", "Agents whose newest file was refused.").sample(&[], rejected);
    page.family("tests_running", "Tests with no verdict yet.").sample(&[], tables.tests().count());
    let regressions = tables.status.regressions().count();
    page.family("regressions", "Tests that a playing build has failed.").sample(&[], regressions);
    page.family("streams", "Open pages and event streams.").sample(&[], site.streams.open_count());

    let rows = tables.standings.tables.iter().flat_map(|table| {
        table.rows.iter().map(|row| ([("game", table.game.as_str()), ("agent", &*row.agent)], row))
    });
    let rows: Vec<([_; 2], &Row)> = rows.collect();
    page.family("agent_elo", "The rating of an agent's playing build.");
    rows.iter().for_each(|(labels, row)| page.sample(labels, row.elo));
    page.family("agent_games", "The league games of an agent's playing build.");
    rows.iter().for_each(|(labels, row)| page.sample(labels, row.results.games));
    page.family("agent_forfeits", "Those that it forfeited.");
    for ([game, agent], row) in rows {
        let counts = FaultKind::ALL.iter().zip(row.results.forfeits.0).filter(|it| it.1 > 0);
        counts.for_each(|(kind, count)| page.sample(&[game, agent, ("kind", kind.name())], count));
    }
    Ok(page.text)
}
