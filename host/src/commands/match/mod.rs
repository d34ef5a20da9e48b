mod commentary;
mod journal;
mod play;
mod results;

use std::path::PathBuf;

use anyhow::{Result, bail};
use hotbout_formats::book;
use hotbout_games::position_at;
use hotbout_players::{Named, agent_options};
use hotbout_referee::HostError;
use hotbout_rules::{GameSpec, Status, text::join};
use hotbout_runner::{
    matches::{Match, Seats},
    openings::Openings,
    single_move,
    tournament::Tournament,
};

use self::{
    commentary::{Commentary, Prints},
    journal::{Journal, Setup},
    play::MatchRun,
    results::MatchResults,
};
use crate::cli::{
    Exit, Global,
    flags::{
        JobsFlag, {self},
    },
    lab::LabFlags,
    logs::{
        LogFile, {self},
    },
    terms::TermsFlags,
};

/// Play a match or a tournament, with no arena
#[derive(clap::Args)]
pub struct Args {
    /// Each a bundled name, a name in the arena, a path, or PROTOCOL:PATH, with any :NAME=VALUE,...
    #[arg(required = true, num_args = 1..)]
    agents: Vec<String>,
    /// The game, such as ataxx or tictactoe:k=10 [default: ataxx, or that of --from]
    #[arg(long)]
    game: Option<String>,
    /// How many games; with more agents than seats, how many for each choice of them
    #[arg(long, default_value_t = 10, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// Start every game from this position
    #[arg(long, allow_hyphen_values = true, group = "start")]
    position: Option<String>,
    /// Start every game from where the game in this log or PGN file stops
    #[arg(long, value_name = "FILE", group = "start")]
    from: Option<PathBuf>,
    /// With --from, the file's game of this number
    #[arg(long, value_name = "N", requires = "from")]
    number: Option<u64>,
    /// With --from, start after only this many of its moves
    #[arg(long, value_name = "N", requires = "from")]
    ply: Option<usize>,
    /// Start from the openings of this book, each from every seat: a position on each line, EPD or PGN
    #[arg(long, value_name = "FILE", group = "start")]
    openings: Option<PathBuf>,
    /// Play the book in an order that the seed picks
    #[arg(long, requires = "openings", conflicts_with_all = ["position", "from", "varied"])]
    shuffle: bool,
    /// Play at most this many moves of each game in a PGN book
    #[arg(long, value_name = "N", requires = "openings")]
    #[arg(conflicts_with_all = ["position", "from", "varied"])]
    opening_plies: Option<usize>,
    /// Start from balanced openings made from the seed, each from every seat
    #[arg(long, group = "start")]
    varied: bool,
    /// Play the first agent against each other, and not everyone against everyone
    #[arg(long)]
    gauntlet: bool,
    /// Play this many Swiss rounds, in each of which agents with like scores meet for --games games
    #[arg(long, value_name = "ROUNDS", conflicts_with_all = ["gauntlet", "fixed_seats"])]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    swiss: Option<u32>,
    /// Keep each finished game in this file, and go on from those that it has
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
    /// Seat the agents in the order given in every game, and do not rotate them
    #[arg(long)]
    fixed_seats: bool,
    #[command(flatten)]
    terms: TermsFlags,
    #[command(flatten)]
    jobs: JobsFlag,
    /// Write each game to this file: as PGN if its name ends in .pgn, and otherwise as a log
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Show what the agents print in every game, and not only in their first two
    #[arg(long)]
    prints: bool,
    /// Print the board after every move, and what the agents print
    #[arg(long)]
    trace: bool,
    #[command(flatten)]
    lab: LabFlags,
}

pub fn run(args: Args, global: &Global) -> Result<Exit> {
    let host = global.agent_host()?.in_lab(&args.lab);
    let settings = global.open_arena().jobs(args.jobs.jobs).read_settings()?;
    let (game, start) = game_and_start(&args, global)?;
    if args.agents.len() < 2 && game.seats() > 1 {
        bail!("a match of {game} needs two agents or more");
    }
    if args.swiss.is_some() && game.seats() != 2 {
        bail!("--swiss pairs agents, and {game} is not for two seats");
    }
    if args.swiss.is_some_and(|rounds| rounds.checked_mul(args.games.saturating_add(1)).is_none()) {
        bail!("--swiss and --games ask for more games than can be counted");
    }
    if args.resume.is_some() && args.resume == args.log {
        bail!("--resume and --log each need a file of their own");
    }
    let mut journal = args.resume.as_deref().map(Journal::open).transpose()?;
    let openings = openings(&args, &game)?;
    let agents = args.agents.iter().map(|agent| host.player(agent, &game));
    let mut agents = agents.collect::<Result<Vec<_>>>()?;
    let terms = args.terms.apply(settings.terms(&game), &mut agents)?;
    let earlier_seed = journal.as_ref().and_then(Journal::seed);
    let contest = Match {
        openings,
        gauntlet: args.gauntlet,
        agents,
        games: args.games,
        terms,
        seed: global.seed.or(earlier_seed).unwrap_or_else(|| global.seed()),
        start,
        game,
    };
    single_move::check_agents(&contest.agents, &contest.game, contest.terms, &host.launcher)?;
    if let Some(journal) = &mut journal {
        journal.claim(contest.seed, setup(&args, &contest))?;
    }

    let seats = if args.fixed_seats { Seats::Fixed } else { Seats::Rotating };
    let prints = if args.prints || args.trace { Prints::EveryGame } else { Prints::FirstGames };
    let mut run = MatchRun {
        contest: &contest,
        tournament: match args.swiss {
            Some(rounds) => Tournament::swiss(&contest, rounds),
            None => Tournament::new(&contest, seats),
        },
        results: MatchResults::new(&contest, seats),
        commentary: Commentary::new(&contest, prints),
        journal,
        log: args.log.map(|path| LogFile::create(&path, &contest.game)).transpose()?,
        tracer: args.trace.then_some(global),
    };
    let ending = run.play(&mut host.pipeline(settings.jobs_of(terms.cores))?);
    run.log.map(LogFile::close).transpose()?;
    if ending.as_ref().err().is_none_or(|error| error.downcast_ref() == Some(&HostError::Stopped)) {
        run.results.print(run.tournament.swiss_places(), global)?;
    }
    ending.map(|()| Exit::Success)
}

fn openings(args: &Args, game: &GameSpec) -> Result<Option<Openings>> {
    let Some(path) = &args.openings else {
        return Ok(args.varied.then(|| Openings::generated(game)));
    };
    let book = book::read_to_ply(path, game, args.opening_plies)?;
    Ok(Some(if args.shuffle { book.shuffled() } else { book }))
}

/// What a match must have in common with one that it goes on from.
fn setup(args: &Args, contest: &Match) -> Setup {
    let Match { game, agents, terms, openings, seed, .. } = contest;
    let describe = |agent: &Named| {
        let limit = agent.terms.limit.unwrap_or(terms.limit);
        let options = agent_options::write(&agent.terms.options);
        format!("{} {limit} {options}", agent.build.id.short()).trim_end().to_owned()
    };
    let pairing = match args.swiss {
        Some(_) => format!("Swiss, with {} games for each pair", args.games),
        None if args.gauntlet => "gauntlet".into(),
        None => "round robin".into(),
    };
    let start = openings.as_ref().map_or(contest.start.clone(), |openings| openings.get(*seed, 0));
    let parts = [
        ("game", game.full_name().to_string()),
        ("agents", join(agents.iter().map(describe), "; ")),
        ("terms", serde_json::json!(terms).to_string()),
        ("pairing", pairing),
        ("seats", if args.fixed_seats { "fixed" } else { "rotating" }.into()),
        ("first opening", start.unwrap_or("the game's own start".into())),
    ];
    parts.into_iter().map(|(what, value)| (what.into(), value)).collect()
}

fn game_and_start(args: &Args, global: &Global) -> Result<(GameSpec, Option<String>)> {
    let given = args.game.as_ref().map(|game| global.game(game)).transpose()?;
    let Some(path) = &args.from else {
        let game = given.map_or_else(|| "ataxx".parse(), Ok)?;
        flags::position(&game, args.position.as_deref(), 0)?;
        return Ok((game, args.position.clone()));
    };
    let record = logs::read_one(path, args.number)?.record;
    let position = position_at(&record, args.ply)?;
    let game = hotbout_games::open(&record.order.game)?;
    if given.is_some_and(|given| given != game) {
        bail!("--from gives a game of {game}, and --game another");
    }
    if let Status::Over(_) = position.status() {
        bail!("--from: that game is over; pick an earlier move with --ply");
    }
    Ok((game, Some(position.to_string())))
}
