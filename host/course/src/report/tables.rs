//! The tables of a course. Their columns are those that `course place` and `course grade` read.

use hotbout_formats::row;
use hotbout_stats::Score;

use super::CourseTable;
use crate::{
    Graded,
    fixtures::Phase,
    league_table::{LeagueTable, Member},
    results::{Climber, Qualifier, Results, scores},
    series::SeriesResult,
};

/// The ladder, qualification, and each league once its members are known.
pub fn all(results: &Results) -> Vec<(Phase, CourseTable)> {
    let table = |stage: Phase| match stage {
        Phase::Ladder => Some(ladder(results)),
        Phase::Qualification => Some(qualification(results)),
        Phase::League(wanted) => {
            results.leagues.iter().find(|it| it.league == wanted).map(|it| league(results, it))
        }
    };
    results.manifest.stages().into_iter().filter_map(|stage| Some((stage, table(stage)?))).collect()
}

pub fn title(results: &Results, name: &str) -> String {
    format!("{name}{}", if results.manifest.provisional { " (provisional)" } else { "" })
}

fn totals(score: Score) -> Vec<String> {
    row![score.wins, score.draws, score.losses, score.goal_average]
}

fn series_titles(results: &Results, stage: Phase) -> Vec<String> {
    let opponents = results.manifest.opponents_in(stage).into_iter();
    opponents.flat_map(|it| ["w", "l"].map(|column| format!("{}_{column}", it.name))).collect()
}

fn series_cells(series: &[SeriesResult]) -> Vec<String> {
    scores(series).iter().flat_map(|score| row![score.wins, score.losses]).collect()
}

fn ladder(results: &Results) -> CourseTable {
    let header = [row!["program"], series_titles(results, Phase::Ladder), row!["points"]].concat();
    let row = |Climber { player, series, points }: &Climber| {
        [row![player.name], series_cells(series), row![points]].concat()
    };
    let rows = results.climbers.iter().map(row).collect();
    CourseTable { title: title(results, "Ladder"), header, rows }
}

fn qualification(results: &Results) -> CourseTable {
    let mut header = row!["program", "wins", "draws", "losses", "goal_average"];
    header.extend(series_titles(results, Phase::Qualification));
    header.push("league".into());
    let row = |Qualifier { player, series, total, league }: &Qualifier| {
        [row![player.name], totals(*total), series_cells(series), row![or_blank(*league)]].concat()
    };
    let rows = results.qualifiers.iter().map(row).collect();
    CourseTable { title: title(results, "Qualification"), header, rows }
}

fn league(results: &Results, table: &LeagueTable) -> CourseTable {
    let manifest = results.manifest;
    let mut header = row!["rank", "program", "score", "wins", "draws", "losses", "goal_average"];
    for seat in ["first", "second"] {
        header.extend(["w", "l", "ga"].map(|column| format!("{seat}_{column}")));
    }
    header.extend(row!["rating", "grade"]);
    let row = |Graded { member, rank, grade }: &Graded<Member>| {
        let mut cells = row![rank, member.player.name, member.points];
        cells.extend(totals(member.total()));
        for seat in 0..2 {
            let score = member.by_seat.get(seat).copied().unwrap_or_default();
            cells.extend(row![score.wins, score.losses, score.goal_average]);
        }
        let rating = or_blank(member.rating.map(|elo| elo.round() as i64));
        [cells, row![rating, manifest.grading.show(*grade)]].concat()
    };
    let seats = manifest.game.seats();
    let applies = |title: &str| match title {
        "rank" | "program" | "grade" => true,
        "score" => seats == 1,
        "wins" | "draws" | "losses" | "goal_average" => seats > 1,
        "rating" => manifest.is_ranked_by_rating(),
        _ => seats == 2,
    };
    let title = title(results, &table.league.to_string());
    CourseTable { title, header, rows: table.lines.iter().map(row).collect() }.only(applies)
}

/// How many games each stage had. From one start, agents that use no chance repeat theirs.
pub fn game_counts(results: &Results) -> CourseTable {
    let row = |stage: Phase| {
        row![stage.title(), results.games(stage).len(), results.distinct_games(stage)]
    };
    CourseTable {
        title: "Games".into(),
        header: row!["stage", "games", "distinct"],
        rows: results.manifest.stages().into_iter().map(row).collect(),
    }
}

/// The agents that are no team, if there are any.
pub fn left_out(results: &Results) -> Option<CourseTable> {
    let rows: Vec<_> = results.manifest.left_out.iter().map(|it| row![it.name, it.why]).collect();
    let table = CourseTable { title: "Left out".into(), header: row!["agent", "why"], rows };
    (!table.rows.is_empty()).then_some(table)
}

pub fn or_blank(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}
