//! The built-in Ataxx as a dropped game, so that a benchmark can compare the two.

hotbout_api::export_game!(hotbout_api::games::ataxx::Ataxx);
