//! Ataxx move generation.

use hotbout_tests::Place;

use crate::measure::{medians, report, timed};

/// Both programs count to depth 7. The peer counts each lesser depth too, so its leaves are summed.
pub fn perft(peer: &[String]) {
    let place = Place::default();
    let [ours, theirs] = medians(5, || {
        let ours = timed(&mut place.command("perft --game ataxx:rules=uai --depth 7"));
        let theirs = timed(place.program(&peer[0]).arg("7"));
        let counts = theirs
            .out
            .lines()
            .filter_map(|line| line.split("nodes ").nth(1)?.split(' ').next()?.parse::<f64>().ok());
        assert!(theirs.out.contains(ours.out.trim()), "the counts differ");
        [ours.out.trim().parse::<f64>().unwrap() / ours.cpu, counts.sum::<f64>() / theirs.cpu]
    });
    println!(
        "billions of leaves a CPU second: hotbout {:.2}, libataxx {:.2}",
        ours / 1e9,
        theirs / 1e9
    );
    report("perft", ours / theirs, "times as fast", 1.2..);
}
