mod keeper;
mod outcome;

use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use hotbout_arena::{
    regression::Pairing,
    tuning::{Tuner, TuningFile, TuningRun, parameters},
};
use hotbout_files::{MAX_TEXT, TextFile};
use hotbout_players::{Named, agent_options};
use hotbout_referee::Record;
use hotbout_rules::text::{escape, quote};
use hotbout_stats::Parameter;
use serde_json::json;

use self::keeper::RunKeeper;
use crate::cli::{
    Exit, Global,
    pairs::{PairFlags, PairSetup},
    terminal::{self, ProgressLine},
};

/// The games after which a run ends if most of them were forfeited.
const FORFEITS_AFTER: u32 = 20;

/// Tune an agent's options by SPSA, in games against itself
///
/// The same command again goes on from where it stopped. The defaults for the limit, the openings
/// and adjudication are those of [test] in hotbout.toml.
#[derive(clap::Args)]
pub struct Args {
    /// A bundled name, a name in the arena or a path, with any :NAME=VALUE,...
    agent: String,
    /// A line for each parameter, as for OpenBench: name, int|float, value, min, max, C_end, R_end
    /// [default: the ranges that the agent declares]
    #[arg(long, value_name = "FILE")]
    params: Option<PathBuf>,
    /// Of the options that the agent declares, tune only these
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', conflicts_with = "params")]
    only: Vec<String>,
    /// How many games; they come in pairs
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    #[arg(value_parser = clap::value_parser!(u32).range(2..=100_000_000))]
    games: u32,
    /// The pairs for each choice of values [default: 8, or fewer in a short run]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=10_000))]
    pairs: Option<u32>,
    /// Begin again, and forget an earlier run of the same command
    #[arg(long)]
    restart: bool,
    /// Keep the page with a plot of each parameter in this file [default: in .hotbout/tuning/]
    #[cfg(feature = "web")]
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    play: PairFlags,
}

pub fn run(args: Args, global: &Global) -> Result<Exit> {
    let setup = args.play.setup(global)?;
    let mut agent = setup.agent(&args.agent)?;
    let planned = plan(&args, &setup, &agent, global.seed())?;
    // An agent that declares nothing can still refuse an option, and must do so before any game.
    let first_options = planned.options(planned.starts());
    std::sync::Arc::make_mut(&mut agent.build).recipe.options.extend(first_options);
    let pairing = setup.pairing("tuning", std::slice::from_mut(&mut agent), planned.seed)?;
    let planned = TuningRun { limit: pairing.terms.limit.to_string(), ..planned };

    let name = name_of_run(&planned, &pairing, &setup, global.seed)?;
    let file = TuningFile::hold(global.open_arena().folder(), &name)?;
    let earlier = if args.restart { None } else { file.read()? };
    if let Some(run) = &earlier {
        let [done, all] = [run.games(), 2 * run.pairs];
        terminal::note(format!("going on from game {done} of {all}; --restart begins again"));
    }
    let mut keeper = RunKeeper::new(file, &args);
    let mut tuner = Tuner::new(earlier.unwrap_or(planned), pairing);
    keeper.save(tuner.run())?;
    keeper.name_page();
    let played = play(&mut tuner, &setup, &mut keeper, &args, global);
    keeper.save(tuner.run())?;
    played?;
    outcome::print(&tuner, &args, global)?;
    Ok(Exit::Success)
}

fn plan(args: &Args, setup: &PairSetup, agent: &Named, seed: u64) -> Result<TuningRun> {
    let pairs = args.games.div_ceil(2);
    Ok(TuningRun {
        agent: agent.name.clone(),
        build: agent.build.id,
        game: setup.game.to_string(),
        limit: String::new(),
        parameters: choose_parameters(args, setup, agent)?,
        pairs,
        pairs_each: args.pairs.unwrap_or((pairs / 100).clamp(1, 8)),
        seed,
        started_ms: hotbout_store::now(),
        leads: Vec::new(),
        forfeits: 0,
    })
}

fn choose_parameters(args: &Args, setup: &PairSetup, agent: &Named) -> Result<Vec<Parameter>> {
    let declared = agent.build.declared_options(Some(&setup.game), &setup.host.launcher)?;
    if let Some(path) = &args.params {
        let parameters = parameters::read(&TextFile::read(path, MAX_TEXT)?, &declared)?;
        let is_tuned =
            |name: &&String| parameters.iter().any(|it| it.name.eq_ignore_ascii_case(name));
        for name in agent.build.recipe.options.keys().filter(is_tuned) {
            tracing::warn!("{} starts at its value in --params, not at the agent's", quote(name));
        }
        return Ok(parameters);
    }
    let given = &agent.build.recipe.options;
    let chosen = parameters::from_declared(&declared, given, &args.only, args.games);
    chosen.map_err(|cause| anyhow!("{} cannot be tuned: {cause}", quote(&agent.given)))
}

/// A hash of all that decides which games are played, but for a seed that nobody chose.
fn name_of_run(
    run: &TuningRun,
    pairing: &Pairing,
    setup: &PairSetup,
    seed: Option<u64>,
) -> Result<String> {
    let TuningRun { game, parameters, pairs, pairs_each, .. } = run;
    let Pairing { seats, terms, .. } = pairing;
    let book = setup.book.as_ref().map(std::path::absolute).transpose()?;
    let book = book.as_ref().map(|path| path.to_string_lossy());
    let plan = json!([seats.new, game, terms, book, parameters, pairs, pairs_each, seed]);
    Ok(blake3::hash(plan.to_string().as_bytes()).to_hex()[..12].into())
}

fn play(
    tuner: &mut Tuner,
    setup: &PairSetup,
    keeper: &mut RunKeeper,
    args: &Args,
    global: &Global,
) -> Result<()> {
    if tuner.run().is_finished() {
        return Ok(());
    }
    let mut pipeline = setup.pipeline(tuner.pairing())?;
    let mut progress = ProgressLine::new(terminal::progress_bar(2 * u64::from(tuner.run().pairs)));
    let mut has_explained = false;
    while let Some(record) = pipeline.next_record(&mut std::iter::from_fn(|| tuner.next_order()))? {
        if !has_explained && !record.forfeits.is_empty() {
            explain_forfeit(&record, setup, args, global);
            has_explained = true;
        }
        tuner.add(&record);
        let run = tuner.run();
        let [games, forfeits] = [run.games(), run.forfeits];
        ensure!(
            games < FORFEITS_AFTER || 2 * forfeits <= games,
            "{forfeits} of {games} games were forfeited, so they say nothing of the options"
        );
        keeper.save_if_due(run)?;
        let values = || escape(&agent_options::write(&run.options(tuner.values().to_vec())));
        progress.show(games.into(), values);
    }
    Ok(())
}

fn explain_forfeit(record: &Record, setup: &PairSetup, args: &Args, global: &Global) {
    let forfeit = &record.forfeits[0];
    let options = &record.order.seats[forfeit.seat.index()].terms.options;
    let agent = outcome::with_options(&args.agent, options, global);
    let retry = forfeit.retry_command(&agent, &setup.game, record.order.terms.limit);
    let explanation = forfeit.explain(&format!("game {}", record.order.identity.round + 1), &retry);
    tracing::warn!("a game was forfeited, which counts as a loss\n{explanation}");
}
