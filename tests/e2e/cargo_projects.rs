//! Rust agents that are dropped as their source.

use hotbout_tests::*;

use crate::students::{arena, assert_plays};

#[test]
fn a_dropped_project_is_built_confined_against_the_carried_api() {
    let place = arena("['nim']");
    for name in ["ana", "broken", "curious", "needy"] {
        place.run(&format!("new watch/{name} --game nim")).ok();
    }
    // Neither the project's own copy of the API nor its settings for cargo have a say.
    place.shell("rm -r watch/ana/hotbout");
    place.write("watch/broken/src/lib.rs", "\nfn broken() -> u8 { \"no\" }");
    let secret = place.write("secret.txt", "hidden words");
    let peek = format!("compile_error!(include_str!({secret:?}));");
    place.write("watch/curious/src/lib.rs", peek);
    let manifest = place.read("watch/needy/Cargo.toml");
    place.write(
        "watch/needy/Cargo.toml",
        manifest.replace("[workspace]", "rand = '1'\n[workspace]"),
    );

    let mut serve = place.command("serve --until-idle");
    serve.env("XDG_CACHE_HOME", built("cache")).env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0");
    Ran::of(&mut serve, b"").ok();

    assert_plays(&place, "ana");
    assert_mentions(&place.read("watch/broken.report.txt"), &["mismatched types", "src/lib.rs:2"]);
    assert_mentions(&place.read("watch/needy.report.txt"), &["it depends on \"rand\""]);
    let report = place.read("watch/curious.report.txt");
    assert!(report.contains("Permission denied") && !report.contains("hidden words"), "{report}");
}

#[test]
fn a_library_for_another_system_is_refused_with_that_advice() {
    let place = Place::default();
    place.write("ana.dll", [&b"MZ"[..], &[0; 200]].concat());
    place.write("bea.dylib", [&[0xcf, 0xfa, 0xed, 0xfe][..], &[0; 200]].concat());
    for (file, system) in [("ana.dll", "Windows"), ("bea.dylib", "macOS")] {
        let advice = [system, "drop the folder with its Cargo.toml"];
        place.run(&format!("match {file} random")).fails(2, &advice);
    }
}
