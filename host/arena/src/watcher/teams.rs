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
use hotbout_store::{
    StoreError,
    source::{Principal, writers},
};
use rustix::{
    fs::{Mode, OFlags, XattrFlags, fchmod, fgetxattr, fsetxattr, fstat, open},
    process::geteuid,
};
use uzers::os::unix::GroupExt;

use super::{
    names::{REPORT_ENDING, agent_name, is_ignored},
    scan::DROP_FOLDER,
};
use crate::{Error, notes::ReportPlace};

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
        owner if owner == geteuid().as_raw() => Ok(folder),
        owner => Err(io::Error::other(format!(
            "it was made by user {owner}, and not by `hotbout team`; move it away first"
        ))),
    }
}

/// Whether anyone but its owner and us can write to a folder.
pub fn is_open_to_others(folder: &Path) -> bool {
    let writers = writers(folder).unwrap_or_default();
    let Some((&owner, others)) = writers.split_first() else { return false };
    let is_stranger = |writer: &Principal| match (*writer, owner) {
        (Principal::User(user), _) => *writer != owner && user != geteuid().as_raw(),
        (Principal::Group(group), Principal::User(owner)) => !is_personal_group(group, owner),
        _ => true,
    };
    others.iter().any(is_stranger)
}

/// Many systems give each user a group of her own name, and let it write to all that she makes.
fn is_personal_group(group: u32, user: u32) -> bool {
    let Some(group) = uzers::get_group_by_gid(group) else { return false };
    let Some(user) = uzers::get_user_by_uid(user) else { return false };
    group.name() == user.name() && group.members().iter().all(|member| member == user.name())
}

fn change_mode(folder: &OwnedFd, change: impl Fn(Mode) -> Mode) -> io::Result<()> {
    let mode = Mode::from_raw_mode(fstat(folder)?.st_mode);
    if change(mode) != mode {
        fchmod(folder, change(mode))?;
    }
    Ok(())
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
    let protected =
        File::open(folder).and_then(|opened| change_mode(&opened.into(), |mode| mode | Mode::SVTX));
    protected.map_err(|error| {
        Error::Usage(format!(
            "other users can replace the teams' folders in {}, and that cannot be mended \
             ({error}): have its owner run `chmod +t` on it",
            folder.display()
        ))
    })
}

/// Shuts others out of a team's folder, however it was made. It fails if we are not allowed to.
pub fn make_private(path: &Path) -> io::Result<()> {
    let folder = open_team(path)?;
    // With an access list the group's bits are its mask; with set-group-id the group is the team.
    let is_listed = fgetxattr(&folder, ACCESS_LIST, &mut [0u8; 0]).is_ok();
    change_mode(&folder, |mode| {
        let is_group_the_team = is_listed || mode.contains(Mode::SGID);
        if is_group_the_team { mode - Mode::RWXO } else { mode - Mode::RWXO - Mode::RWXG }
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
        users.iter().copied().chain([geteuid().as_raw()]).collect();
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
            let folder = open_team(&drop_folder.join(agent))?;
            work(&Path::new("/proc/self/fd").join(folder.as_raw_fd().to_string()).join(name))
        }
    }
}
