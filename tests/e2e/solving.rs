use hotbout_tests::*;

const SUDOKU: &str =
    "123456789456789123789123456214365897365897214897214365531642978642978531978531642";

/// A place with the Sussman anomaly, after one replacement in its two files.
fn sussman(old: &str, new: &str) -> Place {
    let place = Place::default();
    for name in ["blocks.pddl", "sussman.pddl"] {
        let text = std::fs::read_to_string(repository().join("examples/strips").join(name));
        place.write(name, text.unwrap().replacen(old, new, 1));
    }
    place
}

#[test]
fn every_algorithm_solves_a_generated_jam_and_the_exact_ones_agree() {
    let place = Place::default();
    place.write("jam", place.run("--seed 1 solve generate rush-hour --size 5 --moves 9").ok());
    let runs =
        place.json_lines("--seed 1 solve rush-hour jam --compare --heuristic pattern,clearance");
    assert_eq!(runs.len(), 8);
    for run in &runs {
        let is_exact =
            !["dfs", "greedy", "annealing"].contains(&run["algorithm"].as_str().unwrap());
        let length = items(&run["moves"]).len();
        assert!(run["length"] == length && (length == 9 || length > 9 && !is_exact), "{run}");
    }
    assert_mentions(&place.run("solve rush-hour jam -a IDAstar --show").ok(), &["9. A+", "A A >"]);
}

#[test]
fn no_solution_and_a_limit_each_have_their_exit_status() {
    let place = Place::default();
    place.write("walled", "..B.\nAAB#\n....\nCC..\n");
    for algorithm in ["bfs", "dfs", "iddfs", "ucs", "greedy", "astar", "idastar", "annealing"] {
        let ran = place.run(&format!("--json solve rush-hour walled -a {algorithm}")).fails(1, &[]);
        assert_eq!(ran.json()["length"], Value::Null);
    }
    let ran = place.run("solve rush-hour walled --max-nodes 2").fails(3, &[]);
    assert_mentions(&ran.out, &["node limit", "--max-nodes"]);
    let ran = place.run("--json solve rush-hour walled --max-memory 0").fails(3, &[]);
    assert_eq!(ran.json()["limit"], "memory");
}

#[test]
fn a_sudoku_reads_alike_as_a_line_a_grid_and_a_spreadsheet() {
    let place = Place::default();
    let line = SUDOKU.replace('5', ".");
    let rows = || (0..9).map(|row| &line[9 * row..][..9]);
    let drawn = rows().map(|row| format!("| {} | {} |\r\n+---+---+\r\n", &row[..3], &row[3..]));
    let sheet = rows().map(|row| Vec::from_iter(row.chars().map(String::from)).join(";") + "\n");
    let drawn = String::from_iter(drawn);
    let sheet = String::from_iter(sheet).replace('.', "");
    for form in
        [line.replace('.', "0"), format!("\u{feff}Grid 01\n{}", drawn.replace('.', "_")), sheet]
    {
        place.write("grid", &form);
        let answer = place.json("solve sudoku grid");
        assert_eq!(
            (&answer["solutions"], &answer["solution"]),
            (&json!(1), &json!(SUDOKU)),
            "{form}"
        );
    }
    let model = place.json("solve sudoku grid --model");
    assert_eq!((items(&model["variables"]).len(), items(&model["constraints"]).len()), (81, 27));
    let trace = place.run("solve sudoku grid --trace --inference backtracking").ok();
    assert_mentions(&trace, &["r1c5 = 4", "conflict at r1c4", "solution"]);
}

#[test]
fn sudoku_tells_none_from_many_and_names_a_clash() {
    let place = Place::default();
    place.write("many", ".".repeat(81));
    assert_eq!(place.json("solve sudoku many")["solutions"], 2);
    assert_eq!(
        place.run("--json solve sudoku many --max-nodes 5").fails(3, &[]).json()["limit"],
        "nodes"
    );
    place.write("none", format!("{:.<81}", "12345678.........9"));
    assert_eq!(place.run("--json solve sudoku none").fails(1, &[]).json()["solutions"], 0);
    place.write("strays", format!("{SUDOKU}\n{:q<81}", &SUDOKU[..20]));
    place.run("solve sudoku strays").fails(2, &["strays:2:", "is no cell"]);
    place.write("clash", format!("1........\n.1.......\n{}", ".........\n".repeat(7)));
    place.run("solve sudoku clash").fails(2, &["clash:2:", "box 1 has 1 at both r1c1 and r2c2"]);
}

#[test]
fn generated_trays_have_one_solution_under_every_choice() {
    let place = Place::default();
    for size in [5, 4, 2, 3] {
        place.write(
            "tray",
            place.run(&format!("--seed 2 solve generate chocolate-fix --size {size}")).ok(),
        );
        assert_eq!(place.json("solve chocolate-fix tray")["solutions"], 1);
    }
    let runs = place.json_lines("solve chocolate-fix tray --compare");
    assert_eq!(runs.len(), 18);
    assert!(runs.iter().all(|run| run["solutions"] == 1 && run["solution"] == runs[0]["solution"]));
}

#[test]
fn a_clue_that_fits_twice_is_no_second_solution_and_one_too_large_is_refused() {
    let place = Place::default();
    place.write("tray", "Colors: P B\nShapes: c, s\n\npc ps\nbc ..\n\np?\n");
    let answer = place.json("solve chocolate-fix tray");
    assert_eq!((&answer["solutions"], &answer["solution"]), (&json!(1), &json!("pc ps bc bs")));
    place.write("tray", "colours: p b\nshapes: c s\n\npc .. ..\n");
    place.run("solve chocolate-fix tray").fails(2, &["tray:4:", "larger than the 2×2 tray"]);
}

#[test]
fn the_sussman_anomaly_takes_six_steps_and_its_plan_validates() {
    let place = sussman("(on a b)", "(ON A B)");
    let solve = "solve strips blocks.pddl sussman.pddl";
    for heuristic in ["zero", "hmax", "lmcut"] {
        assert_eq!(place.json(&format!("{solve} --heuristic {heuristic}"))["length"], 6);
    }
    place.write("plan", place.run(solve).ok());
    assert_eq!(place.json(&format!("{solve} --validate plan"))["valid"], true);
    let flaw = |plan: &str| {
        place.write("plan", plan);
        place.run(&format!("{solve} --validate plan")).fails(1, &[]).out
    };
    assert_mentions(
        &flaw("1. unstack(c, a)\n2: (PICK-UP b)"),
        &["plan:2: step 2", "needs (hand-empty)"],
    );
    assert_mentions(&flaw("pick-up b\nstack b c"), &["the goal (on a b)"]);
}

#[test]
fn negation_and_equality_are_obeyed() {
    let solve = "--json solve strips blocks.pddl sussman.pddl";
    let goal = "(and (on a b) (on b c))";
    assert_eq!(sussman(goal, "(not (on c a))").run(solve).json()["plan"], json!(["(unstack c a)"]));
    assert_eq!(sussman(goal, "(= a a)").run(solve).json()["length"], 0);
    for impossible in ["(= a b)", "(and (on a b) (on b a))"] {
        assert_eq!(
            sussman(goal, impossible).run(solve).fails(1, &[]).json()["length"],
            Value::Null
        );
    }
}

#[test]
fn faulty_or_unsupported_pddl_is_refused_with_its_line_and_name() {
    let faults = [
        (":typing", ":open-world", "blocks.pddl:3: the requirement :open-world is not supported"),
        (
            ":typing",
            ":typng",
            "blocks.pddl:3: there is no requirement :typng; did you mean `:typing`",
        ),
        (
            "(holding ?b) (not",
            "(when (clear ?b) (holding ?b)) (not",
            ":11: `when` (:conditional-effects)",
        ),
        ("(hand-empty))", "(hand-empty)", "blocks.pddl:5: unbalanced parenthesis"),
        ("(on b c))))", "(on b c)))))", "sussman.pddl:10: unbalanced parenthesis"),
        ("(on c a)", "(on c)", "sussman.pddl:9: `on` takes 2 arguments"),
        ("(on a b)", "(on a d)", "sussman.pddl:10: there is no object `d`"),
        ("(on a b)", &"(and ".repeat(100), "nest more than 64"),
    ];
    for (old, new, cause) in faults {
        sussman(old, new).run("solve strips blocks.pddl sussman.pddl").fails(2, &[cause]);
    }
}
