//! Taking in a download of submissions from Moodle or Canvas.
//!
//! Each team's work goes into the drop folder like any other. What the system said of its lateness
//! is kept beside the arena's database, and stands in place of its time of arrival.

mod download;
mod ledger;
mod names;
mod placing;
mod teams;
mod worksheet;

use std::{cmp::Reverse, collections::BTreeMap, fmt, path::Path};

use hotbout_arena::{Arena, Error, find_team};
use hotbout_builds::{
    archive::{self, Contents},
    source::SourceError,
};
use hotbout_os::{files::create_private_folder, temporary::TemporaryFolder};
use hotbout_rules::text::escape;
use hotbout_sandbox::Stop;
use hotbout_store::{Store, now};
use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};

pub(crate) use self::ledger::{Imported, Imports};
use self::{
    download::Delivery,
    ledger::Timing,
    placing::{Draft, DropFolder, failed},
    teams::{TeamFinder, sender_id},
    worksheet::Worksheet,
};
use crate::{Config, deadline::Deadlines, drops, sheets::Roster};

/// The kernel stamps files with a coarser clock, which may be this many milliseconds behind.
const CLOCK_SLACK: i64 = 50;

/// A system that takes submissions and keeps a gradebook.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum System {
    /// Moodle.
    Moodle,
    /// Canvas.
    Canvas,
}

impl fmt::Display for System {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["Moodle", "Canvas"][*self as usize])
    }
}

/// What became of a download.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct ImportReport {
    /// The teams whose work is in the drop folder.
    pub teams: Vec<ImportedTeam>,
    /// All the rest.
    pub skipped: Vec<Skipped>,
}

/// One team's work.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ImportedTeam {
    /// The team.
    pub team: String,
    /// Its files, as they were handed in.
    pub files: Vec<String>,
    /// Whether the system counts it as late.
    pub late: bool,
}

/// An entry of the download that was not taken.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Skipped {
    /// Its name in the download.
    pub path: String,
    /// Why not.
    pub reason: String,
}

impl Skipped {
    fn new(path: &str, reason: impl ToString) -> Skipped {
        Skipped { path: path.into(), reason: reason.to_string() }
    }
}

/// A delivery for a team, with what is known of it.
struct Offer {
    delivery: Delivery,
    timing: Timing,
    handed_in: Option<DateTime>,
    draft: Result<Draft, String>,
}

impl Offer {
    /// One that can be read comes first, then one that is on time, then the newest.
    fn precedence(&self) -> impl Ord + use<> {
        let newness = (self.delivery.upload, self.handed_in);
        (self.draft.is_err(), self.timing.is_late(), Reverse(newness))
    }

    fn imported(&self) -> Imported {
        let Delivery { sender, shown, .. } = &self.delivery;
        let refusal = self.draft.as_ref().err();
        Imported {
            system: sender.system,
            sender: sender_id(sender),
            build: self.draft.as_ref().ok().map(|draft| draft.build),
            refusal: refusal.map(|cause| escape(&format!("{shown} was rejected: {cause}"))),
            timing: self.timing,
            dropped_ms: now() - CLOCK_SLACK,
        }
    }
}

/// Puts each team's work from a download, zipped or not, in the drop folder.
///
/// `worksheet` is Moodle's grading worksheet. By default it is the roster, if that is one.
pub fn import(
    arena: &Arena,
    config: &Config,
    download: &Path,
    worksheet: Option<&Path>,
    stop: &Stop,
) -> Result<ImportReport, Error> {
    let roster = config.roster.as_deref().map(Roster::read).transpose()?.unwrap_or_default();
    let roster_as_worksheet =
        config.roster.as_deref().filter(|_| Worksheet::has_columns(&roster.columns));
    let is_worksheet_given = worksheet.is_some();
    let worksheet = worksheet.or(roster_as_worksheet).map(Worksheet::read).transpose()?;
    let state = Store::folder(arena.folder());
    let scratch = create_private_folder(&state)
        .and_then(|()| TemporaryFolder::new_in(&state))
        .map_err(|error| failed(&state, error))?;
    let mut importer = Importer {
        arena,
        config,
        stop,
        scratch: scratch.path(),
        drop_folder: DropFolder::open(arena)?,
        imports: Imports::read(arena.folder())?,
        report: ImportReport::default(),
    };
    let deliveries = importer.open(download, &roster)?;
    let is_from_moodle = deliveries.iter().any(|it| it.sender.system == System::Moodle);
    if is_from_moodle && worksheet.is_none() {
        tracing::warn!(
            "a download from Moodle does not say what was late, so all of it counts as on time: \
             give the grading worksheet with --gradebook"
        );
    } else if is_worksheet_given && !is_from_moodle {
        tracing::warn!("--gradebook has no effect, as Canvas's own names say what was late");
    }
    if config.grading.late_days > 1 && deliveries.iter().any(|it| it.sender.is_late) {
        tracing::warn!("Canvas does not say how late work was, so each late team loses one day");
    }
    let offers = importer.offers(deliveries, &roster, worksheet)?;
    let chosen = offers.into_iter().filter_map(|(team, all)| Some((team, importer.choose(all)?)));
    let chosen: Vec<(String, Offer)> = chosen.collect();
    importer.take(chosen)?;
    importer.report.skipped.sort_by(|one, other| one.path.cmp(&other.path));
    Ok(importer.report)
}

struct Importer<'a> {
    arena: &'a Arena,
    config: &'a Config,
    stop: &'a Stop,
    scratch: &'a Path,
    drop_folder: DropFolder<'a>,
    imports: Imports,
    report: ImportReport,
}

impl Importer<'_> {
    fn skip(&mut self, delivery: &Delivery, reason: impl ToString) {
        self.report.skipped.push(Skipped::new(&delivery.shown, reason));
    }

    fn open(&mut self, download: &Path, roster: &Roster) -> Result<Vec<Delivery>, Error> {
        let refuse =
            |cause: &str| Error::Usage(escape(&format!("{}: {cause}", download.display())));
        let mut folder = download.to_path_buf();
        if download.is_file() {
            folder = self.scratch.join("download");
            create_private_folder(&folder).map_err(|error| failed(&folder, error))?;
            archive::unpack(download, &folder, Contents::Class)
                .map_err(|it| refuse(&it.to_string()))?;
        }
        let teams: Vec<&str> = roster.teams().into_iter().collect();
        let deliveries = download::read(&folder, &teams, &mut self.report.skipped);
        let deliveries = deliveries.map_err(|error| failed(download, error))?;
        if deliveries.is_empty() {
            let first = self.report.skipped.first();
            let example = first.map(|it| format!("; as for {}, {}", it.path, it.reason));
            return Err(refuse(&format!("it holds no submission{}", example.unwrap_or_default())));
        }
        Ok(deliveries)
    }

    /// The deliveries by team, with each team spelt as the arena has it.
    fn offers(
        &mut self,
        deliveries: Vec<Delivery>,
        roster: &Roster,
        worksheet: Option<Worksheet>,
    ) -> Result<BTreeMap<String, Vec<Offer>>, Error> {
        let has_worksheet = worksheet.is_some();
        let worksheet = &worksheet.unwrap_or_default();
        let finder = TeamFinder { config: self.config, roster, worksheet, imports: &self.imports };
        let teams = finder.teams(&deliveries);
        let agents = self.arena.store()?.agents()?;
        let agents: Vec<&str> = agents.iter().map(|agent| agent.name.as_str()).collect();
        let mut offers: BTreeMap<String, Vec<Offer>> = BTreeMap::new();
        for (delivery, team) in deliveries.into_iter().zip(teams) {
            self.stop.check()?;
            let team =
                team.map(|team| find_team(&team, &agents).map_or(team.clone(), String::from));
            let team = match team.and_then(|team| self.drop_folder.check_name(&team).map(|()| team))
            {
                Ok(team) if delivery.has_agent() => team,
                Ok(_) => {
                    self.skip(&delivery, "it holds nothing but documents");
                    continue;
                }
                Err(cause) => {
                    self.skip(&delivery, cause);
                    continue;
                }
            };
            let sender = &delivery.sender;
            let row = worksheet.row_of(sender).filter(|_| sender.system == System::Moodle);
            let timing = match sender.system {
                System::Canvas if sender.is_late => Timing::Late(1),
                System::Canvas => Timing::OnTime,
                System::Moodle => row.map_or(Timing::Unstated, |row| row.timing),
            };
            if has_worksheet && timing == Timing::Unstated {
                let shown = escape(&delivery.shown);
                tracing::warn!(
                    "the worksheet does not list {shown} as submitted; it counts as on time"
                );
            }
            let draft = match Draft::new(&delivery, self.scratch) {
                Ok(draft) => Ok(draft),
                Err(SourceError::Refused(cause)) => Err(cause),
                Err(SourceError::Machine(error)) => return Err(failed(self.scratch, error)),
            };
            let handed_in = row.and_then(|row| row.handed_in);
            offers.entry(team).or_default().push(Offer { delivery, timing, handed_in, draft });
        }
        Ok(offers)
    }

    /// The one of a team's offers that counts; none if nothing tells two different ones apart.
    fn choose(&mut self, mut offers: Vec<Offer>) -> Option<Offer> {
        offers.sort_by_key(Offer::precedence);
        let best = offers.remove(0);
        let build = |offer: &Offer| offer.draft.as_ref().ok().map(|draft| draft.build);
        let is_rival =
            |it: &Offer| it.precedence() == best.precedence() && build(it) != build(&best);
        if offers.iter().any(is_rival) {
            for offer in offers.iter().chain([&best]) {
                let reason = "teammates handed in different work, and nothing says which is newer: \
                              give the worksheet with --gradebook, or leave only one in the download";
                self.skip(&offer.delivery, reason);
            }
            return None;
        }
        for offer in &offers {
            let winner = &best.delivery.shown;
            let reason = match &offer.draft {
                Err(cause) => cause.clone(),
                Ok(_) if build(offer) == build(&best) => format!("it is the same as {winner}"),
                Ok(_) if offer.timing.is_late() && !best.timing.is_late() => {
                    format!("it is late, and the team's {winner} is not")
                }
                Ok(_) => format!("the team's {winner} is newer"),
            };
            self.skip(&offer.delivery, reason);
        }
        Some(best)
    }

    fn take(&mut self, chosen: Vec<(String, Offer)>) -> Result<(), Error> {
        let replaces = |(team, offer): &(String, Offer)| {
            self.is_new(team, offer) && !self.drop_folder.entries_of(team).is_empty()
        };
        if chosen.iter().any(replaces) {
            // What is replaced may be the build that counts, so it must have had its trial.
            drops::take_in(self.arena, &self.config.game, &Deadlines::default(), self.stop)?;
        }
        for (team, offer) in chosen {
            let is_new = self.is_new(&team, &offer);
            let before = self.imports.clone();
            self.imports.add(&team, offer.imported());
            if self.imports != before {
                self.imports.save(self.arena.folder())?;
            }
            match offer.draft {
                Ok(draft) if is_new => self.drop_folder.place(&team, draft)?,
                Ok(_) => {}
                Err(cause) => {
                    self.skip(&offer.delivery, cause);
                    continue;
                }
            }
            let late = self.imports.of(&team).last().is_some_and(|it| it.timing.is_late());
            self.report.teams.push(ImportedTeam { team, files: offer.delivery.file_names(), late });
        }
        Ok(())
    }

    /// Whether the offer has a build, and the drop folder has something else for the team.
    fn is_new(&self, team: &str, offer: &Offer) -> bool {
        let Ok(draft) = &offer.draft else { return false };
        !self.drop_folder.holds(team, draft.build, self.scratch)
    }
}
