//! The constraint solver against trying every assignment, on seeded random models.

use hotbout_rules::Rng;
use hotbout_search::csp::*;

const SIZE: usize = 5;

fn assignments() -> impl Iterator<Item = Vec<Value>> {
    let digits = |code: usize| (0..SIZE as u32).rev().map(move |at| code / SIZE.pow(at) % SIZE);
    (0..SIZE.pow(SIZE as u32)).map(move |code| digits(code).collect())
}

/// A model with random domains, an all-different and some tables, and all of its solutions.
fn random_model(rng: &mut Rng, tables: usize) -> (Model, Vec<Vec<Value>>) {
    let mut model = Model::default();
    let mut solutions = Vec::from_iter(assignments());
    for variable in 0..SIZE {
        let domain: Domain = (0..SIZE).filter(|_| rng.below(5) < 3).collect();
        model.variable(variable, 0..SIZE);
        model.restrict(variable, domain);
        solutions.retain(|values| domain.contains(values[variable]));
    }
    let distinct = 3 + rng.below(3);
    model.all_different("", 0..distinct);
    solutions.retain(|values| Domain::from_iter(values[..distinct].to_vec()).size() == distinct);
    for _ in 0..tables {
        let first = rng.below(SIZE);
        let bits = rng.bits() | rng.bits();
        let second = (first + 1 + rng.below(SIZE - 1)) % SIZE;
        let holds = |a: Value, b: Value| bits >> (a * SIZE + b) & 1 == 1;
        model.relate("", first, second, holds);
        solutions.retain(|values| holds(values[first], values[second]));
    }
    (model, solutions)
}

#[test]
fn every_choice_of_inference_and_ordering_finds_exactly_the_solutions() {
    use Inference::*;
    for seed in 0..60 {
        let (model, expected) = random_model(&mut Rng::new(seed), 4);
        for inference in [Backtracking, ForwardChecking, ArcConsistency] {
            for variable_order in [&Static as &dyn VariableOrder, &FewestValues, &Degree] {
                for value_order in [&Static as &dyn ValueOrder, &LeastConstraining] {
                    let all = Solver { wanted: usize::MAX, ..Solver::default() };
                    let solver = Solver { inference, variable_order, value_order, ..all };
                    let mut found = solver.solve(&model).solutions;
                    found.sort();
                    assert_eq!(found, expected, "{inference:?} {seed}");
                }
            }
        }
    }
}

#[test]
fn arc_consistency_leaves_all_different_no_value_that_fails() {
    for seed in 0..200 {
        let (model, _) = random_model(&mut Rng::new(seed), 0);
        Solver { wanted: usize::MAX, ..Solver::default() }.trace(&model, &mut |depth, step| {
            assert!(depth == 0 || !matches!(step, Step::Conflict(_)), "{seed}");
        });
    }
}

#[test]
fn solutions_that_differ_only_in_auxiliary_variables_are_one() {
    let mut model = Model::default();
    let means = model.auxiliary("means", 0..3);
    let end = model.variable("end", 0..4);
    model.relate("", means, end, |_, end| end == 2);
    assert_eq!(Solver::default().solve(&model).solutions, [[0, 2]]);
}

#[test]
fn a_plugged_in_value_order_decides_the_first_solution() {
    let mut model = Model::default();
    model.variable("x", 0..9);
    let highest = |_: &Node, _: Variable, value: Value| -(value as i64);
    assert_eq!(
        Solver { value_order: &highest, ..Solver::default() }.solve(&model).solutions,
        [[8], [7]]
    );
}
