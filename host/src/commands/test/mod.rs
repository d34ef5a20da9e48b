mod logged;
mod markdown;
mod outcome;
mod session;
mod stored;

use std::{path::PathBuf, time::Duration};

use anyhow::Result;
use hotbout_arena::regression::{Evidence, Reason, Verdict};
use hotbout_referee::HostError;
use hotbout_rules::parse_duration;

use self::{
    outcome::TestOutcome,
    session::{GameSink, TestSession},
};
use crate::cli::{
    Exit, Global, logs::LogFile, pairs::PairFlags, rules::RulesFlags, terms::TermsFlags,
};

/// What a test in the arena has settled already, besides its terms.
const OWN_FLAGS: [&str; 10] = [
    "new",
    "game",
    "bounds",
    "model",
    "alpha",
    "beta",
    "max_games",
    "no_shortcuts",
    "openings",
    "log",
];

/// Test a new build against an old one, until the games can tell
///
/// Exit status: 0 pass, 1 fail, 3 undecided. The defaults are those of [test] in hotbout.toml.
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("earlier").args(["id", "log"]))]
pub struct Args {
    /// The build under test: a bundled name, a name in the arena, AGENT@HASH, AGENT~1 or a path,
    /// with any :NAME=VALUE,...
    #[arg(required_unless_present = "id")]
    new: Option<String>,
    /// The build to compare it with
    #[arg(required_unless_present = "id")]
    old: Option<String>,
    #[command(flatten)]
    rules: RulesFlags,
    /// Stop undecided after this long, such as 10m
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    max_time: Option<Duration>,
    /// Exit as if an undecided test had this verdict; a build shown to be weaker never passes
    #[arg(long, value_name = "VERDICT")]
    undecided: Option<Undecided>,
    /// Write each game to this file: as PGN if its name ends in .pgn, and otherwise as a log
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Give a finished test this many more games: the one in --log, or the arena's of number --id
    #[arg(long, value_name = "N", requires = "earlier", conflicts_with = "max_games")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=100_000_000))]
    more: Option<u32>,
    /// With --more, a test of the arena's, by the number that `hotbout history` shows
    #[arg(long, value_name = "N", requires = "more")]
    #[arg(conflicts_with_all = TermsFlags::ids_and(&OWN_FLAGS))]
    id: Option<u32>,
    /// Add the verdict and the lost games to this file, as Markdown
    #[arg(long, value_name = "FILE", env = "GITHUB_STEP_SUMMARY")]
    summary: Option<std::ffi::OsString>,
    #[command(flatten)]
    play: PairFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Undecided {
    Pass,
    Fail,
}

pub fn run(args: Args, global: &Global) -> Result<Exit> {
    let summary_path = args.summary.as_ref().filter(|path| !path.is_empty()).map(PathBuf::from);
    let summary_file = summary_path.as_deref().map(markdown::SummaryFile::open).transpose()?;
    let outcome = match args.id.zip(args.more) {
        Some((id, games)) => stored::extend(id, games, &args, global)?,
        None => run_once(&args, global)?,
    };
    outcome.print(args.log.as_deref(), global)?;
    summary_file.map(|file| file.add(&outcome)).transpose()?;
    let summary = &outcome.summary;
    Ok(match (summary.verdict, args.undecided) {
        _ if summary.reason == Some(Reason::Interrupted) => return Err(HostError::Stopped.into()),
        (Verdict::Pass, _) => Exit::Success,
        (Verdict::Fail, _) | (_, Some(Undecided::Fail)) => Exit::Negative,
        (_, Some(Undecided::Pass)) if summary.is_shown_worse() => Exit::Negative,
        (_, Some(Undecided::Pass)) => Exit::Success,
        (_, None) => Exit::Undecided,
    })
}

/// A test that no arena stores.
fn run_once(args: &Args, global: &Global) -> Result<TestOutcome> {
    let setup = args.play.setup(global)?;
    let rules = args.rules.over(setup.settings.test.rules())?;
    let [new, old] =
        [&args.new, &args.old].map(|given| given.as_deref().expect("clap requires it"));
    let mut agents = [setup.agent(new)?, setup.agent(old)?];
    let pairing = setup.pairing("test", &mut agents, global.seed())?;
    let mut session = TestSession::new(agents, pairing, Evidence::new(rules));
    let log = match (&args.log, args.more) {
        (Some(path), Some(games)) => {
            logged::resume(&mut session, path, games)?;
            Some(LogFile::append(path, &setup.game)?)
        }
        (Some(path), None) => Some(LogFile::create(path, &setup.game)?),
        (None, _) => None,
    };
    session.play(&setup, GameSink::Log(log), args.max_time)
}
