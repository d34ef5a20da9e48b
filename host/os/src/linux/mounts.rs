//! Which file systems several machines share.

use std::{io, os::unix::fs::MetadataExt, path::Path};

use procfs_core::process::MountInfos;
use rustix::fs::{major, minor};

use super::usage;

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

/// The type of the network file system that a path is on, if it is on one. It need not exist yet.
pub fn network_file_system(path: &Path) -> io::Result<Option<&'static str>> {
    let mounts = usage::read("/proc/self/mountinfo");
    let mounts = mounts.ok_or_else(|| io::Error::other("the list of mounts cannot be read"))?;
    network_type_among(&mounts, path)
}

fn network_type_among(mounts: &MountInfos, path: &Path) -> io::Result<Option<&'static str>> {
    let path = std::path::absolute(path)?;
    let existing = path.ancestors().find(|path| path.exists()).unwrap_or(&path);
    let device = existing.metadata()?.dev();
    let device = format!("{}:{}", major(device), minor(device));
    let is_mounted =
        |kind: &&str| mounts.iter().any(|mount| mount.majmin == device && mount.fs_type == *kind);
    Ok(NETWORK_TYPES.into_iter().find(is_mounted))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_on_the_network_only_if_its_own_device_is() {
        let folder = tempfile::tempdir().unwrap();
        let device = folder.path().metadata().unwrap().dev();
        let device = format!("{}:{}", major(device), minor(device));
        let check = |file_system: &str| {
            let mounts = format!(
                "30 1 999:9 / /elsewhere rw - nfs4 server:/other rw\n\
                 31 1 {device} / /my\\040home rw shared:1 master:2 - {file_system} source rw\n"
            );
            let mounts = procfs_core::FromRead::from_read(mounts.as_bytes()).unwrap();
            network_type_among(&mounts, &folder.path().join("not/made/arena.db")).unwrap()
        };
        for local in ["ext4", "tmpfs", "overlay", "fuseblk"] {
            assert_eq!(check(local), None);
        }
        for shared in ["nfs4", "cifs", "fuse.sshfs"] {
            assert_eq!(check(shared), Some(shared));
        }
    }
}
