//! A shared arena's team folders, which classmates can neither read nor replace.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use hotbout_os::{access::is_open_to_others, team_folder};
use hotbout_rules::text::quote;
use hotbout_store::StoreError;

use super::names::{DROP_FOLDER, REPORT_ENDING, agent_name, is_ignored};
use crate::{Error, notes::ReportPlace};

/// Whether the path is a folder itself, and not a link to one.
pub fn is_team_folder(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|found| found.is_dir())
}

/// Makes a drop folder that others can write to sticky, so that only an entry's owner can rename
/// or remove it.
pub fn protect_drop_folder(folder: &Path) -> Result<(), Error> {
    if !is_open_to_others(folder) {
        return Ok(());
    }
    tracing::info!(
        "other users can write to {}, so each team needs a folder there: see `hotbout team`",
        folder.display()
    );
    team_folder::make_sticky(folder).map_err(|error| {
        Error::Usage(format!(
            "other users can replace the teams' folders in {}, and that cannot be mended \
             ({error}): have its owner run `chmod +t` on it",
            folder.display()
        ))
    })
}

/// Checks that a name is the same as a team's, a file's and an agent's.
pub fn check_team_name(name: &str) -> Result<(), Error> {
    let path = Path::new(name);
    if name.is_empty() || name.contains(['/', '.']) || is_ignored(name) || agent_name(path) != name
    {
        return Err(Error::Usage(format!(
            "{} cannot name a team: use letters, digits, - and _",
            quote(name)
        )));
    }
    Ok(())
}

/// Makes a folder in the drop folder that only the arena's owner and the given users can enter.
pub fn add_team(arena: &Path, name: &str, users: &[u32]) -> Result<PathBuf, Error> {
    check_team_name(name)?;
    let path = arena.join(DROP_FOLDER).join(name);
    let make = || {
        fs::create_dir_all(arena.join(DROP_FOLDER))?;
        team_folder::admit_only(&team_folder::claim(&path)?, users)
    };
    make().map_err(|error: io::Error| {
        let hint = if error.kind() == io::ErrorKind::Unsupported {
            "; the file system needs POSIX access lists"
        } else {
            ""
        };
        StoreError::File(path.clone(), io::Error::other(format!("{error}{hint}")))
    })?;
    Ok(path)
}

/// Calls `work` with the path of an agent's report. A team's folder is held open meanwhile, so
/// swapping it for a link leads nowhere.
pub fn with_report_path(
    arena: &Path,
    agent: &str,
    place: ReportPlace,
    work: impl FnOnce(&Path) -> io::Result<()>,
) -> io::Result<()> {
    let drop_folder = arena.join(DROP_FOLDER);
    let name = format!("{agent}{REPORT_ENDING}");
    match place {
        ReportPlace::DropFolder => work(&drop_folder.join(name)),
        ReportPlace::TeamFolder => {
            let folder = team_folder::open(&drop_folder.join(agent))?;
            work(&folder.path().join(name))
        }
    }
}
