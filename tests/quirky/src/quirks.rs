//! The quirks. One is written `[WHEN] NAME [ARGUMENT]`, where WHEN is `later` (not in a trial),
//! `loading` (before `main`, or while the library loads) or a game's name.

use std::{ffi::CStr, hint::black_box, thread::sleep, time::Duration};

static SLOT: [u8; 256] = {
    let (marker, mut slot) = (b"<write the quirk here>", [0; 256]);
    slot.split_at_mut(marker.len()).0.copy_from_slice(marker);
    slot
};

fn quirk() -> &'static str {
    CStr::from_bytes_until_nul(black_box(&SLOT))
        .ok()
        .and_then(|text| text.to_str().ok())
        .unwrap_or("")
}

/// The number that ends the quirk: for `slipping`, how many moves in 100 are not greedy.
pub fn percent() -> usize {
    quirk().rsplit(' ').next().and_then(|word| word.parse().ok()).unwrap_or(0)
}

#[used]
#[unsafe(link_section = ".init_array")]
static CONSTRUCTOR: extern "C" fn() = {
    extern "C" fn construct() {
        quirk().strip_prefix("loading ").map(perform);
    }
    construct
};

/// Does what the quirk says for one move, and gives its name.
pub fn act(game: &str, in_trial: bool) -> &'static str {
    match quirk().split_once(' ') {
        Some(("later", _)) if in_trial => "",
        Some(("loading", _)) => "",
        Some((when @ ("ataxx" | "tictactoe"), _)) if when != game => "",
        Some(("later" | "ataxx" | "tictactoe", rest)) => perform(rest),
        _ => perform(quirk()),
    }
}

fn perform(quirk: &'static str) -> &'static str {
    let (name, argument) = quirk.split_once(' ').unwrap_or((quirk, ""));
    let millis = || Duration::from_millis(argument.parse().expect("a count of milliseconds"));
    match name {
        "panic" => _ = black_box([0; 49])[black_box(49)],
        // SAFETY: none.
        "segfault" => unsafe { std::ptr::write_volatile(black_box(8 as *mut u8), 1) },
        "abort" => std::process::abort(),
        "exit" => std::process::exit(3),
        "spin" => burn(Duration::MAX),
        "think" => burn(millis()),
        "sleep" => sleep(Duration::MAX),
        "nap" => sleep(millis()),
        "print" => print!("thinking aloud \x1b[2J"),
        _ => {}
    }
    name
}

/// Uses this much of the thread's CPU time.
fn burn(time: Duration) {
    let mut budget = hotbout_api::search::Budget::time(time);
    while budget.visit().is_ok() {}
}
