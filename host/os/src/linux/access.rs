//! Who may read or write a file, by its mode and its access list.

use std::{io, os::unix::fs::MetadataExt, path::Path};

use rustix::process::geteuid;
use uzers::os::unix::GroupExt;

use crate::Principal;

const READ: u32 = 4;
const WRITE: u32 = 2;

// The tags of an access list's entries; see linux/posix_acl.h.
const NAMED_USER: u16 = 0x02;
const OWNING_GROUP: u16 = 0x04;
const NAMED_GROUP: u16 = 0x08;
/// The kernel's limit on an extended attribute.
const MAX_LIST: usize = 64 << 10;

/// Who may read a file or list a folder. Its owner comes first.
pub fn readers(path: &Path) -> io::Result<Vec<Principal>> {
    holders(path, READ)
}

/// Who may write a file or add to a folder. Its owner comes first.
fn writers(path: &Path) -> io::Result<Vec<Principal>> {
    holders(path, WRITE)
}

fn holders(path: &Path, right: u32) -> io::Result<Vec<Principal>> {
    let file = path.metadata()?;
    // An owner can give herself any right.
    let mut holders = vec![Principal::User(file.uid())];
    if file.mode() & right != 0 {
        holders.push(Principal::Anyone);
    }
    // With an access list, the group's bits are a mask on all of its entries.
    if file.mode() & (right << 3) == 0 {
        return Ok(holders);
    }
    let mut list = Vec::with_capacity(MAX_LIST);
    let buffer = rustix::buffer::spare_capacity(&mut list);
    if rustix::fs::getxattr(path, "system.posix_acl_access", buffer).is_err() {
        holders.push(Principal::Group(file.gid()));
        return Ok(holders);
    }
    // After a version, each entry has a tag, rights and an id; see linux/posix_acl_xattr.h.
    let (entries, _) = list.get(4..).unwrap_or_default().as_chunks::<8>();
    for &[tag_low, tag_high, rights, _, id @ ..] in entries {
        if u32::from(rights) & right == 0 {
            continue;
        }
        match u16::from_le_bytes([tag_low, tag_high]) {
            NAMED_USER => holders.push(Principal::User(u32::from_le_bytes(id))),
            NAMED_GROUP => holders.push(Principal::Group(u32::from_le_bytes(id))),
            OWNING_GROUP => holders.push(Principal::Group(file.gid())),
            _ => {}
        }
    }
    Ok(holders)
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

/// Those besides us who may add to a folder.
pub fn other_writers(folder: &Path) -> io::Result<Vec<Principal>> {
    let mut others = writers(folder)?;
    others.retain(|&writer| writer != Principal::User(geteuid().as_raw()));
    Ok(others)
}
