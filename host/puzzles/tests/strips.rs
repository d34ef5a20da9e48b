//! Types and requirements in PDDL.

use hotbout_files::TextFile;
use hotbout_puzzles::strips::Task;
use hotbout_search::path::{Limits, Problem};

const DOMAIN: &str = "(define (domain port) (:requirements :adl :action-costs)
  (:types van ferry crate - object  barge - ferry  hovercraft - (either van ferry))
  (:functions (total-cost))
  (:predicates (fuelled ?v - (either van ferry)) (moored ?f - ferry))
  (:action fuel :parameters (?v - (either van ferry)) :effect (fuelled ?v))
  (:action moor :parameters (?f - ferry) :effect (moored ?f)))";
const PROBLEM: &str = "(define (problem dawn) (:domain port)
  (:objects v - van  b - barge  c - crate  h - hovercraft  d - (either crate ferry))
  (:init) (:goal (fuelled v)))";

fn file(text: &str) -> TextFile {
    TextFile { name: "f".into(), text: text.into() }
}

#[test]
fn an_either_takes_the_objects_of_each_of_its_types_and_no_others() {
    let task = Task::read(&file(DOMAIN), &file(PROBLEM)).unwrap();
    let grounded = task.ground(Limits { nodes: 1000, memory: 1 << 20 }).unwrap();
    let mut actions = Vec::new();
    grounded.successors(&grounded.start(), |action, _, _| actions.push(grounded.name(action)));
    assert_eq!(actions.concat(), "(fuel v)(fuel b)(fuel h)(fuel d)(moor b)(moor h)(moor d)");
    let error = task.validate(&file("(fuel c)")).unwrap_err();
    assert_eq!(error.cause, "`c` is not of the type `van` or `ferry`");
}

#[test]
fn what_a_requirement_allows_is_refused_where_it_is_used() {
    let faults = [
        (":effect (moored ?f)", ":effect (increase (total-cost) 1)", "f:6: `increase`"),
        (":effect (moored ?f)", ":precondition (or (moored ?f))", "f:6: `or`"),
        ("(?f - ferry)", "(?f - (either))", "f:6: `either` takes 1 to 32 types"),
        ("barge - ferry", "ferry - hovercraft", "f:2: the type `hovercraft` descends from itself"),
    ];
    for (old, new, cause) in faults {
        let error = Task::read(&file(&DOMAIN.replace(old, new)), &file(PROBLEM)).unwrap_err();
        assert!(error.to_string().starts_with(cause), "{error}");
    }
}
