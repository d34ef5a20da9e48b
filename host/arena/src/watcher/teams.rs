//! A shared arena's team folders, which classmates can neither read nor replace.

use std::{
    fs::{self, DirBuilder, File},
    io,
    os::{
        fd::{AsRawFd, OwnedFd},
        unix::fs::DirBuilderExt,
    },
    path::{Path, PathBuf},
};

use hotbout_rules::text::quote;
use hotbout_store::{Agent, StoreError};
use rustix::fs::{Mode, OFlags, XattrFlags, fchmod, fgetxattr, fsetxattr, fstat, open};

use super::{DROP_FOLDER, agent_name, scan::is_ignored};
use crate::Error;

const ACCESS_LIST: &str = "system.posix_acl_access";

/// Whether the path is a folder itself, and not a link to one.
pub fn is_team_folder(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|found| found.is_dir())
}

fn open_team(path: &Path) -> io::Result<OwnedFd> {
    Ok(open(
        path,
        OFlags::RDONLY | OFlags::DIRECTORY | OFlags::NOFOLLOW | OFlags::CLOEXEC,
        Mode::empty(),
    )?)
}

/// Opens a team's folder to put something private in it, and makes it if there is none. A folder
/// that another user made is refused, since anyone could have taken the name first.
pub fn claim_team_folder(path: &Path) -> io::Result<OwnedFd> {
    DirBuilder::new().mode(0o700).recursive(true).create(path)?;
    let folder = open_team(path)?;
    match fstat(&folder)?.st_uid {
        owner if owner == rustix::process::geteuid().as_raw() => Ok(folder),
        owner => Err(io::Error::other(format!(
            "it was made by user {owner}, and not by `hotbout team`; move it away first"
        ))),
    }
}

/// Shuts others out of a team's folder, however it was made, as far as we are allowed to.
pub fn make_private(drop_folder: &Path, team: &Path) {
    let change = |folder: &OwnedFd, edit: &dyn Fn(Mode) -> Mode| {
        let mode = Mode::from_raw_mode(fstat(folder)?.st_mode);
        if edit(mode) == mode { Ok(()) } else { fchmod(folder, edit(mode)) }
    };
    let protect = || {
        // In a sticky folder, only an entry's owner can rename or remove it.
        let open_to_others = |mode: Mode| mode.intersects(Mode::WGRP | Mode::WOTH);
        change(&File::open(drop_folder)?.into(), &|mode| {
            if open_to_others(mode) { mode | Mode::SVTX } else { mode }
        })?;
        let folder = open_team(&drop_folder.join(team))?;
        // With an access list the group's bits are its mask; with set-group-id the group is the team.
        let listed = fgetxattr(&folder, ACCESS_LIST, &mut [0u8; 0]).is_ok();
        let strangers = |mode: Mode| {
            if listed || mode.contains(Mode::SGID) { Mode::RWXO } else { Mode::RWXO | Mode::RWXG }
        };
        io::Result::Ok(change(&folder, &|mode| mode - strangers(mode))?)
    };
    if let Err(error) = protect() {
        static TOLD: std::sync::Once = std::sync::Once::new();
        TOLD.call_once(|| {
            tracing::warn!(
                "cannot make the folder of team {} private: {error}",
                quote(&team.to_string_lossy())
            )
        });
    }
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
        let (folder, list) = (claim_team_folder(&path)?, access_list(users));
        // The default list passes to new files, so the team reads its report and we read its builds.
        for kind in [ACCESS_LIST, "system.posix_acl_default"] {
            fsetxattr(&folder, kind, &list, XattrFlags::empty())?;
        }
        Ok(())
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

/// The kernel's form of an access list (linux/posix_acl_xattr.h): a version, then a tag, the
/// permissions and an id for each entry, in order of tag and id.
fn access_list(users: &[u32]) -> Vec<u8> {
    let [owner, user, group, mask, other] = [0x01u16, 0x02, 0x04, 0x10, 0x20];
    let users: std::collections::BTreeSet<u32> =
        users.iter().copied().chain([rustix::process::geteuid().as_raw()]).collect();
    let named = users.into_iter().map(|id| (user, 7u16, id));
    let entries = [(owner, 7, !0)].into_iter().chain(named).chain([
        (group, 0, !0),
        (mask, 7, !0),
        (other, 0, !0),
    ]);
    let entry = |(tag, rights, id): (u16, u16, u32)| {
        [&tag.to_le_bytes()[..], &rights.to_le_bytes(), &id.to_le_bytes()].concat()
    };
    2u32.to_le_bytes().into_iter().chain(entries.flat_map(entry)).collect()
}

/// Calls `write` with the path of an agent's report: beside its file, or in its team's folder.
/// That folder is held open meanwhile, so swapping it for a link leads nowhere.
pub fn write_report<T>(
    arena: &Path,
    agent: &Agent,
    write: impl FnOnce(&Path) -> T,
) -> io::Result<T> {
    let (drop_folder, name) = (arena.join(DROP_FOLDER), format!("{}.report.txt", agent.name));
    let team = drop_folder.join(&agent.name);
    let inside = match &agent.source {
        Some(source) => source.starts_with(&format!("{DROP_FOLDER}/{}/", agent.name)),
        None => is_team_folder(&team),
    };
    if !inside {
        return Ok(write(&drop_folder.join(name)));
    }
    let folder = open_team(&team)?;
    Ok(write(&Path::new("/proc/self/fd").join(folder.as_raw_fd().to_string()).join(name)))
}
