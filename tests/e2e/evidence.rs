//! Ratings and verdicts that mean what they say.
