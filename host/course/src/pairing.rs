//! Who meets whom in a league.

use std::collections::HashMap;

use hotbout_referee::seed;
use hotbout_stats::{Score, Swiss};
use serde::{Deserialize, Serialize};

use crate::{
    League, Manifest, NamedBuild, TeamSeat,
    fixtures::{Fixture, Ledger, Phase},
};

/// How a league's meetings are chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LeagueFormat {
    /// Every lineup meets.
    #[default]
    All,
    /// In each round, those who stand alike meet.
    Swiss,
    /// Each member has the same number of meetings, drawn by lot.
    Sampled,
}

impl Manifest {
    /// A league's games, in the order of its log. A Swiss round is known once the last is in `ledger`.
    pub(crate) fn league_fixtures(
        &self,
        league: League,
        members: &[NamedBuild],
        ledger: &Ledger,
    ) -> Vec<Fixture> {
        let mut schedule = Schedule {
            manifest: self,
            stage: Phase::League(league),
            meetings: HashMap::new(),
            fixtures: Vec::new(),
        };
        match self.format_for(self.league_format, members.len()) {
            None => schedule.against_staff(members),
            Some(LeagueFormat::All) => schedule.all_against_all(members),
            Some(LeagueFormat::Sampled) => schedule.sample(members),
            Some(LeagueFormat::Swiss) => schedule.swiss(members, ledger),
        }
        schedule.fixtures
    }

    /// How many games a league of this size has in the end.
    pub(crate) fn league_length(&self, format: LeagueFormat, members: usize) -> f64 {
        let meetings = match self.format_for(format, members) {
            None => (members * self.staff().len()) as f64,
            Some(LeagueFormat::All) if members < self.game.seats() => f64::from(members > 1),
            Some(LeagueFormat::All) => choose(members, self.game.seats()),
            Some(LeagueFormat::Sampled) => (members * self.passes()) as f64,
            Some(LeagueFormat::Swiss) => (members / 2) as f64 * f64::from(self.league_rounds),
        };
        meetings * f64::from(self.league_games)
    }

    /// A league is all against all if that takes no more rounds. None if teams cannot meet, as they
    /// all have one seat.
    fn format_for(&self, format: LeagueFormat, members: usize) -> Option<LeagueFormat> {
        let seats = self.game.seats();
        let meetings_of_each = choose(members.saturating_sub(1), seats - 1);
        if self.seat != TeamSeat::Both && seats > 1 {
            None
        } else if meetings_of_each <= f64::from(self.league_rounds.max(1)) {
            Some(LeagueFormat::All)
        } else {
            Some(format)
        }
    }

    /// Each pass of a sampled league gives each member as many meetings as there are seats.
    fn passes(&self) -> usize {
        (self.league_rounds as usize).div_ceil(self.game.seats())
    }

    /// The opponents and the teacher's agent, each once.
    pub(crate) fn staff(&self) -> Vec<&NamedBuild> {
        let teacher = self.teacher.iter().filter(|teacher| !self.opponents.contains(teacher));
        self.opponents.iter().chain(teacher).collect()
    }
}

struct Schedule<'a> {
    manifest: &'a Manifest,
    stage: Phase,
    /// How often each lineup has met. Another meeting goes on with new seeds.
    meetings: HashMap<Vec<NamedBuild>, u32>,
    fixtures: Vec<Fixture>,
}

impl Schedule<'_> {
    /// Adds a meeting, and gives its games.
    fn meet(&mut self, lineup: Vec<NamedBuild>) -> &[Fixture] {
        let earlier = self.meetings.get(&lineup).copied().unwrap_or(0);
        let first = self.fixtures.len();
        self.fixtures.extend(self.manifest.series(self.stage, &lineup, earlier));
        self.meetings.insert(lineup, earlier + 1);
        &self.fixtures[first..]
    }

    fn against_staff(&mut self, members: &[NamedBuild]) {
        for member in members {
            for opponent in self.manifest.staff() {
                self.meet(self.manifest.facing(member, opponent));
            }
        }
    }

    fn all_against_all(&mut self, members: &[NamedBuild]) {
        let seats = self.manifest.game.seats();
        if (2..seats).contains(&members.len()) {
            let fillers = self.manifest.filler.iter().cycle();
            self.meet(members.iter().chain(fillers).take(seats).cloned().collect());
        }
        for lineup in combinations(members, seats) {
            self.meet(lineup);
        }
    }

    /// In each pass the members stand in a ring, and each run of neighbours meets.
    fn sample(&mut self, members: &[NamedBuild]) {
        for pass in 0..self.manifest.passes() {
            let ring = self.drawn_by_lot(members, pass);
            for first in 0..ring.len() {
                let neighbours = ring.iter().cycle().skip(first).take(self.manifest.game.seats());
                self.meet(by_name(neighbours));
            }
        }
    }

    fn swiss(&mut self, members: &[NamedBuild], ledger: &Ledger) {
        let manifest = self.manifest;
        let members = self.drawn_by_lot(members, 0);
        let mut swiss = Swiss::new(members.len());
        let mut scores = vec![Score::default(); members.len()];
        for _ in 0..manifest.league_rounds {
            let points: Vec<f64> = scores.iter().map(points_per_game).collect();
            let mut is_over = true;
            for pair in swiss.next_round(&points) {
                for fixture in self.meet(by_name(pair.iter().map(|&at| &members[at]))) {
                    let Some(record) = ledger.get(fixture) else {
                        is_over = false;
                        continue;
                    };
                    for at in pair {
                        let seat = fixture.seat_of(&members[at]).expect("it is in the lineup");
                        scores[at] += manifest.score(record, seat);
                    }
                }
            }
            if !is_over {
                return;
            }
        }
    }

    /// Each member's lot depends on no other, so a late change moves few meetings.
    fn drawn_by_lot(&self, members: &[NamedBuild], pass: usize) -> Vec<NamedBuild> {
        let mut members = members.to_vec();
        members.sort_by_cached_key(|it| seed::derive(self.manifest.seed, &it.name, pass as u64));
        members
    }
}

fn by_name<'a>(members: impl Iterator<Item = &'a NamedBuild>) -> Vec<NamedBuild> {
    let mut lineup: Vec<NamedBuild> = members.cloned().collect();
    lineup.sort();
    lineup
}

/// One who sat out has fewer games, and must not fall behind for that.
fn points_per_game(score: &Score) -> f64 {
    (2 * score.wins + score.draws + 1) as f64 / (2 * score.games() + 2) as f64
}

/// Each choice of `size` members, in order, with those that end earliest first.
fn combinations<T: Clone>(members: &[T], size: usize) -> Vec<Vec<T>> {
    if size == 0 {
        return vec![Vec::new()];
    }
    let mut all = Vec::new();
    for (at, last) in members.iter().enumerate() {
        for mut lineup in combinations(&members[..at], size - 1) {
            lineup.push(last.clone());
            all.push(lineup);
        }
    }
    all
}

/// The number of those choices.
fn choose(members: usize, size: usize) -> f64 {
    (0..size).fold(1.0, |ways, at| ways * members.saturating_sub(at) as f64 / (at + 1) as f64)
}

#[cfg(test)]
mod tests {
    use hotbout_referee::BuildId;

    use super::*;
    use crate::{Config, staff::Staff};

    fn player(number: usize) -> NamedBuild {
        NamedBuild { name: format!("t{number:03}"), build: BuildId([number as u8; 32]) }
    }

    #[test]
    fn each_member_has_each_seat_equally_often_and_the_length_is_as_foretold() {
        let games = ["nim", "tsuro:seats=3", "tsuro:seats=5"];
        for (game, format) in games.iter().flat_map(|it| [(it, "all"), (it, "sampled")]) {
            let config = Config::of_text(&format!("game = '{game}'\nleague = '{format}'")).unwrap();
            let staff = Staff { filler: Some(player(99)), ..Staff::default() };
            let manifest = Manifest::without_teams(&config, staff, 1).unwrap();
            for size in [0, 1, 2, 3, 4, 7, 14].into_iter().filter(|&it| it < 9 || format != "all") {
                let members: Vec<NamedBuild> = (0..size).map(player).collect();
                let fixtures = manifest.league_fixtures(League::Honor, &members, &Ledger::new());
                let foretold = manifest.league_length(manifest.league_format, size);
                assert_eq!(fixtures.len() as f64, foretold, "{game} {format} {size}");
                let distinct: std::collections::HashSet<&Fixture> = fixtures.iter().collect();
                assert_eq!(distinct.len(), fixtures.len());
                let count = |member, seat| {
                    fixtures.iter().filter(|it| it.seat_of(member) == Some(seat)).count()
                };
                for member in &members {
                    for seat in 0..config.game.seats() {
                        assert_eq!(count(member, seat), count(&members[0], 0), "{game} {size}");
                    }
                }
            }
        }
    }
}
