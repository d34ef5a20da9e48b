//! A plugin on a frozen copy of ABI version 1. It shares no code with hotbout, and reads the
//! messages, views and move codes by their keys. Never change it: if it stops playing, so has every
//! plugin that users have compiled.
#![allow(unsafe_code, missing_docs, reason = "abi_stable derives unsafe, undocumented items")]

use std::sync::atomic::{AtomicBool, Ordering};

use abi_stable::{
    StableAbi, declare_root_module_statics, export_root_module,
    library::RootModule,
    package_version_strings,
    prefix_type::PrefixTypeTrait,
    sabi_types::VersionStrings,
    std_types::{RResult, RSlice, RString, RVec},
};
use rmpv::Value;

#[repr(C)]
#[derive(StableAbi)]
#[sabi(kind(Prefix(prefix_ref = TableRef)), missing_field(panic))]
pub struct Table {
    pub describe: extern "C" fn() -> RVec<u8>,
    pub open: extern "C" fn(RSlice<'_, u8>) -> RResult<u64, RString>,
    pub call: extern "C" fn(u64, RSlice<'_, u8>) -> RResult<RVec<u8>, RString>,
    #[sabi(last_prefix_field)]
    pub close: extern "C" fn(u64),
}

impl RootModule for TableRef {
    declare_root_module_statics! {TableRef}
    const BASE_NAME: &'static str = "hotbout";
    const NAME: &'static str = "hotbout";
    const VERSION_STRINGS: VersionStrings = package_version_strings!();
}

#[export_root_module]
fn table() -> TableRef {
    Table { describe, open, call, close }.leak_into_prefix()
}

static PLAYS_ATAXX: AtomicBool = AtomicBool::new(false);

fn decode(mut bytes: &[u8]) -> Value {
    rmpv::decode::read_value(&mut bytes).expect("a message is MessagePack")
}

fn encode(key: &str, value: Value) -> RVec<u8> {
    let mut bytes = Vec::new();
    rmpv::encode::write_value(&mut bytes, &Value::Map(vec![(key.into(), value)])).expect("it fits");
    bytes.into()
}

fn number(value: &Value) -> u64 {
    value.as_u64().expect("the field is a number")
}

extern "C" fn describe() -> RVec<u8> {
    encode("g", Value::Array(vec!["ataxx".into(), "tictactoe".into()]))
}

extern "C" fn open(message: RSlice<'_, u8>) -> RResult<u64, RString> {
    let message = decode(&message);
    assert!(number(&message["s"]) < 2 && message["r"].is_u64());
    PLAYS_ATAXX
        .store(message["g"].as_str().expect("a name").starts_with("ataxx"), Ordering::Relaxed);
    RResult::ROk(41)
}

extern "C" fn call(handle: u64, request: RSlice<'_, u8>) -> RResult<RVec<u8>, RString> {
    let turn = &decode(&request)["t"];
    assert!(handle == 41 && (turn["t"].is_u64() || turn["n"].is_u64()));
    let view = decode(turn["v"].as_slice().expect("the view is bytes"));
    let code =
        if PLAYS_ATAXX.load(Ordering::Relaxed) { ataxx(&view["b"]) } else { tictactoe(&view) };
    RResult::ROk(encode("m", code.into()))
}

extern "C" fn close(_handle: u64) {}

/// The first clone, else the first jump, else a pass.
fn ataxx(board: &Value) -> u64 {
    let ours = number(&board["p"][number(&board["t"]) as usize]);
    let taken = number(&board["p"][0]) | number(&board["p"][1]) | number(&board["g"]);
    let at_distance = |steps: u64| {
        let pairs = (0..49u64).flat_map(|from| (0..49u64).map(move |to| (from, to)));
        let apart =
            |from: u64, to: u64| (from / 7).abs_diff(to / 7).max((from % 7).abs_diff(to % 7));
        pairs.into_iter().find(|&(from, to)| {
            ours >> from & 1 == 1 && taken >> to & 1 == 0 && apart(from, to) == steps
        })
    };
    let clone = at_distance(1).map(|(_, to)| 50 * to);
    clone.or_else(|| at_distance(2).map(|(from, to)| 49 * from + to)).unwrap_or(49 * 49)
}

/// The first free cell.
fn tictactoe(view: &Value) -> u64 {
    let (size, bytes) =
        (number(&view["k"]) as usize, view["m"].as_slice().expect("the rows are bytes"));
    let rows: Vec<u32> = bytes.as_chunks().0.iter().map(|&row| u32::from_le_bytes(row)).collect();
    let free =
        |cell: &usize| (rows[cell / size] | rows[size + cell / size]) >> (cell % size) & 1 == 0;
    (0..size * size).find(free).expect("a cell is free") as u64
}
