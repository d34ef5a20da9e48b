//! The teams' tokens. Only their hashes are kept, each as the name of a file that names its holder.

use std::{
    fs,
    path::{Path, PathBuf},
};

use hotbout_files::write_atomically;
use hotbout_os::files::create_private_folder;
use hotbout_store::Store;
use serde::{Deserialize, Serialize};

use crate::{HttpError, refusal::Result};

/// Whom a token stands for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Holder {
    /// The team, which is also its agent's name.
    pub name: String,
    /// Whether it may act for every team.
    #[serde(default)]
    pub staff: bool,
}

/// The tokens of one arena. A change takes effect at once, even while the daemon runs.
pub struct Tokens {
    folder: PathBuf,
}

/// 128 bits that nobody can guess, as hexadecimal digits.
pub(crate) fn secret() -> String {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).expect("the system has a source of randomness");
    format!("{:032x}", u128::from_le_bytes(bytes))
}

impl Tokens {
    /// The tokens of the arena in a folder.
    pub fn of_arena(arena: &Path) -> Tokens {
        Tokens { folder: Store::folder(arena).join("tokens") }
    }

    /// Makes a token, in place of any that the holder had.
    pub fn issue(&self, holder: &Holder) -> Result<String> {
        hotbout_arena::check_team_name(&holder.name)?;
        let unwritable = |error| HttpError::unwritable(&self.folder, error);
        create_private_folder(&self.folder).map_err(unwritable)?;
        self.revoke(&holder.name)?;
        let token = secret();
        let text = serde_json::json!(holder).to_string();
        write_atomically(&self.path(&token), text.as_bytes()).map_err(unwritable)?;
        Ok(token)
    }

    /// Withdraws a team's token, and says whether it had one.
    pub fn revoke(&self, name: &str) -> Result<bool> {
        let paths = fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|it| it.path());
        let own: Vec<_> = paths.filter(|it| read(it).is_some_and(|it| it.name == name)).collect();
        for path in &own {
            fs::remove_file(path).map_err(|error| HttpError::unwritable(path, error))?;
        }
        Ok(!own.is_empty())
    }

    /// Whose token this is, if it is in force.
    pub fn holder(&self, token: &str) -> Option<Holder> {
        read(&self.path(token))
    }

    fn path(&self, token: &str) -> PathBuf {
        self.folder.join(blake3::hash(token.as_bytes()).to_hex().as_str())
    }
}

fn read(path: &Path) -> Option<Holder> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}
