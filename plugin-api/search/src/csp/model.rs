//! Variables, their domains, and the constraints between them.

use std::ops::Range;

use super::Domain;

/// A variable's index, in the order in which they were added.
pub type Variable = usize;
/// A value's index among those of its variable.
pub type Value = usize;

/// A constraint satisfaction problem.
#[derive(Clone, Debug, Default)]
pub struct Model {
    declarations: Vec<Declaration>,
    domains: Vec<Domain>,
    constraints: Vec<Constraint>,
}

#[derive(Clone, Debug)]
struct Declaration {
    name: String,
    labels: Vec<String>,
    auxiliary: bool,
    constraints: Vec<usize>,
}

/// A condition on some variables.
#[derive(Clone, Debug)]
pub struct Constraint {
    /// What it stands for.
    pub name: String,
    /// The variables that it is about.
    pub scope: Vec<Variable>,
    pub(super) rule: Rule,
}

#[derive(Clone, Debug)]
pub(super) enum Rule {
    AllDifferent,
    /// For each of two variables and each of its values, the values that the other may then have.
    Table([Vec<Domain>; 2]),
}

impl Constraint {
    /// The values left to each other variable of the scope once `variable` has `value`.
    #[inline]
    pub(super) fn allows(&self, variable: Variable, value: Value) -> Domain {
        match &self.rule {
            Rule::AllDifferent => Domain::FULL - Domain::only(value),
            Rule::Table(sides) => sides[usize::from(self.scope[1] == variable)][value],
        }
    }
}

impl Model {
    /// Adds a variable with a value for each label. Panics on more than [`Domain::CAPACITY`].
    pub fn variable(
        &mut self,
        name: impl ToString,
        labels: impl IntoIterator<Item: ToString>,
    ) -> Variable {
        let labels: Vec<String> = labels.into_iter().map(|label| label.to_string()).collect();
        assert!(labels.len() <= Domain::CAPACITY, "a variable has too many values");
        self.domains.push((0..labels.len()).collect());
        let name = name.to_string();
        self.declarations.push(Declaration { name, labels, auxiliary: false, constraints: vec![] });
        self.domains.len() - 1
    }

    /// Adds a variable that is only a means: solutions that differ in nothing else count as one.
    pub fn auxiliary(
        &mut self,
        name: impl ToString,
        labels: impl IntoIterator<Item: ToString>,
    ) -> Variable {
        let variable = self.variable(name, labels);
        self.declarations[variable].auxiliary = true;
        variable
    }

    /// Keeps a variable within some values.
    pub fn restrict(&mut self, variable: Variable, values: Domain) {
        self.domains[variable] = self.domains[variable] & values;
    }

    /// Requires a relation between the values of two different variables.
    pub fn relate(
        &mut self,
        name: impl ToString,
        first: Variable,
        second: Variable,
        holds: impl Fn(Value, Value) -> bool,
    ) {
        assert_ne!(first, second, "use `restrict` for a condition on one variable");
        let values = |variable: Variable| 0..self.declarations[variable].labels.len();
        let forth = values(first).map(|a| values(second).filter(|&b| holds(a, b)).collect());
        let back = values(second).map(|b| values(first).filter(|&a| holds(a, b)).collect());
        self.constrain(name, vec![first, second], Rule::Table([forth.collect(), back.collect()]));
    }

    /// Requires that no two of some variables have the same value.
    pub fn all_different(
        &mut self,
        name: impl ToString,
        scope: impl IntoIterator<Item = Variable>,
    ) {
        self.constrain(name, scope.into_iter().collect(), Rule::AllDifferent);
    }

    fn constrain(&mut self, name: impl ToString, scope: Vec<Variable>, rule: Rule) {
        for &variable in &scope {
            self.declarations[variable].constraints.push(self.constraints.len());
        }
        self.constraints.push(Constraint { name: name.to_string(), scope, rule });
    }

    /// All variables.
    pub fn variables(&self) -> Range<Variable> {
        0..self.domains.len()
    }

    /// Each variable's values, before any search.
    pub fn domains(&self) -> &[Domain] {
        &self.domains
    }

    /// All constraints.
    pub fn constraints(&self) -> &[Constraint] {
        &self.constraints
    }

    /// A variable's name.
    pub fn name(&self, variable: Variable) -> &str {
        &self.declarations[variable].name
    }

    /// What one of a variable's values stands for.
    pub fn label(&self, variable: Variable, value: Value) -> &str {
        &self.declarations[variable].labels[value]
    }

    /// Whether a variable was added by [`Model::auxiliary`].
    pub fn is_auxiliary(&self, variable: Variable) -> bool {
        self.declarations[variable].auxiliary
    }

    /// The indices of the constraints on a variable.
    pub(super) fn constraints_on(&self, variable: Variable) -> &[usize] {
        &self.declarations[variable].constraints
    }

    /// Each other variable that shares a constraint with this one, once for each such constraint,
    /// with the values that it may keep if this one has `value`.
    pub fn consequences(
        &self,
        variable: Variable,
        value: Value,
    ) -> impl Iterator<Item = (Variable, Domain)> {
        self.constraints_on(variable).iter().flat_map(move |&index| {
            let constraint = &self.constraints[index];
            let allowed = constraint.allows(variable, value);
            let others = constraint.scope.iter().filter(move |&&other| other != variable);
            others.map(move |&other| (other, allowed))
        })
    }
}
