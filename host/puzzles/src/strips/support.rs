//! The parts of PDDL that are beyond this planner. Each is refused where it is used.

use hotbout_rules::text::suggest;

use super::syntax::{Form, Parsed};

/// The requirements that only allow more syntax, so that a file which uses none of it is STRIPS.
const REQUIREMENTS: &str = ":strips :typing :equality :negative-preconditions :adl \
    :disjunctive-preconditions :existential-preconditions :universal-preconditions \
    :quantified-preconditions :conditional-effects :fluents :numeric-fluents :object-fluents \
    :action-costs :durative-actions :duration-inequalities :continuous-effects :time \
    :derived-predicates :domain-axioms :timed-initial-literals :preferences :constraints \
    :goal-utilities :safety-constraints :expression-evaluation :subgoals-through-axioms :ucpop \
    :action-expansions :foreach-expansions :dag-expansions :non-deterministic \
    :probabilistic-effects :rewards";

pub fn check_requirements(words: &[Form]) -> Parsed<()> {
    let known: Vec<&str> = REQUIREMENTS.split_whitespace().collect();
    words.iter().try_for_each(|word| match word.word()? {
        name if known.contains(&name) => Ok(()),
        name @ (":open-world" | ":true-negation") => word.refuse(format!(
            "the requirement {name} is not supported: this planner takes an unstated fact as false"
        )),
        name => word.refuse(format!("there is no requirement {name}; {}", suggest(name, &known))),
    })
}

/// The part of PDDL to which a keyword belongs.
pub fn feature(keyword: &str) -> Option<&'static str> {
    Some(match keyword {
        "or" | "imply" | "and" | "not" => ":disjunctive-preconditions",
        "exists" => ":existential-preconditions",
        "forall" => ":universal-preconditions, :conditional-effects",
        "when" => ":conditional-effects",
        "=" | "<" | ">" | "<=" | ">=" | "increase" | "decrease" | "assign" | "scale-up"
        | "scale-down" | ":metric" => ":numeric-fluents, :action-costs",
        ":durative-action" => ":durative-actions",
        ":derived" => ":derived-predicates",
        "preference" => ":preferences",
        _ => return None,
    })
}

pub fn unsupported<T>(form: &Form, keyword: &str) -> Parsed<T> {
    let feature = feature(keyword).map(|feature| format!(" ({feature})")).unwrap_or_default();
    form.refuse(format!("`{keyword}`{feature} is not supported here: this planner reads STRIPS"))
}
