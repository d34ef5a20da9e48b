//! A page for one team. It tells nothing of another team's grade or build.

use std::{collections::HashSet, path::Path};

use hotbout_formats::row;
use hotbout_referee::{FaultKind, Forfeit};
use hotbout_rules::text::{escape_lines, join, shell_word};
use hotbout_stats::Score;

use super::{CourseTable, grade_sheet, table::plain, tables::or_blank};
use crate::{
    League, NamedBuild, Team,
    fixtures::Phase,
    grades::{TeamResult, beats},
    results::{NumberedGame, Results, count_distinct},
};

/// Each stage's games, with their numbers in its log.
pub type Games<'a> = [(Phase, Vec<NumberedGame<'a>>)];

/// `output` is the course's folder, as it is typed in the arena's.
pub fn page(results: &Results, games: &Games, team: &Team, output: &Path) -> String {
    let mut page = format!("# {}\n\n{}\n\n", plain(&team.name), headline(results, team));
    let manifest = results.manifest;
    page += &format!("- Game: {}, at {}\n", manifest.game, manifest.terms.limit);
    page += &format!("- Deadline: {}\n", team.deadline);
    if let Some((build, arrived)) = team.build.zip(team.arrived.as_ref()) {
        page += &format!("- Build: {}, which arrived at {arrived}\n", build.short());
    }
    page += &breakdown(results, team);
    page.extend(team.notes.iter().map(|note| format!("- Note: {}\n", plain(note))));
    page.push('\n');
    if let Some(why) = &team.rejected_on_time {
        page += &format!("## The last on-time file was refused\n\n{}", verbatim(why));
    }
    if let Some(why) = team.rejected.as_ref().filter(|_| team.rejected != team.rejected_on_time) {
        page += &format!("## The newest file was refused\n\n{}", verbatim(why));
    }
    if let Some(player) = team.player() {
        let table = if manifest.game.seats() == 1 { by_deal } else { by_opponent };
        let tables = games.iter().map(|(stage, games)| table(results, *stage, games, &player));
        page.extend(tables.filter(|table| !table.rows.is_empty()).map(|table| table.markdown()));
        let agent = team.split_from.as_ref().unwrap_or(&team.name);
        page += &forfeits(results, games, &player, agent, output);
    }
    page
}

fn headline(results: &Results, team: &Team) -> String {
    let TeamResult { league, rank, grade, .. } = results.verdict(team);
    let place = match (league, rank) {
        (Some(league), Some(rank)) => {
            format!("{league}, rank {rank} of {}.", results.members(league).len())
        }
        (Some(League::Unqualified), _) => "The agent did not qualify for a league.".into(),
        _ if team.build.is_some() => "The agent played against the ladder.".into(),
        _ => "There was no valid build by the deadline.".into(),
    };
    let grade = grade.map(|grade| format!("**Grade: {}**", results.manifest.grading.show(grade)));
    let provisional = if results.manifest.provisional { " (provisional)" } else { "" };
    format!("{place} {}{provisional}", grade.unwrap_or("The work is marked by hand.".into()))
}

/// A line for each rung, each part of the grade, and any penalty.
fn breakdown(results: &Results, team: &Team) -> String {
    let scheme = &results.manifest.grading;
    let result = results.verdict(team);
    let mut lines = Vec::new();
    let series = results.climber(team).into_iter().flat_map(|climber| &climber.series);
    for (rung, series) in results.manifest.ladder.iter().zip(series) {
        let points = if beats(&series.score()) { rung.points } else { 0.0 };
        lines.push(format!("Ladder, {}: {points} of {} points", rung.player.name, rung.points));
    }
    let total: f64 = scheme.weights.values().sum();
    for (part, weight) in scheme.weights.iter().filter(|_| scheme.weights.len() > 1) {
        let mark = result.part(part, team).map_or("not marked yet".into(), |it| scheme.show(it));
        lines.push(format!("Part {part}: {mark}, with the weight {weight} of {total}"));
    }
    lines.extend(grade_sheet::lateness(scheme, result));
    lines.iter().map(|line| format!("- {}\n", plain(line))).collect()
}

/// For a game of one seat: each game's score, beside that of each opponent from the same deal.
fn by_deal(
    results: &Results,
    stage: Phase,
    games: &[NumberedGame],
    player: &NamedBuild,
) -> CourseTable {
    let is_league = matches!(stage, Phase::League(_));
    let opponents = if is_league { Vec::new() } else { results.manifest.opponents_in(stage) };
    let score = |player: &NamedBuild, round: u32| {
        let game = games.iter().find(|(_, it, _)| it.lineup[0] == *player && it.round == round);
        or_blank(game.map(|(.., record)| {
            if record.forfeits.is_empty() { record.scores[0].to_string() } else { "forfeit".into() }
        }))
    };
    let mut rows = Vec::new();
    for (number, fixture, _) in games.iter().filter(|(_, it, _)| it.lineup[0] == *player) {
        let players = [player].into_iter().chain(opponents.iter().copied());
        rows.push([row![number], players.map(|it| score(it, fixture.round)).collect()].concat());
    }
    let mut header = row![format!("game in {}", stage.log()), "score"];
    header.extend(opponents.iter().map(|opponent| opponent.name.clone()));
    CourseTable { title: stage.title(), header, rows }
}

fn by_opponent(
    results: &Results,
    stage: Phase,
    games: &[NumberedGame],
    player: &NamedBuild,
) -> CourseTable {
    let mut rows = Vec::new();
    for series in games.chunks(results.manifest.series_length(stage) as usize) {
        let (first, fixture, _) = &series[0];
        let Some(own) = fixture.lineup.iter().position(|member| member == player) else { continue };
        let mut rivals = fixture.lineup.to_vec();
        rivals.remove(own);
        rivals.dedup();
        let score_of = |(_, fixture, record): &NumberedGame| {
            Some(results.manifest.score(record, fixture.seat_of(player)?))
        };
        let score: Score = series.iter().filter_map(score_of).sum();
        let distinct = count_distinct(series);
        let numbers = format!("{first} to {}", first + series.len() as u64 - 1);
        let Score { wins, draws, losses, goal_average, .. } = score;
        let rivals = join(rivals.iter().map(|rival| &rival.name), ", ");
        rows.push(row![rivals, wins, draws, losses, goal_average, distinct, numbers]);
    }
    let numbers = format!("games in {}", stage.log());
    let header =
        row!["opponent", "wins", "draws", "losses", "goal average", "distinct games", numbers];
    CourseTable { title: stage.title(), header, rows }
}

/// The first forfeit of each kind, with how many there were. The arena knows the player as `agent`.
fn forfeits(
    results: &Results,
    games: &Games,
    player: &NamedBuild,
    agent: &str,
    output: &Path,
) -> String {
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
        let graded_build = format!("{agent}@{}", player.build.short());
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
