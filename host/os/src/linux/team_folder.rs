//! A folder that only its owner and some other users can enter.

use std::{collections::BTreeSet, fs::File, io, os::fd::OwnedFd, path::Path};

use rustix::{
    fs::{Mode, OFlags, XattrFlags, fchmod, fgetxattr, fsetxattr, fstat},
    process::geteuid,
};

use super::handle::FileHandle;
use crate::files::create_private_folder;

const ACCESS_LIST: &str = "system.posix_acl_access";
/// It passes to new files, so that the team reads its report and we read its builds.
const DEFAULT_LIST: &str = "system.posix_acl_default";

fn open_team(path: &Path) -> io::Result<OwnedFd> {
    let flags = OFlags::RDONLY | OFlags::DIRECTORY | OFlags::NOFOLLOW | OFlags::CLOEXEC;
    Ok(rustix::fs::open(path, flags, Mode::empty())?)
}

/// Holds a folder, and fails if the path is a link.
pub fn open(path: &Path) -> io::Result<FileHandle> {
    FileHandle::of(open_team(path)?)
}

/// Holds a folder to put something private in it, and makes it if there is none. A folder that
/// another user made is refused, since anyone could have taken the name first.
pub fn claim(path: &Path) -> io::Result<FileHandle> {
    create_private_folder(path)?;
    let folder = open(path)?;
    if !folder.is_ours() {
        return Err(io::Error::other(format!(
            "it was made by user {}, and not by `hotbout team`; move it away first",
            folder.owner()
        )));
    }
    Ok(folder)
}

/// Lets these users and us do anything in a folder, and nobody else.
pub fn admit_only(folder: &FileHandle, users: &[u32]) -> io::Result<()> {
    let folder = File::open(folder.path())?;
    for kind in [ACCESS_LIST, DEFAULT_LIST] {
        fsetxattr(&folder, kind, &access_list(users), XattrFlags::empty())?;
    }
    Ok(())
}

/// Lets only an entry's owner rename or remove it from a folder.
pub fn make_sticky(folder: &Path) -> io::Result<()> {
    change_mode(&File::open(folder)?.into(), |mode| mode | Mode::SVTX)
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

fn change_mode(folder: &OwnedFd, change: impl Fn(Mode) -> Mode) -> io::Result<()> {
    let mode = Mode::from_raw_mode(fstat(folder)?.st_mode);
    if change(mode) != mode {
        fchmod(folder, change(mode))?;
    }
    Ok(())
}

/// The kernel's form of an access list (linux/posix_acl_xattr.h): a version, then a tag, the
/// permissions and an id for each entry, in order of tag and id.
fn access_list(users: &[u32]) -> Vec<u8> {
    let [owner, user, group, mask, other] = [0x01u16, 0x02, 0x04, 0x10, 0x20];
    let users: BTreeSet<u32> = users.iter().copied().chain([geteuid().as_raw()]).collect();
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
