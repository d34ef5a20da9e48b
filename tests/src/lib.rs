//! What the end-to-end tests and the benchmarks share: the real binary, real plugins, and a
//! throwaway arena to run them in.
#![forbid(unsafe_code)]

mod built;
mod daemon;
mod installed;
pub mod lab;
mod place;
mod site;

use std::time::{Duration, Instant};

pub use built::{
    built, hotbout, patched, path_with_test_python, quirky, quirky_program, repository,
};
pub use daemon::Daemon;
pub use installed::Installed;
pub use place::{Place, Ran};
pub use serde_json::{Value, json};
pub use site::{Reply, Site};

/// Waits until `probe` gives a value. The deadline is long, and only ever met by a failing test.
#[track_caller]
pub fn wait_for<T>(what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    let mut pause = Duration::from_millis(2);
    loop {
        if let Some(value) = probe() {
            return value;
        }
        assert!(started.elapsed() < Duration::from_secs(300), "gave up waiting for {what}");
        std::thread::sleep(pause);
        pause = (pause * 2).min(Duration::from_millis(100));
    }
}

/// Fails, showing the text, unless it holds every one of the parts.
#[track_caller]
pub fn assert_mentions(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is missing from:\n{text}");
    }
}

/// The items of a JSON list.
#[track_caller]
pub fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap_or_else(|| panic!("{list} is no list"))
}
