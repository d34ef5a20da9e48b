//! Keeping the database off network file systems.
//!
//! The processes that use SQLite's write-ahead log share an index of it in memory. Two machines
//! cannot, so one that only reads the database can damage it.

use std::{fs, os::unix::fs::MetadataExt, path::Path};

use rustix::fs::{major, minor};

use crate::{StoreError, database::Result};

const MOUNTS: &str = "/proc/self/mountinfo";

/// The types of file system that several machines share, as the kernel names them.
const NETWORK_TYPES: [&str; 19] = [
    "afs",
    "beegfs",
    "ceph",
    "cifs",
    "fuse.ceph-fuse",
    "fuse.gcsfuse",
    "fuse.glusterfs",
    "fuse.gvfsd-fuse",
    "fuse.juicefs",
    "fuse.rclone",
    "fuse.s3fs",
    "fuse.sshfs",
    "gfs2",
    "gpfs",
    "lustre",
    "nfs",
    "nfs4",
    "ocfs2",
    "smb3",
];

/// Fails if a database at this path, which need not exist yet, is on a network file system.
pub fn require_local(database: &Path) -> Result<()> {
    let mounts = fs::read(MOUNTS).map_err(|error| StoreError::File(MOUNTS.into(), error))?;
    require_local_among(&String::from_utf8_lossy(&mounts), database)
}

fn require_local_among(mounts: &str, database: &Path) -> Result<()> {
    let unusable = |error| StoreError::File(database.into(), error);
    let path = std::path::absolute(database).map_err(unusable)?;
    let existing = path.ancestors().find(|path| path.exists()).unwrap_or(&path);
    let device = existing.metadata().map_err(unusable)?.dev();
    let device = format!("{}:{}", major(device), minor(device));
    match mounts.lines().find_map(|mount| network_type(mount, &device)) {
        Some(file_system) => Err(StoreError::OnNetwork { path, file_system }),
        None => Ok(()),
    }
}

/// A mount's line has its device in the third field, and its type after a lone `-`.
fn network_type(mount: &str, device: &str) -> Option<&'static str> {
    let mut fields = mount.split(' ');
    if fields.nth(2)? != device {
        return None;
    }
    let file_system = fields.skip_while(|&field| field != "-").nth(1)?;
    NETWORK_TYPES.into_iter().find(|&known| known == file_system)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_database_is_refused_only_if_its_own_device_is_on_the_network() {
        let folder = tempfile::tempdir().unwrap();
        let device = folder.path().metadata().unwrap().dev();
        let device = format!("{}:{}", major(device), minor(device));
        let check = |file_system: &str| {
            let mounts = format!(
                "30 1 999:9 / /elsewhere rw - nfs4 server:/other rw\n\
                 31 1 {device} / /my\\040home rw shared:1 master:2 - {file_system} source rw\n"
            );
            require_local_among(&mounts, &folder.path().join("not/made/arena.db"))
        };
        for local in ["ext4", "tmpfs", "overlay", "fuseblk"] {
            check(local).unwrap();
        }
        for shared in ["nfs4", "cifs", "fuse.sshfs"] {
            let error = check(shared).unwrap_err().to_string();
            assert!(error.contains(shared) && error.contains("local disk"), "{error}");
        }
    }
}
