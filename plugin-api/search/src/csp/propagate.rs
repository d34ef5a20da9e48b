//! What follows from an assignment.

use std::collections::VecDeque;

use super::{Constraint, Domain, Node, Value, Variable, all_different, model::Rule};

/// How far the solver looks ahead after each assignment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Inference {
    /// Not at all: the value is checked against the variables that are already assigned.
    Backtracking,
    /// Values that clash with it are taken from its neighbours.
    ForwardChecking,
    /// Values are taken until each that is left can satisfy each of its constraints (AC-3).
    ArcConsistency,
}

impl Node<'_> {
    /// Assigns a value and draws the consequences, or names a variable that is left with none.
    pub(super) fn assign(
        &mut self,
        variable: Variable,
        value: Value,
        inference: Inference,
    ) -> Result<(), Variable> {
        let was_forced = self.domains[variable] == Domain::only(value);
        self.domains[variable] = Domain::only(value);
        self.assigned[variable] = true;
        match inference {
            Inference::ArcConsistency if was_forced => Ok(()),
            Inference::ArcConsistency => {
                self.make_consistent(self.model.constraints_on(variable).iter().copied())
            }
            _ => self.model.consequences(variable, value).try_for_each(|(other, allowed)| {
                if inference == Inference::ForwardChecking || self.assigned[other] {
                    self.domains[other] = self.domains[other] & allowed;
                }
                if self.domains[other].is_empty() { Err(other) } else { Ok(()) }
            }),
        }
    }

    /// Revises these constraints, and then those on each variable that loses a value.
    pub(super) fn make_consistent(
        &mut self,
        constraints: impl Iterator<Item = usize>,
    ) -> Result<(), Variable> {
        let mut queue: VecDeque<usize> = constraints.collect();
        let mut queued = vec![false; self.model.constraints().len()];
        queue.iter().for_each(|&index| queued[index] = true);
        let mut narrowed = Vec::new();
        while let Some(index) = queue.pop_front() {
            let constraint = &self.model.constraints()[index];
            narrowed.clear();
            narrowed.extend(constraint.scope.iter().map(|&variable| self.domains[variable]));
            revise(constraint, &mut narrowed);
            for (&variable, &domain) in constraint.scope.iter().zip(&narrowed) {
                if domain.is_empty() {
                    return Err(variable);
                }
                if std::mem::replace(&mut self.domains[variable], domain) != domain {
                    let affected = self.model.constraints_on(variable).iter();
                    queue.extend(affected.filter(|&&on| !std::mem::replace(&mut queued[on], true)));
                }
            }
            queued[index] = false;
        }
        Ok(())
    }
}

/// Leaves in the domains of a constraint's scope only the values that it supports.
fn revise(constraint: &Constraint, domains: &mut [Domain]) {
    match &constraint.rule {
        Rule::AllDifferent => all_different::narrow(domains),
        Rule::Table(sides) => {
            for (side, allowed) in sides.iter().enumerate() {
                let is_supported =
                    |&value: &Value| !(allowed[value] & domains[1 - side]).is_empty();
                domains[side] = domains[side].values().filter(is_supported).collect();
            }
        }
    }
}
