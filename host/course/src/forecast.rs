//! How long a run will take, from a sample of its games.

use std::time::{Duration, Instant};

use hotbout_arena::Error;
use hotbout_referee::{Order, Series};
use hotbout_rules::{Limit, Rng};
use hotbout_runner::CommandPipeline;

use crate::{
    League, Manifest, NamedBuild, Team, TeamSeat,
    fixtures::{Fixture, Phase},
    pairing::LeagueFormat,
    results::Results,
};

/// How many meetings of each kind are timed.
const MEETINGS: usize = 16;
/// No more games of a kind are begun after this long.
const PATIENCE: Duration = Duration::from_secs(10);

/// The games that a run has yet to play.
pub struct Workload<'a> {
    manifest: &'a Manifest,
    /// The games against the staff.
    series: Vec<Fixture>,
    /// The sizes of the leagues, if every team that has yet to qualify joins the larger.
    league_sizes: Vec<usize>,
    stored_league_games: usize,
    /// Whether the leagues may turn out smaller.
    pub is_upper_bound: bool,
}

/// How long some games will take.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Forecast {
    /// How many there are.
    pub games: u64,
    /// The time for all.
    pub time: Duration,
}

/// The time for one game of each kind, while all jobs are busy.
#[derive(Clone, Copy, Debug)]
pub struct GameTimes {
    series: Duration,
    league: Duration,
}

impl Manifest {
    /// A game's time if every seat uses the whole of its clock; none under any other limit.
    pub(crate) fn longest_game(&self) -> Option<Duration> {
        let Limit::Clock { base, .. } = self.terms.limit else { return None };
        Some(base * self.game.seats() as u32)
    }
}

impl<'a> Workload<'a> {
    pub(crate) fn new(results: &Results<'a>, stored_league_games: usize) -> Workload<'a> {
        let manifest = results.manifest;
        let stages = [Phase::Ladder, Phase::Qualification];
        let series = stages.into_iter().flat_map(|stage| results.unplayed(stage)).collect();
        let mut league_sizes = Vec::new();
        if manifest.grading.has_leagues() {
            league_sizes.extend(League::PLAYING.map(|league| results.members(league).len()));
            league_sizes.sort();
            league_sizes[1] += results.unplaced();
        }
        let is_upper_bound = results.unplaced() > 0;
        let played = League::PLAYING.map(|league| results.games(Phase::League(league)).len());
        // Until every team is placed, it is not known which of the stored games will count.
        let stored_league_games =
            if is_upper_bound { stored_league_games } else { played.iter().sum() };
        Workload { manifest, series, league_sizes, stored_league_games, is_upper_bound }
    }

    /// How many games there are.
    pub fn games(&self) -> u64 {
        self.series.len() as u64 + self.league_games(self.manifest.league_format)
    }

    fn league_games(&self, format: LeagueFormat) -> u64 {
        let lengths =
            self.league_sizes.iter().map(|&size| self.manifest.league_length(format, size));
        (lengths.sum::<f64>() as u64).saturating_sub(self.stored_league_games as u64)
    }

    /// The game times if every agent uses the whole of its clock; none under any other limit.
    pub fn times_at_full_clock(&self, jobs: usize) -> Option<GameTimes> {
        let game = self.manifest.longest_game()? / jobs.max(1) as u32;
        Some(GameTimes { series: game, league: game })
    }

    /// Plays a few games of each kind, which count for nothing, and times them.
    pub fn measure(&self, pipeline: &mut CommandPipeline) -> Result<GameTimes, Error> {
        let mut rng = Rng::new(self.manifest.seed);
        let mut meetings: Vec<&[Fixture]> =
            self.series.chunk_by(|one, next| one.lineup == next.lineup).collect();
        rng.shuffle(&mut meetings);
        meetings.truncate(MEETINGS);
        let series = self.time(meetings.concat(), pipeline)?;
        let mut league_sample = Vec::new();
        if self.league_games(self.manifest.league_format) > 0 {
            league_sample.extend((0..MEETINGS).flat_map(|_| self.league_meeting(&mut rng)));
        }
        Ok(GameTimes { series, league: self.time(league_sample, pipeline)? })
    }

    /// The games of some teams that are drawn by lot.
    fn league_meeting(&self, rng: &mut Rng) -> Vec<Fixture> {
        let manifest = self.manifest;
        let teams: Vec<NamedBuild> = manifest.teams.iter().filter_map(Team::player).collect();
        let staff: Vec<NamedBuild> = manifest.staff().into_iter().cloned().collect();
        let rivals = if manifest.seat == TeamSeat::Both { &teams } else { &staff };
        if teams.is_empty() {
            return Vec::new();
        }
        let mut lineup = vec![teams[rng.below(teams.len())].clone()];
        lineup.resize_with(manifest.game.seats(), || rivals[rng.below(rivals.len())].clone());
        manifest.series(Phase::League(League::Premier), &lineup, 0)
    }

    fn time(
        &self,
        sample: Vec<Fixture>,
        pipeline: &mut CommandPipeline,
    ) -> Result<Duration, Error> {
        let meetings =
            sample.chunk_by(|one, next| one.lineup == next.lineup && one.round < next.round);
        let mut orders: Vec<Order> = Vec::new();
        for (number, meeting) in meetings.enumerate() {
            let lineup = (0..self.manifest.game.seats() as u32).collect();
            let series = Series { contest: 0, purpose: format!("sample {number}"), lineup };
            orders.extend(meeting.iter().map(|it| it.order(self.manifest, series.clone())));
        }
        let started = Instant::now();
        let mut orders = orders.into_iter().take_while(|_| started.elapsed() < PATIENCE);
        let mut played = 0;
        while pipeline.next_record(&mut orders)?.is_some() {
            played += 1;
        }
        Ok(started.elapsed() / played.max(1))
    }

    /// The forecast for the course as it is set.
    pub fn forecast(&self, times: GameTimes) -> Forecast {
        self.forecast_as(self.manifest.league_format, times)
    }

    /// The forecast with sampled leagues, if the course is all against all and they are shorter.
    /// Swiss leagues are as long.
    pub fn forecast_if_sampled(&self, times: GameTimes) -> Option<Forecast> {
        let sampled = self.forecast_as(LeagueFormat::Sampled, times);
        let is_all = self.manifest.league_format == LeagueFormat::All;
        Some(sampled).filter(|sampled| is_all && sampled.games < self.games())
    }

    fn forecast_as(&self, format: LeagueFormat, times: GameTimes) -> Forecast {
        let series = self.series.len() as u64;
        let league = self.league_games(format);
        let time = times.series.mul_f64(series as f64) + times.league.mul_f64(league as f64);
        Forecast { games: series + league, time }
    }
}
