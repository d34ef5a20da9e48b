//! What a trial admits, and what it says meanwhile.
