//! Drops as people really make them: each gets a report, and none holds up another.
