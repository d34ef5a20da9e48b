//! The list of users as an agent sees it. Runtimes look up their own user, and some fail if they
//! cannot; the real list would tell an agent who else has an account.

use std::path::Path;

use rustix::process::{getegid, geteuid};

/// What an agent whose home is `home` reads at `path`, if that is passwd(5) or group(5).
pub fn stand_in(path: &Path, home: &Path) -> Option<String> {
    let user = || geteuid().as_raw();
    let group = || getegid().as_raw();
    match path.to_str()? {
        "/etc/passwd" => {
            Some(format!("agent:x:{}:{}::{}:/bin/sh\n", user(), group(), home.display()))
        }
        "/etc/group" => Some(format!("agent:x:{}:\n", group())),
        _ => None,
    }
}
