use anyhow::{Result, bail, ensure};
use hotbout_arena::regression::{
    Bisection, Comparison, Evidence, Rules, Summary, TestOrders, Verdict, bisect, builds_of,
};
use hotbout_players::Named;
use hotbout_referee::seed;
use hotbout_rules::text::{escape, quote};
use hotbout_runner::CommandPipeline;
use hotbout_store::{Entrant, Provenance, Store};
use serde_json::{Value, json};

use crate::cli::{
    Exit, Global, flags,
    pairs::{PairFlags, PairSetup},
    rules::RulesFlags,
    terminal::{self, ProgressLine},
};

/// Find the build of an agent in the arena that lost the strength
///
/// Exit status: 0 found, 1 the bad build is no worse than the good one, 3 undecided. The defaults
/// are those of [test] in hotbout.toml; the bounds are for the first test, of bad against good.
#[derive(clap::Args)]
pub struct Args {
    /// A name in the arena, with any :NAME=VALUE,... for every build
    agent: String,
    /// A build from before the loss: AGENT~N, AGENT@HASH, or the start of a hash or a commit
    /// [default: the oldest]
    #[arg(long, value_name = "BUILD")]
    good: Option<String>,
    /// A build from after the loss [default: the newest]
    #[arg(long, value_name = "BUILD")]
    bad: Option<String>,
    #[command(flatten)]
    rules: RulesFlags,
    #[command(flatten)]
    play: PairFlags,
}

/// A build between the good one and the bad one.
struct Suspect {
    /// `AGENT~N`.
    name: String,
    entrant: Entrant,
    provenance: Provenance,
}

impl Suspect {
    fn title(&self) -> String {
        format!("{} ({})", escape(&self.name), self.entrant.build.short())
    }
}

pub fn run(args: Args, global: &Global) -> Result<Exit> {
    let setup = args.play.setup(global)?;
    let rules = args.rules.over(setup.settings.test.rules())?;
    let arena = global.open_arena();
    let (agent, options) = arena.split_options(&args.agent).unwrap_or((&args.agent, ""));
    let suspects = suspects(agent, &args, &setup, &*arena.store()?)?;
    let mut bisector = Bisector {
        pipeline: None,
        setup: &setup,
        suspects: &suspects,
        options,
        rules,
        seed: global.seed(),
        tests: Vec::new(),
        games: 0,
    };
    let found = bisect(suspects.len() - 1, rules.sprt, |comparison| bisector.compare(comparison))?;
    report(&found, &bisector, global)
}

/// The builds from the good one to the bad one that can still play, oldest first.
fn suspects(agent: &str, args: &Args, setup: &PairSetup, store: &Store) -> Result<Vec<Suspect>> {
    flags::stored_agent(store, agent)?;
    let mut all = Vec::new();
    for (back, entrant) in builds_of(store, agent)?.into_iter().rev().enumerate() {
        let provenance = store.provenance(entrant.id)?;
        all.insert(0, Suspect { name: format!("{agent}~{back}"), entrant, provenance });
    }
    let good = args.good.as_ref().map(|given| place_of(given, agent, &all)).transpose()?;
    let bad = args.bad.as_ref().map(|given| place_of(given, agent, &all)).transpose()?;
    if let (Some(good), Some(bad)) = (good, bad) {
        ensure!(good < bad, "the good build must have come before the bad one");
    }
    let mut suspects = Vec::new();
    let within = good.unwrap_or(0)..=bad.unwrap_or(usize::MAX);
    for (place, suspect) in all.into_iter().enumerate().filter(|(at, _)| within.contains(at)) {
        match obstacle(&suspect.entrant, setup) {
            None => suspects.push(suspect),
            Some(why) if [good, bad].contains(&Some(place)) => bail!("{}: {why}", suspect.title()),
            Some(why) => tracing::warn!("{} is passed over: {why}", suspect.title()),
        }
    }
    let count = suspects.len();
    ensure!(count > 1, "a bisection needs two builds that can play, and there are {count}");
    Ok(suspects)
}

/// Why a build cannot play the game now.
fn obstacle(entrant: &Entrant, setup: &PairSetup) -> Option<String> {
    let Ok(build) = setup.host.builds.open(entrant.build) else {
        return Some("its files were pruned".into());
    };
    if let Err(cause) = build.plays(&setup.game) {
        return Some(escape(&cause.to_string()));
    }
    let entry = entrant.entry(setup.game.full_name())?;
    entry.refusal.as_ref().map(|_| format!("it failed its trial at {}", setup.game))
}

/// The index of the build that a user names. Of one that came twice, it is the later arrival.
fn place_of(given: &str, agent: &str, builds: &[Suspect]) -> Result<usize> {
    let which = given.strip_prefix(agent).filter(|rest| rest.starts_with(['~', '@']));
    let which = which.unwrap_or(if given == agent { "~0" } else { given });
    let which = which.trim_start_matches('@').to_lowercase();
    let is_meant = |build: &Suspect| {
        let commit = build.provenance.commit.clone().unwrap_or_default();
        let hashes = [build.entrant.build.to_string(), commit];
        let has_hash = !which.is_empty() && hashes.iter().any(|hash| hash.starts_with(&which));
        has_hash || build.name[agent.len()..] == which
    };
    let hint = format!("`hotbout history {}` lists them", escape(agent));
    let Some(place) = builds.iter().rposition(is_meant) else {
        bail!(
            "{} is none of the {} builds of {}; {hint}",
            quote(given),
            builds.len(),
            quote(agent)
        );
    };
    let is_another =
        |build: &Suspect| is_meant(build) && build.entrant.id != builds[place].entrant.id;
    ensure!(!builds.iter().any(is_another), "{} could be several builds; {hint}", quote(given));
    Ok(place)
}

struct Bisector<'a> {
    setup: &'a PairSetup,
    /// It starts with the first test, which says how many cores a game takes.
    pipeline: Option<CommandPipeline>,
    suspects: &'a [Suspect],
    /// The list of options for every build.
    options: &'a str,
    /// Those of the first test. Each later one has bounds of its own.
    rules: Rules,
    seed: u64,
    /// What each test showed.
    tests: Vec<Value>,
    games: u32,
}

impl Bisector<'_> {
    fn compare(&mut self, Comparison { new, old, sprt }: Comparison) -> Result<Summary> {
        let [new, old] = [new, old].map(|place| &self.suspects[place]);
        let title = format!("{} against {}", new.title(), old.title());
        let number = self.tests.len() as u64;
        let mut agents = [self.agent(new)?, self.agent(old)?];
        let seed = seed::derive(self.seed, "bisection", number);
        let pairing = self.setup.pairing(&format!("bisection:{number}"), &mut agents, seed)?;
        ensure!(
            pairing.seats.new.terms.limit.is_none(),
            "a bisection takes one limit, for all builds"
        );
        let pipeline = match &mut self.pipeline {
            Some(pipeline) => pipeline,
            unstarted => unstarted.insert(self.setup.pipeline(&pairing)?),
        };
        let mut evidence = Evidence::new(Rules { sprt, ..self.rules });
        let mut missing = TestOrders::default();
        let mut progress = ProgressLine::new(terminal::live_text());
        while evidence.summary().is_running() {
            let mut orders = std::iter::from_fn(|| missing.next(&pairing, &evidence));
            let Some(record) = pipeline.next_record(&mut orders)? else { break };
            // The last test's games may still be coming in.
            if record.order.identity.series == pairing.series {
                evidence.add(&record, u64::from(record.order.identity.round) + 1);
                progress.show(0, || format!("{title}: {}", evidence.summary().figures()));
            }
        }
        pipeline.withdraw(|_| true);
        let summary = evidence.summary().clone();
        let Summary { games, estimate, .. } = summary;
        let headline = summary.headline();
        terminal::note(format!("{title}: {headline}, Elo {}, {games} games", summary.elo()));
        self.games += games;
        self.tests.push(json!({
            "build": new.entrant.build,
            "old_build": old.entrant.build,
            "headline": headline,
            "games": games,
            "elo": estimate.elo,
            "elo_error": estimate.elo_error,
        }));
        Ok(summary)
    }

    /// By its hash, since a build that comes meanwhile would shift every `~N`.
    fn agent(&self, suspect: &Suspect) -> Result<Named> {
        let (agent, _) = suspect.name.rsplit_once('~').expect("the name has its number");
        let colon = if self.options.is_empty() { "" } else { ":" };
        self.setup.agent(&format!("{agent}@{}{colon}{}", suspect.entrant.build, self.options))
    }
}

fn report(found: &Bisection, bisector: &Bisector, global: &Global) -> Result<Exit> {
    let Bisector { suspects, games, seed, tests, .. } = bisector;
    let (Bisection::NoLoss(test) | Bisection::Found(_, test) | Bisection::Unconfirmed(_, test)) =
        found;
    let mut answer = json!({
        "build": null,
        "elo": test.estimate.elo,
        "elo_error": test.estimate.elo_error,
        "games": games,
        "seed": seed,
        "tests": tests,
    });
    let [first, last] = [0, suspects.len() - 1].map(|place| suspects[place].title());
    let elo = test.elo();
    let (exit, finding) = match *found {
        Bisection::Found(place, _) => {
            let [before, culprit] = [&suspects[place - 1], &suspects[place]];
            answer["build"] = json!(culprit.entrant.build);
            answer["old_build"] = json!(before.entrant.build);
            answer["name"] = json!(culprit.name);
            answer["provenance"] = json!(culprit.provenance);
            let [new, old] = [culprit.title(), before.title()];
            let mut lines = vec![format!("{new} lost the strength: Elo {elo} against {old}")];
            lines.extend(culprit.provenance.line());
            lines.extend(test.remarks());
            (Exit::Success, lines.join("\n  "))
        }
        Bisection::NoLoss(_) if test.verdict == Verdict::Undecided => {
            (Exit::Undecided, format!("{last} against {first}: {test}"))
        }
        Bisection::NoLoss(_) => {
            (Exit::Negative, format!("{last} has lost nothing against {first}: Elo {elo}"))
        }
        Bisection::Unconfirmed(place, _) => {
            let suspect = suspects[place].title();
            let finding = format!("{last} is weaker than {first}, but no one build is the cause");
            (Exit::Undecided, format!("{finding}\n  the last suspect was {suspect}: Elo {elo}"))
        }
    };
    global.print(&answer, format!("{finding}\n  games in all: {games}; seed {seed}"))?;
    Ok(exit)
}
