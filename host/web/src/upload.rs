//! Dropping a build for a team that cannot reach the drop folder.

use std::{
    fs,
    io::{
        Write, {self},
    },
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use axum::{body::Body, http::StatusCode};
use futures_util::StreamExt;
use hotbout_arena::{agent_name, check_team_name, is_ignored};
use hotbout_os::{Rights, files::create_draft, handle::FileHandle, team_folder};
use hotbout_rules::text::quote;
use serde_json::{Value, json};
use tempfile::NamedTempFile;

use crate::{HttpError, access::Access, refusal::Result, site::Site, skins};

const MAX_BYTES: u64 = 64 << 20;
const MAX_TIME: Duration = Duration::from_secs(120);

/// Takes the file `NAME` or `NAME.ENDING`, which is a build or a skin.
pub async fn take(site: Arc<Site>, access: Access, file: String, body: Body) -> Result<Value> {
    let (team, ending) = file.split_once('.').unwrap_or((&file, ""));
    access.may_upload(team)?;
    check_team_name(team)?;
    let is_skin = skins::ENDINGS.contains(&ending);
    let is_word = ending.len() <= 10 && ending.chars().all(|c| c.is_ascii_alphanumeric());
    let plain = is_word || ending == "tar.gz";
    // A library's name loses a leading `lib`, so a team whose own has one needs a second.
    let whole = is_skin || agent_name(Path::new(&file)) == team;
    let file = if whole { file.clone() } else { format!("lib{file}") };
    if !is_skin && (!plain || is_ignored(&file) || agent_name(Path::new(&file)) != team) {
        return Err(HttpError::bad(format!("{} cannot be the name of a build", quote(&file))));
    }
    let _turn = site.uploads.try_acquire().map_err(|_| HttpError::too_many("uploads"))?;
    let answer = json!({ "agent": team, "file": file });
    let team = team.to_owned();
    let upload = site.work(move |site| Upload::open(site, team, file)).await?;
    let most = if is_skin { skins::MAX_BYTES } else { MAX_BYTES };
    let late = HttpError(StatusCode::REQUEST_TIMEOUT, "the upload took too long".into());
    let received = tokio::time::timeout(MAX_TIME, receive(&site, upload, body, most)).await;
    let upload = received.map_err(|_| late)??;
    site.work(move |_| if is_skin { upload.keep_skin() } else { upload.keep_build() }).await?;
    Ok(answer)
}

async fn receive(site: &Arc<Site>, mut upload: Upload, body: Body, most: u64) -> Result<Upload> {
    let mut chunks = body.into_data_stream();
    let mut bytes = 0;
    while let Some(chunk) = chunks.next().await {
        let chunk = chunk.map_err(|_| HttpError::bad("the upload was cut short"))?;
        bytes += chunk.len() as u64;
        if bytes > most {
            let cause = format!("the file is larger than the limit of {} KiB", most >> 10);
            return Err(HttpError(StatusCode::PAYLOAD_TOO_LARGE, cause));
        }
        let write = move |_: &Site| upload.draft.write_all(&chunk).map(|()| upload).map_err(fail);
        upload = site.work(write).await?;
    }
    if bytes == 0 { Err(HttpError::bad("the file is empty")) } else { Ok(upload) }
}

fn fail(error: io::Error) -> HttpError {
    HttpError::failed(format!("cannot save the upload: {}", error.kind()))
}

/// A hidden file that becomes the team's in one step. Its folder is held open, so a link that
/// takes the folder's place leads nowhere.
struct Upload {
    // The draft's path goes through the handle, so it must be dropped first.
    draft: NamedTempFile,
    _handle: FileHandle,
    folder: PathBuf,
    shared: bool,
    team: String,
    file: String,
}

impl Upload {
    fn open(site: &Site, team: String, file: String) -> Result<Upload> {
        let shared = site.arena.read_settings().map_err(HttpError::failed)?.shared;
        let drop_folder = site.arena.drop_folder();
        let handle = if shared {
            open_team(&drop_folder.join(&team))?
        } else {
            FileHandle::find(&drop_folder).map_err(fail)?
        };
        let folder = handle.path();
        let rights = if shared { Rights::OwnerAndTeam } else { Rights::OwnerOnly };
        let draft = create_draft(&folder, rights).map_err(fail)?;
        Ok(Upload { draft, _handle: handle, folder, shared, team, file })
    }

    fn keep_skin(self) -> Result<()> {
        let mut bytes = Vec::new();
        io::copy(&mut self.draft.reopen().map_err(fail)?, &mut bytes).map_err(fail)?;
        skins::Skin::check(bytes).map_err(HttpError::bad)?;
        let others = skins::ENDINGS.map(|ending| format!("{}.{ending}", self.team));
        let others = others.map(|name| self.folder.join(name));
        self.keep(&others)
    }

    /// The build takes the place of the team's earlier file, since two would clash.
    fn keep_build(self) -> Result<()> {
        let paths = fs::read_dir(&self.folder).map_err(fail)?.flatten().map(|entry| entry.path());
        let claims = |path: &PathBuf| {
            !is_ignored(&path.file_name().unwrap_or_default().to_string_lossy())
                && (self.shared || agent_name(path) == self.team)
        };
        let earlier: Vec<PathBuf> = paths.filter(claims).collect();
        let is_folder = |path: &PathBuf| path.symlink_metadata().is_ok_and(|it| it.is_dir());
        if earlier.len() > 1 || earlier.iter().any(is_folder) {
            let team = quote(&self.team);
            return Err(HttpError::conflict(format!(
                "{team} has a folder or several files in the drop folder, which an upload would destroy"
            )));
        }
        self.keep(&earlier)
    }

    /// Renaming and removing act on a link itself, and never on what it points to.
    fn keep(self, earlier: &[PathBuf]) -> Result<()> {
        let path = self.folder.join(&self.file);
        self.draft.persist(&path).map_err(|failure| fail(failure.error))?;
        for other in earlier.iter().filter(|other| **other != path) {
            let _ = fs::remove_file(other);
        }
        Ok(())
    }
}

fn open_team(path: &Path) -> Result<FileHandle> {
    team_folder::claim(path).map_err(|error| match path.symlink_metadata() {
        Ok(found) if !found.is_dir() => {
            HttpError::conflict("the team's place in the drop folder is not a folder")
        }
        _ => HttpError::conflict(format!("cannot use the team's folder: {error}")),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_team_folder_that_cannot_be_made_is_refused_with_the_real_cause() {
        let drop_folder = tempfile::tempdir().unwrap();
        let HttpError(_, cause) = open_team(&drop_folder.path().join("a".repeat(300))).unwrap_err();
        assert!(cause.contains("name too long"), "{cause}");
    }
}
