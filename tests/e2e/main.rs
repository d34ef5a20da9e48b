//! The real binary, driven as its users drive it. A module for each topic.

mod archives;
mod bisecting;
mod browser;
mod cargo_projects;
mod champions;
mod chess_files;
mod classic_games;
mod clumsy;
mod cluster;
mod course;
mod daemon;
mod dropped_games;
mod dropping;
mod durability;
mod embedding;
mod engines;
mod evidence;
mod faults;
mod folders;
mod functions;
mod gradebooks;
mod grading;
mod heuristics;
mod kernels;
mod logs;
mod matches;
mod moving;
mod obfuscation;
mod options;
mod packages;
mod playing;
#[cfg(feature = "portable")]
mod portable;
mod positions;
mod protocols;
mod provenance;
mod python;
mod recognising;
mod rejecting;
mod sandbox;
mod schemes;
mod sequential;
mod sharing;
mod shortcuts;
mod solving;
mod starters;
mod students;
mod tables;
mod toolchains;
mod tournaments;
mod trees;
mod trials;
mod tuning;
mod upgrading;
mod verdicts;
mod web;

/// Settings under which an arena is idle within moments.
const QUICK: &str =
    "games = ['ataxx']\nhouse = ['random']\ngames_per_pair = 4\ntest.enabled = false\n";
