use hotbout_files::TextFile;
use hotbout_referee::{FaultKind, Record};
use proptest::{prelude::ProptestConfig, prop_assert, proptest, test_runner::RngSeed};

use super::*;

fn records(text: &str) -> Result<Vec<Record>, String> {
    let games = read(&TextFile { name: "pgn".into(), text: text.into() });
    Ok(games.map_err(|error| error.to_string())?.into_iter().map(|game| game.record).collect())
}

fn record(text: &str) -> Record {
    records(text).unwrap().remove(0)
}

#[test]
fn the_comments_of_each_program_give_scores_depths_and_times() {
    let game = record(
        "[TimeControl \"60+1\"]\n1. e4 {book} e5 {-0.35/12 0.25s, n=900} 2. Nf3 {+M5/20\n1.5s}\n\
         Nc6 {+0.23 12/0 234 520610} 3. Bb5 { [%eval 0.2] [%clk 0:00:50] } 3... a6 {1/2 of it}\n\
         4. Ba4 { [%clk 0:00:47.5] } *",
    );
    assert_eq!(game.times, [0, 250, 1500, 234, 11_000, 0, 3500].map(|millis| millis * 1000));
    let searches = game.reports.iter().map(|it| &it.search);
    let searches: Vec<_> = searches.map(|it| (it.score, it.mate, it.depth, it.nodes)).collect();
    let wanted = [
        (Some(-35), None, Some(12), Some(900)),
        (None, Some(3), Some(20), None),
        (Some(23), None, Some(12), Some(520_610)),
    ];
    assert_eq!(searches, wanted);
}

#[test]
fn what_is_read_of_a_timed_game_is_written_again() {
    let moves = "41... Kd7 {-M4/9 0.250s [%clk 0:59:59.750]} 42. O-O-O+ {+10.05/3 0.002s} *\n\n";
    let tags = "[FEN \"4k3/8/8/8/8/8/8/R3K3 b Q - 0 41\"]\n[WhiteTimeControl \"-\"]\n\
                [WhiteLimit \"9 nodes a move\"]\n[BlackTimeControl \"3600+0\"]\n";
    let games = read(&TextFile { name: "pgn".into(), text: format!("{tags}{moves}") }).unwrap();
    let written = write(&games[0]);
    assert!(written.contains(tags) && written.ends_with(moves), "{written}");
}

#[test]
fn a_report_is_read_back_whole_from_either_game_and_no_line_can_end_its_comment() {
    for step in ["g2", "e4"] {
        let line = ["a1b2"; 32].join(" ");
        let text = format!("1. {step} {{-0.35/12 0.250s, n=900, pv=\"{line}\"}} *");
        let mut game = read(&TextFile { name: "pgn".into(), text }).unwrap().remove(0);
        let search = &game.record.reports[0].search;
        assert_eq!((search.score, search.nodes, search.line.len()), (Some(-35), Some(900), 32));
        let written = write(&game);
        assert!(written.lines().all(|line| line.len() < 80), "{written}");
        assert_eq!(record(&written).reports, game.record.reports);

        game.record.reports[0].search.line[1] = "}".into();
        assert_eq!(record(&write(&game)).reports[0].search.line, ["a1b2"]);
    }
}

#[test]
fn each_termination_gives_its_forfeit() {
    for (termination, kind) in [
        ("Time forfeit", Some(FaultKind::Timeout)),
        ("stalled connection", Some(FaultKind::Timeout)),
        ("illegal move", Some(FaultKind::Illegal)),
        ("abandoned", Some(FaultKind::Crash)),
        ("adjudication", None),
        ("Normal", None),
        ("oldtimer won by resignation", None),
    ] {
        let game = record(&format!("[Termination \"{termination}\"] 1. e4 1-0"));
        assert_eq!(game.forfeits.first().map(|it| it.fault.kind), kind, "{termination}");
        assert_eq!(game.places, [0, 1]);
    }
}

#[test]
fn a_flag_against_a_bare_king_keeps_the_result_that_the_file_gives() {
    let tags = "[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 0 1\"] [Termination \"time forfeit\"]";
    assert_eq!(record(&format!("{tags} 1/2-1/2")).ending, "forfeit");
    assert_eq!(record(&format!("{tags} 0-1")).places, [1, 0]);
}

#[test]
fn a_game_that_goes_on_after_a_repetition_keeps_its_result() {
    let shuffle = "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8";
    for rest in ["5. f3 e5 6. g4 Qh4# 0-1", "0-1"] {
        let game = record(&format!("{shuffle} {rest}"));
        assert_eq!((game.times.len(), &*game.places), (7, &[1, 0][..]));
    }
    assert_eq!(record(&format!("{shuffle} 1/2-1/2")).ending, "repetition");
}

#[test]
fn each_games_rules_are_told_from_its_tags_or_its_first_move() {
    let frc = "[FEN \"bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1\"]";
    let text = format!(
        "1. g2 * 1. e4 * [Variant \"Atomic\"] 1. N@f3 1-0 1. g1f3 * [White \"absent\"] 0-1\n\
         {frc} [Variant \"fischerandom\"] 1. e4 * {frc} 1. e4 *"
    );
    let games: Vec<_> =
        records(&text).unwrap().iter().map(|it| it.order.game.to_string()).collect();
    let frc = "chess:variant=960";
    assert_eq!(games, ["ataxx:rules=uai", "chess", "chess", "chess", frc, frc]);
}

#[test]
fn a_mistake_in_a_game_of_chess_is_refused_with_its_line() {
    for (text, error) in [
        ("1. e4 e5\n2. Ke3 *", "pgn:2: move 3: \"Ke3\""),
        ("[Event \"\"]\n[FEN \"k7 w\"]\n\n1. e4 *", "pgn:2: \"k7 w\" is no chess FEN"),
        ("1. f3 e5 2. g4 Qh4#\n1-0", "pgn:2: the moves give 0-1, not 1-0"),
    ] {
        let found = records(text).unwrap_err();
        assert!(found.starts_with(error), "{text:?} gave {found}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn no_comment_spoils_a_game(
        comment in r"(\[%clk |\[%emt |n=|99999999999|1e400|nan|[-+M/s:.,\] é09]){0,14}",
    ) {
        let text = format!("[TimeControl \"1+1\"] 1. e4 {{{comment}}} e5 *");
        let games = read(&TextFile { name: "pgn".into(), text }).unwrap();
        prop_assert!(write(&games[0]).contains("e5"));
    }
}
