use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use anyhow::Result;
use hotbout_arena::regression::{Evidence, Pairing, Reason, Rules, Sides, Summary, Verdict};
use hotbout_formats::named;
use hotbout_players::Named;
use hotbout_referee::{HostError, Series};
use hotbout_rules::{
    parse_duration,
    text::{escape, shell_word},
};
use hotbout_runner::{openings::Openings, single_move};
use hotbout_stats::Counts;
use serde_json::json;

use crate::cli::{
    AgentHost, Exit, Global,
    flags::{JobsFlag, SprtFlags},
    lab::LabFlags,
    logs::LogFile,
    terminal,
    terms::TermsFlags,
};

/// How often progress is logged where it cannot redraw.
const LOG_EVERY: Duration = Duration::from_secs(10);

/// Test a new build against an old one, until the games can tell
///
/// Exit status: 0 pass, 1 fail, 3 undecided. The defaults are those of [test] in hotbout.toml.
#[derive(clap::Args)]
pub struct Args {
    /// The build under test: a bundled name, a name in the arena, AGENT@HASH, AGENT~1 or a path
    new: String,
    /// The build to compare it with
    old: String,
    /// The game, such as ataxx or tictactoe:k=10
    #[arg(long, default_value = "ataxx")]
    game: String,
    #[command(flatten)]
    sprt: SprtFlags,
    /// Stop undecided after this many games [default: 20000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..))]
    max_games: Option<u32>,
    /// Stop undecided after this long, such as 10m
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    max_time: Option<Duration>,
    /// Exit as if an undecided test had this verdict; a build shown to be weaker never passes
    #[arg(long, value_name = "VERDICT")]
    undecided: Option<Undecided>,
    /// Start from these positions, one a line, and not from generated ones
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Write each game to this file: as PGN if its name ends in .pgn, and otherwise as a log
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    #[command(flatten)]
    terms: TermsFlags,
    #[command(flatten)]
    jobs: JobsFlag,
    #[command(flatten)]
    lab: LabFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Undecided {
    Pass,
    Fail,
}

pub fn run(args: Args, global: &Global) -> Result<Exit> {
    let host = global.agent_host()?.in_lab(&args.lab);
    let settings = global.open_arena().jobs(args.jobs.jobs).read_settings()?;
    let usual = settings.test.rules();
    let game = &global.game(&args.game)?;
    let max_games = args.max_games.unwrap_or(usual.max_games);
    let rules = Rules { sprt: args.sprt.over(usual.sprt), max_games };
    rules.sprt.check(&Counts::Pairs([0; 5])).map_err(anyhow::Error::msg)?;
    let mut games = settings.games.clone();
    if !games.contains(game) {
        games.push(game.clone());
    }
    settings.test.warn_of_unused_books(&games);
    let book = args.openings.clone().or(settings.test.book(game).map(|at| global.arena.join(at)));
    let openings = match book {
        Some(path) => hotbout_formats::book::read(&path, game)?.shuffled(),
        None => Openings::generated(game),
    };
    let mut agents = [host.player(&args.new, game)?, host.player(&args.old, game)?];
    let terms = args.terms.apply(settings.test.terms(settings.terms(game)), &mut agents)?;
    let lineup = Pairing::lineup(game, Sides { new: 0, old: 1 });
    let pairing = Pairing {
        series: Series { contest: 0, purpose: "test".into(), lineup },
        game: game.clone(),
        terms,
        seats: Sides { new: agents[0].seat(), old: agents[1].seat() },
        openings,
        seed: global.seed(),
    };
    single_move::check_agents(&agents, game, pairing.terms, &host.launcher)?;
    let mut summary = Summary::new(rules);
    if pairing.seats.new == pairing.seats.old {
        summary.end(Reason::SameBuild)
    } else {
        summary = play(&args, &host, settings.jobs_of(terms.cores), &pairing, &agents, rules)?;
    }
    report(global, &args, &pairing, &agents, &summary)?;
    Ok(match (summary.verdict, args.undecided) {
        _ if summary.reason == Some(Reason::Interrupted) => return Err(HostError::Stopped.into()),
        (Verdict::Pass, _) => Exit::Success,
        (Verdict::Fail, _) | (_, Some(Undecided::Fail)) => Exit::Negative,
        (_, Some(Undecided::Pass)) if summary.is_shown_worse() => Exit::Negative,
        (_, Some(Undecided::Pass)) => Exit::Success,
        (_, None) => Exit::Undecided,
    })
}

fn play(
    args: &Args,
    host: &AgentHost,
    jobs: usize,
    pairing: &Pairing,
    agents: &[Named; 2],
    rules: Rules,
) -> Result<Summary> {
    let mut pipeline = host.pipeline(jobs)?;
    let mut evidence = Evidence::new(rules);
    let mut orders = (0..rules.max_games / 2).flat_map(|pair| pairing.pair(pair));
    let line = terminal::live_text();
    let started = Instant::now();
    let mut logged = Instant::now();
    let mut log = args.log.as_ref().map(|path| LogFile::create(path, &pairing.game)).transpose()?;
    let alarm = args.max_time.map(|time| host.stop_after(time));
    while evidence.summary().is_running() {
        let record = match pipeline.next_record(&mut orders) {
            Ok(Some(record)) => record,
            Ok(None) | Err(HostError::Stopped) => break,
            Err(error) => return Err(error.into()),
        };
        let number = u64::from(record.order.identity.round) + 1;
        if let Some(forfeit) = evidence.add(&record, number) {
            let retry = forfeit.retry_command(&agents[0].given, &pairing.game, pairing.terms.limit);
            let explanation = forfeit.explain(&format!("game {number}"), &retry);
            tracing::warn!("the new build forfeits, and the old one has not\n{explanation}");
        }
        if let Some(log) = &mut log {
            log.add(&named::among(number, agents, record))?;
        }
        if terminal::is_live() {
            line.set_message(evidence.summary().figures());
        } else if logged.elapsed() > LOG_EVERY {
            logged = Instant::now();
            tracing::info!("{}", evidence.summary().figures());
        }
    }
    drop(alarm);
    log.map(LogFile::close).transpose()?;
    let mut summary = evidence.summary().clone();
    let late = args.max_time.is_some_and(|time| started.elapsed() >= time);
    summary.end(if late { Reason::MaxTime } else { Reason::Interrupted });
    Ok(summary)
}

fn report(
    global: &Global,
    args: &Args,
    pairing: &Pairing,
    agents: &[Named; 2],
    summary: &Summary,
) -> Result<()> {
    let Pairing { game, terms, seats, seed, .. } = pairing;
    let mut answer = json!(summary);
    for (key, value) in [
        ("headline", json!(summary.headline())),
        ("game", json!(game)),
        ("limit", json!(terms.limit.to_string())),
        ("build", json!(seats.new.build)),
        ("old_build", json!(seats.old.build)),
        ("seed", json!(seed)),
    ] {
        answer[key] = value;
    }
    let [new, old] = agents
        .each_ref()
        .map(|agent| format!("{} ({})", escape(&agent.name), agent.build.id.short()));
    let [lower, upper] = summary.rules.sprt.bounds;
    let model = summary.rules.sprt.model;
    let mut text = format!(
        "{new} against {old}: {summary}\n  pairs {:?}; {model} bounds {lower}, {upper}; {game}, {}; seed {seed}",
        summary.pairs, terms.limit
    );
    if let (Some(log), [first, ..]) = (&args.log, &summary.lost_games[..]) {
        let log = escape(&shell_word(&log.to_string_lossy()));
        text += &format!(
            "\n  lost games {:?}: hotbout replay {log} --number {first}",
            summary.lost_games
        );
    }
    global.print(&answer, text)
}
