use proptest::{prelude::*, test_runner::RngSeed};

use super::*;
use crate::Config;

fn file(text: &str) -> TextFile {
    TextFile { name: "t.csv".into(), text: hotbout_files::decode(text.as_bytes()) }
}

fn league(text: &str) -> Result<Vec<(String, u64, i64)>, String> {
    let rows = read_league(&file(text)).map_err(|error| error.to_string())?;
    Ok(rows.into_iter().map(|(name, score)| (name, score.wins, score.goal_average)).collect())
}

#[test]
fn a_table_reads_alike_however_it_was_saved() {
    for text in [
        "program,wins,goal_average\n007,3,-1200\n\"a,b\",1,5",
        "\u{feff}sep=;\r\nFinal table;;\r\n\r\nGoal Average;Team;W;\r\n-1.200;007;3,0;\r\n;;;\r\n5;a,b;1;\r\n",
        "Program\tWins\tgoalAverage\n=\"007\"\t3\t(1,200)\n a,b \t1\t+5\nTotal\t4\t-1195\nPrinted in June",
        "| program | wins | GA |\n|---|--:|--:|\n| 007 | 3 | −1200 |\n| a,b | 1 | 5 |",
    ] {
        assert_eq!(
            league(text),
            Ok(vec![("007".into(), 3, -1200), ("a,b".into(), 1, 5)]),
            "{text}"
        );
    }
}

#[test]
fn a_doubtful_table_is_refused_with_its_line() {
    for (text, cause) in [
        ("program,wins\n\n\na,x", "t.csv:4: under `wins`, \"x\" is no whole number"),
        ("program,wins\na,1\nb", "t.csv:3: under `wins`, \"\" is no whole number"),
        ("program,wins\na,1\na,2", "t.csv:3: under `program`, \"a\" is listed twice"),
        ("program,wins\na,b,1", "t.csv:2: the row has more cells"),
        ("program,wins\n\"a,1\nb,2", "t.csv:2: a quote is not closed"),
        ("program,wins,Wins\na,1,2", "t.csv:1: two columns are called `wins`"),
        ("a,1\nb,2", "t.csv: it needs a header"),
    ] {
        let error = league(text).unwrap_err();
        assert!(error.starts_with(cause), "{error}");
    }
}

#[test]
fn a_qualification_table_must_add_up_and_have_both_columns_of_each_opponent() {
    let error = |text| read_qualification(&file(text)).unwrap_err().cause;
    assert_eq!(error("team,wins,a_w,a_l\nx,5,4,2"), "under `wins`, \"5\" is not the series' 4");
    assert_eq!(error("team,a_w,a_l,b_l\nx,4,2,6"), "no column is `b_wins`");
}

#[test]
fn a_roster_keeps_its_cells_and_takes_the_arenas_spelling() {
    let mut roster =
        Roster::parse(&file("Number;Group;Name;\n0012;quim farda;Sá, A;\n13;;B;")).unwrap();
    roster.assign_teams(&["Quim_Farda"], &Config::default()).unwrap();
    assert_eq!(roster.columns, ["Number", "Name"]);
    assert_eq!(roster.students[0].cells, ["0012", "Sá, A"]);
    assert_eq!((roster.students.len(), Vec::from_iter(roster.teams())), (2, vec!["Quim_Farda"]));
}

fn teams_of(text: &str, agents: &[&str], config: &Config) -> Result<Vec<String>, String> {
    let mut roster = Roster::parse(&file(text)).map_err(|error| error.to_string())?;
    roster.assign_teams(agents, config).map_err(|error| error.to_string())?;
    Ok(roster.students.into_iter().map(|student| student.team).collect())
}

#[test]
fn of_several_groups_the_team_is_the_one_with_an_agent_or_else_a_mark() {
    let text = "Name,Groups\nA,\"Tuesday, Night Owls\"\nB,\"Tuesday, Larks\"\nC,\"Up, Up\"\nD,";
    let mut config = Config::default();
    let agents = ["night_owls", "up,_up"];
    assert_eq!(teams_of(text, &agents, &config).unwrap(), ["night_owls", "", "up,_up", ""]);
    config.marks.insert("larks".into(), 40.0);
    assert_eq!(teams_of(text, &agents, &config).unwrap()[1], "Larks");

    let agents = ["night_owls", "tuesday"];
    let error = teams_of(text, &agents, &config).unwrap_err();
    assert!(
        error.starts_with("t.csv:2: this student's team could be \"night_owls\" or"),
        "{error}"
    );
    config.exclude.push("tuesday".into());
    assert_eq!(teams_of(text, &agents, &config).unwrap()[0], "night_owls");
}

#[test]
fn the_rows_that_canvas_puts_under_the_header_are_no_students() {
    for heading in ["    Points Possible,,,20", ",,,Manual Posting\n    Points Possible,,,20.00"] {
        let text = format!("Student,ID,Team,Essay (12)\n{heading}\n\"Lee, A\",7,owls,18");
        assert_eq!(teams_of(&text, &[], &Config::default()).unwrap(), ["owls"]);
    }
    let nameless = teams_of("Number,Team\n,owls\n2,larks", &[], &Config::default());
    assert_eq!(nameless.unwrap(), ["owls", "larks"]);
}

#[test]
fn a_row_of_totals_is_no_student() {
    let teams = teams_of("Name,Team,Points\nA,owls,3\nTotal,,3", &[], &Config::default());
    assert_eq!(teams.unwrap(), ["owls"]);
}

#[test]
fn a_roster_with_no_team_in_it_is_refused() {
    let error = teams_of("Name,Groups\nA,\nB,", &[], &Config::default()).unwrap_err();
    assert_eq!(error, "t.csv:1: no student has a team under `Groups`");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_groups_give_a_team_or_an_error_with_its_line(rows in "[ab,\" \n]{0,40}") {
        let teams = teams_of(&format!("name,groups\n{rows}"), &["a", "b"], &Config::default());
        if let Err(error) = teams {
            prop_assert!(error["t.csv:".len()..].starts_with(char::is_numeric), "{error}");
        }
    }

    #[test]
    fn any_rows_give_a_table_or_a_named_error(rows in "[-0-9a,;.\"'()=#é \n]{0,60}") {
        let file = file(&format!("team,wins,a_w,a_l\n{rows}"));
        let errors = [read_league(&file).err(), read_qualification(&file).err(), Roster::parse(&file).err()];
        prop_assert!(errors.into_iter().flatten().all(|error| error.line.is_some()));
    }
}
