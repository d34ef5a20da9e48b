//! `champion` as a file to drop into `watch/`.

hotbout_api::abi::export_table!(hotbout_champion::table());
