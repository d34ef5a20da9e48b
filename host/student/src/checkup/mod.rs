//! A student's dry run: awkward positions, then qualification, and what to mend.

mod advice;
pub(crate) mod probes;

use std::{fmt, time::Duration};

use hotbout_arena::{Conditions, Error, Settings, Trial};
use hotbout_formats::{row, table};
use hotbout_os::cores::Core;
use hotbout_players::{Named, Protocol};
use hotbout_referee::{FaultKind, Forfeit, Record};
use hotbout_rules::{
    GameSpec, Limit, Seat,
    text::{escape, escape_lines},
};
use hotbout_runner::{
    CommandPipeline,
    matches::{Match, Seats},
    single_move,
};
use hotbout_sandbox::Launcher;
use hotbout_stats::Score;
use serde::Serialize;

use self::probes::Probe;

/// The part of the examination that a drop gets too.
const TRIAL: &str = "the arena's trial";

/// The games against fixed opponents, and what they earn.
pub struct Qualification<'a> {
    /// The opponents.
    pub opponents: &'a [Named],
    /// The games against each.
    pub games: u32,
    /// What the results against each earn; there are none if the agent would be rejected.
    pub award: &'a dyn Fn(Option<&[Score]>) -> Award,
}

/// What an agent would earn, such as a league. Its JSON is its key.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Award {
    /// Its name for scripts.
    pub key: &'static str,
    /// Its name for people.
    #[serde(skip)]
    pub title: String,
}

/// One agent's examination.
pub struct Checkup<'a> {
    /// The agent.
    pub agent: &'a Named,
    /// The game.
    pub game: &'a GameSpec,
    /// The way in which its games are played.
    pub conditions: Conditions,
    /// The settings of the arena whose trial the agent is to pass.
    pub settings: &'a Settings,
    /// The games that it must do well in.
    pub qualification: Qualification<'a>,
    /// The source of the positions and of the games' seeds.
    pub seed: u64,
}

/// What an examination found. It displays as a page for the agent's author.
#[derive(Clone, Debug, Serialize)]
pub struct Findings {
    agent: String,
    game: GameSpec,
    limit: String,
    seed: u64,
    positions: Vec<Tried>,
    series: Vec<OpponentResults>,
    league: Award,
    /// The first of each kind in each part of the examination.
    faults: Vec<FoundFault>,
    advice: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
struct Tried {
    kind: &'static str,
    tried: usize,
    fault: Option<FaultKind>,
}

#[derive(Clone, Debug, Serialize)]
struct OpponentResults {
    opponent: String,
    #[serde(flatten)]
    score: Score,
    forfeits: usize,
    /// The most CPU time that the agent used in one game.
    most_cpu_ms: u64,
}

#[derive(Clone, Debug, Serialize)]
struct FoundFault {
    kind: FaultKind,
    during: String,
    account: String,
}

impl Checkup<'_> {
    /// Puts the positions, then plays the games. `tick` hears of each game.
    pub fn run(
        &self,
        launcher: &Launcher,
        pipeline: &mut CommandPipeline,
        mut tick: impl FnMut(),
    ) -> Result<Findings, Error> {
        let mut findings = Findings {
            agent: self.agent.name.clone(),
            game: self.game.clone(),
            limit: self.conditions.terms.limit.to_string(),
            seed: self.seed,
            positions: Vec::new(),
            series: Vec::new(),
            league: (self.qualification.award)(None),
            faults: Vec::new(),
            advice: Vec::new(),
        };
        let protocol = self.agent.build.recipe.protocol;
        let is_told_time = !matches!(protocol, Protocol::Board | Protocol::Stdin);
        for probe in probes::probes(self.game, &self.conditions, is_told_time, self.seed) {
            self.put(&probe, launcher, &mut findings)?;
            // Every other question would take a whole clock to give the same answer.
            if findings.positions[0].fault == Some(FaultKind::Timeout) {
                break;
            }
        }
        if findings.positions.first().is_none_or(|it| it.fault != Some(FaultKind::Timeout)) {
            let is_admitted = self.hold_trial(launcher, &mut findings)?;
            for opponent in self.qualification.opponents {
                self.play(opponent, pipeline, &mut findings, &mut tick)?;
            }
            let scores: Vec<Score> = findings.series.iter().map(|series| series.score).collect();
            if is_admitted {
                findings.league = (self.qualification.award)(Some(&scores));
            }
        }
        findings.advice = advice::for_findings(&findings, self.conditions.terms.limit);
        Ok(findings)
    }

    /// Holds the trial that a drop would have, and says whether the agent passes it.
    fn hold_trial(&self, launcher: &Launcher, findings: &mut Findings) -> Result<bool, Error> {
        let trial = Trial::new(&self.agent.build, self.game, self.settings, launcher, self.seed);
        let trial = trial.admitting_to(self.conditions.clone());
        let failure = Core::lend(|| trial.run())?;
        let fault = failure.as_ref().map(|failure| failure.forfeit.fault.kind);
        findings.positions.push(Tried { kind: TRIAL, tried: 1, fault });
        findings.faults.extend(failure.map(|failure| FoundFault {
            kind: failure.forfeit.fault.kind,
            during: TRIAL.into(),
            account: failure.explain(&self.agent.given, self.game),
        }));
        Ok(fault.is_none())
    }

    fn put(
        &self,
        probe: &Probe,
        launcher: &Launcher,
        findings: &mut Findings,
    ) -> Result<(), Error> {
        let mut tried = Tried { kind: probe.kind, tried: 0, fault: None };
        for position in &probe.positions {
            let Checkup { agent, game, seed, .. } = *self;
            let choice =
                single_move::choose(agent, game, &**position, probe.terms, seed, launcher)?;
            tried.tried += 1;
            if let Err(forfeit) = choice.step {
                tried.fault = Some(forfeit.fault.kind);
                findings.faults.push(self.fault(
                    &forfeit,
                    probe.kind,
                    "a test position",
                    probe.terms.limit,
                ));
                break;
            }
        }
        findings.positions.push(tried);
        Ok(())
    }

    fn play(
        &self,
        opponent: &Named,
        pipeline: &mut CommandPipeline,
        findings: &mut Findings,
        tick: &mut impl FnMut(),
    ) -> Result<(), Error> {
        let Conditions { start, seat, .. } = self.conditions.clone();
        let member = seat.map_or(0, Seat::index);
        let mut agents = vec![opponent.clone(); self.game.seats() - 1];
        agents.insert(member, self.agent.clone());
        let seats = if seat.is_some() { Seats::Fixed } else { Seats::Rotating };
        let contest = Match {
            game: self.game.clone(),
            agents,
            games: self.qualification.games,
            terms: self.conditions.terms,
            seed: self.seed,
            start,
            openings: None,
            gauntlet: false,
        };
        let mut orders = contest.orders_seated(seats);
        let opponent = if self.game.seats() == 1 { "nobody".into() } else { opponent.name.clone() };
        let mut series =
            OpponentResults { opponent, score: Score::default(), forfeits: 0, most_cpu_ms: 0 };
        while let Some(record) = pipeline.next_record(&mut orders)? {
            let mut members = record.order.members.iter();
            let seat = members.position(|&it| usize::from(it) == member).expect("it plays");
            series.score += Score::against_each(seat, &record.scores, &record.places);
            series.most_cpu_ms = series.most_cpu_ms.max(cpu_time(&record, seat).as_millis() as u64);
            for forfeit in record.forfeits.iter().filter(|forfeit| forfeit.seat.index() == seat) {
                series.forfeits += 1;
                if findings.faults.iter().all(|known| known.kind != forfeit.fault.kind) {
                    let occasion = format!("a game against {}", series.opponent);
                    findings.faults.push(self.fault(
                        forfeit,
                        "games",
                        &occasion,
                        self.conditions.terms.limit,
                    ));
                }
            }
            tick();
        }
        findings.series.push(series);
        Ok(())
    }

    fn fault(&self, forfeit: &Forfeit, during: &str, occasion: &str, limit: Limit) -> FoundFault {
        let retry = forfeit.retry_command(&self.agent.given, self.game, limit);
        FoundFault {
            kind: forfeit.fault.kind,
            during: during.into(),
            account: forfeit.explain(occasion, &retry),
        }
    }
}

fn cpu_time(record: &Record, seat: usize) -> Duration {
    let mut times = record.times.iter();
    let mut micros = 0;
    // The referee has just played these moves, so they replay.
    let _ = hotbout_games::replay(record, |played, _| {
        if let Some(((mover, _), time)) = played.and_then(|played| Some((played, times.next()?))) {
            micros += if mover.is_some_and(|mover| mover.index() == seat) { *time } else { 0 };
        }
    });
    Duration::from_micros(micros)
}

impl Findings {
    /// Whether the agent did anything that would forfeit a game.
    pub fn has_faults(&self) -> bool {
        !self.faults.is_empty()
    }
}

impl fmt::Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "{} at {}, {}, seed {}\n",
            escape(&self.agent),
            self.game,
            self.limit,
            self.seed
        )?;
        let tried = |it: &Tried| row![it.kind, it.tried, it.fault.map_or("ok", FaultKind::name)];
        let rows: Vec<_> = self.positions.iter().map(tried).collect();
        writeln!(f, "{}\n", table::render(&["positions", "tried", "result"], &rows))?;
        let series =
            |OpponentResults { opponent, score, forfeits, most_cpu_ms }: &OpponentResults| {
                row![opponent, score.wins, score.draws, score.losses, forfeits, most_cpu_ms]
            };
        let header = ["opponent", "wins", "draws", "losses", "forfeits", "most CPU a game (ms)"];
        let rows: Vec<_> = self.series.iter().map(series).collect();
        if !rows.is_empty() {
            writeln!(f, "{}\n", table::render(&header, &rows))?;
        }
        // One bug often shows in several parts.
        for fault in self.faults.chunk_by(|one, next| one.kind == next.kind).map(|same| &same[0]) {
            writeln!(f, "Fault ({}):\n{}\n", fault.during, fault.account)?;
        }
        writeln!(f, "This would earn: {}", self.league.title)?;
        self.advice.iter().try_for_each(|line| writeln!(f, "- {}", escape_lines(line)))
    }
}
