//! Gradescope's `results.json`.

use std::collections::HashSet;

use hotbout_stats::Score;
use serde::Serialize;

use super::{STAGES, SUBMISSION};
use crate::{
    Manifest, NamedBuild,
    fixtures::{Ledger, Phase},
    grades::beats,
    series::SeriesResult,
};

/// The results of one submission.
#[derive(Clone, Debug, Serialize)]
pub struct GradescopeResults {
    score: f64,
    output: String,
    /// By default Gradescope shows that as HTML, and it may quote the student's agent.
    output_format: &'static str,
    tests: Vec<GradescopeTest>,
    leaderboard: Vec<LeaderboardEntry>,
}

#[derive(Clone, Debug, Serialize)]
struct GradescopeTest {
    name: String,
    score: f64,
    max_score: f64,
    status: Status,
    output: String,
    visibility: Visibility,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Status {
    Passed,
    Failed,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Visibility {
    Visible,
    AfterPublished,
}

#[derive(Clone, Debug, Serialize)]
struct LeaderboardEntry {
    name: &'static str,
    value: f64,
}

/// A series that is a test.
struct Opponent<'a> {
    stage: Phase,
    player: &'a NamedBuild,
    points: f64,
    visibility: Visibility,
}

impl<'a> Opponent<'a> {
    /// Qualification gives a point for each series, unless there is a ladder to give the points.
    fn all(manifest: &'a Manifest) -> Vec<Opponent<'a>> {
        let qualification = manifest.opponents.iter().map(|player| Opponent {
            stage: Phase::Qualification,
            player,
            points: manifest.ladder.is_empty().into(),
            visibility: Visibility::Visible,
        });
        let ladder = manifest.ladder.iter().map(|rung| Opponent {
            stage: Phase::Ladder,
            player: &rung.player,
            points: rung.points,
            visibility: if rung.secret { Visibility::AfterPublished } else { Visibility::Visible },
        });
        qualification.chain(ladder).collect()
    }

    /// A rung must be beaten, and a series of qualification not lost.
    fn status(&self, score: &Score) -> Status {
        let is_enough =
            if self.stage == Phase::Ladder { beats(score) } else { score.wins >= score.losses };
        if is_enough { Status::Passed } else { Status::Failed }
    }

    fn test(&self, status: Status, output: String) -> GradescopeTest {
        GradescopeTest {
            name: format!("{}: {}", self.stage.title(), self.player.name),
            score: if status == Status::Passed { self.points } else { 0.0 },
            max_score: self.points,
            status,
            output,
            visibility: self.visibility,
        }
    }
}

/// The score of a submission that passes every test.
pub(super) fn most_points(manifest: &Manifest) -> f64 {
    Opponent::all(manifest).iter().map(|opponent| opponent.points).sum()
}

impl GradescopeResults {
    /// The results of a submission that cannot play.
    pub(super) fn rejected(manifest: &Manifest, cause: &str) -> GradescopeResults {
        let unplayed =
            |opponent: &Opponent| opponent.test(Status::Failed, "No game was played.".into());
        let tests = Opponent::all(manifest).iter().map(unplayed).collect();
        let output = format!("The agent was rejected.\n{cause}");
        GradescopeResults::new(output, tests, vec![cause.into()], Score::default())
    }

    /// The results of the manifest's one team.
    pub(super) fn played(manifest: &Manifest, ledger: &Ledger) -> GradescopeResults {
        let team = manifest.teams[0].player().expect("it has a build");
        let series =
            STAGES.iter().flat_map(|&stage| SeriesResult::all(manifest, stage, &team, ledger));
        let mut tests = Vec::new();
        let mut visible_faults = Vec::new();
        let mut visible_total = Score::default();
        for (opponent, series) in Opponent::all(manifest).iter().zip(series) {
            let score = series.score();
            let faults = faults(manifest, opponent, &team, ledger);
            let Score { wins, draws, losses, .. } = score;
            let mut lines = vec![format!("Won {wins}, drawn {draws}, lost {losses}.")];
            if opponent.visibility == Visibility::Visible {
                visible_total += score;
                visible_faults.extend(faults.clone());
            }
            lines.extend(faults);
            tests.push(opponent.test(opponent.status(&score), lines.join("\n\n")));
        }
        let build = team.build.short();
        let output = format!("Build {build} played {} at {}.", manifest.game, manifest.terms.limit);
        GradescopeResults::new(output, tests, visible_faults, visible_total)
    }

    /// The faults and the total are those of the games that the student may see.
    fn new(
        output: String,
        mut tests: Vec<GradescopeTest>,
        faults: Vec<String>,
        total: Score,
    ) -> GradescopeResults {
        tests.push(GradescopeTest {
            name: "Faults".into(),
            score: 0.0,
            max_score: 0.0,
            status: if faults.is_empty() { Status::Passed } else { Status::Failed },
            output: if faults.is_empty() { "None.".into() } else { faults.join("\n\n") },
            visibility: Visibility::Visible,
        });
        let points = total.wins as f64 + total.draws as f64 / 2.0;
        let percent = (1000.0 * points / total.games().max(1) as f64).round() / 10.0;
        let leaderboard = vec![
            LeaderboardEntry { name: "Points (%)", value: percent },
            LeaderboardEntry { name: "Goal average", value: total.goal_average as f64 },
        ];
        let score = tests.iter().fold(0.0, |sum, test| sum + test.score);
        GradescopeResults { score, output, output_format: "text", tests, leaderboard }
    }
}

/// An account of the team's first forfeit of each kind in a series.
fn faults(
    manifest: &Manifest,
    opponent: &Opponent,
    team: &NamedBuild,
    ledger: &Ledger,
) -> Vec<String> {
    let mut told = HashSet::new();
    let mut accounts = Vec::new();
    for fixture in manifest.series(opponent.stage, &manifest.facing(team, opponent.player), 0) {
        let forfeits = ledger[&fixture].forfeits.iter();
        let own = forfeits.filter(|forfeit| forfeit.seat.index() == fixture.seat_of_first());
        for forfeit in own.filter(|forfeit| told.insert(forfeit.fault.kind)) {
            let occasion = format!("game {} against {}", fixture.round + 1, opponent.player.name);
            let retry = forfeit.retry_command(SUBMISSION, &manifest.game, manifest.terms.limit);
            accounts.push(forfeit.explain(&occasion, &retry));
        }
    }
    accounts
}
