mod commentary;
mod results;

use std::path::PathBuf;

use anyhow::{Result, bail};
use hotbout_formats::{book, named, trace};
use hotbout_games::position_at;
use hotbout_referee::HostError;
use hotbout_rules::{GameSpec, Status};
use hotbout_runner::{
    matches::{Match, Seats},
    openings::Openings,
    single_move,
};

use self::{
    commentary::{Commentary, Prints},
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
    terminal,
    terms::TermsFlags,
};

/// Play a match, with no arena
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
    /// Start from these positions, one a line, each from every seat
    #[arg(long, value_name = "FILE", group = "start")]
    openings: Option<PathBuf>,
    /// Start from balanced openings made from the seed, each from every seat
    #[arg(long, group = "start")]
    varied: bool,
    /// Play the first agent against each other, and not everyone against everyone
    #[arg(long)]
    gauntlet: bool,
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
    let given = args.openings.map(|path| book::read(&path, &game)).transpose()?;
    let agents = args.agents.iter().map(|agent| host.player(agent, &game));
    let mut agents = agents.collect::<Result<Vec<_>>>()?;
    let terms = args.terms.apply(settings.terms(&game), &mut agents)?;
    let contest = Match {
        openings: given.or_else(|| args.varied.then(|| Openings::generated(&game))),
        gauntlet: args.gauntlet,
        agents,
        games: args.games,
        terms,
        seed: global.seed(),
        start,
        game,
    };
    single_move::check_agents(&contest.agents, &contest.game, contest.terms, &host.launcher)?;
    let mut log = args.log.map(|path| LogFile::create(&path, &contest.game)).transpose()?;

    let seats = if args.fixed_seats { Seats::Fixed } else { Seats::Rotating };
    let prints = if args.prints || args.trace { Prints::EveryGame } else { Prints::FirstGames };
    let mut pipeline = host.pipeline(settings.jobs_of(terms.cores))?;
    let mut orders = contest.orders_seated(seats);
    let mut results = MatchResults::new(&contest, seats);
    let mut commentary = Commentary::new(&contest, prints);
    let bar = terminal::progress_bar(contest.lineups().len() as u64 * u64::from(contest.games));
    let ending = loop {
        let record = match pipeline.next_record(&mut orders) {
            Ok(Some(record)) => record,
            ended => break ended.map(drop),
        };
        let number = results.add(&record);
        let game = named::among(number, &contest.agents, record);
        if args.trace && global.json {
            terminal::note(trace(&game)?);
        } else if args.trace {
            global.print(&(), trace(&game)?)?;
        }
        commentary.tell(&game);
        log.as_mut().map(|log| log.add(&game)).transpose()?;
        if terminal::is_live() {
            bar.set_message(results.progress());
            bar.inc(1);
        }
    };
    drop(bar);
    log.map(LogFile::close).transpose()?;
    if matches!(ending, Ok(()) | Err(HostError::Stopped)) {
        results.print(global)?;
    }
    Ok(ending.map(|()| Exit::Success)?)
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
