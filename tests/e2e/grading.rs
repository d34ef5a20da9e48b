//! What a course grades, and what it tells everyone.
