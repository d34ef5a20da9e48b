//! The host as a library.

use hotbout_tests::*;

#[test]
fn the_example_runs_an_arena_with_its_own_worker_or_another() {
    for worker in [None, Some(hotbout())] {
        let place = Place::arena("games = ['ataxx']\nhouse = ['random']\ngames_per_pair = 10");
        place.write("watch/alice.so", quirky("greedy"));
        let out = Ran::of(place.program(built("examples/embed")).arg(".").args(worker), b"").ok();
        assert_mentions(&out, &["alice plays as", "alice leads at ataxx, and opens with"]);
    }
}
