use hotbout_tests::*;

use crate::rows;

#[test]
fn log_likelihood_ratios_match() {
    let place = Place::default();
    for row in rows("data/sprt.csv") {
        let [counts, model, elo0, elo1] = ["counts", "model", "elo0", "elo1"].map(|key| &row[key]);
        let line = format!("stats --counts '{counts}' --model {model} --bounds {elo0},{elo1}");
        let wanted = row["llr"].parse::<f64>();
        let llr = place.json(&line)["llr"].as_f64().unwrap();
        let wanted = wanted.unwrap();
        // The rows with nothing but wins are given to 1% only.
        let slack = if counts.starts_with("0 0") { wanted * 0.01 } else { 0.01 };
        assert!((llr - wanted).abs() <= slack, "{line}: {llr}, not {wanted}");
    }
}

#[test]
fn elo_and_its_errors_match() {
    let place = Place::default();
    for row in rows("data/elo.csv") {
        let answer = place.json(&format!("stats --counts '{}'", row["counts"]));
        for key in ["elo", "elo_error", "nelo", "nelo_error", "los"] {
            if !row[key].is_empty() {
                let gap = answer[key].as_f64().unwrap() - row[key].parse::<f64>().unwrap();
                assert!(gap.abs() <= 0.01, "{key} of {row:?}: {answer}");
            }
        }
    }
}
