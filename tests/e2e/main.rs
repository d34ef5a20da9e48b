//! The real binary, driven as its users drive it. A module for each topic.

mod daemon;
mod dropping;
mod embedding;
mod matches;
mod moving;
mod rejecting;
mod sequential;
mod verdicts;

/// Settings under which an arena is idle within moments.
const QUICK: &str =
    "games = ['ataxx']\nhouse = ['random']\ngames_per_pair = 4\ntest.enabled = false\n";
