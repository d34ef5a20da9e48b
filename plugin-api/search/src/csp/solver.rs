//! The backtracking search.

use std::time::{Duration, Instant};

use super::{
    Domain, FewestValues, Inference, Model, Node, Static, Value, ValueOrder, Variable,
    VariableOrder,
};
use crate::path::{Exceeded, Limits};

/// The choices that make up a search.
#[derive(Clone, Copy)]
pub struct Solver<'a> {
    /// How far to look ahead.
    pub inference: Inference,
    /// Which variable is next.
    pub variable_order: &'a dyn VariableOrder,
    /// Which value is first.
    pub value_order: &'a dyn ValueOrder,
    /// The search ends with this many solutions. Two tell none, one and many apart.
    pub wanted: usize,
    /// A node is one value tried for one variable.
    pub limits: Limits,
}

impl Default for Solver<'_> {
    fn default() -> Self {
        Solver {
            inference: Inference::ArcConsistency,
            variable_order: &FewestValues,
            value_order: &Static,
            wanted: 2,
            limits: Limits::default(),
        }
    }
}

/// One thing that the solver does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// It tries a value.
    Assign(Variable, Value),
    /// Inference takes these values from a variable.
    Prune(Variable, Domain),
    /// This variable can have no value that agrees with the assignment.
    Conflict(Variable),
    /// It has tried all of a variable's values, and goes back.
    Backtrack(Variable),
    /// It has found a new solution.
    Solution,
}

/// What a search did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Work {
    /// The values tried.
    pub nodes: u64,
    /// The times that a variable ran out of values with no solution below it.
    pub backtracks: u64,
    /// The values that inference removed.
    pub pruned: u64,
    /// The most variables that the search had assigned at one time.
    pub peak_depth: usize,
    /// Time on the wall clock.
    pub time: Duration,
}

/// The end of a search.
#[derive(Clone, Debug, Default)]
pub struct Solved {
    /// Each has a value for every variable.
    pub solutions: Vec<Vec<Value>>,
    /// The limit that cut the search short, in which case there may be more solutions.
    pub exceeded: Option<Exceeded>,
    /// What it took.
    pub work: Work,
}

impl Solver<'_> {
    /// Searches a model.
    pub fn solve(&self, model: &Model) -> Solved {
        self.trace(model, &mut |_, _| {})
    }

    /// Searches a model, and tells `observe` of each step and its depth.
    pub fn trace(&self, model: &Model, observe: &mut dyn FnMut(usize, Step)) -> Solved {
        let started = Instant::now();
        let mut run = Run { solver: self, observe, solved: Solved::default() };
        let assigned = vec![false; model.domains().len()];
        let blank = Node { model, domains: model.domains().into(), assigned };
        if let Some(root) = run.infer(&blank, 0, |node| self.accept_givens(node)) {
            run.solved.exceeded = run.descend(&root, 0).err();
        }
        run.solved.work.time = started.elapsed();
        run.solved
    }

    /// A variable with one value is no choice, so it is assigned before the search.
    fn accept_givens(&self, node: &mut Node) -> Result<(), Variable> {
        let model = node.model;
        for (variable, domain) in model.domains().iter().enumerate() {
            if domain.size() <= 1 {
                let value = node.domains[variable].values().next().ok_or(variable)?;
                node.assign(variable, value, self.inference)?;
            }
        }
        match self.inference {
            Inference::ArcConsistency => node.make_consistent(0..model.constraints().len()),
            _ => Ok(()),
        }
    }
}

struct Run<'a> {
    solver: &'a Solver<'a>,
    observe: &'a mut dyn FnMut(usize, Step),
    solved: Solved,
}

impl Run<'_> {
    fn descend(&mut self, node: &Node, depth: usize) -> Result<(), Exceeded> {
        if self.solved.solutions.iter().any(|solution| can_only_repeat(node, solution)) {
            return Ok(());
        }
        if node.unassigned().next().is_none() {
            let values = node.domains.iter().flat_map(|domain| domain.values());
            self.solved.solutions.push(values.collect());
            (self.observe)(depth, Step::Solution);
            return Ok(());
        }
        let Solver { inference, variable_order, value_order, wanted, .. } = *self.solver;
        let variable = variable_order.next(node);
        let known = self.solved.solutions.len();
        assert!(!node.assigned[variable], "the ordering picked a variable that has a value");
        let mut values: Vec<Value> = node.domain(variable).values().collect();
        values.sort_by_cached_key(|&value| value_order.rank(node, variable, value));
        for value in values {
            self.charge(node, depth)?;
            (self.observe)(depth, Step::Assign(variable, value));
            let assign = |child: &mut Node| child.assign(variable, value, inference);
            if let Some(child) = self.infer(node, depth + 1, assign) {
                self.descend(&child, depth + 1)?;
            }
            if self.solved.solutions.len() >= wanted {
                return Ok(());
            }
        }
        if self.solved.solutions.len() == known {
            self.solved.work.backtracks += 1;
            (self.observe)(depth, Step::Backtrack(variable));
        }
        Ok(())
    }

    /// A copy of the node with a change made, unless that ends in a conflict.
    fn infer<'m>(
        &mut self,
        node: &Node<'m>,
        depth: usize,
        change: impl FnOnce(&mut Node) -> Result<(), Variable>,
    ) -> Option<Node<'m>> {
        let mut child = node.clone();
        let result = change(&mut child);
        for variable in child.unassigned() {
            let lost = node.domains[variable] - child.domains[variable];
            if !lost.is_empty() {
                self.solved.work.pruned += lost.size() as u64;
                (self.observe)(depth, Step::Prune(variable, lost));
            }
        }
        result.map_err(|variable| (self.observe)(depth, Step::Conflict(variable))).ok()?;
        Some(child)
    }

    fn charge(&mut self, node: &Node, depth: usize) -> Result<(), Exceeded> {
        let copies = depth + 1 + self.solved.solutions.len();
        if copies * node.domains.len() * (size_of::<Domain>() + 1) > self.solver.limits.memory {
            return Err(Exceeded::Memory);
        }
        let work = &mut self.solved.work;
        if work.nodes >= self.solver.limits.nodes {
            return Err(Exceeded::Nodes);
        }
        work.nodes += 1;
        work.peak_depth = work.peak_depth.max(depth + 1);
        Ok(())
    }
}

/// Whether all that is left to decide is auxiliary, and the rest is as in a known solution.
fn can_only_repeat(node: &Node, solution: &[Value]) -> bool {
    node.model.variables().all(|variable| {
        node.model.is_auxiliary(variable)
            || node.domains[variable] == Domain::only(solution[variable])
    })
}
