//! A team's games against one of the staff, in qualification or on the ladder.

use std::cmp::Ordering;

use hotbout_referee::Record;
use hotbout_stats::Score;

use crate::{
    Manifest, NamedBuild, Team,
    fixtures::{Fixture, Ledger, Phase},
};

impl Manifest {
    /// The staff that each team meets in a stage that is no league.
    pub(crate) fn opponents_in(&self, stage: Phase) -> Vec<&NamedBuild> {
        if stage == Phase::Ladder {
            self.ladder.iter().map(|rung| &rung.player).collect()
        } else {
            self.opponents.iter().collect()
        }
    }

    /// The team, with the opponent in every other seat.
    pub(crate) fn facing(&self, team: &NamedBuild, opponent: &NamedBuild) -> Vec<NamedBuild> {
        let mut lineup = vec![opponent.clone(); self.game.seats()];
        lineup[0] = team.clone();
        lineup
    }

    /// Each team's series against each opponent, team by team. With one seat, each team and each
    /// opponent plays one series alone.
    pub(crate) fn games_against_staff(&self, stage: Phase) -> Vec<Fixture> {
        let opponents = self.opponents_in(stage);
        let teams = self.teams.iter().filter_map(Team::player);
        let mut lineups = Vec::new();
        if self.game.seats() > 1 {
            for team in teams {
                lineups.extend(opponents.iter().map(|opponent| self.facing(&team, opponent)));
            }
        } else if !opponents.is_empty() {
            lineups.extend(teams.chain(opponents.into_iter().cloned()).map(|player| vec![player]));
        }
        lineups.iter().flat_map(|lineup| self.series(stage, lineup, 0)).collect()
    }

    /// The result of each game of a series; none for a game that has not been played.
    fn series_results(
        &self,
        stage: Phase,
        [team, opponent]: [&NamedBuild; 2],
        ledger: &Ledger,
    ) -> Vec<Option<Score>> {
        let fixtures = self.series(stage, &self.facing(team, opponent), 0);
        if self.game.seats() > 1 {
            let score = |it: &Fixture| Some(self.score(ledger.get(it)?, it.seat_of_first()));
            return fixtures.iter().map(score).collect();
        }
        let others = self.series(stage, std::slice::from_ref(opponent), 0);
        let score = |(own, other)| Some(compare_alone(ledger.get(own)?, ledger.get(other)?));
        fixtures.iter().zip(&others).map(score).collect()
    }
}

/// Two games of one seat from the same deal: the higher score wins, and a forfeit loses.
fn compare_alone(own: &Record, other: &Record) -> Score {
    let result = |record: &Record| record.forfeits.is_empty().then_some(record.scores[0]);
    let order = result(own).cmp(&result(other));
    let lead = result(own).zip(result(other)).map(|(own, other)| i64::from(own) - i64::from(other));
    Score {
        wins: (order == Ordering::Greater).into(),
        draws: (order == Ordering::Equal).into(),
        losses: (order == Ordering::Less).into(),
        goal_average: lead.unwrap_or(0),
    }
}

/// The results against one opponent.
#[derive(Clone, Debug)]
pub struct SeriesResult {
    games: Vec<Option<Score>>,
}

impl SeriesResult {
    /// A team's results against each opponent of a stage.
    pub fn all(manifest: &Manifest, stage: Phase, team: &NamedBuild, ledger: &Ledger) -> Vec<Self> {
        let against = |opponent| SeriesResult {
            games: manifest.series_results(stage, [team, opponent], ledger),
        };
        manifest.opponents_in(stage).into_iter().map(against).collect()
    }

    pub fn score(&self) -> Score {
        self.games.iter().flatten().copied().sum()
    }

    pub fn is_over(&self) -> bool {
        self.games.iter().all(Option::is_some)
    }

    /// The score if its worst game had been won, and if its best game had been lost.
    pub fn one_game_away(&self) -> [Score; 2] {
        let lead = |score: &Score| score.wins as i64 - score.losses as i64;
        let mut games: Vec<Score> = self.games.iter().flatten().copied().collect();
        games.sort_by_key(lead);
        let Some(rivals) = games.first().map(Score::games) else { return [Score::default(); 2] };
        let won = Score { wins: rivals, ..Score::default() };
        let lost = Score { losses: rivals, ..Score::default() };
        let better = games[1..].iter().copied().chain([won]).sum();
        let worse = games[..games.len() - 1].iter().copied().chain([lost]).sum();
        [better, worse]
    }
}
