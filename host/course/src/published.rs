//! Reading a course back from its output folder. Each logged game is replayed against the rules.

use std::path::Path;

use hotbout_files::{FileError, TextFile};
use hotbout_formats::logs;
use hotbout_players::{Builds, Bundled};
use hotbout_referee::{Record, Series};
use hotbout_rules::text::{Cause, escape, join};
use hotbout_store::{Seated, Store, StoredGame};

use crate::{
    Manifest, NamedBuild,
    fixtures::{Fixture, Ledger, Phase},
    manifest,
    results::Results,
};

/// One of a course's logs, with all that is needed to play its games again.
#[non_exhaustive]
pub struct CourseLog {
    /// Its games, each with the order that it was played from.
    pub games: Vec<StoredGame>,
    /// The frozen builds.
    pub builds: Builds,
}

impl CourseLog {
    /// Reads a log in a course's output folder; none if the file is anything else.
    pub fn read(path: &Path) -> Result<Option<CourseLog>, FileError> {
        let Ok(path) = path.canonicalize() else { return Ok(None) };
        let stage = Phase::ALL.into_iter().find(|stage| path.ends_with(stage.log()));
        let output = path.ancestors().nth(2).filter(|it| it.join(manifest::FILE).exists());
        let Some((stage, output)) = stage.zip(output) else { return Ok(None) };
        let manifest = Manifest::read(output)?;
        let mut ledger = Ledger::new();
        read_logs(output, &manifest, &mut ledger)?;
        let with_order = |(number, fixture, record): (u64, Fixture, &Record)| {
            let order = fixture.order(&manifest, Series::default());
            fixture.stored_game(number, Record { order, ..record.clone() })
        };
        let games = Results::new(&manifest, &ledger).games(stage);
        let games = games.into_iter().map(with_order).collect();
        Ok(Some(CourseLog {
            games,
            builds: Builds::in_folder(&Store::builds_folder(output), &Bundled::NONE),
        }))
    }
}

/// Adds the logged games to `ledger`, up to the first that the manifest or the rules do not allow.
pub fn read_logs(output: &Path, manifest: &Manifest, ledger: &mut Ledger) -> Result<(), FileError> {
    for stage in manifest.stages() {
        let file = TextFile::read(&output.join(stage.log()), logs::MAX_LOG)?;
        let mut games = logs::text::read(&file)?.into_iter();
        let logged = games.len();
        let mut read = 0;
        // The games of a Swiss round are known only once the round before it has been read.
        loop {
            let fixtures = Results::new(manifest, ledger).fixtures(stage)[read..].to_vec();
            let due = read + fixtures.len();
            if due > logged || (fixtures.is_empty() && due < logged) {
                let cause = format!("it has {logged} games, and the course calls for {due}");
                return Err(file.error(cause));
            }
            if fixtures.is_empty() {
                break;
            }
            for (fixture, game) in fixtures.into_iter().zip(&mut games) {
                read += 1;
                let record = accept(game, &fixture, manifest)
                    .map_err(|cause| file.error(format!("game {read}: {cause}")))?;
                ledger.insert(fixture, record);
            }
        }
    }
    Ok(())
}

fn accept(game: StoredGame, fixture: &Fixture, manifest: &Manifest) -> Result<Record, Cause> {
    let StoredGame { seats, mut record, .. } = game;
    let due = fixture.seated();
    // A log adds the builds to two players of one name; in format 1 it did not.
    let is_logged_as = |seat: &Seated, player: &NamedBuild| {
        let name = escape(player.name.trim());
        let with_build = format!("{name}@{}", player.build.short());
        [name, with_build].iter().any(|name| name == seat.agent.trim())
    };
    let fits = seats.iter().zip(&due).all(|(seat, player)| is_logged_as(seat, player));
    if !fits || seats.len() != due.len() {
        let names = join(due.iter().map(|player| &player.name), " against ");
        return Err(format!("it should be {names}").into());
    }
    let order = &mut record.order;
    if (&order.game, order.seed, order.terms.limit)
        != (manifest.game.full_name(), fixture.seed(manifest), manifest.terms.limit)
    {
        return Err("its game, seed or limit is not the manifest's".into());
    }
    order.start = fixture.start(manifest);
    record.verify(&manifest.game).map_err(|error| error.to_string())?;
    Ok(record)
}
