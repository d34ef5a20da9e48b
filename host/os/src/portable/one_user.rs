//! Other users, who are taken not to exist. So no arena is shared.

/// Who may read or write a file.
pub mod access {
    use std::{io, path::Path};

    use crate::Principal;

    /// Who may read a file or list a folder.
    pub fn readers(_path: &Path) -> io::Result<Vec<Principal>> {
        Ok(vec![Principal::Anyone])
    }

    /// Whether anyone but its owner and us is known to be able to write to a folder.
    pub fn is_open_to_others(_folder: &Path) -> bool {
        false
    }

    /// Those besides us who are known to be able to add to a folder.
    pub fn other_writers(_folder: &Path) -> io::Result<Vec<Principal>> {
        Ok(Vec::new())
    }
}

/// A folder that only some users can enter. Each of these calls fails.
pub mod team_folder {
    use std::{io, path::Path};

    use crate::handle::FileHandle;

    fn unsupported<T>() -> io::Result<T> {
        Err(io::Error::new(io::ErrorKind::Unsupported, "teams' private folders need Linux"))
    }

    /// Holds a team's folder.
    pub fn open(_path: &Path) -> io::Result<FileHandle> {
        unsupported()
    }

    /// Holds a team's folder, and makes it if there is none.
    pub fn claim(_path: &Path) -> io::Result<FileHandle> {
        unsupported()
    }

    /// Lets these users and us do anything in a folder, and nobody else.
    pub fn admit_only(_folder: &FileHandle, _users: &[u32]) -> io::Result<()> {
        unsupported()
    }

    /// Lets only an entry's owner rename or remove it from a folder.
    pub fn make_sticky(_folder: &Path) -> io::Result<()> {
        unsupported()
    }

    /// Shuts others out of a team's folder.
    pub fn make_private(_path: &Path) -> io::Result<()> {
        unsupported()
    }
}
