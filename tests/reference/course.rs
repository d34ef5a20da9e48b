use hotbout_tests::*;

use crate::rows;

/// The file's rows from last to first, without the columns that give the answer away.
fn results_alone(name: &str, place: &Place) {
    let rows = rows(name);
    let is_result = |key: &&String| !["league", "rank", "grade"].contains(&key.as_str());
    let keys: Vec<&String> = rows[0].keys().filter(is_result).collect();
    let mut file = csv::Writer::from_path(place.path("results.csv")).unwrap();
    file.write_record(&keys).unwrap();
    for row in rows.iter().rev() {
        file.write_record(keys.iter().map(|key| &row[*key])).unwrap();
    }
}

#[test]
fn all_46_porto_placements_match() {
    let place = Place::default();
    let name = "data/porto-qualification.csv";
    results_alone(name, &place);
    let wanted = rows(name).into_iter().rev().map(|row| {
        let league = match &*row["league"] {
            "Premier League" => "premier",
            "League of Honor" => "honor",
            _ => "unqualified",
        };
        json!({ "program": row["program"], "league": league })
    });
    let found = place.json("course place results.csv");
    assert_eq!(found, wanted.collect::<Value>());
    let count = |league| items(&found).iter().filter(|row| row["league"] == league).count();
    assert_eq!(["premier", "honor", "unqualified"].map(count), [15, 19, 12]);
}

#[test]
fn all_16_porto_ranks_and_grades_match() {
    let place = Place::default();
    let name = "data/porto-premier.csv";
    results_alone(name, &place);
    let wanted = rows(name).into_iter().map(|row| {
        let rank = row["rank"].parse::<u64>();
        let grade = row["grade"].parse::<f64>();
        json!({ "program": row["program"], "rank": rank.unwrap(), "grade": grade.unwrap() })
    });
    let found = place.json("course grade results.csv --league premier");
    assert_eq!((items(&found).len(), &found), (16, &wanted.collect::<Value>()));
}
