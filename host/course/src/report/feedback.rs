//! A page for one team. It tells nothing of another team's grade or build.

use std::{collections::HashSet, path::Path};

use hotbout_formats::row;
use hotbout_referee::{FaultKind, Forfeit, Record};
use hotbout_rules::text::{escape_lines, shell_word};
use hotbout_stats::Score;

use super::{CourseTable, table::plain};
use crate::{
    League, NamedBuild, Team,
    fixtures::{Fixture, Phase},
    results::{Results, TeamResult, count_distinct},
};

/// Each stage's games, with their numbers in its log.
pub type Games<'a> = [(Phase, Vec<(u64, Fixture, &'a Record)>)];

/// `output` is the course's folder, as it is typed in the arena's.
pub fn page(results: &Results, games: &Games, team: &Team, output: &Path) -> String {
    let mut page = format!("# {}\n\n{}\n\n", plain(&team.name), headline(results, team));
    let manifest = results.manifest;
    page += &format!("- Game: {}, at {}\n", manifest.game, manifest.terms.limit);
    page += &format!("- Deadline: {}\n", team.deadline);
    if let Some((build, arrived)) = team.build.zip(team.arrived.as_ref()) {
        page += &format!("- Build: {}, which arrived at {arrived}\n", build.short());
    }
    page.extend(team.notes.iter().map(|note| format!("- Note: {}\n", plain(note))));
    page.push('\n');
    if let Some(why) = &team.rejected_on_time {
        page += &format!("## The last on-time file was refused\n\n{}", verbatim(why));
    }
    if let Some(why) = team.rejected.as_ref().filter(|_| team.rejected != team.rejected_on_time) {
        page += &format!("## The newest file was refused\n\n{}", verbatim(why));
    }
    if let Some(player) = team.player() {
        let tables =
            games.iter().map(|(stage, games)| by_opponent(results, *stage, games, &player));
        page.extend(tables.filter(|table| !table.rows.is_empty()).map(|table| table.markdown()));
        page += &forfeits(results, games, &player, output);
    }
    page
}

fn headline(results: &Results, team: &Team) -> String {
    let TeamResult { league, rank, grade } = results.verdict(team);
    let place = match (league, rank) {
        (Some(league), Some(rank)) => {
            format!("{league}, rank {rank} of {}.", results.members(league).len())
        }
        (Some(League::Unqualified), _) => "The agent did not qualify for a league.".into(),
        _ => "There was no valid build by the deadline.".into(),
    };
    let grade = grade.map(|grade| format!("**Grade: {}**", results.manifest.grading.show(grade)));
    let provisional = if results.manifest.provisional { " (provisional)" } else { "" };
    format!("{place} {}{provisional}", grade.unwrap_or("The work is marked by hand.".into()))
}

fn by_opponent(
    results: &Results,
    stage: Phase,
    games: &[(u64, Fixture, &Record)],
    player: &NamedBuild,
) -> CourseTable {
    let mut rows = Vec::new();
    for series in games.chunk_by(|one, next| one.1.pair == next.1.pair) {
        let (first, Fixture { pair, .. }, _) = &series[0];
        let Some(own) = pair.iter().position(|member| member == player) else { continue };
        let score_of = |(_, fixture, record): &(u64, Fixture, &Record)| {
            Some(results.manifest.score(record, fixture.seat_of(player)?))
        };
        let score: Score = series.iter().filter_map(score_of).sum();
        let distinct = count_distinct(series.iter().map(|(_, fixture, record)| (fixture, *record)));
        let numbers = format!("{first} to {}", first + score.games() - 1);
        let Score { wins, draws, losses, goal_average, .. } = score;
        rows.push(row![pair[1 - own].name, wins, draws, losses, goal_average, distinct, numbers]);
    }
    let numbers = format!("games in {}", stage.log());
    let header =
        row!["opponent", "wins", "draws", "losses", "goal average", "distinct games", numbers];
    CourseTable { title: stage.title(), header, rows }
}

/// The first forfeit of each kind, with how many there were.
fn forfeits(results: &Results, games: &Games, player: &NamedBuild, output: &Path) -> String {
    let mut all: Vec<(Phase, u64, &Forfeit)> = Vec::new();
    for (number, fixture, record) in games.iter().flat_map(|(_, games)| games) {
        let own =
            record.forfeits.iter().filter(|it| fixture.seat_of(player) == Some(it.seat.index()));
        all.extend(own.map(|forfeit| (fixture.stage, *number, forfeit)));
    }
    let manifest = results.manifest;
    let mut told = HashSet::<FaultKind>::new();
    let section = |(stage, number, forfeit): &(Phase, u64, &Forfeit)| {
        let kind = forfeit.fault.kind;
        let count = all.iter().filter(|(.., other)| other.fault.kind == kind).count();
        let graded_build = format!("{}@{}", player.name, player.build.short());
        let one_move = forfeit.retry_command(&graded_build, &manifest.game, manifest.terms.limit);
        let log = shell_word(&output.join(stage.log()).to_string_lossy());
        let retry = format!("{one_move}\nhotbout replay {log} --number {number} --rerun");
        let account = forfeit.explain(&format!("game {number} in {}", stage.log()), &retry);
        format!(
            "## Games lost by forfeit ({kind}): {count}\n\nThe first:\n\n{}",
            verbatim(&account)
        )
    };
    all.iter().filter(|(.., forfeit)| told.insert(forfeit.fault.kind)).map(section).collect()
}

/// An indented block, which no text inside it can close.
fn verbatim(text: &str) -> String {
    escape_lines(text).lines().map(|line| format!("    {line}\n")).collect::<String>() + "\n"
}
