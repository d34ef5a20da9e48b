//! A download, sorted into what each sender handed in.

use std::{
    collections::BTreeMap,
    fs, io,
    path::{Path, PathBuf},
};

use hotbout_builds::source::{is_for_people, is_litter};
use hotbout_files::{MAX_TEXT, TextFile};
use walkdir::WalkDir;

use super::{
    Skipped,
    names::{EntryContent, EntryName, Sender, is_anonymous, without_resubmission},
};

/// How many folders may wrap a download.
const MAX_WRAPPING: usize = 4;

const MISNAMED: &str = "its name is not one that Moodle or Canvas gives, such as \
                        \"Full Name_123_assignsubmission_file\" or \"lastfirst_12_345_agent.py\"";
const ANONYMOUS: &str = "Canvas does not say whose it is: turn off anonymous grading, and download \
                         the submissions again";

/// All that one sender handed in.
pub struct Delivery {
    pub sender: Sender,
    /// The first of its entries in the download, for messages.
    pub shown: String,
    /// Where each of its files and folders is, by the name that it is to have.
    pub files: BTreeMap<String, PathBuf>,
    /// Canvas's number for its newest file.
    pub upload: Option<u64>,
}

impl Delivery {
    /// Whether it holds anything but documents.
    pub fn has_agent(&self) -> bool {
        self.files.keys().any(|name| !is_for_people(name))
    }

    /// The path of each of its files, within the agent's folder.
    pub fn file_names(&self) -> Vec<String> {
        let mut names = Vec::new();
        for (name, path) in &self.files {
            let entries = WalkDir::new(path).sort_by_file_name().into_iter().flatten();
            for entry in entries.filter(|entry| !entry.file_type().is_dir()) {
                let below = entry.path().strip_prefix(path).unwrap_or(entry.path());
                let whole: PathBuf = Path::new(name).iter().chain(below).collect();
                names.push(whole.to_string_lossy().into_owned());
            }
        }
        names
    }

    /// Gives each file the name that it had before Canvas renamed it. Of `a.py` and `a-1.py`, the
    /// newer gets the name. Files like `level-1.txt` and `level-2.txt` keep their own, and so does
    /// one that another file calls by its own.
    fn add_uploads(&mut self, oldest_first: Vec<Upload>, skipped: &mut Vec<Skipped>) {
        let mut by_name: BTreeMap<String, Vec<Upload>> = BTreeMap::new();
        let read = |upload: &Upload| TextFile::read(&upload.path, MAX_TEXT).ok();
        let plain_files =
            oldest_first.iter().filter(|it| it.path.is_file() && !it.path.is_symlink());
        let texts: Vec<(String, TextFile)> =
            plain_files.filter_map(|it| Some((it.name.clone(), read(it)?))).collect();
        for upload in oldest_first {
            let mut others =
                texts.iter().filter(|(name, _)| *name != upload.name && !is_for_people(name));
            let is_called_so = others.any(|(_, file)| file.text.contains(&upload.name));
            let name =
                if is_called_so { upload.name.clone() } else { without_resubmission(&upload.name) };
            by_name.entry(name).or_default().push(upload);
        }
        for (bare, mut uploads) in by_name {
            if uploads.len() > 1 && uploads.iter().all(|upload| upload.name != bare) {
                self.files.extend(uploads.into_iter().map(|upload| (upload.name, upload.path)));
                continue;
            }
            let newest = uploads.pop().expect("each name has a file");
            let reason = format!("{} is a newer file of its name", newest.shown);
            skipped.extend(uploads.iter().map(|older| Skipped::new(&older.shown, &reason)));
            self.files.insert(bare, newest.path);
        }
    }
}

/// One file from Canvas.
struct Upload {
    name: String,
    /// Its entry in the download.
    shown: String,
    path: PathBuf,
}

/// The deliveries in an unpacked download. Each entry that is part of none is added to `skipped`.
pub fn read(
    folder: &Path,
    teams: &[&str],
    skipped: &mut Vec<Skipped>,
) -> io::Result<Vec<Delivery>> {
    let mut entries = Vec::new();
    for (shown, path) in top_entries(folder)? {
        match EntryName::parse(&shown, teams) {
            Some(name) => entries.push((name, shown, path)),
            None if is_anonymous(&shown) => skipped.push(Skipped::new(&shown, ANONYMOUS)),
            None => skipped.push(Skipped::new(&shown, MISNAMED)),
        }
    }
    entries.sort_by_key(|(name, ..)| match name.content {
        EntryContent::File { upload, .. } => upload,
        EntryContent::Folder | EntryContent::Typed => None,
    });
    let mut deliveries = BTreeMap::new();
    for (EntryName { sender, content }, shown, path) in entries {
        if content == EntryContent::Typed {
            skipped
                .push(Skipped::new(&shown, "it is text or a link that was typed in, and no file"));
            continue;
        }
        let (delivery, uploads) = deliveries.entry(sender.clone()).or_insert_with(|| {
            let shown = shown.clone();
            (Delivery { sender, shown, files: BTreeMap::new(), upload: None }, Vec::new())
        });
        match content {
            EntryContent::File { name, .. } if is_litter(&name) => {
                skipped.push(Skipped::new(&shown, "it is a hidden file, or a backup"));
            }
            EntryContent::File { name, upload: None } => _ = delivery.files.insert(name, path),
            EntryContent::File { name, upload } => {
                delivery.upload = upload;
                uploads.push(Upload { name, shown, path });
            }
            _ if path.is_dir() => delivery.files.extend(list(&path)?),
            _ => skipped.push(Skipped::new(&shown, "it has a folder's name, and is no folder")),
        }
    }
    let mut complete = Vec::new();
    for (mut delivery, uploads) in deliveries.into_values() {
        delivery.add_uploads(uploads, skipped);
        complete.push(delivery);
    }
    Ok(complete)
}

/// The entries of the download, from inside any folders that only wrap it.
fn top_entries(folder: &Path) -> io::Result<Vec<(String, PathBuf)>> {
    let mut entries = list(folder)?;
    for _ in 0..MAX_WRAPPING {
        match &entries[..] {
            [(name, only)] if only.is_dir() && EntryName::parse(name, &[]).is_none() => {
                entries = list(only)?;
            }
            _ => break,
        }
    }
    Ok(entries)
}

/// A folder's entries by name, but for what unpacking it on another system has left there.
fn list(folder: &Path) -> io::Result<Vec<(String, PathBuf)>> {
    let mut entries = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_named_by_system = EntryName::parse(&name, &[]).is_some() && !name.starts_with("._");
        if is_named_by_system || !is_litter(&name) {
            entries.push((name, entry.path()));
        }
    }
    entries.sort();
    Ok(entries)
}
