//! The commands in a project's README that differ between systems. Those for Windows are PowerShell's.

pub const PYTHON_TEST: &str = if cfg!(windows) {
    "python -m unittest discover tests"
} else {
    "python3 -m unittest discover tests"
};

/// Copies the current folder, without what cargo has built in it, to a place that may exist.
pub fn copy_project(language: &str, place: &str) -> String {
    if cfg!(windows) {
        format!("robocopy . {place} /E /XD target")
    } else if language == "rust" {
        format!("rsync -a --exclude target ./ {place}")
    } else {
        format!("cp -R . {place}")
    }
}
