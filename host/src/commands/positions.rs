use std::{
    collections::{HashMap, HashSet},
    io::{self, BufWriter, StdoutLock, Write},
    path::PathBuf,
};

use anyhow::{Result, ensure};
use hotbout_formats::training::{Perspective, TrainingPosition};
use hotbout_referee::{Fingerprint, Record};
use hotbout_rules::GameName;
use hotbout_store::GameId;
use serde::Serialize;

use crate::cli::{
    Exit, Global, logs,
    pairs::PairFlags,
    selection::{self, SelectionFlags},
    terminal::{self, ProgressLine},
    terms::TermsFlags,
};

/// The flags, besides the terms, that only fresh games have a use for.
const FOR_PLAY: [&str; 3] = ["games", "openings", "jobs"];

/// Print positions with their scores and results, to train an evaluation on
///
/// Each line is POSITION | SCORE | RESULT, or JSON. The games are the arena's, a file's, or fresh
/// ones between the agents given.
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("fresh")
    .args(TermsFlags::ids_and(&FOR_PLAY))
    .multiple(true)
    .requires("agents"))]
pub struct Args {
    /// Play fresh games: of one agent against itself, or between two
    #[arg(num_args = 1..=2, conflicts_with_all = ["from", "agent", "build", "test"])]
    agents: Vec<String>,
    /// How many fresh games [default: 100]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// Read the games of this log or PGN file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["agent", "build", "test"])]
    from: Option<PathBuf>,
    #[command(flatten)]
    selection: SelectionFlags,
    /// Give the score and the result for the seat to move, and not for the first seat
    #[arg(long)]
    for_mover: bool,
    #[command(flatten)]
    play: PairFlags,
}

pub fn run(args: Args, global: &Global) -> Result<Exit> {
    let perspective = if args.for_mover { Perspective::Mover } else { Perspective::FirstSeat };
    let mut writer = PositionWriter::new(perspective, global);
    if !args.agents.is_empty() {
        play(&args, global, &mut writer)?;
    } else if let Some(path) = &args.from {
        let wanted = args.play.given_game().map(|text| global.game(text)).transpose()?;
        let is_wanted =
            |name: &GameName| wanted.as_ref().is_none_or(|game| game.full_name() == name);
        for game in logs::read(path, None)?.iter().filter(|it| is_wanted(&it.record.order.game)) {
            writer.add(game.id, &game.record)?;
        }
    } else {
        let store = global.open_arena().store()?;
        let filter = args.selection.filter(args.play.given_game(), &store, global)?;
        selection::each_game(&store, filter, |game| writer.add(game.id, &game.record))?;
    }
    writer.finish()
}

/// Each game has an opening of its own, as an agent would play one opening alike from both sides.
fn play(args: &Args, global: &Global, writer: &mut PositionWriter) -> Result<()> {
    let setup = args.play.setup(global)?;
    let mut agents =
        args.agents.iter().map(|given| setup.agent(given)).collect::<Result<Vec<_>>>()?;
    let pairing = setup.pairing("training", &mut agents, global.seed())?;
    let games = args.games.unwrap_or(100);
    let mut orders = (0..games).map(|number| {
        let [first, second] = pairing.pair(number);
        if number % 2 == 0 { first } else { second }
    });
    let mut pipeline = setup.pipeline(&pairing)?;
    let mut progress = ProgressLine::new(terminal::progress_bar(games.into()));
    // Games are printed in their order, so that a seed gives one file for any number of jobs.
    let mut early = HashMap::new();
    while let Some(record) = pipeline.next_record(&mut orders)? {
        early.insert(u64::from(record.order.identity.round / 2), record);
        while let Some(record) = early.remove(&writer.games) {
            writer.add(writer.games + 1, &record)?;
        }
        progress.show(writer.games, || format!("{} positions", writer.positions));
    }
    Ok(())
}

/// A line of JSON.
#[derive(Serialize)]
struct PositionLine<'a> {
    game: &'a GameName,
    id: GameId,
    #[serde(flatten)]
    position: &'a TrainingPosition,
}

/// Prints the positions of games, and counts what it leaves out.
struct PositionWriter<'a> {
    global: &'a Global,
    out: BufWriter<StdoutLock<'static>>,
    perspective: Perspective,
    /// The game of the first position.
    kind: Option<GameName>,
    seen: HashSet<Fingerprint>,
    games: u64,
    positions: u64,
    unscored: usize,
    unfinished: u64,
    repeats: u64,
}

impl PositionWriter<'_> {
    fn new(perspective: Perspective, global: &Global) -> PositionWriter<'_> {
        PositionWriter {
            global,
            out: BufWriter::new(io::stdout().lock()),
            perspective,
            kind: None,
            seen: HashSet::new(),
            games: 0,
            positions: 0,
            unscored: 0,
            unfinished: 0,
            repeats: 0,
        }
    }

    fn add(&mut self, id: GameId, record: &Record) -> Result<()> {
        self.games += 1;
        // A forfeit's result says nothing of the positions before it.
        if record.scores.is_empty() || !record.forfeits.is_empty() {
            self.unfinished += 1;
        } else if record.reports.is_empty() {
            self.unscored += record.times.len();
        } else if !self.seen.insert(Fingerprint::new(&[], &record.start, &record.moves, &[])) {
            self.repeats += 1;
        } else {
            self.write(id, record)?;
        }
        Ok(())
    }

    fn write(&mut self, id: GameId, record: &Record) -> Result<()> {
        let game = &record.order.game;
        let kind = self.kind.get_or_insert_with(|| game.clone());
        ensure!(
            self.global.json || kind == game,
            "there are games of {kind} and of {game}: pick one with --game"
        );
        let is_for_two = record.places.len() == 2;
        let perspective = if is_for_two { self.perspective } else { Perspective::Mover };
        let positions =
            TrainingPosition::of_game(record, &hotbout_games::open(game)?, perspective)?;
        for position in &positions {
            if self.global.json {
                writeln!(
                    self.out,
                    "{}",
                    serde_json::to_string(&PositionLine { game, id, position })?
                )?;
            } else {
                writeln!(self.out, "{position}")?;
            }
        }
        self.positions += positions.len() as u64;
        self.unscored += record.times.len() - positions.len();
        Ok(())
    }

    fn finish(mut self) -> Result<Exit> {
        self.out.flush()?;
        let PositionWriter { games, positions, unscored, unfinished, repeats, .. } = self;
        terminal::note(format_args!(
            "{positions} positions from {games} games; left out: {unscored} moves with no score or \
             a forced end, {unfinished} games forfeited or unfinished, and {repeats} repeats"
        ));
        Ok(if positions > 0 { Exit::Success } else { Exit::Negative })
    }
}
