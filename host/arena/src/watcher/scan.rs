//! One look at the watched folders: which files stand for which agents, and which for none.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs, io,
    path::{Path, PathBuf},
};

use hotbout_builds::source::{Origin, Source, SourceError, is_document, is_litter, is_partial};
use hotbout_os::{Rights, files, team_folder};
use hotbout_rules::text::escape;

use super::{
    data_files::DataFiles,
    names::{
        DROP_FOLDER, REPORT_ENDING, agent_name, ending, intended_agent, is_ignored, is_picture,
        is_program, why_ignored,
    },
    submission::{Candidate, Submission},
    teams,
};
use crate::{
    Settings,
    notes::{Note, ReportPlace},
};

/// The most entries of one folder that are looked at.
const MAX_ENTRIES: usize = 20_000;

/// What one look has found.
#[derive(Default)]
pub struct Listing {
    pub submissions: BTreeMap<String, Submission>,
    /// A note on each entry that has no effect.
    pub notes: Vec<Note>,
}

impl Listing {
    fn note(&mut self, agent: &str, place: ReportPlace, text: String) {
        self.notes.push(Note { agent: agent.into(), text, place });
    }

    fn add(&mut self, agent: &str, candidate: Candidate) {
        for environment in &candidate.signature.environments {
            let environment = escape(&environment.to_string_lossy());
            let text = format!(
                "{environment} is left out of the build: agents run on this machine's own Python"
            );
            self.note(agent, candidate.place, text);
        }
        self.submissions.entry(agent.into()).or_default().candidates.push(candidate);
    }
}

/// Where builds are looked for.
pub struct Places {
    arena: PathBuf,
    drop_folder: PathBuf,
    shared: bool,
    house: Vec<String>,
    /// The owner's own folders and files.
    others: Vec<PathBuf>,
    data_files: DataFiles,
}

impl Places {
    pub fn new(arena: &Path, settings: &Settings) -> Places {
        Places {
            arena: arena.into(),
            drop_folder: arena.join(DROP_FOLDER),
            shared: settings.shared,
            house: settings.house.clone(),
            others: settings.watch.clone(),
            data_files: DataFiles::default(),
        }
    }

    /// The folders besides the drop folder in which a change matters.
    pub fn other_folders(&self) -> impl Iterator<Item = PathBuf> {
        self.others.iter().filter_map(|path| {
            if path.is_dir() { Some(products(path)) } else { path.parent().map(Into::into) }
        })
    }

    /// Looks at every place once.
    pub fn scan(&mut self) -> io::Result<Listing> {
        let mut listing = Listing::default();
        let top = Folder::read(&self.drop_folder, Path::new(""), Origin::DropFolder)?;
        for source in &top.sources {
            self.scan_drop(source, &mut listing);
        }
        for path in self.others.clone() {
            self.scan_other_place(&path, &mut listing);
        }
        for name in top.ignored_names() {
            let agent = intended_agent(&name);
            let has_owner = listing.submissions.contains_key(&agent) || self.house.contains(&agent);
            let why = match why_ignored(&name) {
                Some(_) if is_picture(&name) && self.shared => {
                    "a skin goes in a team's folder".into()
                }
                Some(_) if is_picture(&name) && has_owner => continue,
                why => why.unwrap_or_default(),
            };
            let text = format!("{DROP_FOLDER}/{} is ignored: {why}", escape(&name));
            listing.note(&agent, ReportPlace::DropFolder, text);
        }
        Ok(listing)
    }

    /// Looks at one entry of the drop folder that could be an agent.
    fn scan_drop(&self, source: &Source, listing: &mut Listing) {
        let path = source.full_path();
        let name = agent_name(&path);
        if !self.shared {
            return listing.add(&name, self.candidate(source.clone()));
        }
        if teams::is_team_folder(&path) {
            return self.scan_team(&name, source, listing);
        }
        let candidate = self.candidate(source.clone());
        let cause = format!(
            "other users can write to {DROP_FOLDER}/, so it goes in your team's own folder there; \
             the arena's owner makes that with `hotbout team`"
        );
        if teams::is_team_folder(&self.drop_folder.join(&name)) {
            // Anyone could have put it there, so it must not stand in the team's way.
            let text = format!("{} is ignored: {cause}", candidate.shown);
            listing.note(&name, ReportPlace::DropFolder, text);
        } else {
            listing.add(&name, Candidate { obstacle: Some(cause), ..candidate });
        }
    }

    /// A team's one file is its build. Several files together are.
    fn scan_team(&self, name: &str, entry: &Source, listing: &mut Listing) {
        let whole = Source::new(&self.drop_folder, &entry.path, Origin::TeamFolder);
        let folder = team_folder::make_private(&whole.full_path())
            .and_then(|()| Folder::read(&self.drop_folder, &entry.path, Origin::TeamFolder));
        let folder = match folder {
            Ok(folder) => folder,
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
                let cause = "the folder is not private to its team and the arena's owner, who \
                             makes one that is with `hotbout team`";
                let candidate = self.candidate(entry.clone());
                return listing.add(name, Candidate { obstacle: Some(cause.into()), ..candidate });
            }
            // Its snapshot will fail too, and give the cause.
            Err(_) => return listing.add(name, self.candidate(whole)),
        };
        let ignored = folder.ignored_names();
        let could_be_data = |name: &String| {
            !(is_litter(name) || is_partial(name) || is_document(name) || is_picture(name))
        };
        match &folder.sources[..] {
            [] if ignored.is_empty() => {
                let text = format!("{DROP_FOLDER}/{name}/ holds no agent yet");
                listing.note(name, ReportPlace::TeamFolder, text);
            }
            [] => {}
            [only] if only.settings.is_some() || !ignored.iter().any(could_be_data) => {
                listing.add(name, self.candidate(only.clone()));
            }
            _ => return listing.add(name, self.candidate(whole)),
        }
        for file in ignored.iter().filter(|file| !is_picture(file) || folder.sources.is_empty()) {
            let why = why_ignored(file).unwrap_or_default();
            let text = format!("{DROP_FOLDER}/{name}/{} is ignored: {why}", escape(file));
            listing.note(name, ReportPlace::TeamFolder, text);
        }
    }

    fn scan_other_place(&mut self, path: &Path, listing: &mut Listing) {
        let sources = if path.is_file() || path.join("agent.toml").exists() {
            vec![Source::named(path)]
        } else {
            let folder = Folder::read(&products(path), Path::new(""), Origin::Owner);
            let mut sources = folder.map(|folder| folder.sources).unwrap_or_default();
            sources.retain(is_product);
            sources
        };
        if sources.is_empty() {
            let shown = self.show(path);
            let text = format!("{shown} is watched, and holds no build yet");
            listing.note(&agent_name(path), ReportPlace::DropFolder, text);
        }
        for source in sources {
            let name = agent_name(&source.full_path());
            let source = self.data_files.add_to(source);
            listing.add(&name, self.candidate(source));
        }
    }

    fn candidate(&self, source: Source) -> Candidate {
        let mut shown = self.show(&source.full_path());
        let mut place = ReportPlace::DropFolder;
        if source.origin == Origin::TeamFolder {
            place = ReportPlace::TeamFolder;
            if source.path.iter().count() == 1 {
                shown.push('/');
            }
        }
        Candidate { signature: source.signature(), source, shown, place, obstacle: None }
    }

    fn show(&self, path: &Path) -> String {
        escape(&path.strip_prefix(&self.arena).unwrap_or(path).to_string_lossy())
    }
}

/// What one folder holds.
struct Folder {
    /// The entries that could be agents, each file with the settings beside it.
    sources: Vec<Source>,
    /// The rest.
    ignored: Vec<PathBuf>,
}

impl Folder {
    fn read(base: &Path, folder: &Path, origin: Origin) -> io::Result<Folder> {
        let mut paths = BTreeSet::new();
        for entry in fs::read_dir(base.join(folder))?.take(MAX_ENTRIES) {
            paths.insert(folder.join(entry?.file_name()));
        }
        let source = |path: PathBuf| {
            let full_path = base.join(&path);
            let beside =
                [path.with_extension("toml"), folder.join(agent_name(&full_path) + ".toml")];
            let settings = beside.into_iter().find(|it| paths.contains(it) && !full_path.is_dir());
            Source { settings, ..Source::new(base, &path, origin) }
        };
        let (mut ignored, agents): (Vec<_>, Vec<_>) =
            paths.iter().cloned().partition(|path| is_ignored(&file_name(path)));
        let sources: Vec<Source> = agents.into_iter().map(source).collect();
        let settings: BTreeSet<_> = sources.iter().flat_map(|source| &source.settings).collect();
        ignored.retain(|path| !settings.contains(path));
        Ok(Folder { sources, ignored })
    }

    /// The names of the ignored entries, but for the daemon's own reports.
    fn ignored_names(&self) -> Vec<String> {
        let names = self.ignored.iter().map(|path| file_name(path));
        names.filter(|name| !name.ends_with(REPORT_ENDING)).collect()
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Copies all that the daemon would read in one arena's drop folder to another's.
pub fn copy_drop_folder(from: &Path, to: &Path) -> io::Result<()> {
    let base = from.join(DROP_FOLDER);
    let target = to.join(DROP_FOLDER);
    files::create_private_folder(&target)?;
    for entry in fs::read_dir(&base).into_iter().flatten().flatten().take(MAX_ENTRIES) {
        let is_folder = teams::is_team_folder(&entry.path());
        let origin = if is_folder { Origin::TeamFolder } else { Origin::DropFolder };
        let source = Source::new(&base, Path::new(&entry.file_name()), origin);
        let copied = source.walk_as_dropped(&mut |found| {
            let folder = if found.alone { target.clone() } else { target.join(&source.path) };
            found.copy_to(&folder.join(found.name), Rights::OwnerOnly).map(drop)
        });
        // What the daemon would refuse is left out.
        if let Err(SourceError::Machine(error)) = copied {
            return Err(error);
        }
    }
    Ok(())
}

/// The folder itself, or for cargo's `target`, the profile with the builds.
fn products(folder: &Path) -> PathBuf {
    let profiles = ["release", "debug"].map(|profile| folder.join(profile));
    let built = profiles.into_iter().find(|profile| profile.join(".fingerprint").is_dir());
    built.unwrap_or(folder.into())
}

/// Whether something in a build folder is an agent, and not a by-product or a source.
fn is_product(source: &Source) -> bool {
    let path = source.full_path();
    let name = file_name(&path);
    let is_runnable = path.metadata().is_ok_and(|file| files::is_runnable(&file));
    let needs_compiling = ["c", "cc", "cpp", "java", "rs"].contains(&&*ending(&name));
    is_runnable || (is_program(&name) && !needs_compiling) || path.join("agent.toml").exists()
}
