//! The projects that `hotbout new` starts.
