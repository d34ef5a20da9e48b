//! The real binary, driven as its users drive it. A module for each topic.

mod browser;
mod champions;
mod cluster;
mod course;
mod daemon;
mod dropping;
mod durability;
mod embedding;
mod faults;
mod folders;
mod heuristics;
mod logs;
mod matches;
mod moving;
mod obfuscation;
mod playing;
mod protocols;
mod rejecting;
mod sandbox;
mod sequential;
mod sharing;
mod solving;
mod students;
mod tables;
mod trees;
mod upgrading;
mod verdicts;
mod web;

/// Settings under which an arena is idle within moments.
const QUICK: &str =
    "games = ['ataxx']\nhouse = ['random']\ngames_per_pair = 4\ntest.enabled = false\n";
