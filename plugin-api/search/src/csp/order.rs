//! Which variable to assign next, and in what order to try its values.

use std::cmp::Reverse;

use super::{Domain, Model, Value, Variable};

/// A partial assignment, as an ordering sees it.
#[derive(Clone, Debug)]
pub struct Node<'a> {
    pub(super) model: &'a Model,
    pub(super) domains: Vec<Domain>,
    pub(super) assigned: Vec<bool>,
}

impl Node<'_> {
    /// The problem.
    pub fn model(&self) -> &Model {
        self.model
    }

    /// The variables that have no value yet. An ordering is asked only while there are some.
    pub fn unassigned(&self) -> impl Iterator<Item = Variable> {
        self.model.variables().filter(|&variable| !self.assigned[variable])
    }

    /// The values that inference has left to a variable.
    pub fn domain(&self, variable: Variable) -> Domain {
        self.domains[variable]
    }

    /// The unassigned variables that share a constraint with this one, counted for each constraint.
    pub fn degree(&self, variable: Variable) -> usize {
        let constraints = self.model.constraints_on(variable).iter();
        let others = constraints.flat_map(|&index| &self.model.constraints()[index].scope);
        others.filter(|&&other| other != variable && !self.assigned[other]).count()
    }

    /// The values that an assignment would take from unassigned variables, counted likewise.
    pub fn rules_out(&self, variable: Variable, value: Value) -> usize {
        let others = self.model.consequences(variable, value);
        let open = others.filter(|&(other, _)| !self.assigned[other]);
        open.map(|(other, allowed)| (self.domains[other] - allowed).size()).sum()
    }
}

/// Picks the next variable. A function of a [`Node`] is one.
pub trait VariableOrder {
    /// One of [`Node::unassigned`].
    fn next(&self, node: &Node) -> Variable;
}

/// Orders a variable's values. A function of a [`Node`], a variable and a value is one.
pub trait ValueOrder {
    /// The value's rank: the lowest is tried first, and ties stay in their declared order.
    fn rank(&self, node: &Node, variable: Variable, value: Value) -> i64;
}

impl<F: Fn(&Node) -> Variable> VariableOrder for F {
    fn next(&self, node: &Node) -> Variable {
        self(node)
    }
}

impl<F: Fn(&Node, Variable, Value) -> i64> ValueOrder for F {
    fn rank(&self, node: &Node, variable: Variable, value: Value) -> i64 {
        self(node, variable, value)
    }
}

/// Variables or values in the order of their declaration.
pub struct Static;
/// The variable with the fewest values left, also called minimum remaining values.
pub struct FewestValues;
/// The variable with the highest [degree](Node::degree).
pub struct Degree;
/// The value that [rules out](Node::rules_out) the fewest others first.
pub struct LeastConstraining;

fn first_by<K: Ord>(node: &Node, key: impl Fn(Variable) -> K) -> Variable {
    node.unassigned().min_by_key(|&variable| key(variable)).expect("a variable is unassigned")
}

impl VariableOrder for Static {
    fn next(&self, node: &Node) -> Variable {
        first_by(node, |variable| variable)
    }
}

impl VariableOrder for FewestValues {
    fn next(&self, node: &Node) -> Variable {
        first_by(node, |variable| node.domain(variable).size())
    }
}

impl VariableOrder for Degree {
    fn next(&self, node: &Node) -> Variable {
        first_by(node, |variable| Reverse(node.degree(variable)))
    }
}

impl ValueOrder for Static {
    fn rank(&self, _: &Node, _: Variable, _: Value) -> i64 {
        0
    }
}

impl ValueOrder for LeastConstraining {
    fn rank(&self, node: &Node, variable: Variable, value: Value) -> i64 {
        node.rules_out(variable, value) as i64
    }
}
