//! What the sandbox has denied an agent, for the report of its failure.

use std::{collections::VecDeque, path::Path};

/// How many denials are kept.
const KEPT: usize = 4;
/// The most characters of a path that are shown.
const MAX_SHOWN: usize = 200;

/// What runtimes look at unasked, and do without. To name these would mislead.
#[rustfmt::skip]
const ROUTINE: &[&str] = &[
    "/dev/tty", "/etc/host.conf", "/etc/hosts", "/etc/inputrc", "/etc/locale.alias",
    "/etc/nsswitch.conf", "/etc/resolv.conf", "/etc/ssl", "/etc/timezone", "/proc/cgroups",
    "/proc/filesystems", "/proc/loadavg", "/proc/mounts", "/proc/net", "/proc/sys", "/proc/version",
    "/proc/version_signature", "/sys", "/usr/lib/ssl", "/usr/share/locale",
];

/// The latest denials, each once.
#[derive(Default)]
pub struct Denials(VecDeque<String>);

impl Denials {
    /// Notes a denial, given as what the agent was doing: "opening a network socket".
    pub fn note(&mut self, action: String) {
        self.0.retain(|earlier| *earlier != action);
        self.0.push_back(action);
        if self.0.len() > KEPT {
            self.0.pop_front();
        }
    }

    /// Notes the denial of something done to a path, such as "reading".
    pub fn note_path(&mut self, verb: &str, path: &Path) {
        if !ROUTINE.iter().any(|routine| path.starts_with(routine)) {
            let shown: String = path.to_string_lossy().chars().take(MAX_SHOWN).collect();
            self.note(format!("{verb} {shown}"));
        }
    }

    /// A clause that names them all; none if there are none. The paths in it are not escaped.
    pub fn describe(&self) -> Option<String> {
        let actions: Vec<&str> = self.0.iter().map(String::as_str).collect();
        (!actions.is_empty()).then(|| format!("the sandbox denied {}", actions.join(", ")))
    }
}
