use std::{
    collections::HashSet,
    fmt::Write as _,
    fs::File,
    io::{BufWriter, Write},
    path::PathBuf,
};

use anyhow::{Context, Result};
use hotbout_arena::{
    matches::{self, Match},
    openings::Openings,
    views::{GameView, Row, Table},
};
use hotbout_referee::{HostError, Record};
use hotbout_rules::{GameSpec, text::escape};
use hotbout_store::{Seated, StoredGame, now};
use serde_json::json;

use crate::cli::{
    Exit, Global,
    flags::{self, JobsFlag, LimitFlags},
    terminal,
};

/// Play a match, with no arena; seats rotate
#[derive(clap::Args)]
pub struct Args {
    /// Each a bundled name, a name in the arena, a path, or PROTOCOL:PATH
    #[arg(required = true, num_args = 2..)]
    agents: Vec<String>,
    /// The game, such as ataxx or tictactoe:k=10
    #[arg(long, default_value = "ataxx")]
    game: GameSpec,
    /// How many games; with more agents than seats, how many for each choice of them
    #[arg(long, default_value_t = 10, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// Start every game from this position
    #[arg(long, allow_hyphen_values = true, group = "start")]
    position: Option<String>,
    /// Start from these positions, one a line, each from every seat
    #[arg(long, alias = "book", value_name = "FILE", group = "start")]
    openings: Option<PathBuf>,
    /// Start from balanced openings made from the seed, each from every seat
    #[arg(long, group = "start")]
    varied: bool,
    /// Play the first agent against each other, and not everyone against everyone
    #[arg(long)]
    gauntlet: bool,
    #[command(flatten)]
    limit: LimitFlags,
    #[command(flatten)]
    jobs: JobsFlag,
    /// Write each game to this file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Print the board after every move
    #[arg(long)]
    trace: bool,
}

pub fn run(args: Args, global: &Global) -> Result<Exit> {
    let (stage, settings) =
        (global.stage()?, global.open_arena().jobs(args.jobs.jobs).read_settings()?);
    flags::position(&args.game, args.position.as_deref(), 0)?;
    let book = args.openings.map(|path| Openings::read(&path, &args.game)).transpose()?;
    let contest = Match {
        openings: book.or_else(|| args.varied.then(|| Openings::generated(&args.game))),
        gauntlet: args.gauntlet,
        agents: args.agents.iter().map(|agent| stage.agent(agent)).collect::<Result<_>>()?,
        games: args.games,
        terms: args.limit.terms(settings.terms(&args.game)),
        seed: global.seed(),
        start: args.position,
        game: args.game,
    };
    matches::check_agents(&contest.agents, &contest.game, contest.terms, &stage.launcher)?;
    let create = |path: &PathBuf| {
        File::create(path).with_context(|| format!("cannot write {}", path.display()))
    };
    let mut log = args.log.as_ref().map(create).transpose()?.map(BufWriter::new);

    let (mut pipeline, mut orders) = (stage.pipeline(settings.jobs())?, contest.orders());
    let bar = terminal::progress_bar(contest.lineups().len() as u64 * u64::from(contest.games));
    let (mut table, mut games, mut moves, mut told) = (contest.table(), 0, 0, HashSet::new());
    let ending = loop {
        let record = match pipeline.next_record(&mut orders) {
            Ok(Some(record)) => record,
            ended => break ended.map(drop),
        };
        (games, moves) = (games + 1, moves + record.times.len());
        matches::count(&mut table, &record);
        if args.trace {
            let trace = trace(&contest, &record, games)?;
            if global.json { terminal::note(trace) } else { global.print(&(), trace)? }
        }
        for forfeit in &record.forfeits {
            let agent = contest.seated(&record.order)[forfeit.seat.index()];
            if told.insert((&agent.given, forfeit.fault.kind)) {
                let retry = forfeit.retry_command(&agent.given, &contest.game, contest.terms.limit);
                tracing::warn!(
                    "{} forfeited\n{}",
                    escape(&agent.name),
                    forfeit.explain(&format!("game {games}"), &retry)
                );
            }
        }
        if let Some(log) = &mut log {
            let seats = contest.seated(&record.order).into_iter();
            let seats = seats
                .map(|agent| Seated { agent: agent.name.clone(), build: agent.build.id })
                .collect();
            let game = StoredGame { id: games, seats, finished: now(), record };
            writeln!(log, "{}", serde_json::to_string(&GameView::from(&game))?)?;
        }
        if terminal::is_live() {
            let first = &table.rows[0];
            let score = first.results.score;
            bar.set_message(format!(
                "{}: +{} ={} -{}",
                escape(&first.agent),
                score.wins,
                score.draws,
                score.losses
            ));
            bar.inc(1);
        }
    };
    drop(bar);
    log.as_mut().map(Write::flush).transpose()?;
    if matches!(ending, Ok(()) | Err(HostError::Stopped)) {
        report(global, &contest, table, games, moves)?;
    }
    Ok(ending.map(|()| Exit::Success)?)
}

fn report(
    global: &Global,
    contest: &Match,
    mut table: Table,
    games: u64,
    moves: usize,
) -> Result<()> {
    table.rate(contest.agents.len() - 1);
    let mut given: Vec<&Row> = table.rows.iter().collect();
    given.sort_by_key(|row| row.entrant);
    let agent = |row: &Row| {
        let mut fields = json!(row);
        fields["name"] = json!(row.agent);
        fields
    };
    let agents: Vec<_> = given.into_iter().map(agent).collect();
    let summary = json!({ "games": games, "moves": moves, "seed": contest.seed, "agents": agents });
    global
        .print(&summary, format_args!("{table}{games} games, {moves} moves, seed {}", contest.seed))
}

fn trace(contest: &Match, record: &Record, number: u64) -> Result<String> {
    let names: Vec<String> =
        contest.seated(&record.order).iter().map(|agent| escape(&agent.name)).collect();
    let mut text = format!("Game {number}: {}\n", names.join(" against "));
    record.replay(|played, position| {
        if let Some((seat, step)) = played {
            let _ = writeln!(
                text,
                "{} plays {step}",
                seat.map_or("chance", |seat| &names[seat.index()])
            );
        }
        let _ = writeln!(text, "{}", position.draw(None).to_text());
    })?;
    let scores: Vec<String> =
        names.iter().zip(&record.scores).map(|(name, score)| format!("{name} {score}")).collect();
    Ok(format!("{text}Game {number} ends ({}): {}\n\n", record.ending, scores.join(", ")))
}
