//! The pages in Chromium. Each test sets an arena up, and a script of `tests/browser` drives it.

use std::fs;

use hotbout_tests::*;

fn drive(script: &str, place: &Place) {
    let (daemon, site) = place.serve_web("");
    daemon.event("idle");
    let mut node = place.program("node");
    node.arg(repository().join("tests/browser").join(script));
    node.env("SITE", format!("http://{}/", site.address)).env("HOTBOUT", hotbout());
    Ran::of(&mut node, b"").ok();
}

#[test]
fn the_pages_follow_builds_skins_and_uploads_and_show_a_hostile_name_as_text() {
    let place = Place::arena(
        "games = ['tictactoe']\nhouse = ['random']\ngames_per_pair = 4\ntest.max_games = 4",
    );
    for (name, quirk) in [("slow", "later nap 100"), ("loud", "print"), ("faulty", "later panic")] {
        place.write(&format!("{name}.so"), quirky(quirk));
    }
    drive("watch.js", &place);
}

#[test]
fn a_phone_follows_a_drop_and_a_regression_and_reads_moves_in_words() {
    let place = Place::arena("games = ['tictactoe']\nhouse = ['random']\ngames_per_pair = 2");
    place.write("sound.so", quirky("print"));
    place.write("faulty.so", quirky("later panic"));
    drive("phone.js", &place);
}

#[test]
fn ataxx_is_played_by_clicks_and_keys_undone_saved_and_loaded() {
    drive(
        "play.js",
        &Place::arena("games = ['ataxx']\nhouse = ['random', 'greedy']\ngames_per_pair = 2"),
    );
}

#[test]
fn every_game_is_replayed_live_from_an_export_and_from_one_file() {
    let games = format!("{:?}", hotbout_rules::GameSpec::names());
    let games = games.replace("settlers", "settlers:goal=5");
    let place =
        Place::arena(&format!("games = {games}\nhouse = ['random', 'greedy']\ngames_per_pair = 2"));
    place.write("watch/ada.so", fs::read(built("libblockers.so")).unwrap());
    drive("replay.js", &place);
}

#[test]
fn a_dropped_game_is_clicked_on_its_board_or_played_by_buttons_and_is_replayed() {
    let place =
        Place::arena("games = ['four', 'kuhn']\nhouse = ['random', 'greedy']\ngames_per_pair = 2");
    for name in ["four", "kuhn"] {
        crate::dropped_games::drop_example(&place, name);
    }
    drive("dropped.js", &place);
}

#[test]
fn an_engines_scores_and_its_tuning_are_plotted() {
    let house = "house = ['harkonnen', 'harkonnen:depth=1']";
    let place = Place::arena(&format!("games = ['ataxx']\n{house}\ndepth = 2\ngames_per_pair = 4"));
    drive("plots.js", &place);
}
